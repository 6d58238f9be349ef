//! The games that share a key with another. They wait in a temporary file, so that they can be
//! compared by their tags, moves and notes themselves.

use std::{
    cell::OnceCell,
    io::{self, Read, Seek, SeekFrom, Write},
};

use bytemuck::{Pod, Zeroable};
use foldhash::HashSet;
use tempfile::SpooledTempFile;
use zobrist::Color;
use zobrist_pgn::{GameResult, Tags, parse_record};
use zobrist_variants::Variant;

use super::notes::{Note, notes_in};
use crate::{
    Error, PlayerName, ReplayedGame,
    index::format::{
        bytes::{Cursor, put_blob, put_varint},
        fault::Decoded,
    },
};

/// Where a candidate is. The game that is most worth keeping sorts first: the longest, then one
/// with a result, then the one with the most notes, then the earliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CandidateRef {
    rank: u64,
    pub id: u64,
    offset: u64,
    length: u64,
}

/// A candidate on its way to the store, with all that a comparison needs without a replay.
pub(crate) struct Encoded {
    rank: u64,
    bytes: Vec<u8>,
}

impl Encoded {
    pub fn of(game: ReplayedGame<'_>) -> Result<Encoded, Error> {
        let notes = game.size_of_notes().min(u32::MAX as usize) as u64;
        let rank = !((game.plies() as u64) << 33
            | u64::from(game.result != GameResult::Unfinished) << 32
            | notes);
        let text = game.text()?;
        let mut bytes = Vec::with_capacity(2 * text.len() + 256);
        for fen in [0, game.plies()].map(|ply| game.position(ply).shredder_fen()) {
            // The counters make no other position.
            put_blob(&mut bytes, fen.rsplitn(3, ' ').last().unwrap_or_default().as_bytes());
        }
        put_varint(&mut bytes, 2 * game.plies() as u64);
        bytes.extend(
            (0..game.plies())
                .filter_map(|ply| game.move_at(ply))
                .flat_map(|mv| mv.to_bits().to_le_bytes()),
        );
        put_varint(&mut bytes, game.may_have_notes().into());
        for part in [game.result.as_str(), &text]
            .into_iter()
            .chain(game.tags.iter().flat_map(<[_; 2]>::from))
        {
            put_blob(&mut bytes, part.as_bytes());
        }
        Ok(Encoded { rank, bytes })
    }
}

pub(crate) struct CandidateStore {
    file: SpooledTempFile,
    length: u64,
    variant: Variant,
}

impl CandidateStore {
    pub fn new(variant: Variant, memory: usize) -> CandidateStore {
        CandidateStore { file: SpooledTempFile::new(memory), length: 0, variant }
    }

    /// Every game must be added before the first is loaded.
    pub fn add(&mut self, id: u64, Encoded { rank, bytes }: Encoded) -> io::Result<CandidateRef> {
        self.file.write_all(&bytes)?;
        let (offset, length) = (self.length, bytes.len() as u64);
        self.length += length;
        Ok(CandidateRef { rank, id, offset, length })
    }

    pub fn load(&mut self, reference: CandidateRef) -> io::Result<Candidate> {
        let mut bytes = vec![0; reference.length as usize];
        self.file.seek(SeekFrom::Start(reference.offset))?;
        self.file.read_exact(&mut bytes)?;
        self.decode(reference, Cursor(&bytes)).map_err(|_| io::ErrorKind::InvalidData.into())
    }

    fn decode(&self, reference: CandidateRef, mut fields: Cursor<'_>) -> Decoded<Candidate> {
        let (start, end, moves) =
            (fields.text()?.into(), fields.text()?.into(), fields.blob()?.into());
        let notes = if fields.varint::<u8>()? == 0 {
            Some(HashSet::default()).into()
        } else {
            OnceCell::new()
        };
        let result = fields.text()?.parse().ok().filter(|&result| result != GameResult::Unfinished);
        let (text, mut tags) = (fields.text()?.into(), Tags::new());
        while !fields.is_empty() {
            tags.push(fields.text()?, fields.text()?);
        }
        let names = Color::ALL.map(|color| PlayerName::new(tags.player(color).unwrap_or_default()));
        Ok(Candidate {
            reference,
            tags,
            names,
            result,
            text,
            variant: self.variant,
            start,
            end,
            moves,
            notes,
        })
    }
}

pub(crate) struct Candidate {
    pub reference: CandidateRef,
    pub tags: Tags,
    pub names: [PlayerName; 2],
    /// There is none if the game is unfinished.
    pub result: Option<GameResult>,
    pub text: String,
    variant: Variant,
    /// The first and the last position, as FENs without counters.
    start: String,
    end: String,
    /// Two bytes for each.
    moves: Vec<u8>,
    notes: OnceCell<Option<HashSet<Note>>>,
}

impl Candidate {
    /// Gives `None` if a variation is bad, so that the game can be kept only as its text.
    pub fn notes(&self) -> Option<&HashSet<Note>> {
        self.notes
            .get_or_init(|| notes_in(&parse_record(self.variant.start(), &self.text).ok()?))
            .as_ref()
    }

    pub fn plies(&self) -> usize {
        self.moves.len() / 2
    }

    pub fn has_moves_of(&self, other: &Candidate) -> bool {
        self.start == other.start && self.moves == other.moves
    }

    pub fn has_end_of(&self, other: &Candidate) -> bool {
        self.end == other.end
    }

    /// The value of a tag, unless it only says that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(str::trim).filter(|value| is_known(value))
    }
}

pub(crate) fn is_known(value: &str) -> bool {
    value.contains(|c: char| !"?.:- ".contains(c))
}
