//! Reading moves: a fast path for plain SAN, and the way to every other form.

use core::{error::Error, fmt, hint::select_unpredictable};

use super::move_pattern::Pattern;
use crate::{Bitboard, CastlingSide, File, Move, MoveList, Position, Rank, Role, Square};

/// Why a text is not one move in a position. [`Position::suggest_moves`] finds what was probably
/// meant.
///
/// ```
/// use zobrist::{MoveError, Position};
///
/// assert_eq!(Position::START.parse_move("Nf4"), Err(MoveError::Illegal));
/// assert_eq!(Position::START.parse_move("Xy9"), Err(MoveError::Unreadable));
/// ```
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
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            MoveError::Unreadable => "unreadable move",
            MoveError::Illegal => "illegal move",
            MoveError::Ambiguous => "ambiguous move",
            MoveError::NotStandard => "non-standard move",
        })
    }
}

impl Error for MoveError {}

impl Position {
    /// Reads a move in SAN, long algebraic or UCI notation, as people type and programs save them:
    /// `Nf3`, `Ng1-f3`, `g1f3`, `♘f3`, `0-0`, `e8Q`, `exd6 e.p.`, `--` for a null move. Check marks
    /// and `!?` are ignored. The text is a string, or bytes in UTF-8.
    ///
    /// # Errors
    ///
    /// Unless exactly one move that [`Position::try_play`] accepts fits the text.
    #[inline(always)]
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<Move, MoveError> {
        let text = text.as_ref();
        match self.parse_plain_san(text) {
            Some(mv) => Ok(mv),
            None => self.parse_any_form(text),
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
        let fitting = Pattern::parse(text).map(|pattern| pattern.moves(self)).unwrap_or_default();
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
        ranked.sort_unstable();
        ranked.into_iter().take(4).map(|(_, mv)| mv).collect()
    }

    /// Resolves the moves that make up nearly all of any PGN file, backwards from the target square
    /// and without a move list. Whatever else it meets, errors included, it leaves to `Pattern`.
    #[inline(always)]
    fn parse_plain_san(&self, text: &[u8]) -> Option<Move> {
        let has_mark = matches!(text.last()?, b'+' | b'#');
        let text = &text[..text.len() - usize::from(has_mark)];
        let (prefix, &[file, rank]) = text.split_last_chunk()?;
        let Some(to) = Square::from_ascii(file, rank) else {
            return self.parse_plain_castling(text);
        };

        let (role, from) = read_prefix(text, prefix.len())?;
        let candidates = self.origins(role, to) & from;
        let from = candidates.first()?;
        let is_plain = !candidates.more_than_one()
            & !((role == Role::Pawn) & Bitboard::BACK_RANKS.contains(to))
            & self.board().keeps_king_safe(self.turn(), from, to, to);
        is_plain.then(|| Move::normal(role, from, to))
    }

    #[inline]
    fn parse_plain_castling(&self, text: &[u8]) -> Option<Move> {
        match text {
            b"O-O" => self.castling_move(CastlingSide::Kingside),
            b"O-O-O" => self.castling_move(CastlingSide::Queenside),
            _ => None,
        }
    }

    /// Castling on one side, if that is legal.
    pub(super) fn castling_move(&self, side: CastlingSide) -> Option<Move> {
        let mv = Move::castling(self.king(self.turn()), self.castling_rook(self.turn(), side)?);
        self.is_legal(mv).then_some(mv)
    }

    #[cold]
    fn parse_any_form(&self, text: &[u8]) -> Result<Move, MoveError> {
        let pattern = str::from_utf8(text).ok().and_then(Pattern::parse);
        match *pattern.ok_or(MoveError::Unreadable)?.moves(self) {
            [] => Err(MoveError::Illegal),
            [mv] => Ok(mv),
            _ => Err(MoveError::Ambiguous),
        }
    }
}

/// What a byte can mean before the target square.
#[derive(Clone, Copy)]
struct Meaning {
    /// The role of a move that starts with it. A file's letter starts a pawn move.
    role: Option<Role>,
    /// The origins that it allows: a file, a rank, or for a piece's letter all.
    origins: Bitboard,
}

static MEANINGS: [Meaning; 128] = {
    let mut meanings = [Meaning { role: None, origins: Bitboard::EMPTY }; 128];
    let mut index = 0;
    while index < 8 {
        let (file, rank) = (File::ALL[index], Rank::ALL[index]);
        meanings[file.to_char() as usize] =
            Meaning { role: Some(Role::Pawn), origins: Bitboard::file(file) };
        meanings[rank.to_char() as usize].origins = Bitboard::rank(rank);
        if index > Role::Pawn.index() && index < Role::ALL.len() {
            let role = Role::ALL[index];
            meanings[role.to_char() as usize] =
                Meaning { role: Some(role), origins: Bitboard::FULL };
        }
        index += 1;
    }
    meanings
};

/// The role and the possible origins that the `length` bytes before the target square give, as in
/// `e4`, `exd5`, `Nf3` and `Rfxe1`.
/// The next move's form is unpredictable, so this branches only to give up.
#[inline(always)]
fn read_prefix(text: &[u8], length: usize) -> Option<(Role, Bitboard)> {
    let role = MEANINGS.get(usize::from(text[0]))?.role?;
    let is_capture = text[length.saturating_sub(1)] == b'x';
    let letters = length - usize::from(is_capture);
    let hint = MEANINGS.get(usize::from(text[letters.saturating_sub(1)]))?;

    let is_pawn_move = (length == 0) | (is_capture & (letters == 1) & (text[0] != text[length]));
    let is_piece_move = (letters == 1) | ((letters == 2) & (hint.origins != Bitboard::FULL));
    select_unpredictable(role == Role::Pawn, is_pawn_move, is_piece_move)
        .then_some((role, hint.origins))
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
