//! A move as the UCI protocol gives it, which needs no position.

use alloc::format;
use core::{fmt, str::FromStr};

use crate::{Move, MoveError, Position, Role, Square};

/// A move in UCI notation, which belongs to no position and may be legal in none.
///
/// It reads and displays as `e2e4`, `e7e8q`, `N@f3` or `0000`. For the other ways in which people
/// write moves, see [`Position::parse_move`].
///
/// ```
/// use zobrist::{Position, Square, UciMove};
///
/// let uci: UciMove = "g1f3".parse()?;
/// assert_eq!(uci, UciMove::Normal { from: Square::G1, to: Square::F3, promotion: None });
///
/// let mv = uci.to_move(&Position::START)?;
/// assert_eq!(Position::START.san(mv), "Nf3");
/// assert_eq!(Position::START.uci_move(mv), uci);
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UciMove {
    /// A move from one square to another.
    Normal {
        /// The square that the piece leaves.
        from: Square,
        /// Its target. For castling that is the king's, or in Chess960 the rook's square.
        to: Square,
        /// What a pawn becomes. Antichess allows a king.
        promotion: Option<Role>,
    },
    /// A piece dropped from a pocket, as in crazyhouse. No [`Position`] allows one.
    Drop {
        /// The piece's role.
        role: Role,
        /// The square that it is put on.
        to: Square,
    },
    /// The move that passes the turn.
    Null,
}

impl UciMove {
    /// The move that this stands for in a position. Either way of writing castling is accepted.
    ///
    /// # Errors
    ///
    /// [`MoveError::Illegal`], unless [`Position::try_play`] accepts the move.
    pub fn to_move(self, position: &Position) -> Result<Move, MoveError> {
        let found = match self {
            UciMove::Normal { from, to, promotion } => position.find_move(from, to, promotion),
            UciMove::Drop { .. } => None,
            UciMove::Null => (!position.is_check()).then_some(Move::NULL),
        };
        found.ok_or(MoveError::Illegal)
    }

    fn from_ascii(text: &[u8]) -> Option<UciMove> {
        let role = |letter: u8| Role::from_char(letter.into());
        match *text {
            [b'0', b'0', b'0', b'0'] => Some(UciMove::Null),
            [letter, b'@', file, rank] => {
                Some(UciMove::Drop { role: role(letter)?, to: Square::from_ascii(file, rank)? })
            }
            [from_file, from_rank, to_file, to_rank, ref suffix @ ..] => {
                let from = Square::from_ascii(from_file, from_rank)?;
                let to = Square::from_ascii(to_file, to_rank)?;
                let promotion = match *suffix {
                    [] => None,
                    [letter] => Some(role(letter).filter(|&role| role != Role::Pawn)?),
                    _ => return None,
                };
                (from != to).then_some(UciMove::Normal { from, to, promotion })
            }
            _ => None,
        }
    }
}

impl Position {
    /// The [`UciMove`] whose text is [`Position::uci`].
    #[inline]
    pub fn uci_move(&self, mv: Move) -> UciMove {
        if mv.is_null() {
            return UciMove::Null;
        }
        UciMove::Normal { from: mv.from(), to: self.uci_target(mv), promotion: mv.promotion() }
    }
}

/// The error is always [`MoveError::Unreadable`].
impl FromStr for UciMove {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<UciMove, MoveError> {
        UciMove::from_ascii(text.as_bytes()).ok_or(MoveError::Unreadable)
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            UciMove::Normal { from, to, promotion: None } => format!("{from}{to}"),
            UciMove::Normal { from, to, promotion: Some(role) } => {
                format!("{from}{to}{}", role.to_char().to_ascii_lowercase())
            }
            UciMove::Drop { role, to } => format!("{}@{to}", role.to_char()),
            UciMove::Null => "0000".into(),
        })
    }
}
