//! Going through the distinct positions of some games, in bounded memory.

use bytemuck::{Pod, Zeroable};
use zobrist::{Game, PackedPosition, Position};
use zobrist_sort::{Record, Sorter};
use zobrist_variants::Variant;

use crate::{Collection, Error, GameFilter, ReplayedGame, Summary};

/// A canonical position, packed without its counters. Two are equal just if their positions repeat each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Identity([u64; 3]);

impl Identity {
    #[inline]
    pub fn of(position: &Position) -> Identity {
        bytemuck::pod_read_unaligned(
            &position.canonical().pack().to_bytes()[..size_of::<Identity>()],
        )
    }

    pub fn position(self) -> Option<Position> {
        let mut bytes = Position::START.pack().to_bytes();
        bytes[..size_of::<Identity>()].copy_from_slice(bytemuck::bytes_of(&self));
        PackedPosition::from_bytes(bytes).unpack().ok()
    }
}

impl Collection {
    /// Sorts the records that `push` makes of the standard games, and joins those that absorb each other. Each run of
    /// games has a state of its own.
    pub(crate) fn distinct<S: Send, R: Record>(
        &self,
        filter: &GameFilter,
        memory: usize,
        start: impl Fn() -> S + Sync,
        push: impl Fn(&mut S, ReplayedGame<'_>, &Game, &mut Vec<R>) -> Result<(), Error> + Sync,
    ) -> Result<(impl Iterator<Item = Result<R, Error>>, Summary), Error> {
        // A record is ten times the size of its move, so smaller batches keep memory down.
        const CHUNK_SIZE: usize = 128 << 10;
        let mut sorter = Sorter::new().memory(memory).threads(self.threads);
        let summary = self.clone().variant(Variant::Standard).chunk_size(CHUNK_SIZE).replay(
            filter,
            || (start(), Vec::new(), Ok(())),
            |(state, records, outcome), game| {
                if let (Some(line), Ok(())) = (game.standard(), &outcome) {
                    *outcome = push(state, game, line, records);
                }
            },
            |(_, records, outcome)| {
                outcome.and_then(|()| sorter.extend(records).map_err(Error::temporary_file))
            },
        )?;
        let sorted = sorter.finish().map_err(Error::temporary_file)?;
        Ok((sorted.joined().map(|record| record.map_err(Error::temporary_file)), summary))
    }
}
