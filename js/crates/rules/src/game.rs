//! The questions that need a game's history.

use std::cell::RefCell;

use bridge::{Answer, Moves, export};
use zobrist::DrawClaim;

use crate::{
    kind::{Game, Position},
    moves::given_move,
    position::describe_outcome,
};

thread_local! {
    /// JavaScript owns the games, and sends all of one with each question. The next question is mostly
    /// about the same game a move later, so the last one is kept, to avoid playing it all again.
    static LAST_GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

fn ask<T>(start: Position, moves: Moves, question: fn(&Game) -> T) -> T {
    let mut last = LAST_GAME.take().filter(|game| *game.start() == start);
    let answer = question(catch_up(last.get_or_insert_with(|| Game::from(start)), &moves.0));
    LAST_GAME.set(last);
    answer
}

#[inline(never)]
fn catch_up<'a>(game: &'a mut Game, moves: &[u16]) -> &'a Game {
    let shared =
        game.moves().iter().zip(moves).take_while(|&(mv, &bits)| mv.to_bits() == bits).count();
    while game.moves().len() > shared {
        game.pop();
    }
    for &bits in &moves[shared..] {
        game.push_unchecked(given_move(bits.into()));
    }
    game
}

export! {
    fn repetitions(start: Position, moves: Moves) -> usize {
        ask(start, moves, Game::repetitions)
    }

    fn draw_claim(start: Position, moves: Moves) -> Option<&'static str> {
        ask(start, moves, Game::draw_claim).map(DrawClaim::name)
    }

    fn game_outcome(start: Position, moves: Moves) -> impl Answer {
        ask(start, moves, Game::outcome).map(describe_outcome)
    }
}
