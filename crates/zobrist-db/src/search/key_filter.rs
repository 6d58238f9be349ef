//! A set of keys that may wrongly hold a few more.

/// A Bloom filter that keeps each key's bits in one word.
pub(crate) struct KeyFilter(Vec<u64>);

impl KeyFilter {
    /// It takes more than half of so many bytes, and at most all.
    pub fn new(bytes: usize) -> KeyFilter {
        KeyFilter(vec![0; 1 << (bytes / size_of::<u64>()).max(1).ilog2()])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub fn insert(&mut self, key: u64) {
        let (word, bits) = self.locate(key);
        self.0[word] |= bits;
    }

    /// Inserts keys, and keeps those that it may have held before.
    pub fn insert_and_keep_known(&mut self, keys: &mut Vec<u64>) {
        let mut kept = 0;
        for start in (0..keys.len()).step_by(64) {
            let end = keys.len().min(start + 64);
            // A loop that only reads lets the cache misses overlap.
            std::hint::black_box(self.which_may_hold(keys[start..end].iter().copied()));
            for place in start..end {
                let (word, bits) = self.locate(keys[place]);
                if self.0[word] & bits == bits {
                    keys[kept] = keys[place];
                    kept += 1;
                }
                self.0[word] |= bits;
            }
        }
        keys.truncate(kept);
    }

    /// Keeps the keys that it may hold. No branch waits for a word, so the cache misses overlap.
    pub fn keep_known(&self, keys: &mut Vec<u64>) {
        let kept = zobrist::cpu::tuned(
            #[inline(always)]
            || {
                let mut kept = 0;
                for start in (0..keys.len()).step_by(64) {
                    let mut held = 0_u64;
                    for (place, &key) in keys[start..].iter().take(64).enumerate() {
                        held |= u64::from(self.may_hold(key)) << place;
                    }
                    while held != 0 {
                        keys[kept] = keys[start + held.trailing_zeros() as usize];
                        (kept, held) = (kept + 1, held & (held - 1));
                    }
                }
                kept
            },
        );
        keys.truncate(kept);
    }

    /// A bit for each of up to 64 keys. Nothing here waits for a word, so the cache misses overlap.
    #[inline]
    pub fn which_may_hold(&self, keys: impl Iterator<Item = u64>) -> u64 {
        keys.zip(0..u64::BITS)
            .fold(0, |held, (key, place)| held | u64::from(self.may_hold(key)) << place)
    }

    #[inline]
    pub fn may_hold(&self, key: u64) -> bool {
        let (word, bits) = self.locate(key);
        self.0[word] & bits == bits
    }

    /// Joins neighbouring words while few bits are set, so that more of the filter stays in the cache.
    pub fn shrink(&mut self) {
        const KEYS_A_WORD: usize = 2;
        let keys = self.0.iter().filter(|&&word| word != 0).count();
        while self.0.len() > 1 + keys / KEYS_A_WORD {
            self.0 = self.0.chunks(2).map(|pair| pair[0] | pair[1]).collect();
        }
    }

    /// The high bits of the key choose the word, and its low bits five of that word's bits.
    #[inline]
    fn locate(&self, key: u64) -> (usize, u64) {
        let word = ((u128::from(key) * self.0.len() as u128) >> u64::BITS) as usize;
        (word, (0..5).fold(0, |bits, field| bits | 1 << (key >> (6 * field) & 63)))
    }
}
