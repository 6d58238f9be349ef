//! Results remembered under the Zobrist key.
//!
//! The key covers the pieces, the side to move and a legal en passant capture, but neither the
//! clock nor the history. So only `Wdl` and `Dtz` belong here, and never a `Verdict`.

use zobrist::{Key, Payload, TableSizeError, TranspositionTable};

use crate::{Dtz, Wdl};

#[derive(Debug, Default)]
pub(crate) struct Cache(Option<TranspositionTable<Known>>);

impl Cache {
    pub fn new(mebibytes: usize) -> Result<Cache, TableSizeError> {
        (mebibytes > 0).then(|| TranspositionTable::new(mebibytes)).transpose().map(Cache)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Known> {
        self.0.as_ref()?.probe(key)
    }

    #[inline]
    pub fn put(&self, key: Key, known: Known) {
        if let Some(table) = &self.0 {
            table.store(key, known);
        }
    }
}

/// What has been found out about a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Known {
    pub wdl: Wdl,
    pub dtz: Option<Dtz>,
}

const WDL_MASK: u64 = 0b111;
const HAS_DTZ: u64 = 1 << 3;
const ROUNDED: u64 = 1 << 4;
const PLIES_SHIFT: u32 = 5;

impl Payload for Known {
    #[inline]
    fn to_bits(self) -> u64 {
        let dtz_bits = |dtz: Dtz| {
            let rounded = if dtz.rounded { ROUNDED } else { 0 };
            HAS_DTZ | rounded | u64::from(dtz.plies as u32) << PLIES_SHIFT
        };
        self.wdl.index() as u64 | self.dtz.map_or(0, dtz_bits)
    }

    #[inline]
    fn from_bits(bits: u64) -> Known {
        let dtz = Dtz { plies: (bits >> PLIES_SHIFT) as i32, rounded: bits & ROUNDED != 0 };
        Known {
            wdl: Wdl::ALL[(bits & WDL_MASK) as usize],
            dtz: (bits & HAS_DTZ != 0).then_some(dtz),
        }
    }
}
