//! Keys, and the generator of their numbers.

use core::{
    array, fmt,
    ops::{BitXor, BitXorAssign},
};

/// The first `N` numbers of the generator SplitMix64, of Steele, Lea and Flood. Every table of this
/// module is filled from it, and it will never change.
///
/// ```
/// const NUMBERS: [u64; 2] = zobrist::any_game::splitmix64(0);
/// assert_eq!(NUMBERS, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
/// ```
pub const fn splitmix64<const N: usize>(seed: u64) -> [u64; N] {
    SplitMix64(seed).take()
}

pub(super) struct SplitMix64(pub u64);

impl SplitMix64 {
    pub const fn take<const N: usize>(&mut self) -> [u64; N] {
        let mut numbers = [0; N];
        let mut index = 0;
        while index < N {
            self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            numbers[index] = mixed ^ (mixed >> 31);
            index += 1;
        }
        numbers
    }
}

/// The key of a position, or the number of one of its features. XOR adds a feature, and removes it.
///
/// `Key` has one word of 64 bits, and `Key<2>` has 128 bits. Two of *n* positions share a 64-bit key
/// with a chance of about *n*² / 2⁶⁵, so take two words to tell hundreds of millions apart.
///
/// ```
/// use zobrist::any_game::Key;
///
/// const PASSED: Key<2> = Key::from_seed(0);
/// let mut key = Key::EMPTY;
/// key ^= PASSED;
/// assert_eq!(key.to_string(), "6e789e6aa1b965f4e220a8397b1dcdaf");
/// assert_eq!(u64::from(key), 0xe220_a839_7b1d_cdaf);
/// assert_eq!(key ^ PASSED, Key::EMPTY);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key<const WORDS: usize = 1>([u64; WORDS]);

impl<const WORDS: usize> Key<WORDS> {
    /// The key of no features at all, which is zero.
    pub const EMPTY: Self = Key::from_words([0; WORDS]);

    /// The number for a feature that needs no table, such as the side to move.
    pub const fn from_seed(seed: u64) -> Self {
        Key::from_words(splitmix64(seed))
    }

    /// The key with these words, lowest first.
    #[inline]
    pub const fn from_words(words: [u64; WORDS]) -> Self {
        const { assert!(WORDS > 0, "a key needs at least one word") };
        Key(words)
    }

    /// The key's words, lowest first.
    #[inline]
    pub const fn to_words(self) -> [u64; WORDS] {
        self.0
    }
}

impl<const WORDS: usize> Default for Key<WORDS> {
    fn default() -> Self {
        Key::EMPTY
    }
}

impl<const WORDS: usize> BitXor for Key<WORDS> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Key(array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl<const WORDS: usize> BitXorAssign for Key<WORDS> {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

/// The lowest word, which is what a transposition table checks.
impl<const WORDS: usize> From<Key<WORDS>> for u64 {
    #[inline]
    fn from(key: Key<WORDS>) -> u64 {
        key.0[0]
    }
}

impl From<Key<2>> for u128 {
    #[inline]
    fn from(Key([low, high]): Key<2>) -> u128 {
        u128::from(high) << 64 | u128::from(low)
    }
}

/// Lower-case hexadecimal, with 16 digits a word.
impl<const WORDS: usize> fmt::Display for Key<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().rev().try_for_each(|word| write!(f, "{word:016x}"))
    }
}

impl<const WORDS: usize> fmt::Debug for Key<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({self})")
    }
}
