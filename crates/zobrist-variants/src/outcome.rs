//! The ways a game of a variant ends.

use core::fmt;

use zobrist::{Color, Outcome};

use crate::{
    Variant, VariantState,
    rules::{VariantRules, with_rules},
};

/// Seventy-five moves by each side, in plies.
const SEVENTY_FIVE_MOVES: u32 = 150;

/// How the rules end a game without anyone asking. The variant's own rule comes first.
///
/// ```
/// use zobrist::Color;
/// use zobrist_variants::Variant;
///
/// let outcome = Variant::KingOfTheHill.parse_fen("4k3/8/8/8/4K3/8/8/8 b")?.outcome().unwrap();
/// assert_eq!(outcome.winner(), Some(Color::White));
/// assert_eq!(outcome.to_string(), "king in the centre, White wins");
/// # Ok::<(), zobrist_variants::VariantFenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariantOutcome {
    /// A side has won by the variant's own rule.
    Win {
        /// The variant.
        variant: Variant,
        /// The side that has won.
        winner: Color,
    },
    /// The variant's own rule has drawn the game, as when both kings finish the race.
    Draw {
        /// The variant.
        variant: Variant,
    },
    /// The game has ended as one of standard chess can.
    Standard(Outcome),
}

impl VariantOutcome {
    /// A stable name for programs to read: `variant_win`, `variant_draw`, or an [`Outcome::name`].
    pub const fn name(self) -> &'static str {
        match self {
            VariantOutcome::Win { .. } => "variant_win",
            VariantOutcome::Draw { .. } => "variant_draw",
            VariantOutcome::Standard(outcome) => outcome.name(),
        }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            VariantOutcome::Win { winner, .. } => Some(winner),
            VariantOutcome::Draw { .. } => None,
            VariantOutcome::Standard(outcome) => outcome.winner(),
        }
    }
}

impl From<Outcome> for VariantOutcome {
    fn from(outcome: Outcome) -> VariantOutcome {
        VariantOutcome::Standard(outcome)
    }
}

impl fmt::Display for VariantOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            VariantOutcome::Win { variant, winner } => {
                let cause = match variant {
                    Variant::Standard | Variant::Crazyhouse => "checkmate",
                    Variant::Antichess => "no move left",
                    Variant::Atomic => "king blown up",
                    Variant::Horde => "horde captured",
                    Variant::KingOfTheHill => "king in the centre",
                    Variant::RacingKings => "king on the eighth rank",
                    Variant::ThreeCheck => "third check",
                };
                write!(f, "{cause}, {winner} wins")
            }
            VariantOutcome::Draw { .. } => f.write_str("draw by both kings on the eighth rank"),
            VariantOutcome::Standard(outcome) => outcome.fmt(f),
        }
    }
}

impl VariantState {
    pub(crate) fn outcome(&self) -> Option<VariantOutcome> {
        self.variant_ending().or_else(|| self.standard_outcome().map(VariantOutcome::Standard))
    }

    pub(crate) fn winner(&self) -> Option<Color> {
        match self.variant_ending() {
            Some(ending) => ending.winner(),
            None => (self.is_check() && !self.has_legal_moves()).then_some(!self.turn),
        }
    }

    pub(crate) fn has_insufficient_material(&self, color: Color) -> bool {
        with_rules!(self.variant, R => R::cannot_win(self, color))
    }

    pub(crate) fn won_by(&self, winner: Color) -> VariantOutcome {
        VariantOutcome::Win { variant: self.variant, winner }
    }

    /// The plies since a move that cannot be undone, or `None` where any move can be.
    pub(crate) fn plies_without_progress(&self) -> Option<u32> {
        with_rules!(self.variant, R => R::MAKES_PROGRESS).then_some(self.halfmove_clock)
    }

    fn variant_ending(&self) -> Option<VariantOutcome> {
        with_rules!(self.variant, R => R::ending(self))
    }

    fn standard_outcome(&self) -> Option<Outcome> {
        let can_move = self.has_legal_moves();
        if !can_move && self.is_check() {
            Some(Outcome::Checkmate { winner: !self.turn })
        } else if Color::ALL.into_iter().all(|color| self.has_insufficient_material(color)) {
            Some(Outcome::InsufficientMaterial)
        } else if !can_move {
            Some(Outcome::Stalemate)
        } else {
            let is_due = self.plies_without_progress()? >= SEVENTY_FIVE_MOVES;
            is_due.then_some(Outcome::SeventyFiveMoves)
        }
    }
}
