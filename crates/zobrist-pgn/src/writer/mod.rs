//! Writing PGN in the standard's export format.

pub(crate) mod header;
mod movetext;
mod options;
mod wrapping;

use std::cell::RefCell;

use header::Header;
use movetext::Movetext;
pub(crate) use movetext::format_notes;
pub use options::{Notation, Strip};
use zobrist::{Game, IllegalMoveError, Rules};
use zobrist_variants::VariantPosition;

use crate::{GameError, GameResult, GameTree, Line, MainLineNotes, Record, Tags};

/// Writes games in export format, whole or in part. Each ends with a blank line, and has the seven standard tags,
/// the others in alphabetical order, and movetext in lines of under 80 characters. `Result`, `FEN`, `SetUp` and
/// `Variant` are made to agree with the game, but a forfeit such as `+/-` stays in its tag.
///
/// ```
/// use zobrist_pgn::{Notation, PgnWriter, Strip, parse_tree};
///
/// let tree = parse_tree(zobrist::Position::START, "1. e4! {[%clk 0:03:00] Bold.} c5 2. Nf3 d6")?;
/// let writer = PgnWriter::new().strip(Strip::COMMENTS | Strip::GLYPHS).notation(Notation::Long).max_plies(3);
/// assert!(writer.tree(&tree)?.ends_with("1. e2-e4 { [%clk 0:03:00] } 1... c7-c5 2. Ng1-f3 *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PgnWriter<'a> {
    strip: Strip,
    notation: Notation,
    first_ply: usize,
    max_plies: Option<usize>,
    tags: Option<&'a Tags>,
    comment: Option<(usize, &'a str)>,
}

/// Where the notes of a main line come from.
#[derive(Clone, Copy)]
enum Notes<'a, M> {
    /// The only glyph of each move, or 0. The list may end early.
    Glyphs(&'a [u8]),
    Plain(&'a MainLineNotes),
    Tree(&'a Line<M>),
}

impl<'a> PgnWriter<'a> {
    /// A writer that leaves nothing out.
    pub fn new() -> PgnWriter<'a> {
        PgnWriter::default()
    }

    /// Leaves out these parts.
    pub fn strip(self, strip: Strip) -> PgnWriter<'a> {
        PgnWriter { strip, ..self }
    }

    /// Spells the moves so.
    pub fn notation(self, notation: Notation) -> PgnWriter<'a> {
        PgnWriter { notation, ..self }
    }

    /// Starts at the position after so many plies, or else at the last. The comments on that position stay.
    pub fn starting_at(self, first_ply: usize) -> PgnWriter<'a> {
        PgnWriter { first_ply, ..self }
    }

    /// Ends each line so many plies after the written start. The result stays.
    pub fn max_plies(self, plies: usize) -> PgnWriter<'a> {
        PgnWriter { max_plies: Some(plies), ..self }
    }

    /// Writes these tags in place of a game's own.
    pub fn tags(self, tags: &'a Tags) -> PgnWriter<'a> {
        PgnWriter { tags: Some(tags), ..self }
    }

    /// Adds a comment at the position after so many plies of the main line.
    pub fn comment(self, ply: usize, comment: &'a str) -> PgnWriter<'a> {
        PgnWriter { comment: Some((ply, comment)), ..self }
    }

    /// Writes a game with its notes.
    ///
    /// # Errors
    ///
    /// If a move cannot be played.
    pub fn tree<P: Rules + Into<VariantPosition>>(
        &self,
        tree: &GameTree<P>,
    ) -> Result<String, IllegalMoveError> {
        self.write(&tree.tags, tree.result, &tree.to_game()?, Notes::Tree(&tree.main_line))
    }

    /// Writes a game that has been read. Most need no tree for that.
    ///
    /// # Errors
    ///
    /// If a variation that is to be written holds a bad move.
    pub fn record<P: Rules + Into<VariantPosition>>(
        &self,
        record: &Record<P>,
    ) -> Result<String, GameError> {
        thread_local! {
            static GLYPHS: RefCell<Vec<u8>> = RefCell::default();
            static PLAIN: RefCell<MainLineNotes> = RefCell::default();
        }
        let write = |notes: Notes<'_, _>| {
            self.write(record.tags(), record.result(), record.game(), notes)
                .expect("the reader has played the moves")
        };
        if self.strip.contains(Strip::NOTES) {
            return Ok(write(Notes::Glyphs(&[])));
        }
        let keeps_comments = !self.strip.contains(Strip::IN_BRACES);
        if !(keeps_comments && memchr::memchr(b'{', record.text().as_bytes()).is_some())
            && let Some(pgn) = GLYPHS.with_borrow_mut(|glyphs| {
                record.read_glyphs(glyphs).then(|| write(Notes::Glyphs(glyphs)))
            })
        {
            return Ok(pgn);
        }
        if let Some(pgn) = PLAIN
            .with_borrow_mut(|notes| notes.read_all(record).then(|| write(Notes::Plain(notes))))
        {
            return Ok(pgn);
        }
        let tree = if self.strip.contains(Strip::VARIATIONS) {
            record.salvaged_tree()
        } else {
            record.tree()?
        };
        Ok(write(Notes::Tree(&tree.main_line)))
    }

    /// Writes a game that has no notes.
    #[must_use]
    pub fn game<P: Rules + Into<VariantPosition>>(
        &self,
        tags: &Tags,
        result: GameResult,
        game: &Game<P>,
    ) -> String {
        self.write(tags, result, game, Notes::Glyphs(&[])).unwrap_or_default()
    }

    /// Only a variation can fail.
    fn write<P: Rules + Into<VariantPosition>>(
        &self,
        tags: &Tags,
        result: GameResult,
        game: &Game<P>,
        notes: Notes<'_, P::Move>,
    ) -> Result<String, IllegalMoveError> {
        let (tags, all) = (self.tags.unwrap_or(tags), game.moves().len());
        let first = self.first_ply.min(all);
        let end = self.max_plies.map_or(usize::MAX, |plies| first.saturating_add(plies));
        let (start, plies) = (game.positions()[first].into(), end.min(all) - first);

        // There is room for most games, so that their text is allocated once.
        let bytes_a_ply =
            if matches!(notes, Notes::Glyphs(_)) || self.strip.contains(Strip::IN_BRACES) {
                10
            } else {
                48
            };
        let mut text = Vec::with_capacity(192 + 32 * tags.iter().len() + bytes_a_ply * plies);
        let (cut_to, is_short) = ((plies < all).then_some(plies), self.strip.contains(Strip::TAGS));
        Header { tags, result, start, cut_to, is_short }.write(&mut text);

        let mut movetext = Movetext::new(text, self);
        movetext.write_line(game, notes, first..end, self.comment)?;
        Ok(movetext.finish(result))
    }
}

impl<P: Rules + Into<VariantPosition>> GameTree<P> {
    /// The whole game, as a [`PgnWriter`] writes it.
    ///
    /// # Errors
    ///
    /// If a move cannot be played.
    pub fn to_pgn(&self) -> Result<String, IllegalMoveError> {
        PgnWriter::new().tree(self)
    }
}
