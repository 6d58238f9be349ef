//! What can go wrong with one game, and with a whole input.

use std::{fmt, io, ops::Range, sync::Arc};

use thiserror::Error;
use zobrist::{FenError, MoveError};
use zobrist_variants::{Variant, VariantFenError, VariantPosition};

use crate::{
    encoding::{decode, first_line},
    limits::{MAX_GAME_BYTES, MAX_PLIES, MAX_TAGS, MAX_VARIATION_DEPTH},
};

/// Why a game cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum GameErrorKind {
    /// A move is unreadable, illegal or ambiguous.
    #[error(transparent)]
    Move(MoveError),
    /// The `FEN` tag is not a position.
    #[error("bad FEN ({0})")]
    Fen(FenError),
    /// The `Variant` tag names neither standard chess nor Chess960. If [`GameError::variant`] knows
    /// the game, [`Reader::variant`](crate::Reader::variant) reads it.
    #[error("unsupported variant")]
    Variant,
    /// A tag lacks a bracket or a quote.
    #[error("broken tag")]
    BrokenTag,
    /// A `{` has no `}`.
    #[error("unclosed comment")]
    UnclosedComment,
    /// A `(` has no `)`.
    #[error("unclosed variation")]
    UnclosedVariation,
    /// A `)` has no `(`, or a variation has no move to replace.
    #[error("misplaced bracket")]
    MisplacedBracket,
    /// Moves stand outside any game, and do not begin at move 1.
    #[error("moves without a beginning")]
    NoBeginning,
    /// More follows where only one game or line was expected.
    #[error("text after the end of the game")]
    TrailingText,
    /// The game has more than 16 MiB of text.
    #[error("more than {} MiB of text in one game", MAX_GAME_BYTES >> 20)]
    TooLong,
    /// Variations nest more than 1,000 deep.
    #[error("more than {MAX_VARIATION_DEPTH} nested variations")]
    TooDeep,
    /// The main line has more than 65,535 plies.
    #[error("more than {MAX_PLIES} plies")]
    TooManyPlies,
    /// The game has more than 1,000 tags.
    #[error("more than {MAX_TAGS} tags")]
    TooManyTags,
    /// Strict reading only: the standard does not allow this text.
    #[error("non-standard text")]
    NotStandard,
    /// Strict reading only: the moves do not end with the result that the tag gives.
    #[error("missing or contradictory result")]
    BadResult,
    /// The `FEN` tag is not a position of the game's variant.
    #[error("bad FEN ({0})")]
    VariantFen(VariantFenError),
}

/// A fault in a game, with the text at fault. For a move, it also displays the position and the
/// moves that were probably meant.
///
/// ```
/// let error = zobrist_pgn::parse_line(zobrist::Position::START, "d4 d5 Nf3 e6 Nd2").unwrap_err();
/// assert_eq!(error.text(), "Nd2");
/// assert!(error.to_string().ends_with("did you mean Nbd2 or Nfd2?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: GameErrorKind,
    offset: usize,
    text: String,
    position: Option<VariantPosition>,
}

impl GameError {
    #[cold]
    pub(crate) fn new(kind: GameErrorKind, source: &[u8], span: Range<usize>) -> GameError {
        const EXCERPT_BYTES: usize = 100;
        let mut end = span.end.min(span.start + EXCERPT_BYTES);
        while end < span.end.min(span.start + EXCERPT_BYTES + 3) && source[end] & 0xc0 == 0x80 {
            end += 1;
        }
        let text = decode(first_line(&source[span.start..end])).into_owned();
        GameError(Box::new(Details { kind, offset: span.start, text, position: None }))
    }

    #[cold]
    pub(crate) fn for_move(
        cause: MoveError,
        source: &[u8],
        span: Range<usize>,
        position: impl Into<VariantPosition>,
    ) -> GameError {
        let mut error = GameError::new(GameErrorKind::Move(cause), source, span);
        error.0.position = Some(position.into());
        error
    }

    /// The cause.
    pub fn kind(&self) -> &GameErrorKind {
        &self.0.kind
    }

    /// The start of the text at fault.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// For a bad move in standard chess, the position in which it was to be played.
    pub fn position(&self) -> Option<&VariantPosition> {
        self.0.position.as_ref()
    }

    /// The game's variant, if the only fault is that it was not asked for.
    pub fn variant(&self) -> Option<Variant> {
        let (variant, _) = Variant::from_tag(self.text())?;
        (self.0.kind == GameErrorKind::Variant).then_some(variant)
    }

    /// Where the text at fault starts in the text that was parsed.
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    pub(crate) fn at_offset(mut self, offset: usize) -> GameError {
        self.0.offset = offset;
        self
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Debug formatting escapes control characters, which a terminal would obey.
        let Details { kind, text, position, .. } = &*self.0;
        match position {
            None if self.variant().is_some() => write!(f, "a game of the variant {text:?}"),
            None => write!(f, "{kind} at {text:?}"),
            Some(position) => self.describe_move(f, position),
        }
    }
}

impl GameError {
    fn describe_move(&self, f: &mut fmt::Formatter<'_>, position: &VariantPosition) -> fmt::Result {
        let (number, turn) = (position.fullmove_number(), position.turn());
        write!(f, "{} {:?} for {turn} at move {number} in {position}", self.kind(), self.text())?;
        if !position.has_legal_moves() {
            return f.write_str("; the game is over");
        }
        let suggestions = position.suggest_moves(self.text());
        for (index, &mv) in suggestions.iter().enumerate() {
            let is_last = index + 1 == suggestions.len();
            let before = match (index, is_last) {
                (0, _) => "; did you mean ",
                (_, true) => " or ",
                (_, false) => ", ",
            };
            write!(f, "{before}{}{}", position.san(mv), if is_last { "?" } else { "" })?;
        }
        Ok(())
    }
}

impl std::error::Error for GameError {}

/// A game that was left out, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{input}:{line}: game {number}: {error}")]
pub struct SkippedGame {
    pub(crate) input: Arc<str>,
    pub(crate) line: u64,
    pub(crate) number: u64,
    pub(crate) error: GameError,
}

impl SkippedGame {
    /// The name of the file or other input.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The game's place in its input, from 1, counting good and bad games alike.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The fault.
    pub fn error(&self) -> &GameError {
        &self.error
    }
}

/// Why reading failed.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message shows what its fields are")]
#[non_exhaustive]
pub enum ReadError {
    /// An input cannot be opened, or is a damaged or truncated archive.
    #[error("cannot read {input}: {cause}")]
    #[non_exhaustive]
    Io { input: String, cause: io::Error },
    /// An input holds something else than games.
    #[error("{input} is not PGN: {reason}")]
    #[non_exhaustive]
    NotPgn { input: String, reason: &'static str },
    /// One game is bad. Only [`Games`](crate::Games) gives this, and it goes on with the next game.
    #[error(transparent)]
    Skipped(SkippedGame),
}

impl ReadError {
    /// The error for an input that cannot be read.
    pub fn io(input: &str, cause: impl Into<io::Error>) -> ReadError {
        ReadError::Io { input: input.into(), cause: cause.into() }
    }
}
