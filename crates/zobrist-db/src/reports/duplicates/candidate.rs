//! The games that share a key with another. Their text waits in a temporary file, so that they can be
//! compared by their tags and notes themselves.

use std::{
    cell::OnceCell,
    io::{self, Read, Seek, SeekFrom, Write},
};

use bytemuck::{Pod, Zeroable};
use foldhash::HashSet;
use tempfile::SpooledTempFile;
use zobrist::Color;
use zobrist_pgn::{GameResult, Record, parse_record};
use zobrist_variants::{Variant, VariantPosition};

use super::notes::{Note, notes_in};
use crate::{PlayerName, ReplayedGame};

/// Where a candidate's text is. The game that is most worth keeping sorts first: the longest, then one
/// with a result, then the one with the most notes, then the earliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CandidateRef {
    rank: u64,
    pub id: u64,
    offset: u64,
    length: u64,
}

pub(crate) fn rank(game: &ReplayedGame<'_>) -> u64 {
    let notes = game.size_of_notes().min(u32::MAX as usize) as u64;
    let has_result = u64::from(game.result != GameResult::Unfinished);
    !((game.plies() as u64) << 33 | has_result << 32 | notes)
}

pub(crate) struct CandidateStore {
    texts: SpooledTempFile,
    length: u64,
    /// The usual start of the games' variant.
    start: VariantPosition,
}

impl CandidateStore {
    pub fn new(variant: Variant, memory: usize) -> CandidateStore {
        CandidateStore { texts: SpooledTempFile::new(memory), length: 0, start: variant.start() }
    }

    /// Every game must be added before the first is loaded.
    pub fn add(&mut self, id: u64, rank: u64, text: &str) -> io::Result<CandidateRef> {
        self.texts.write_all(text.as_bytes())?;
        let (offset, length) = (self.length, text.len() as u64);
        self.length += length;
        Ok(CandidateRef { rank, id, offset, length })
    }

    /// Gives `None` for a text that does not read as the same game alone, which then stays.
    pub fn load(&mut self, reference: CandidateRef) -> io::Result<Option<Candidate>> {
        let mut text = vec![0; reference.length as usize];
        self.texts.seek(SeekFrom::Start(reference.offset))?;
        self.texts.read_exact(&mut text)?;
        let record = parse_record(self.start, &String::from_utf8_lossy(&text)).ok();
        Ok(record.map(|record| {
            let name = |color| PlayerName::new(record.tags().player(color).unwrap_or_default());
            Candidate { reference, names: Color::ALL.map(name), record, notes: OnceCell::new() }
        }))
    }
}

pub(crate) struct Candidate {
    pub reference: CandidateRef,
    pub record: Record<VariantPosition>,
    pub names: [PlayerName; 2],
    notes: OnceCell<Option<HashSet<Note>>>,
}

impl Candidate {
    /// Gives `None` if a variation is bad, so that the game can be kept only as its text.
    pub fn notes(&self) -> Option<&HashSet<Note>> {
        self.notes.get_or_init(|| notes_in(&self.record)).as_ref()
    }

    pub fn plies(&self) -> usize {
        self.record.game().moves().len()
    }

    pub fn has_moves_of(&self, other: &Candidate) -> bool {
        let (game, other) = (self.record.game(), other.record.game());
        game.start().repeats(other.start()) && game.moves() == other.moves()
    }

    pub fn result(&self) -> Option<GameResult> {
        Some(self.record.result()).filter(|&result| result != GameResult::Unfinished)
    }

    /// The value of a tag, unless it only says that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.record.tags().get(name).map(str::trim).filter(|value| is_known(value))
    }
}

pub(crate) fn is_known(value: &str) -> bool {
    value.contains(|c: char| !"?.:- ".contains(c))
}
