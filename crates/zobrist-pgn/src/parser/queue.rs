//! Reading some games ahead, so that their moves can be played side by side.

use std::{cell::Cell, mem};

use zobrist::{PlainSan, replay_games};

use super::{Checks, Entry, Parser, TagFilter};
use crate::Record;

/// Enough games to keep every lane busy, and few enough that their positions stay in a core's cache.
pub(super) const GAMES: usize = 24;
/// A game longer than this gives its memory back, so that a few such games do not hold it for good.
const LONGEST_KEPT_TEXT: usize = 16 << 10;

/// Room for a game that has been read, but perhaps not played to its end.
pub(super) struct Slot {
    pub record: Record,
    pub unplayed: Vec<PlainSan>,
}

thread_local! {
    /// The slots go from chunk to chunk, so that reading allocates nothing for a game.
    static SLOTS: Cell<Vec<Slot>> = const { Cell::new(Vec::new()) };
}

/// Shows `visit` each game of `text` in turn, with its record if the entry is good. Returns whether
/// any text outside the games was neither blank nor a comment.
pub(crate) fn for_each_game(
    text: &[u8],
    checks: Checks,
    filter: Option<&TagFilter>,
    visit: &mut dyn FnMut(Entry, &Record),
) -> bool {
    visit_games(Parser { filter, ..Parser::new(text, checks) }, visit)
}

pub(super) fn visit_games(mut parser: Parser<'_>, mut visit: impl FnMut(Entry, &Record)) -> bool {
    let (mut slots, mut entries) = (SLOTS.take(), Vec::with_capacity(GAMES));
    slots.resize_with(GAMES, Slot::empty);
    while read_ahead(&mut parser, &mut slots, &mut entries) {
        for ((mut entry, plies), slot) in entries.drain(..).zip(&mut slots) {
            if slot.record.game.moves().len() < plies {
                let mut alone = Parser::without_fast_path(parser.lexer.text(), parser.checks);
                entry = alone.read_again(entry.span.start);
                slot.record = alone.record;
            }
            let is_long = entry.span.len() > LONGEST_KEPT_TEXT;
            visit(entry, &slot.record);
            if is_long {
                *slot = Slot::empty();
            }
        }
    }
    SLOTS.set(slots);
    parser.saw_prose
}

/// Fills slots and plays their moves. Each entry comes with the plies that its game should then have.
/// Returns whether there was any game.
fn read_ahead(
    parser: &mut Parser<'_>,
    slots: &mut [Slot],
    entries: &mut Vec<(Entry, usize)>,
) -> bool {
    for slot in slots.iter_mut() {
        let Some(entry) = parser.next_entry() else { break };
        if entry.outcome.is_err() || parser.checks == Checks::Brackets {
            parser.unplayed.clear();
        }
        mem::swap(&mut slot.record, &mut parser.record);
        mem::swap(&mut slot.unplayed, &mut parser.unplayed);
        let is_long = entry.span.len() > LONGEST_KEPT_TEXT;
        entries.push((entry, slot.record.game.moves().len() + slot.unplayed.len()));
        if is_long {
            break;
        }
    }
    let filled = slots[..entries.len()].iter_mut();
    replay_games(filled.map(|slot| (&mut slot.record.game, &slot.unplayed[..])));
    !entries.is_empty()
}

impl Slot {
    pub fn empty() -> Slot {
        Slot { record: Record::empty(), unplayed: Vec::new() }
    }
}
