//! Reading many games that each stand in a text of their own, with their moves played side by side.

use std::mem;

use zobrist::{Position, replay_games};

use super::{
    Checks, Parser,
    queue::{GAMES, Slot},
};
use crate::{GameError, Record, lexer::Token};

/// The fast path reads whole blocks, and leaves the end of a text to the grammar.
const PADDING: &str = match str::from_utf8(&[b' '; 160]) {
    Ok(spaces) => spaces,
    Err(_) => unreachable!(),
};

/// Does what [`parse_record`](crate::parse_record) does from the standard start for so many texts, several times as fast.
/// `write` appends the text with a number to a buffer, and `visit` gets each outcome in turn.
///
/// # Errors
///
/// With the first error of either.
///
/// ```
/// let (texts, mut plies) = (["1. e4 e5", "1. e5"], Vec::new());
/// let write = |number: usize, text: &mut String| Ok::<_, ()>(*text += texts[number]);
/// zobrist_pgn::parse_records(2, write, |_, game| Ok(plies.push(game.ok().map(|game| game.game().moves().len())))).unwrap();
/// assert_eq!(plies, [Some(2), None]);
/// ```
pub fn parse_records<E>(
    count: usize,
    mut write: impl FnMut(usize, &mut String) -> Result<(), E>,
    mut visit: impl FnMut(usize, Result<&Record, GameError>) -> Result<(), E>,
) -> Result<(), E> {
    let mut slots =
        Vec::from_iter((0..GAMES.min(count)).map(|_| (Slot::empty(), String::new(), None)));
    for first in (0..count).step_by(GAMES) {
        let slots = &mut slots[..GAMES.min(count - first)];
        for (number, (slot, text, plies)) in (first..).zip(&mut *slots) {
            text.clear();
            write(number, text)?;
            text.push_str(PADDING);
            *plies = read_ahead(text, slot);
        }
        replay_games(
            slots.iter_mut().map(|(slot, ..)| (&mut slot.record.game, &slot.unplayed[..])),
        );
        for (number, (slot, text, plies)) in (first..).zip(slots) {
            if *plies == Some(slot.record.game.moves().len()) {
                visit(number, Ok(&slot.record))?;
            } else {
                let alone = Parser::read_typed(
                    &text[..text.len() - PADDING.len()],
                    Position::START,
                    Checks::MainLine,
                );
                visit(number, alone.as_ref().map_err(GameError::clone))?;
            }
        }
    }
    Ok(())
}

/// The plies that the game should have once its moves are played, unless it has a fault.
fn read_ahead(text: &str, slot: &mut Slot) -> Option<usize> {
    let mut parser = Parser {
        typed_from: Some(Position::START),
        ..Parser::new(text.as_bytes(), Checks::MainLine)
    };
    let mut swap = |parser: &mut Parser<'_>| {
        mem::swap(&mut slot.record, &mut parser.record);
        mem::swap(&mut slot.unplayed, &mut parser.unplayed);
    };
    swap(&mut parser);
    let first = parser.lexer.next();
    let is_good = first != Token::End
        && parser.read_game(first).outcome.is_ok()
        && parser.skip_comments() == Token::End;
    swap(&mut parser);
    if !is_good {
        slot.unplayed.clear();
    }
    is_good.then(|| slot.record.game.moves().len() + slot.unplayed.len())
}
