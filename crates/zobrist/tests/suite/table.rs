use std::thread;

use fastrand::Rng;
use zobrist::{Payload, TranspositionTable};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    depth: u8,
    value: u32,
}

impl Payload for Entry {
    fn to_bits(self) -> u64 {
        u64::from(self.depth) << 50 | u64::from(self.value)
    }

    fn from_bits(bits: u64) -> Entry {
        Entry { depth: (bits >> 50) as u8, value: bits as u32 }
    }

    fn depth(self) -> u8 {
        self.depth
    }
}

fn one_bucket(depths: [u8; 4]) -> TranspositionTable<Entry> {
    let table = TranspositionTable::with_bytes(0).unwrap();
    (0u64..).zip(depths).for_each(|(key, depth)| table.store(key, Entry { depth, value: 0 }));
    table
}

fn keys_held(table: &TranspositionTable<Entry>) -> Vec<u64> {
    (0..10).filter(|&key| table.probe(key).is_some()).collect()
}

#[test]
fn a_full_bucket_gives_up_its_shallowest_entry() {
    let table = one_bucket([0, 9, 3, 7]);
    assert_eq!(keys_held(&table), [0, 1, 2, 3]);
    table.store(4u64, Entry { depth: 5, value: 0 });
    table.store(5u64, Entry { depth: 1, value: 0 });
    assert_eq!(keys_held(&table), [1, 3, 4, 5]);

    table.store(1u64, Entry { depth: 2, value: 77 });
    assert_eq!(keys_held(&table), [1, 3, 4, 5]);
    assert_eq!(table.probe(1u64), Some(Entry { depth: 2, value: 77 }));
}

#[test]
fn old_entries_go_before_deep_ones_also_when_the_age_wraps() {
    for searches in [0, 61, 62] {
        let table = one_bucket([0; 4]);
        (0..searches).for_each(|_| table.new_search());
        table.store(0u64, Entry { depth: 9, value: 0 });
        table.new_search();
        (1u64..5).for_each(|key| table.store(key, Entry { depth: 4, value: 0 }));
        assert_eq!(keys_held(&table), [1, 2, 3, 4]);
    }
}

#[test]
fn the_fill_counts_the_current_search_and_clearing_forgets() {
    let table = one_bucket([1; 4]);
    assert_eq!(table.fill_permille(), 1000);
    table.new_search();
    table.store(2u64, Entry { depth: 1, value: 0 });
    assert_eq!(table.fill_permille(), 250);
    table.clear();
    assert_eq!((table.fill_permille(), keys_held(&table)), (0, vec![]));
}

#[test]
fn a_size_beyond_memory_is_an_error() {
    assert!(TranspositionTable::<Entry>::new(usize::MAX).is_err());
    assert_eq!(TranspositionTable::<Entry>::new(3).unwrap().capacity(), 3 << 16);
}

#[test]
fn threads_hammering_a_tiny_table_never_read_another_keys_data() {
    let table = TranspositionTable::with_bytes(64).unwrap();
    let mut rng = Rng::with_seed(30);
    let keys: Vec<u64> = (0..12).map(|_| rng.u64(..)).collect();
    thread::scope(|scope| {
        for mut rng in (0..4).map(Rng::with_seed) {
            let (table, keys) = (&table, &keys);
            scope.spawn(move || {
                let mut hits = 0;
                for _ in 0..400_000 {
                    let [written, read] = [(); 2].map(|()| rng.usize(..keys.len()));
                    table.store(keys[written], Entry { depth: rng.u8(..), value: written as u32 });
                    if let Some(entry) = table.probe(keys[read]) {
                        assert_eq!(entry.value as usize, read);
                        hits += 1;
                    }
                }
                assert!(hits > 10_000);
            });
        }
    });
}

#[test]
fn keys_in_a_pattern_spread_over_the_table() {
    let table = TranspositionTable::new(16).unwrap();
    let lost = |stride: u64| {
        let keys = (0..100_000).map(|number| number * stride);
        table.clear();
        keys.clone().for_each(|key| table.store(key, Entry { depth: 0, value: 0 }));
        keys.filter(|&key| table.probe(key).is_none()).count()
    };
    assert_eq!(lost(1), 0);
    // Of as many random keys, about 14 would meet a full bucket.
    for stride in (1..48).map(|shift| 1 << shift).chain([10, 1000, 832_040, 0x1_0000_0001]) {
        assert!(lost(stride) < 100, "{} lost at a stride of {stride}", lost(stride));
    }
}

#[test]
fn a_perft_too_large_to_count_stops_at_the_limit() {
    let kings = crate::fen("k7/8/8/8/8/8/8/7K w");
    let perft = zobrist::Perft::new().threads(2).table(4).unwrap();
    assert_eq!(perft.run(&kings, 60).nodes, u64::MAX);
}
