//! Finds where each game starts and ends, and replays its main line.
//!
//! This is the one grammar of PGN. Each part of a game has a file: `prose` for the text between
//! games, `header` for the tags, `start` for the first position, `movetext` for the moves, and
//! `ending` for where a game stops. `variants` plays the games of those.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod dropping;
mod ending;
mod header;
mod movetext;
mod prose;
pub(crate) mod queue;
mod raw;
mod start;
mod texts;
pub(crate) mod variants;

use std::ops::Range;

use zobrist::{Game, PlainSan, Position, Rules};
use zobrist_variants::{Variant, VariantPosition};

use crate::{
    GameError, GameErrorKind, GameTree, Record,
    lexer::{Lexer, TagSpans, Token},
    strict, tree,
};

pub(crate) use dropping::TagFilter;
pub use raw::RawGame;
pub use texts::parse_records;

/// Reads movetext as a person types it, played from `start` by its rules. It may have move numbers, comments,
/// glyphs, variations and a result, and even tags; a `FEN` tag takes the place of `start`.
///
/// # Errors
///
/// If the text is not one good game.
///
/// ```
/// let game = zobrist_pgn::parse_line(zobrist::Position::START, "1.e4 e7e5 2. ♘f3!")?;
/// assert_eq!(game.moves().len(), 3);
/// # Ok::<(), zobrist_pgn::GameError>(())
/// ```
pub fn parse_line<P>(start: P, movetext: &str) -> Result<Game<P>, GameError>
where
    P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
{
    parse_record(start, movetext).map(|record| record.game)
}

/// As [`parse_line`], and keeps the tags, comments, glyphs and variations.
///
/// # Errors
///
/// If the text is not one good game, or has a bad variation.
///
/// ```
/// let tree = zobrist_pgn::parse_tree(zobrist::Position::START, "1. e4 {Best.} (1. d4) e5")?;
/// assert_eq!(tree.main_line.nodes[0].variations.len(), 1);
/// # Ok::<(), zobrist_pgn::GameError>(())
/// ```
pub fn parse_tree<P>(start: P, movetext: &str) -> Result<GameTree<P>, GameError>
where
    P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
{
    parse_record(start, movetext)?.tree()
}

/// As [`parse_line`], and gives the game as a [`Reader`](crate::Reader)
/// would. It is for games that come one by one, as from the rows of a table.
///
/// # Errors
///
/// If the text is not one good game.
pub fn parse_record<P>(start: P, movetext: &str) -> Result<Record<P>, GameError>
where
    P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
{
    match start.into() {
        VariantPosition::Standard(start) => {
            Ok(Parser::read_typed(movetext, start, Checks::MainLine)?.convert())
        }
        VariantPosition::Other(_) => variants::read_typed(movetext, start),
    }
}

/// Shows a visitor each game of a text: its entry and its record, or `None` if it is not of the variant.
/// Returns whether any text outside the games was neither blank nor a comment.
pub(crate) type GameParser<P> = fn(
    Variant,
    &[u8],
    Checks,
    Option<&TagFilter>,
    &mut dyn FnMut(Option<(Entry, &Record<P>)>),
) -> bool;

/// What a game must pass to be good. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checks {
    /// Only what it takes to find the game's end. No move is played.
    Brackets,
    MainLine,
    /// No more, but the faults of its variations are reported.
    Salvage,
    Variations,
    /// The standard's import format.
    Standard,
}

impl Checks {
    /// What is left to check of a game whose main line is good.
    fn check_notes<P: Rules + Into<VariantPosition>>(
        self,
        record: &Record<P>,
    ) -> Result<(), GameError> {
        match self {
            Checks::Brackets | Checks::MainLine | Checks::Salvage => Ok(()),
            Checks::Variations => tree::build(record, false).map(drop),
            Checks::Standard => strict::check(record),
        }
    }
}

/// One game's place in the text.
pub(crate) struct Entry {
    pub span: Range<usize>,
    pub outcome: Result<(), GameError>,
    /// What a [`TagFilter`] has said, if the game has not been read for that.
    pub dropped_for: Option<u32>,
}

