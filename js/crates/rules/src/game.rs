//! The questions that need a game's history.

use std::cell::RefCell;

use bridge::{Answer, Either, MoveBits, Moves, export};
use zobrist::{DrawClaim, Game};
use zobrist_variants::{VariantGame, VariantOutcome};

use crate::position::describe_outcome;

thread_local! {
    /// JavaScript owns the games, and sends all of one with each question. The next question is mostly
    /// about the same game a move later, so the last one is kept, to spare playing it all again.
    static LAST_GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
    static LAST_VARIANT_GAME: RefCell<Option<VariantGame>> = const { RefCell::new(None) };
}

/// Evaluates an expression for the game with this start and these moves.
macro_rules! replayed {
    ($start:ident, $moves:ident, $game:ident => $expression:expr) => {
        match $start {
            Either::Chess { position, .. } => {
                replayed!(LAST_GAME, Game, position, $moves, $game => $expression)
            }
            Either::Variant { position, .. } => {
                replayed!(LAST_VARIANT_GAME, VariantGame, position, $moves, $game => $expression)
            }
        }
    };
    ($last:ident, $type:ty, $start:ident, $moves:ident, $game:ident => $expression:expr) => {
        $last.with_borrow_mut(|last| {
            last.take_if(|game| *game.start() != $start);
            let $game = last.get_or_insert_with(|| <$type>::from_position($start));
            let pairs = $game.moves().iter().zip(&$moves.0);
            let shared = pairs.take_while(|&(mv, &bits)| mv.bits() == bits).count();
            while $game.moves().len() > shared {
                $game.pop();
            }
            for &bits in &$moves.0[shared..] {
                $game.push(MoveBits::from_given(bits.into())).ok().expect("the move has been played");
            }
            $expression
        })
    };
}

export! {
    fn repetitions(start: Either, moves: Moves) -> usize {
        replayed!(start, moves, game => game.repetitions())
    }

    fn draw_claim(start: Either, moves: Moves) -> Option<&'static str> {
        replayed!(start, moves, game => game.draw_claim()).map(DrawClaim::name)
    }

    fn game_outcome(start: Either, moves: Moves) -> impl Answer {
        let outcome = match start {
            Either::Chess { position, .. } => {
                replayed!(LAST_GAME, Game, position, moves, game => game.outcome().map(VariantOutcome::Standard))
            }
            Either::Variant { position, .. } => {
                replayed!(LAST_VARIANT_GAME, VariantGame, position, moves, game => game.outcome())
            }
        };
        outcome.map(describe_outcome)
    }
}
