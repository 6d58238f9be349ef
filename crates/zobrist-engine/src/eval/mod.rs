//! The static evaluation: a weighted count of features, blended from middlegame to endgame.

pub mod endgame;
mod geometry;
mod king;
mod pawns;
mod pieces;
pub mod tally;
pub mod terms;
mod threats;
pub mod weights;

use zobrist::{Color, PawnKey, Position, Role, TableSizeError, TranspositionTable, cpu};

use crate::score::{MAX_EVALUATION, Value};
use geometry::count;
use tally::{Sum, Tally};

/// The phase of a position with all its pieces.
pub const MIDDLEGAME: i32 = 24;
const PAWN_CACHE_BYTES: usize = 256 << 10;

/// Evaluates positions, remembering pawn structures by their pawn key.
pub struct Evaluator {
    pawn_cache: TranspositionTable<Sum>,
}

impl Evaluator {
    pub fn new() -> Result<Evaluator, TableSizeError> {
        Ok(Evaluator { pawn_cache: TranspositionTable::with_bytes(PAWN_CACHE_BYTES)? })
    }

    /// Lets this search's pawn structures displace those of earlier ones.
    pub fn new_search(&self) {
        self.pawn_cache.new_search();
    }

    /// The advantage of the side to move, in centipawns.
    pub fn evaluate(&self, position: &Position, pawn_key: PawnKey) -> Value {
        let mut sum = self.pawn_cache.probe(pawn_key).unwrap_or_else(|| {
            let mut sum = Sum::default();
            tally_pawn_structure(position, &mut sum);
            self.pawn_cache.store(pawn_key, sum);
            sum
        });
        let for_white = cpu::tuned(
            #[inline(always)]
            move || {
                tally_pieces(position, &mut sum);
                blend(position, sum) + endgame::mop_up(position)
            },
        );
        position.turn().pick(for_white, -for_white).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

/// The features that the pawn key determines.
pub fn tally_pawn_structure(position: &Position, tally: &mut impl Tally) {
    pawns::structure(position, Color::White, tally);
    pawns::structure(position, Color::Black, tally);
}

/// All the other features.
#[inline(always)]
pub fn tally_pieces(position: &Position, tally: &mut impl Tally) {
    let white = pieces::tally_side(position, Color::White, tally);
    let black = pieces::tally_side(position, Color::Black, tally);
    tally_contact(position, Color::White, [&white, &black], tally);
    tally_contact(position, Color::Black, [&black, &white], tally);
    tally.add_one(position.turn(), terms::TEMPO.at(0));
}

/// The features that depend on what both sides attack. `reach` is ours, then theirs.
#[inline(always)]
fn tally_contact(
    position: &Position,
    us: Color,
    attack_maps: [&pieces::AttackMaps; 2],
    tally: &mut impl Tally,
) {
    king::cover(position, us, tally);
    king::attack(position, us, attack_maps, tally);
    threats::threats(position, us, attack_maps, tally);
    pawns::passed_pawns(position, us, attack_maps, tally);
}

/// From 0 with only kings and pawns up to [`MIDDLEGAME`].
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let number = |role| count(position.by_role(role));
    let minors = number(Role::Knight) + number(Role::Bishop);
    (minors + 2 * number(Role::Rook) + 4 * number(Role::Queen)).min(MIDDLEGAME)
}

#[inline(always)]
fn blend(position: &Position, sum: Sum) -> Value {
    let strong = if sum.endgame() > 0 { Color::White } else { Color::Black };
    let endgame = sum.endgame() * endgame::scale(position, strong) / endgame::FULL_SCALE;
    let phase = phase(position);
    (sum.middlegame() * phase + endgame * (MIDDLEGAME - phase)) / MIDDLEGAME
}

/// Whether `side` has more than its king and pawns.
#[inline(always)]
pub fn has_pieces(position: &Position, side: Color) -> bool {
    (position.by_color(side) & !position.by_role(Role::Pawn)).more_than_one()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_and_the_pawn_cache_make_no_difference() {
        let (mut rng, warm) = (fastrand::Rng::with_seed(1), Evaluator::new().unwrap());
        for _ in 0..40 {
            let mut position = Position::START;
            while let (Some(mv), None) = (rng.choice(position.legal_moves()), position.outcome()) {
                position = position.play(mv);
                let swapped = position.mirror();
                let cold = Evaluator { pawn_cache: TranspositionTable::with_bytes(0).unwrap() };
                assert_eq!(
                    warm.evaluate(&position, position.pawn_key()),
                    cold.evaluate(&swapped, swapped.pawn_key()),
                    "{position}"
                );
            }
        }
    }

    impl tally::Tally for Vec<usize> {
        fn add(&mut self, _: Color, weight: usize, count: i32) {
            self.extend((0..count).map(|_| weight));
        }
    }

    #[test]
    fn weak_pawns_are_counted() {
        for (fen, weight, expected) in [
            ("4k3/8/8/8/P7/P7/P7/4K3 w", terms::DOUBLED_PAWN.at(0), 2),
            ("4k3/8/8/8/8/8/P1P2PP1/4K3 w", terms::ISOLATED_PAWN.at(0), 2),
            ("4k3/8/8/4p3/2P5/3P4/8/4K3 w", terms::BACKWARD_PAWN.at(0), 1),
        ] {
            let mut seen = Vec::new();
            pawns::structure(&fen.parse().unwrap(), Color::White, &mut seen);
            assert_eq!(seen.iter().filter(|&&other| other == weight).count(), expected, "{fen}");
        }
    }

    #[test]
    fn an_extra_pawn_wins_more_often_from_each_ending_to_the_next() {
        let endings = [
            "k7/8/8/8/8/8/P7/2B1K3 w",
            "2b1k3/8/8/8/8/8/4P3/2B1K3 w",
            "r3k3/8/8/8/8/8/4P3/R3K3 w",
            "4k3/8/8/8/8/8/4P3/R3K3 w",
        ];
        let scales = endings.map(|fen| endgame::scale(&fen.parse().unwrap(), Color::White));
        assert!(scales.is_sorted_by(|less, more| less < more), "{scales:?}");
    }

    #[test]
    fn every_term_has_been_fitted() {
        assert_eq!(weights::FITTED.len(), terms::WEIGHT_COUNT);
    }
}
