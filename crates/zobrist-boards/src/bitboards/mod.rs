//! Bitboards: a 64-bit set of squares for each colour and role. Pawns, knights and kings are easy;
//! the techniques differ in how they find what a bishop or rook attacks.

mod magic;
mod rotated;

use std::fmt::Debug;

use zobrist::{Bitboard, Color, Move, MoveList, Piece, Rank, Role, Square};

pub use magic::{MagicBitboards, MagicFinder};
pub use rotated::RotatedBitboards;

use crate::{
    drawing,
    rules::{Placement, push_pawn_move},
    steps::{EVERY_WAY, KNIGHT_LEAPS, Step, attack_steps},
};

/// The occupied squares, in whatever form makes sliding attacks a look-up.
trait Occupancy: Clone + Debug + Default {
    const TABLE_BYTES: usize;

    /// Fills an empty square, or empties a full one.
    fn toggle(&mut self, square: Square);

    fn bishop_attacks(&self, square: Square) -> Bitboard;

    fn rook_attacks(&self, square: Square) -> Bitboard;

    /// Draws the occupancy, and how it serves a slider on `example`.
    fn layout(&self, example: Square) -> String;
}

static KNIGHT: [Bitboard; 64] = leaper_table(KNIGHT_LEAPS);
static KING: [Bitboard; 64] = leaper_table(EVERY_WAY);
static PAWN: [[Bitboard; 64]; 2] = [
    leaper_table(attack_steps(Role::Pawn.of(Color::White))),
    leaper_table(attack_steps(Role::Pawn.of(Color::Black))),
];

const fn leaper_table(steps: &[Step]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut leap = 0;
    while leap < 64 * steps.len() {
        if let Some(to) = steps[leap / 64].from(Square::ALL[leap % 64]) {
            table[leap % 64].0 |= 1 << to.index();
        }
        leap += 1;
    }
    table
}

/// Sliding attacks the slow way, with which the tables are filled.
fn trace_rays(from: Square, steps: &[Step], is_occupied: impl Fn(Square) -> bool) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for step in steps {
        for square in step.ray(from) {
            attacked |= square;
            if is_occupied(square) {
                break;
            }
        }
    }
    attacked
}

#[derive(Clone, Debug)]
struct Sets<O> {
    by_color: [Bitboard; 2],
    by_role: [Bitboard; 6],
    occupancy: O,
}

impl<O: Occupancy> Sets<O> {
    #[inline]
    fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color[color.index()] & self.by_role[role.index()]
    }

    #[inline]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_color[piece.color.index()] ^= square;
        self.by_role[piece.role.index()] ^= square;
        self.occupancy.toggle(square);
    }

    #[inline]
    fn attacks(&self, piece: Piece, from: Square) -> Bitboard {
        match piece.role {
            Role::Pawn => PAWN[piece.color.index()][from.index()],
            Role::Knight => KNIGHT[from.index()],
            Role::Bishop => self.occupancy.bishop_attacks(from),
            Role::Rook => self.occupancy.rook_attacks(from),
            Role::Queen => self.occupancy.bishop_attacks(from) | self.occupancy.rook_attacks(from),
            Role::King => KING[from.index()],
        }
    }

    /// Moves all the pawns at once, by shifting their set.
    fn push_pawn_moves(&self, us: Color, moves: &mut MoveList) {
        let (pawns, enemies) = (self.pieces(us, Role::Pawn), self.by_color[(!us).index()]);
        let empty = !(self.by_color[us.index()] | enemies);
        let (ahead, up) = (pawns.forward(us), us.pick(8, -8));
        let on_third_rank = ahead & empty & Bitboard::rank(Rank::Third.relative_to(us));
        for (targets, offset) in [
            (ahead & empty, up),
            (on_third_rank.forward(us) & empty, 2 * up),
            (ahead.west() & enemies, up - 1),
            (ahead.east() & enemies, up + 1),
        ] {
            for to in targets {
                push_pawn_move(Square::ALL[to.index().wrapping_add_signed(-offset)], to, moves);
            }
        }
    }
}

impl<O: Occupancy> Placement for Sets<O> {
    const TABLE_BYTES: usize =
        size_of_val(&KNIGHT) + size_of_val(&KING) + size_of_val(&PAWN) + O::TABLE_BYTES;

    fn empty() -> Self {
        let none = Bitboard::EMPTY;
        Sets { by_color: [none; 2], by_role: [none; 6], occupancy: O::default() }
    }

    #[inline]
    fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
    }

    #[inline]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = self.by_color.iter().position(|set| set.contains(square))?;
        let role = self.by_role.iter().position(|set| set.contains(square))?;
        Some(Role::ALL[role].of(Color::ALL[color]))
    }

    #[inline]
    fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).first().expect("legal moves never capture a king")
    }

    /// Attacks are mutual: a knight attacks `square` if a knight on `square` would attack it.
    #[inline]
    fn is_attacked(&self, square: Square, by: Color) -> bool {
        let seen_as = |role: Role| self.attacks(role.of(!by), square);
        let theirs = |role| self.pieces(by, role);
        let attackers = (seen_as(Role::Pawn) & theirs(Role::Pawn))
            | (seen_as(Role::Knight) & theirs(Role::Knight))
            | (seen_as(Role::Bishop) & (theirs(Role::Bishop) | theirs(Role::Queen)))
            | (seen_as(Role::Rook) & (theirs(Role::Rook) | theirs(Role::Queen)))
            | (seen_as(Role::King) & theirs(Role::King));
        attackers.any()
    }

    fn push_moves(&self, color: Color, moves: &mut MoveList) {
        self.push_pawn_moves(color, moves);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for from in self.pieces(color, role) {
                let targets = self.attacks(role.of(color), from) & !self.by_color[color.index()];
                moves.extend(targets.into_iter().map(|to| Move::normal(role, from, to)));
            }
        }
    }

    fn layout(&self) -> String {
        let names = ["White", "Black", "pawns", "knights", "bishops", "rooks", "queens", "kings"];
        let sets = names.into_iter().zip(self.by_color.into_iter().chain(self.by_role));
        // Every test for check looks outwards from the king, as a bishop and as a rook.
        let occupancy = self.occupancy.layout(self.king(Color::White));
        format!("{}\n{occupancy}", drawing::bitboards(&sets.collect::<Vec<_>>()))
    }
}
