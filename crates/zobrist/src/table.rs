//! A transposition table that threads share without locks.
//!
//! A bucket is one cache line of four entries. An entry is two relaxed atomics, `key ^ data` and
//! `data`, so a torn write decodes to an unrelated key and is never found.

use alloc::vec::Vec;
use core::{
    error::Error,
    fmt,
    marker::PhantomData,
    sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed},
};

use crate::cpu;

const PAYLOAD_BITS: u32 = 58;
/// Ages run from 1 to this and start again, so that a used slot's data is never zero.
const AGES: u8 = 63;
/// For replacement, each search that an entry has outlived costs it this much depth.
const DEPTH_PER_AGE: i32 = 8;

/// What a [`TranspositionTable`] stores for a position: anything that fits 58 bits. That is enough
/// for a move, a score, an evaluation, a depth and a bound. The table's own age takes the other six.
///
/// See [`TranspositionTable`] for an example.
pub trait Payload: Copy {
    /// The payload as a number below 2⁵⁸.
    fn to_bits(self) -> u64;

    /// The payload that [`Payload::to_bits`] encoded.
    fn from_bits(bits: u64) -> Self;

    /// How much work the payload stands for. A full bucket gives up its shallowest entry.
    fn depth(self) -> u8 {
        0
    }
}

/// Holds `key ^ data` beside `data`. If two threads' writes interleave, the pair then decodes to
/// some unrelated key, and not to one position's key with another's data.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key and the data.
    #[inline]
    fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    #[inline]
    fn write(&self, key: u64, data: u64) {
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// A fixed-size map from keys to payloads that forgets its least valuable entries. Any number of
/// threads may probe and store at once. All 64 bits of a key are checked. Keys need not be random:
/// counters and packed boards spread over the table too.
///
/// It exists only on targets with 64-bit atomics.
///
/// ```
/// use zobrist::{Move, Payload, Position, TranspositionTable};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Entry { best: Option<Move>, score: i16, depth: u8 }
///
/// impl Payload for Entry {
///     fn to_bits(self) -> u64 {
///         u64::from(self.best.map_or(0, Move::to_bits))
///             | u64::from(self.score as u16) << 16
///             | u64::from(self.depth) << 32
///     }
///     fn from_bits(bits: u64) -> Entry {
///         let best = Move::from_bits(bits as u16);
///         Entry { best, score: (bits >> 16) as i16, depth: (bits >> 32) as u8 }
///     }
///     fn depth(self) -> u8 { self.depth }
/// }
///
/// let table = TranspositionTable::new(16)?;
/// let entry = Entry { best: Position::START.parse_move("e4").ok(), score: 30, depth: 12 };
/// table.store(Position::START.key(), entry);
/// assert_eq!(table.probe(Position::START.key()), Some(entry));
/// # Ok::<(), zobrist::TableSizeError>(())
/// ```
pub struct TranspositionTable<P> {
    buckets: Vec<Bucket>,
    age: AtomicU8,
    payload: PhantomData<fn(P) -> P>,
}

impl<P: Payload> TranspositionTable<P> {
    /// An empty table of this many MiB, at 16 bytes an entry.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated.
    pub fn new(mebibytes: usize) -> Result<Self, TableSizeError> {
        Self::with_bytes(mebibytes.saturating_mul(1 << 20))
    }

    /// An empty table of this many bytes, rounded down to whole buckets of 64, and at least one.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated.
    pub fn with_bytes(bytes: usize) -> Result<Self, TableSizeError> {
        let count = (bytes / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| TableSizeError { bytes })?;
        #[cfg(all(feature = "std", target_os = "linux"))]
        request_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(TranspositionTable { buckets, age: AtomicU8::new(1), payload: PhantomData })
    }

    /// The payload last stored under `key`, unless it has been replaced.
    #[inline]
    pub fn probe(&self, key: impl Into<u64>) -> Option<P> {
        let key = key.into();
        let mut entries = self.bucket(key).0.iter().map(Slot::read);
        entries.find(|&(stored, data)| stored == key && data != 0).map(|(_, data)| payload(data))
    }

    /// Stores a payload. It takes the place of the key's earlier entry, or else of an empty one, or
    /// else of the bucket's shallowest, where older searches' entries count as shallower.
    ///
    /// # Panics
    ///
    /// If [`Payload::to_bits`] gives more than 58 bits.
    #[inline]
    pub fn store(&self, key: impl Into<u64>, entry: P) {
        let (key, bits, age) = (key.into(), entry.to_bits(), self.age.load(Relaxed));
        assert!(bits >> PAYLOAD_BITS == 0, "a table's payload must fit 58 bits");
        let worth = |slot: &&Slot| match slot.read() {
            (_, 0) => i32::MIN + 1,
            (stored, _) if stored == key => i32::MIN,
            (_, data) => {
                let searches_ago = (age + AGES - age_of(data)) % AGES;
                i32::from(payload::<P>(data).depth()) - DEPTH_PER_AGE * i32::from(searches_ago)
            }
        };
        if let Some(slot) = self.bucket(key).0.iter().min_by_key(worth) {
            slot.write(key, u64::from(age) << PAYLOAD_BITS | bits);
        }
    }

    /// Starts loading `key`'s bucket into the cache. Call it with
    /// [`Position::key_after`](crate::Position::key_after) some time before the probe.
    #[inline]
    pub fn prefetch(&self, key: impl Into<u64>) {
        cpu::prefetch(self.bucket(key.into()));
    }

    /// Marks every entry as one search older. They can still be found, but are replaced sooner.
    pub fn new_search(&self) {
        self.age.store(self.age.load(Relaxed) % AGES + 1, Relaxed);
    }

    /// Forgets every entry.
    pub fn clear(&self) {
        self.slots().for_each(|slot| slot.write(0, 0));
        self.age.store(1, Relaxed);
    }

    /// How many entries in a thousand the current search has written, as UCI's `hashfull` reports.
    /// It is estimated from the first thousand.
    pub fn fill_permille(&self) -> u32 {
        let (sample, age) = (self.capacity().min(1000), self.age.load(Relaxed));
        let current = self.slots().take(sample).filter(|slot| age_of(slot.read().1) == age).count();
        (1000 * current / sample) as u32
    }

    /// The most entries that the table can hold.
    pub fn capacity(&self) -> usize {
        self.buckets.len() * (size_of::<Bucket>() / size_of::<Slot>())
    }

    /// Scales the key's hash to the number of buckets, which therefore need not be a power of two.
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(spread(key)) * self.buckets.len() as u128) >> 64) as usize]
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.buckets.iter().flat_map(|bucket| &bucket.0)
    }
}

