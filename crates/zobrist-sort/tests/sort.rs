//! The sorter against the standard library's sort.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use zobrist_sort::{Record, SortError, Sorter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Kept([u16; 3]);

impl Record for Kept {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Distinct(u32);

impl Record for Distinct {
    fn absorb(&mut self, next: &Distinct) -> bool {
        self == next
    }
}

#[test]
fn the_order_is_the_same_for_any_memory_and_threads() {
    let mut rng = Rng::with_seed(1);
    for length in [0, 1, 1024, 1025, 2048, 70_000] {
        let records: Vec<_> = (0..length).map(|_| Kept([(); 3].map(|()| rng.u16(..30)))).collect();
        let mut expected = records.clone();
        expected.sort();
        for (memory, threads) in [(0, 1), (50_000, 1), (200_000, 3), (usize::MAX, 2)] {
            let mut sorter = Sorter::new().memory(memory).threads(threads);
            sorter.extend(records.iter().copied()).unwrap();
            let sorted: Vec<_> = sorter.finish().unwrap().map(Result::unwrap).collect();
            assert!(sorted == expected, "{length} records in {memory} bytes");
        }
    }
}

#[test]
fn only_records_that_stay_too_many_need_the_disk() {
    let parent = tempfile::tempdir().unwrap();
    let missing = parent.path().join("missing");
    let sorter = || Sorter::new().memory(0).temp_dir(&missing);

    let mut few = sorter();
    few.extend((0..10_000).map(|number| Distinct(number % 100))).unwrap();
    assert!(few.finish().unwrap().map(Result::unwrap).eq((0..100).map(Distinct)));

    let error = sorter().extend((0..10_000).map(Distinct)).unwrap_err();
    assert!(matches!(error, SortError::TempFile { folder, .. } if folder == missing));
}

#[test]
fn the_memory_is_filled_exactly() {
    let parent = tempfile::tempdir().unwrap();
    for (records, fits) in [(3000, true), (3001, false)] {
        let sorter = Sorter::new().memory(3000 * size_of::<Distinct>());
        let mut sorter = sorter.temp_dir(parent.path().join("missing"));
        assert_eq!(sorter.extend((0..records).map(Distinct)).is_ok(), fits);
    }
}
