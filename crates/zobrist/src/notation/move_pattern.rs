//! Every way of writing a move that has one meaning. This is the cold path behind plain SAN.

use super::{is_dash, is_invisible, is_space};
use crate::{Bitboard, CastlingSide, File, Move, MoveList, Position, Rank, Role, Square};

/// No move is longer, so a huge token costs nothing to refuse.
const MAX_LENGTH: usize = 16;

/// What a text says about a move, before any position is consulted. It reads all that
/// [`Position::parse_move`] reads, and lets a board with other rules do the same.
///
/// ```
/// use zobrist::{Bitboard, File, MovePattern, Role, Square};
///
/// let Some(MovePattern::Squares(squares)) = MovePattern::parse("♘bxd2+") else { panic!() };
/// assert_eq!((squares.role(), squares.to()), (Some(Role::Knight), Square::D2));
/// assert_eq!(squares.origins(), Bitboard::file(File::B));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum MovePattern {
    /// The move that passes the turn.
    Null,
    /// `O-O` or `O-O-O`.
    Castling(CastlingSide),
    /// A move to a square.
    Squares(SquarePattern),
}

/// What a text such as `Nbd2` or `e7e8q` says about a move. See [`MovePattern`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct SquarePattern {
    role: Option<Role>,
    from_file: Option<File>,
    from_rank: Option<Rank>,
    is_capture: bool,
    to: Square,
    promotion: Option<Role>,
}

impl MovePattern {
    /// Reads a move, or gives `None` if the text is one in no notation.
    pub fn parse(text: &str) -> Option<MovePattern> {
        let mut ascii = [0; MAX_LENGTH];
        let mut length = 0;
        for c in without_marks(text).chars().filter(|&c| !is_invisible(c)) {
            *ascii.get_mut(length)? = to_ascii(c)?;
            length += 1;
        }
        match &ascii[..length] {
            b"--" | b"Z0" | b"0000" | b"@@@@" | b"<>" => Some(MovePattern::Null),
            word if word.eq_ignore_ascii_case(b"null") || word.eq_ignore_ascii_case(b"pass") => {
                Some(MovePattern::Null)
            }
            text => match parse_castling(text) {
                Some(side) => Some(MovePattern::Castling(side)),
                None => SquarePattern::parse(text).map(MovePattern::Squares),
            },
        }
    }

    /// The playable moves that fit.
    pub(super) fn moves(&self, position: &Position) -> MoveList {
        match self {
            MovePattern::Null => (!position.is_check()).then_some(Move::NULL).into_iter().collect(),
            MovePattern::Castling(side) => position.castling_move(*side).into_iter().collect(),
            MovePattern::Squares(squares) => squares.moves(position),
        }
    }
}

impl SquarePattern {
    /// The piece that moves, or `None` for any. Only a full origin, as in UCI, leaves it open.
    #[inline]
    pub fn role(&self) -> Option<Role> {
        self.role.or((!self.has_full_origin()).then_some(Role::Pawn))
    }

    /// The squares that the piece may come from.
    #[inline]
    pub fn origins(&self) -> Bitboard {
        let is_push = self.role() == Some(Role::Pawn) && !self.is_capture;
        let file = self.from_file.or(is_push.then_some(self.to.file()));
        file.map_or(Bitboard::FULL, Bitboard::file)
            & self.from_rank.map_or(Bitboard::FULL, Bitboard::rank)
    }

    /// The target square.
    #[inline]
    pub fn to(&self) -> Square {
        self.to
    }

    /// What a pawn becomes, if the text says.
    #[inline]
    pub fn promotion(&self) -> Option<Role> {
        self.promotion
    }

    /// Whether the text can mean castling with the rook on this square, as `e1g1` and `Kxh1` can.
    /// `Kg1` is a step of the king or nothing.
    #[inline]
    pub fn may_castle_with(&self, rook: Square) -> bool {
        self.has_full_origin() || (self.is_capture && rook == self.to)
    }

    #[inline]
    fn has_full_origin(&self) -> bool {
        self.from_file.is_some() && self.from_rank.is_some()
    }