/// A hash whose high bits depend on all of the key.
///
/// Multiplying by the golden ratio spaces consecutive keys evenly, but crowds some other patterns,
/// such as multiples of 2¹⁶. So the bits above the lowest 16 are scrambled first.
#[inline]
fn spread(key: u64) -> u64 {
    let scrambled = (key >> 16).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key.wrapping_add(scrambled ^ scrambled >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn payload<P: Payload>(data: u64) -> P {
    P::from_bits(data & ((1 << PAYLOAD_BITS) - 1))
}

#[inline]
fn age_of(data: u64) -> u8 {
    (data >> PAYLOAD_BITS) as u8
}

/// Probes land anywhere, so with small pages most of them would miss the TLB as well as the cache.
#[cfg(all(feature = "std", target_os = "linux"))]
#[allow(unsafe_code)]
fn request_huge_pages<T>(memory: &mut [T]) {
    use core::ffi::{c_int, c_void};

    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice does not change its contents.
        // If the system refuses, the table is only slower.
        unsafe { madvise(start.add(skipped).cast(), length, MADV_HUGEPAGE) };
    }
}

impl<P: Payload> fmt::Debug for TranspositionTable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TranspositionTable").field("capacity", &self.capacity()).finish()
    }
}

/// The memory for a table could not be allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSizeError {
    bytes: usize,
}

impl fmt::Display for TableSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot allocate {} MiB for a hash table", self.bytes >> 20)
    }
}

impl Error for TableSizeError {}
