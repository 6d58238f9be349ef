//! What the pieces of one position attack, pin and leave open.

use zobrist::{Bitboard, Color, Role, Square, attacks};

use crate::syntax::{Group, PieceSet, Property};

/// The squares of each role, then of each colour.
#[derive(Clone, Copy)]
pub(super) struct Board<'a>(pub &'a [u64; Board::SETS]);

impl Board<'_> {
    pub const SETS: usize = 8;

    pub fn sets() -> [PieceSet; Board::SETS] {
        let [p, n, b, r, q, k] = Role::ALL.map(PieceSet::role);
        [p, n, b, r, q, k, PieceSet::side(Color::White), PieceSet::side(Color::Black)]
    }

    #[inline(always)]
    fn role(self, role: Role) -> Bitboard {
        Bitboard(self.0[role.index()])
    }

    #[inline(always)]
    fn side(self, color: Color) -> Bitboard {
        Bitboard(self.0[Role::ALL.len() + color.index()])
    }

    #[inline(always)]
    fn pawns(self, color: Color) -> Bitboard {
        self.role(Role::Pawn) & self.side(color)
    }

    #[inline(always)]
    fn occupied(self) -> Bitboard {
        self.side(Color::White) | self.side(Color::Black)
    }

    #[inline(always)]
    fn king(self, color: Color) -> Option<Square> {
        (self.role(Role::King) & self.side(color)).first()
    }

    /// The bishops, rooks and queens that would reach a square if only `occupied` stood in the way.
    #[inline(always)]
    fn sliders_reaching(self, square: Square, occupied: Bitboard) -> Bitboard {
        let queens = self.role(Role::Queen);
        attacks::bishop(square, occupied) & (self.role(Role::Bishop) | queens)
            | attacks::rook(square, occupied) & (self.role(Role::Rook) | queens)
    }

    /// Those of some pieces that attack a square.
    #[inline(always)]
    fn attackers(self, square: Square, among: Bitboard) -> Bitboard {
        let mut attackers = attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | attacks::pawn(Color::Black, square) & self.pawns(Color::White)
            | attacks::pawn(Color::White, square) & self.pawns(Color::Black);
        let sliders = self.role(Role::Bishop) | self.role(Role::Rook) | self.role(Role::Queen);
        if (among & sliders).any() {
            attackers |= self.sliders_reaching(square, self.occupied());
        }
        attackers & among
    }

    #[inline(always)]
    pub fn is_check(self, turn: Color) -> bool {
        let Some(king) = self.king(turn) else { return false };
        self.attackers(king, self.side(!turn)).any()
    }

    /// Whether the king can step to a square that nothing attacks.
    pub fn can_king_flee(self, turn: Color) -> bool {
        let Some(king) = self.king(turn) else { return false };
        // A slider that gives check also attacks the squares behind the king.
        let (others, enemies) = (self.occupied() ^ king, self.side(!turn));
        let is_safe = |to| {
            (self.attackers(to, enemies) | self.sliders_reaching(to, others) & enemies).is_empty()
        };
        (attacks::king(king) & !self.side(turn)).into_iter().any(is_safe)
    }

    /// Whether a side that is not in check surely has a legal move: a piece or a pawn that is not
    /// pinned can take one step.
    pub fn has_plain_move(self, turn: Color) -> bool {
        let (free, room) = (self.side(turn) & !self.pinned(turn), !self.side(turn));
        let can_move = |role: Role| {
            let reach = |from| attacks::piece(role.of(turn), from, self.occupied());
            (self.role(role) & free).into_iter().any(|from| (reach(from) & room).any())
        };
        ((self.role(Role::Pawn) & free).forward(turn) & !self.occupied()).any()
            || Role::PROMOTIONS.into_iter().any(can_move)
    }

    #[inline(always)]
    fn pinned(self, color: Color) -> Bitboard {
        let (mut pinned, enemies) = (Bitboard::EMPTY, self.side(!color));
        let Some(king) = self.king(color) else { return pinned };
        for slider in self.sliders_reaching(king, enemies) & enemies {
            let shields = attacks::between(king, slider) & self.side(color);
            if !shields.more_than_one() {
                pinned |= shields;
            }
        }
        pinned
    }

    /// Those of some pieces that have all the properties.
    #[inline(always)]
    pub fn having(self, mut pieces: Bitboard, properties: &[Property]) -> Bitboard {
        for property in properties {
            pieces = match property {
                Property::AttacksSquares(squares) => self.attackers_of(*squares, pieces),
                Property::Attacks(group) => self.attackers_of(self.members(group), pieces),
                Property::AttackedBy(group) => {
                    let attackers = self.members(group);
                    let is_attacked = |&square: &Square| self.attackers(square, attackers).any();
                    pieces.into_iter().filter(is_attacked).collect()
                }
                _ => {
                    self.of_side(pieces, Color::White, property)
                        | self.of_side(pieces, Color::Black, property)
                }
            };
            if pieces.is_empty() {
                break;
            }
        }
        pieces
    }

    /// Those of one side's pieces that have a property which depends on the side.
    #[inline(always)]
    fn of_side(self, pieces: Bitboard, color: Color, property: &Property) -> Bitboard {
        let pieces = pieces & self.side(color);
        if pieces.is_empty() {
            return pieces;
        }
        let (ours, theirs) = (self.pawns(color), self.pawns(!color));
        let beside = |squares: Bitboard| squares.east() | squares.west();
        pieces
            & match property {
                Property::Passed => !ahead(theirs | beside(theirs), !color),
                Property::Isolated => !beside(files(ours)),
                Property::Doubled => ahead(ours, color) | ahead(ours, !color),
                Property::Pinned => self.pinned(color),
                Property::OnOpenFile => !files(ours | theirs),
                Property::OnHalfOpenFile => files(theirs) & !files(ours),
                _ => pieces,
            }
    }

    #[inline(always)]
    fn members(self, group: &Group) -> Bitboard {
        let mut pieces = Bitboard::EMPTY;
        for piece in group.pieces.iter() {
            pieces |= self.role(piece.role) & self.side(piece.color);
        }
        pieces &= group.squares;
        if group.properties.is_empty() { pieces } else { self.nested(pieces, &group.properties) }
    }

    /// Recursion cannot be inlined, so only a group with properties of its own pays for a call.
    #[inline(never)]
    fn nested(self, pieces: Bitboard, properties: &[Property]) -> Bitboard {
        self.having(pieces, properties)
    }

    #[inline(always)]
    fn attackers_of(self, squares: Bitboard, among: Bitboard) -> Bitboard {
        let mut attackers = Bitboard::EMPTY;
        for square in squares {
            attackers |= self.attackers(square, among);
        }
        attackers
    }
}

/// The squares in front of some others, as one side's pawns go.
#[inline(always)]
fn ahead(squares: Bitboard, color: Color) -> Bitboard {
    let mut filled = squares.relative_to(color).0 << 8;
    for shift in [8, 16, 32] {
        filled |= filled << shift;
    }
    Bitboard(filled).relative_to(color)
}

/// The whole files of some squares.
#[inline(always)]
pub(super) fn files(squares: Bitboard) -> Bitboard {
    let mut filled = squares.0;
    for shift in [8, 16, 32] {
        filled |= filled.rotate_left(shift);
    }
    Bitboard(filled)
}
