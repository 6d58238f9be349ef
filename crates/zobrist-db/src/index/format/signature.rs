//! A few bits for each game that rule it out of a search, without reading its moves.

use zobrist::{Bitboard, Color, Game, Position, Role};
use zobrist_query::Requirement;

/// What a game's main line never goes beyond.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signature {
    pub material: Material,
    /// White's and Black's.
    pub pawns: [PawnSquares; 2],
}

/// The least and the most material that each side has in a game. White has the low 16 bits.
///
/// ```text
///  15      12 11  10 9    8 7     6 5     4 3      0
/// +----------+------+------+-------+-------+--------+
/// | surplus  |queens| rooks|bishops|knights| pawns  |
/// +----------+------+------+-------+-------+--------+
/// ```
///
/// Each count is the fewest that the side ever has, which without promotions is its final material.
/// The surplus is its promotions, plus the pieces that it starts with beyond the usual ones. A number
/// that does not fit is stored as the highest that does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Material(pub u64);

/// Each role's lowest bit, its highest count, and how many a side usually starts with.
const COUNTS: [(Role, u32, u32, u32); 5] = [
    (Role::Pawn, 0, 15, 8),
    (Role::Knight, 4, 3, 2),
    (Role::Bishop, 6, 3, 2),
    (Role::Rook, 8, 3, 2),
    (Role::Queen, 10, 3, 1),
];
const SURPLUS_SHIFT: u32 = 12;
const MAX_SURPLUS: u32 = 15;
const SIDE_BITS: usize = 16;

/// The squares on which one side's pawns ever stand, but for its second rank: ranks 3 to 7 for White,
/// and 2 to 6 for Black. The lowest bit is a3, or a2.
#[derive(Clone, Copy, Default)]
pub(crate) struct PawnSquares(pub u64);

impl Signature {
    /// `pawns` are the squares of each side's pawns over the whole game.
    pub fn new(game: &Game, pawns: [Bitboard; 2]) -> Signature {
        let counts = |position: &Position| Color::ALL.map(|color| counts(position, color));
        let mut fewest = counts(game.position());
        let mut surplus = counts(game.start()).map(surplus);
        // Only a promotion raises a count, so each is lowest at the end or just before one.
        for (position, mv) in game.positions().iter().zip(game.moves()) {
            if mv.promotion().is_some() {
                surplus[position.turn().index()] += 1;
                let now = counts(position);
                let pairs = fewest.as_flattened_mut().iter_mut().zip(now.as_flattened());
                pairs.for_each(|(fewest, now)| *fewest = *now.min(fewest));
            }
        }
        let side = |side: usize| {
            let counts = COUNTS.iter().zip(fewest[side]);
            let bits = counts.map(|(&(_, shift, highest, _), count)| count.min(highest) << shift);
            u64::from(bits.sum::<u32>() | surplus[side].min(MAX_SURPLUS) << SURPLUS_SHIFT)
        };
        Signature {
            material: Material(side(0) | side(1) << SIDE_BITS),
            pawns: Color::ALL.map(|color| PawnSquares::new(color, pawns[color.index()])),
        }
    }
}

fn counts(position: &Position, color: Color) -> [u32; 5] {
    COUNTS.map(|(role, ..)| position.pieces(color, role).count())
}

fn surplus(counts: [u32; 5]) -> u32 {
    COUNTS.iter().zip(counts).map(|(&(.., usual), count)| count.saturating_sub(usual)).sum()
}

/// Tells whether a game's [`Material`] allows one of some requirements. No field crosses a byte, so
/// a table for each byte gives the requirements that the byte allows, a bit for each.
pub(crate) struct MaterialTest([[u16; 256]; 4]);

impl MaterialTest {
    /// There is no test if it would rule nothing out, or if the requirements are too many.
    pub fn new(requirements: &[Requirement]) -> Option<MaterialTest> {
        let mut tables = [[0; 256]; 4];
        for (number, required) in requirements.iter().enumerate() {
            let bit = 1u16.checked_shl(number as u32)?;
            for (color, [low, high]) in Color::ALL.into_iter().zip(tables.as_chunks_mut().0) {
                let most = COUNTS.map(|(role, ..)| required.falls_to(role.of(color)));
                let needed = surplus(COUNTS.map(|(role, ..)| required.rises_to(role.of(color))));
                let falls_enough = |bits: u32| {
                    COUNTS.iter().zip(most).all(|(&(_, shift, highest, _), most)| {
                        most.is_none_or(|most| bits >> shift & highest <= most)
                    })
                };
                for (byte, (low, high)) in (0..).zip(low.iter_mut().zip(high)) {
                    let has_surplus = byte << 8 >> SURPLUS_SHIFT >= needed.min(MAX_SURPLUS);
                    *low |= bit * u16::from(falls_enough(byte));
                    *high |= bit * u16::from(falls_enough(byte << 8) && has_surplus);
                }
            }
        }
        let always_allowed = tables.as_flattened().iter().fold(!0, |all, allowed| all & allowed);
        (always_allowed == 0).then_some(MaterialTest(tables))
    }

    #[inline]
    pub fn passes(&self, material: Material) -> bool {
        let bytes = self.0.iter().zip(material.0.to_le_bytes());
        bytes.fold(!0, |all, (table, byte)| all & table[usize::from(byte)]) != 0
    }
}

impl PawnSquares {
    pub fn new(color: Color, squares: Bitboard) -> PawnSquares {
        PawnSquares(squares.0 >> color.pick(16, 8) & ((1 << 40) - 1))
    }

    pub fn contains(self, other: PawnSquares) -> bool {
        other.0 & !self.0 == 0
    }
}