    /// Reads `[piece] [file] [rank] [x or -] square [promotion]`, from the end.
    fn parse(text: &[u8]) -> Option<SquarePattern> {
        if let [a @ b'A'..=b'H', rank @ b'1'..=b'8', rest @ ..] = text
            && let [b @ b'A'..=b'H', tail @ ..] = rest.strip_prefix(b"-").unwrap_or(rest)
        {
            let squares = [a.to_ascii_lowercase(), *rank, b.to_ascii_lowercase()];
            return SquarePattern::parse(&[&squares, tail].concat());
        }
        let (text, promotion) = split_promotion(text)?;
        let (text, &[file, rank]) = text.split_last_chunk()?;
        let to = Square::from_ascii(file, rank)?;
        let (text, separator) =
            split_last(text, |c| matches!(c, 'x' | 'X' | ':' | '-').then_some(c));
        let (text, from_rank) = split_last(text, Rank::from_char);
        let (text, from_file) = split_last(text, File::from_char);
        let role = match *text {
            [] => None,
            // A lower-case b is a file. Taking it for a bishop would make `bxc4` mean two things.
            [letter] if letter != b'b' => Some(Role::from_char(letter.into())?),
            _ => return None,
        };
        let is_bare = role.is_none() && from_rank.is_none();
        let names_no_other_file = from_file.is_none_or(|file| file == to.file());
        if is_bare && names_no_other_file && (separator.is_some() || from_file.is_some()) {
            // `xd5` and `bb5` have lost or mistyped a letter; they are not pawn pushes.
            return None;
        }
        let is_capture = separator.is_some_and(|c| c != '-');
        Some(SquarePattern { role, from_file, from_rank, is_capture, to, promotion })
    }

    fn moves(&self, position: &Position) -> MoveList {
        let origins = self.origins()
            & position.by_color(position.turn())
            & self.role().map_or(Bitboard::FULL, |role| position.by_role(role));
        let mut moves = MoveList::new();
        for from in origins {
            moves.extend(position.find_move(from, self.to, self.promotion));
            if self.promotion.is_none() {
                // A promotion without its piece fits all four.
                let promote = |role| position.find_move(from, self.to, Some(role));
                moves.extend(Role::PROMOTIONS.into_iter().filter_map(promote));
            }
        }
        moves.retain(|mv| !mv.is_castling() || self.may_castle_with(mv.to()));
        moves
    }
}

/// Removes what may follow a move without changing it: check marks, `!?` and `e.p.`.
fn without_marks(mut text: &str) -> &str {
    let is_blank = |c| is_space(c) || is_invisible(c);
    let is_mark = |c| is_blank(c) || matches!(c, '+' | '#' | '!' | '?' | '†' | '‡');
    text = text.trim_start_matches(is_blank).trim_end_matches(is_mark);
    let shorter =
        ["e.p.", "e.p", "ep", "(e.p.)", "(ep)"].iter().find_map(|ep| text.strip_suffix(ep));
    shorter.map_or(text, |text| text.trim_end_matches(is_mark))
}

fn to_ascii(c: char) -> Option<u8> {
    match c {
        '♔'..='♟' => Some(b"KQRBNP"[(c as usize - '♔' as usize) % 6]),
        '×' => Some(b'x'),
        '†' | '‡' => Some(b'+'),
        _ if is_dash(c) => Some(b'-'),
        _ => c.is_ascii().then_some(c as u8),
    }
}

fn parse_castling(text: &[u8]) -> Option<CastlingSide> {
    let is_o = |byte: &u8| matches!(byte, b'O' | b'o' | b'0');
    match text {
        b"OO" | b"oo" => Some(CastlingSide::Kingside),
        b"OOO" | b"ooo" => Some(CastlingSide::Queenside),
        [a, b'-', b] if is_o(a) && is_o(b) => Some(CastlingSide::Kingside),
        [a, b'-', b, b'-', c] if is_o(a) && is_o(b) && is_o(c) => Some(CastlingSide::Queenside),
        _ => None,
    }
}

/// Splits off `Q`, `=Q`, `/Q` or `(Q)`, and a check mark before the piece, as in `a8+=Q`. `None`
/// means that something else follows the square.
fn split_promotion(text: &[u8]) -> Option<(&[u8], Option<Role>)> {
    let end = text.iter().rposition(u8::is_ascii_digit)? + 1;
    let mut suffix = text[end..].to_vec();
    if matches!(text[end - 1], b'1' | b'8') {
        suffix.retain(|byte| !matches!(byte, b'+' | b'#'));
    }
    let promotion = match suffix[..] {
        [] => None,
        [letter] | [b'=' | b'/', letter] | [b'(', letter, b')'] | [b'=', b'(', letter, b')'] => {
            Some(Role::from_char(letter.into())?)
        }
        _ => return None,
    };
    Some((&text[..end], promotion))
}

fn split_last<T>(text: &[u8], read: impl Fn(char) -> Option<T>) -> (&[u8], Option<T>) {
    match text.split_last().and_then(|(&last, rest)| Some((rest, read(last.into())?))) {
        Some((rest, value)) => (rest, Some(value)),
        None => (text, None),
    }
}
