//! Putting the games of a search in order, in bounded memory.
//!
//! A search for the first few games holds little more than those. When more are wanted than fit in
//! memory, their text goes to a temporary file, and an external sort orders their places in it.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
};

use bytemuck::{Pod, Zeroable};
use zobrist_sort::{Record, Sorter};

use super::{Content, PendingGame};
use crate::{
    filter::SortKey,
    search::{MoveCode, Visit},
};

/// Games that will not be wanted are dropped at least so many at a time.
const SLACK: usize = 1024;

/// The least comes first: the two halves of the key, and then the id.
type Rank = [u64; 3];

pub(crate) struct Sorting {
    is_reversed: bool,
    /// How many of the first games are wanted.
    wanted: usize,
    memory: usize,
    held: Vec<(Rank, PendingGame)>,
    held_bytes: usize,
    spill: Option<Spill>,
}

impl Sorting {
    pub fn new(is_reversed: bool, wanted: u64, memory: usize) -> Sorting {
        let wanted = wanted.try_into().unwrap_or(usize::MAX);
        Sorting { is_reversed, wanted, memory, held: Vec::new(), held_bytes: 0, spill: None }
    }

    pub fn add(&mut self, key: SortKey, hit: PendingGame) -> io::Result<()> {
        let (key, id) = if self.is_reversed { (key.reversed(), !hit.id) } else { (key, hit.id) };
        let rank = [(key.to_bits() >> 64) as u64, key.to_bits() as u64, id];
        if let Some(spill) = &mut self.spill {
            return spill.add(rank, hit);
        }
        self.held_bytes += size(&hit);
        self.held.push((rank, hit));
        // The other half of the memory is for the vector to grow, or for the external sort.
        let is_full = self.held_bytes > self.memory / 2;
        if is_full || self.held.len().saturating_sub(SLACK) / 2 > self.wanted {
            self.drop_unwanted();
        }
        if is_full && self.held_bytes > self.memory / 4 {
            let spill = self.spill.insert(Spill::new(self.memory / 2)?);
            let held = std::mem::take(&mut self.held);
            held.into_iter().try_for_each(|(rank, hit)| spill.add(rank, hit))?;
        }
        Ok(())
    }

    /// At least the wanted games, in order.
    pub fn finish(mut self) -> io::Result<Box<dyn Iterator<Item = io::Result<PendingGame>>>> {
        if let Some(spill) = self.spill {
            return Ok(Box::new(spill.finish()?));
        }
        self.held.sort_unstable_by_key(|&(rank, _)| rank);
        Ok(Box::new(self.held.into_iter().map(|(_, hit)| Ok(hit))))
    }

    fn drop_unwanted(&mut self) {
        if self.held.len() > self.wanted {
            self.held.select_nth_unstable_by_key(self.wanted, |&(rank, _)| rank);
            self.held.truncate(self.wanted);
            self.held_bytes = self.held.iter().map(|(_, hit)| size(hit)).sum();
        }
    }
}

fn size(hit: &PendingGame) -> usize {
    size_of::<(Rank, PendingGame)>() + hit.content.as_ref().map_or(0, |content| content.size())
}

struct Spill {
    slots: Sorter<Slot>,
    contents: BufWriter<File>,
    written: u64,
}

/// A hit, with the place of its content in the temporary file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    rank: Rank,
    id: u64,
    start: u64,
    /// 0 for a hit without content.
    length: u64,
    ply: u32,
    next_move: u32,
}

impl Record for Slot {}

impl Spill {
    fn new(memory: usize) -> io::Result<Spill> {
        let contents = BufWriter::new(tempfile::tempfile()?);
        Ok(Spill { slots: Sorter::new().memory(memory).threads(1), contents, written: 0 })
    }

    fn add(
        &mut self,
        rank: Rank,
        PendingGame { id, visit, content }: PendingGame,
    ) -> io::Result<()> {
        let bytes = content.map_or(Ok(Vec::new()), |content| content.to_bytes())?;
        self.contents.write_all(&bytes)?;
        let (start, length) = (self.written, bytes.len() as u64);
        self.written += length;
        let (ply, next_move) =
            (visit.ply as u32, visit.next_move.map_or(0, MoveCode::to_bits).into());
        Ok(self.slots.extend([Slot { rank, id, start, length, ply, next_move }])?)
    }

    fn finish(self) -> io::Result<impl Iterator<Item = io::Result<PendingGame>>> {
        let mut contents = self.contents.into_inner()?;
        Ok(self.slots.finish()?.map(move |slot| {
            let Slot { id, start, length, ply, next_move, .. } = slot?;
            let visit =
                Visit { ply: ply as usize, next_move: MoveCode::from_bits(next_move as u16) };
            let mut hit = PendingGame { id, visit, content: None };
            if length > 0 {
                let mut bytes = vec![0; length as usize];
                contents.seek(SeekFrom::Start(start))?;
                contents.read_exact(&mut bytes)?;
                hit.content =
                    Some(Box::new(Content::from_bytes(&bytes).ok_or(io::ErrorKind::InvalidData)?));
            }
            Ok(hit)
        }))
    }
}
