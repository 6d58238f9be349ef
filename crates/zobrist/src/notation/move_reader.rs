//! Reading moves, in plain SAN or any other form, and suggesting what was meant.

use core::{error::Error, fmt};

use super::move_pattern::MovePattern;
use crate::{CastlingSide, Move, MoveList, Position};

/// Why a text is not one move in a position. [`Position::suggest_moves`] finds what was probably
/// meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveError {
    /// It is not a move in any notation.
    Unreadable,
    /// No legal move fits it.
    Illegal,
    /// More than one legal move fits it.
    Ambiguous,
    /// It is a legal move, but not written as the standard asks. Only strict parsing says this.
    NotStandard,
    /// It would be a move, but for a piece letter of another language, as in `Sf3` or `e8=D`.
    OtherLanguage,
}

impl MoveError {
    /// Why a text that is a move in no notation is refused.
    #[cold]
    #[doc(hidden)]
    pub fn of_unreadable(text: &[u8]) -> MoveError {
        // These stand for pieces in the languages of Europe, and for none in English.
        const LETTERS: &str = "ACDFGHJLSTVWŞКЛСФΑΒΙΠΡ";
        let letters = str::from_utf8(text).unwrap_or_default().chars();
        // The Russian king has a second letter.
        let letters = letters.filter(|&c| c != 'р');
        let english: alloc::string::String =
            letters.map(|c| if LETTERS.contains(c) { 'Q' } else { c }).collect();
        match MovePattern::parse(&english) {
            Some(_) => MoveError::OtherLanguage,
            None => MoveError::Unreadable,
        }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            MoveError::Unreadable => "unreadable move",
            MoveError::Illegal => "illegal move",
            MoveError::Ambiguous => "ambiguous move",
            MoveError::NotStandard => "non-standard move",
            MoveError::OtherLanguage => "piece letter of another language in the move",
        })
    }
}

impl Error for MoveError {}

impl Position {
    /// Reads a move in SAN, long algebraic or UCI notation, as people type and programs save them:
    /// `Nf3`, `Ng1-f3`, `g1f3`, `♘f3`, `0-0`, `e8Q`, `exd6 e.p.`, `--` or `null` for a null move.
    /// Check marks, `!?` and invisible characters are ignored. The text is a string, or bytes in UTF-8.
    ///
    /// # Errors
    ///
    /// Unless exactly one move that [`Position::try_play`] accepts fits the text.
    #[inline(always)]
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<Move, MoveError> {
        let text = text.as_ref();
        match self.parse_plain_san(text) {
            Some(mv) => Ok(mv),
            None => self.parse_rare_form(text),
        }
    }

    /// Reads a move that is written exactly as [`Position::san`] writes it.
    ///
    /// # Errors
    ///
    /// As for [`Position::parse_move`], and [`MoveError::NotStandard`] for any other spelling.
    pub fn parse_strict_san(&self, text: &str) -> Result<Move, MoveError> {
        let mv = self.parse_move(text)?;
        if self.san(mv) == text && !mv.is_null() { Ok(mv) } else { Err(MoveError::NotStandard) }
    }

    /// Reads a move that is written exactly as [`Position::uci`] writes it.
    ///
    /// # Errors
    ///
    /// As for [`Position::parse_move`], and [`MoveError::NotStandard`] for any other spelling.
    pub fn parse_strict_uci(&self, text: &str) -> Result<Move, MoveError> {
        let mv = self.parse_move(text)?;
        if self.uci(mv) == text { Ok(mv) } else { Err(MoveError::NotStandard) }
    }

    /// The legal moves that a refused text probably meant, likeliest first: all that fit it if it
    /// is ambiguous, and otherwise up to four that a slip of one character would explain.
    ///
    /// ```
    /// let start = zobrist::Position::START;
    /// assert_eq!(start.san(start.suggest_moves("Bf3")[0]), "Nf3");
    /// ```
    pub fn suggest_moves(&self, text: &str) -> MoveList {
        let fitting =
            MovePattern::parse(text).map(|pattern| pattern.moves(self)).unwrap_or_default();
        if !fitting.is_empty() {
            return fitting;
        }
        let typed = text.trim_end_matches(['+', '#', '!', '?']);
        let mut ranked: alloc::vec::Vec<_> = (self.legal_moves().into_iter())
            .filter_map(|mv| {
                let (san, uci) = (self.san(mv), self.uci(mv));
                let spellings = [san.trim_end_matches(['+', '#']), &uci];
                Some((spellings.iter().filter_map(|right| slip(typed, right)).min()?, mv))
            })
            .collect();
        // A sorting routine would be a thirtieth of the rules in WebAssembly.
        let likeliest = core::iter::from_fn(|| {
            let best = (0..ranked.len()).min_by_key(|&at| ranked[at])?;
            Some(ranked.swap_remove(best).1)
        });
        likeliest.take(4).collect()
    }

    /// Castling and everything else that is not plain SAN.
    pub(crate) fn parse_rare_form(&self, text: &[u8]) -> Result<Move, MoveError> {
        let castling = match text {
            b"O-O" => self.castling_move(CastlingSide::Kingside),
            b"O-O-O" => self.castling_move(CastlingSide::Queenside),
            _ => None,
        };
        castling.map_or_else(|| self.parse_any_form(text), Ok)
    }

    /// Castling on one side, if that is legal.
    #[inline(always)]
    pub(crate) fn castling_move(&self, side: CastlingSide) -> Option<Move> {
        let (king, rook) = (self.king(self.turn()), self.castling_rook(self.turn(), side)?);
        self.can_castle(king, rook).then(|| Move::castling(king, rook))
    }

    #[cold]
    fn parse_any_form(&self, text: &[u8]) -> Result<Move, MoveError> {
        let pattern = str::from_utf8(text).ok().and_then(MovePattern::parse);
        match *pattern.ok_or_else(|| MoveError::of_unreadable(text))?.moves(self) {
            [] => Err(MoveError::Illegal),
            [mv] => Ok(mv),
            _ => Err(MoveError::Ambiguous),
        }
    }
}

/// How `typed` differs from `right`, if by one character at most. Lower is likelier: another case,
/// then the right square with something else wrong, then a wrong square.
fn slip(typed: &str, right: &str) -> Option<u8> {
    fn without_captures(text: &str) -> impl DoubleEndedIterator<Item = char> {
        text.chars().filter(|&c| c != 'x').map(|c| c.to_ascii_lowercase())
    }
    let equal = |(a, b): &(char, char)| a == b;
    let longest = without_captures(typed).count().max(without_captures(right).count());
    let prefix = without_captures(typed).zip(without_captures(right)).take_while(equal).count();
    let backwards = without_captures(typed).rev().zip(without_captures(right).rev());
    let suffix = backwards.take_while(equal).count();
    match suffix {
        _ if prefix == longest => Some(0),
        _ if prefix + suffix + 1 < longest => None,
        2.. => Some(1 + u8::from(typed.len() != right.len())),
        _ => Some(3),
    }
}
