//! One filter over the fingerprints of all the segments, so that a new game need not be sought in each.

use foldhash::HashSet;

use crate::{Error, index::read::Segment, search::KeyFilter};

/// Reading so many fingerprints takes about as long as one look-up in one segment.
const FINGERPRINTS_A_LOOKUP: u64 = 64;
/// With fewer, the filter would too often hold a key in vain.
const LEAST_BYTES_A_GAME: u64 = 3;

#[derive(Default)]
pub(crate) struct StoredFingerprints {
    filter: Option<KeyFilter>,
    /// The numbers of the files whose fingerprints it holds.
    files: HashSet<u64>,
    /// How many games have been sought.
    pub sought: u64,
}

impl StoredFingerprints {
    /// Takes in the new segments, once so many games have been sought that it pays. It takes at most `memory`.
    pub fn update(&mut self, segments: &[Segment], memory: u64) -> Result<(), Error> {
        let games: u64 = segments.iter().map(|segment| segment.entry.games as u64).sum();
        if self.filter.is_none()
            && self.sought * segments.len() as u64 * FINGERPRINTS_A_LOOKUP <= games
        {
            return Ok(());
        }
        let bytes = 1 << (2 * LEAST_BYTES_A_GAME * games).min(memory).max(8).ilog2();
        if self.memory() < bytes {
            (self.filter, self.files) = Default::default();
        }
        let filter = self.filter.get_or_insert_with(|| KeyFilter::new(bytes as usize));
        for segment in segments.iter().filter(|segment| segment.sections.fingerprints.is_whole()) {
            if !self.files.contains(&segment.entry.file.number) {
                let table = segment.sections.fingerprints;
                segment.read(|mut reader| {
                    table.for_each_key(&mut reader.pages, &mut |key| filter.insert(spread(key)))
                })?;
                self.files.insert(segment.entry.file.number);
            }
        }
        Ok(())
    }

    pub fn covers(&self, segment: &Segment) -> bool {
        self.files.contains(&segment.entry.file.number)
    }

    /// Whether a segment that it covers may have a fingerprint.
    #[inline]
    pub fn may_hold(&self, fingerprint: u64) -> bool {
        self.filter
            .as_ref()
            .is_some_and(|filter| filter.may_hold(spread((fingerprint >> 32) as u32)))
    }

    pub fn memory(&self) -> u64 {
        self.filter.as_ref().map_or(0, KeyFilter::bytes) as u64
    }
}

/// The filter takes its bits from both ends of a key.
fn spread(fingerprint: u32) -> u64 {
    u64::from(fingerprint).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