pub(crate) struct Parser<'a> {
    lexer: Lexer<'a>,
    checks: Checks,
    /// The position that a typed line starts from. Its move numbers are not held against it.
    typed_from: Option<Position>,
    /// Whether no move may be left for the caller to play.
    plays_at_once: bool,
    filter: Option<&'a TagFilter>,
    /// Whether the current game's moves are of no use to anyone.
    is_skipping: bool,
    tags: Vec<TagSpans>,
    /// Where the next game's tags start, if reading the current game's tags has shown that.
    next_header: Option<usize>,
    /// The current game's first fault. After it, tokens are read only to find the game's end.
    fault: Option<GameError>,
    /// Where the current game's moves end with a forfeit or another result that PGN lacks.
    irregular_ending: Option<Range<usize>>,
    /// The fast path is not tried before this place in the text.
    plain_from: usize,
    /// The moves that the fast path has read, and that are still to be played in the record.
    unplayed: Vec<PlainSan>,
    record: Record,
    /// Whether any text outside games was neither blank nor a comment.
    pub saw_prose: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], checks: Checks) -> Parser<'a> {
        Parser {
            lexer: Lexer::new(text),
            checks,
            typed_from: None,
            plays_at_once: false,
            filter: None,
            is_skipping: false,
            tags: Vec::new(),
            next_header: None,
            fault: None,
            irregular_ending: None,
            plain_from: 0,
            unplayed: Vec::new(),
            record: Record::empty(),
            saw_prose: false,
        }
    }

    /// The grammar alone, which plays each move as it reads it.
    fn without_fast_path(text: &'a [u8], checks: Checks) -> Parser<'a> {
        Parser { plain_from: usize::MAX, ..Parser::new(text, checks) }
    }

    /// Reads text that must be one game and nothing else.
    fn read_typed(text: &str, start: Position, checks: Checks) -> Result<Record, GameError> {
        // For a few moves, the fast path's table takes longer to make than it saves.
        let new = if text.len() < 256 { Parser::without_fast_path } else { Parser::new };
        let text = text.as_bytes();
        let mut parser =
            Parser { typed_from: Some(start), plays_at_once: true, ..new(text, checks) };
        let token = parser.lexer.next();
        parser.read_game(token).outcome?;
        match parser.skip_comments() {
            Token::End => Ok(parser.record),
            _ => {
                let rest = parser.lexer.span().start..text.len();
                Err(GameError::new(GameErrorKind::TrailingText, text, rest))
            }
        }
    }

    /// Whether more text could change what has been read so far.
    pub fn ran_out(&self) -> bool {
        self.lexer.ran_out
    }

    /// Finds the next game. Its last moves may be left unplayed, and so may still prove illegal.
    pub fn next_entry(&mut self) -> Option<Entry> {
        loop {
            let token = self.skip_comments();
            if token == Token::End {
                return None;
            }
            if let Some(end) = prose::padding_end(&self.lexer) {
                self.lexer.seek(end);
                continue;
            }
            match prose::prose_end(&token, &self.lexer).filter(|_| !self.is_strict()) {
                Some(end) => self.lexer.seek(end),
                None => return Some(self.read_game(token)),
            }
            self.saw_prose = true;
        }
    }

    fn skip_comments(&mut self) -> Token {
        loop {
            match self.lexer.next() {
                // A JSON object would pass for a comment.
                Token::Comment => {
                    self.saw_prose |= self.lexer.token_text()[1..].trim_ascii().starts_with(b"\"");
                }
                token => return token,
            }
        }
    }

    /// Reads the game that starts with `first`, which the lexer has just read.
    fn read_game(&mut self, first: Token) -> Entry {
        let (text, start) = (self.lexer.text(), self.lexer.span().start);
        let header_end = self.read_tags(first);
        if let Some(entry) = self.try_dropping(start, header_end) {
            return entry;
        }
        self.replay_from_start(header_end);
        if self.plays_at_once || matches!(self.checks, Checks::Variations | Checks::Standard) {
            self.catch_up();
        }
        if self.fault.is_some() && self.plain_from != usize::MAX {
            return self.read_again(start);
        }

        let span = start..start + text[start..self.lexer.span().end].trim_ascii_end().len();
        if let Some(fault) = self.fault.take() {
            return Entry { span, outcome: Err(fault), dropped_for: None };
        }
        self.record.set_text(text, span.clone(), &self.tags);
        if let Some(ending) = self.irregular_ending.clone() {
            self.record.keep_irregular_result(&text[ending]);
        }
        let checked = self.checks.check_notes(&self.record);
        let outcome = checked.map_err(|error| self.record.locate(error, start));
        Entry { span, outcome, dropped_for: None }
    }

    /// Reads the game at `start` by the grammar alone, which finds its first fault and describes it.
    #[cold]
    fn read_again(&mut self, start: usize) -> Entry {
        let plain_from = std::mem::replace(&mut self.plain_from, usize::MAX);
        self.fault = None;
        self.lexer.seek(start);
        let first = self.lexer.next();
        let entry = self.read_game(first);
        self.plain_from = plain_from;
        entry
    }

    fn is_strict(&self) -> bool {
        self.checks == Checks::Standard
    }

    /// Whether the current game's moves are still being played.
    fn is_replaying(&self) -> bool {
        self.fault.is_none() && self.checks != Checks::Brackets
    }

    /// Reports an error at the token just read, unless the game already has a fault.
    fn fail(&mut self, kind: GameErrorKind) {
        self.fail_at(kind, self.lexer.span());
    }

    fn fail_at(&mut self, kind: GameErrorKind, span: Range<usize>) {
        let text = self.lexer.text();
        self.fault.get_or_insert_with(|| GameError::new(kind, text, span));
    }
}
