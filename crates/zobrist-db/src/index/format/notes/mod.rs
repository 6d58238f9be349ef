//! A game's comments, glyphs and variations, which lie apart from its moves.

pub(crate) mod blocks;
pub(crate) mod commands;
pub(crate) mod steps;

use zobrist_pgn::{Line, MainLineNotes};

use super::{Decoded, bytes::text};
use crate::search::StoredMove;

/// The most that one game's notes may take. Those of the longest PGN game that is read take less.
pub(crate) const MAX_NOTES_SIZE: usize = 64 << 20;

/// Under a key of the table of variations that stands for any position.
pub(crate) const ANY_POSITION: u64 = u64::MAX;

/// In the order of their codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum NoteKind {
    #[default]
    None,
    /// Comments or glyphs, but no variation.
    Remarks,
    Variations,
    /// A variation is bad, so the game's whole text is kept as it came.
    Text,
}

impl NoteKind {
    pub const ALL: [NoteKind; 4] =
        [NoteKind::None, NoteKind::Remarks, NoteKind::Variations, NoteKind::Text];

    pub fn has_variations(self) -> bool {
        matches!(self, NoteKind::Variations | NoteKind::Text)
    }
}

/// Encoded notes. Equal notes have equal bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub kind: NoteKind,
    pub bytes: Vec<u8>,
}

impl Notes {
    /// The notes of a main line, unless its variations nest too deeply to be read back.
    pub fn encode(main_line: &Line<impl StoredMove>) -> Option<Notes> {
        let bytes = steps::encode(main_line)?;
        let kind = if main_line.nodes.iter().any(|node| !node.variations.is_empty()) {
            NoteKind::Variations
        } else if bytes.is_empty() {
            NoteKind::None
        } else {
            NoteKind::Remarks
        };
        Some(Notes { kind, bytes })
    }

    /// These must be [all the notes](MainLineNotes::read_all) of their game.
    pub fn from_plain(notes: &MainLineNotes) -> Notes {
        let bytes = steps::encode_plain(notes);
        Notes { kind: if bytes.is_empty() { NoteKind::None } else { NoteKind::Remarks }, bytes }
    }

    pub fn from_text(text: &str) -> Notes {
        Notes { kind: NoteKind::Text, bytes: text.into() }
    }

    pub fn is_empty(&self) -> bool {
        self.kind == NoteKind::None
    }

    /// The game's text, if that is what was kept.
    pub fn text(&self) -> Decoded<Option<&str>> {
        (self.kind == NoteKind::Text).then(|| text(&self.bytes)).transpose()
    }

    /// Puts the notes on their bare main line. Kept text gives none.
    pub fn annotate(&self, main_line: &mut Line<impl StoredMove>) -> Decoded<()> {
        match self.kind {
            NoteKind::None | NoteKind::Text => Ok(()),
            NoteKind::Remarks | NoteKind::Variations => steps::decode(&self.bytes, main_line),
        }
    }
}
