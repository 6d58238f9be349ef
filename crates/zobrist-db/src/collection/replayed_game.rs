//! A game as a replay shows it, from PGN or from an index.

use std::borrow::Cow;

use zobrist::{Game, Rules};
use zobrist_pgn::{GameResult, GameTree, MainLineNotes, PgnWriter, Record, Tags, parse_record};
use zobrist_variants::{VariantMove, VariantPosition};

use super::export::BLANK_LINE;
use crate::{
    Error, GameFilter, MissingTags, StoredGame,
    index::{
        format::{Fault, NoteKind},
        write::prepared::notes_of,
    },
    search::{MainLine, PgnGame, main_line::with_record},
};

/// A game of any rules that [`Collection::replay`](crate::Collection::replay) visits. That method has an
/// example. Reading its notes or its text fails if it is in an index, and damaged.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReplayedGame<'a> {
    /// Its tags.
    pub tags: &'a Tags,
    /// Its result.
    pub result: GameResult,
    pub(crate) line: MainLine<'a>,
    origin: Origin<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Pgn(PgnGame<'a>),
    Index(&'a StoredGame),
}

impl<'a> ReplayedGame<'a> {
    #[inline]
    pub(crate) fn read(game: PgnGame<'a>) -> ReplayedGame<'a> {
        let (tags, result, line) = (game.tags(), game.result(), game.main_line());
        ReplayedGame { tags, result, line, origin: Origin::Pgn(game) }
    }

    pub(crate) fn stored(game: &'a StoredGame, line: MainLine<'a>) -> ReplayedGame<'a> {
        ReplayedGame { tags: game.tags(), result: game.result(), line, origin: Origin::Index(game) }
    }

    pub(crate) fn as_stored(&self) -> Option<&'a StoredGame> {
        if let Origin::Index(stored) = self.origin { Some(stored) } else { None }
    }

    /// The main line in the faster types of standard chess, if the collection has it in those. It does for
    /// every game of standard chess.
    #[inline]
    pub fn standard(&self) -> Option<&'a Game> {
        if let MainLine::Standard(game) = self.line { Some(game) } else { None }
    }

    /// The number of plies in the main line.
    #[inline]
    pub fn plies(&self) -> usize {
        self.line.plies()
    }

    /// The position after so many plies.
    ///
    /// # Panics
    ///
    /// If the game has fewer.
    #[inline]
    pub fn position(&self, ply: usize) -> VariantPosition {
        self.line.position(ply)
    }

    /// The move that is played after so many plies.
    #[inline]
    pub fn move_at(&self, ply: usize) -> Option<VariantMove> {
        self.line.move_at(ply)
    }

    /// A copy of the main line.
    pub fn to_game(&self) -> Game<VariantPosition> {
        self.line.to_game()
    }

    /// The game with its comments, glyphs and variations, which are decoded only now. A bad move in
    /// a variation costs that branch, as in [`Record::salvaged_tree`].
    pub fn tree(&self) -> Result<GameTree<VariantPosition>, Error> {
        match self.origin {
            Origin::Pgn(PgnGame::Standard(record)) => Ok(record.salvaged_tree().convert()),
            Origin::Pgn(PgnGame::Other(record)) => Ok(record.salvaged_tree()),
            Origin::Index(stored) => stored.tree(),
        }
    }

    /// Makes `notes` those of the main line, which for PGN takes far less work than a tree.
    pub fn read_notes(&self, notes: &mut MainLineNotes) -> Result<(), Error> {
        match self.origin {
            Origin::Pgn(game) => with_record!(game, record => notes.read(record)),
            Origin::Index(stored) => notes.set(&stored.tree()?.main_line),
        }
        Ok(())
    }

    /// Its text as it stood in PGN, or else as [`StoredGame::to_pgn`] gives it.
    pub fn text(&self) -> Result<Cow<'a, str>, Error> {
        match self.origin {
            Origin::Pgn(game) => Ok(with_record!(game, record => record.text()).into()),
            Origin::Index(stored) => stored.to_pgn().map(Cow::from),
        }
    }

    /// Whether it may have a comment, a glyph or a variation. Finding out takes far less work than reading them.
    pub fn may_have_notes(&self) -> bool {
        match self.origin {
            Origin::Pgn(game) => with_record!(game, record => record.may_have_notes()),
            Origin::Index(stored) => stored.has_notes(),
        }
    }

    /// The game in export format, or else as its text.
    pub(crate) fn to_pgn(self) -> Result<String, Error> {
        self.write(&PgnWriter::new())?
            .map_or_else(|| Ok(self.text()?.trim_end().to_owned() + BLANK_LINE), Ok)
    }

    /// Gives `None` if a variation that is to be written has a bad move.
    pub(crate) fn write(&self, writer: &PgnWriter<'_>) -> Result<Option<String>, Error> {
        let stored = match self.origin {
            Origin::Pgn(game) => {
                return Ok(with_record!(game, record => writer.record(record)).ok());
            }
            Origin::Index(stored) => stored,
        };
        let written = match (stored.data.notes.kind, self.line) {
            (NoteKind::Text, _) => return Ok(writer.record(&stored.record()?).ok()),
            (NoteKind::None, MainLine::Standard(game)) => {
                Ok(writer.game(self.tags, self.result, game))
            }
            (_, MainLine::Standard(game)) => {
                writer.tree(&stored.with_path(stored.data.tree_from(*game.start()))?)
            }
            (_, MainLine::Any(game)) => {
                writer.tree(&stored.with_path(stored.data.tree_from(*game.start()))?)
            }
        };
        stored.with_path(written.map(Some).map_err(|_| Fault::Malformed))
    }

    /// Its [`ReplayedGame::tree`] in the types of standard chess, if it is a game of that.
    pub fn standard_tree(&self) -> Result<Option<GameTree>, Error> {
        match (self.origin, self.standard()) {
            (Origin::Pgn(PgnGame::Standard(record)), _) => Ok(Some(record.salvaged_tree())),
            (Origin::Index(stored), Some(game)) => {
                stored.with_path(stored.data.checked_tree_from(*game.start())).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The game as a reader gives it from its [text](ReplayedGame::text), from a start of any type.
    pub(crate) fn record<P>(&self, start: P) -> Result<Record<P>, Error>
    where
        P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
    {
        match self.origin {
            Origin::Pgn(PgnGame::Standard(record)) => Ok(record.convert()),
            _ => parse_record(start, &self.text()?).map_err(Error::bad_game),
        }
    }

    /// The bytes that an index takes for its notes.
    pub(crate) fn size_of_notes(&self) -> usize {
        match self.origin {
            Origin::Pgn(game) => with_record!(game, record => notes_of(record)).0.bytes.len(),
            Origin::Index(stored) => stored.data.notes.bytes.len(),
        }
    }
}

/// For a game that comes on its own, as from a row of a table.
impl<'a> From<&'a Record<VariantPosition>> for ReplayedGame<'a> {
    fn from(record: &'a Record<VariantPosition>) -> ReplayedGame<'a> {
        ReplayedGame::read(PgnGame::Other(record))
    }
}

impl<'a> From<&'a Record> for ReplayedGame<'a> {
    fn from(record: &'a Record) -> ReplayedGame<'a> {
        ReplayedGame::read(PgnGame::Standard(record))
    }
}

impl GameFilter {
    /// The side that its player has in a game, if it names one and the game passes.
    pub fn player_in(&self, game: ReplayedGame<'_>) -> Option<zobrist::Color> {
        self.has_player()
            .then(|| self.side_in(game.tags, game.result, game.line, &mut MissingTags::default()))
            .flatten()
    }

    /// Whether a game passes. One that fails only for lack of a tag is counted in `missing`.
    #[inline]
    pub fn matches_game(&self, game: ReplayedGame<'_>, missing: &mut MissingTags) -> bool {
        self.side_in(game.tags, game.result, game.line, missing).is_some()
    }
}
