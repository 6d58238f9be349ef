//! Taking one game off the front of a text, and keeping what can be read of it.

use std::{borrow::Cow, mem, ops::Range};

use zobrist::Rules;
use zobrist_variants::VariantPosition;

use super::{Checks, Parser};
use crate::{
    GameError, GameErrorKind, GameResult, GameTree, Record, Tags, encoding::first_line, tree,
};

/// Each fault costs another reading of the game, so a hopeless one is given up.
const MOST_READINGS: usize = 16;

/// The first game of a text, good or bad, for a program that takes one game at a time and must not
/// lose any. A [`Reader`](crate::Reader) is faster, and skips bad games.
///
/// ```
/// use zobrist::Position;
/// use zobrist_pgn::RawGame;
///
/// let text = "[White \"Tal\"]\n1. e4 e5 2. Ke3 Nf6 1-0\n1. d4";
/// let game = RawGame::first_in(text).unwrap();
/// assert_eq!(game.tags().get("White"), Some("Tal"));
///
/// let (tree, faults) = game.salvage(Position::START);
/// assert_eq!((tree.unwrap().main_line.nodes.len(), faults[0].text()), (2, "Ke3"));
///
/// assert!(game.is_finished());
/// assert!(!RawGame::first_in(game.rest()).unwrap().is_finished());
/// ```
#[derive(Clone, Debug)]
pub struct RawGame<'a> {
    text: &'a str,
    /// It has the tags and the result, but its moves are not played.
    header: Record,
    header_length: usize,
    /// The fault of moves that are only the tail of a game.
    no_beginning: Option<GameError>,
    rest: &'a str,
    is_finished: bool,
}

impl<'a> RawGame<'a> {
    /// Finds the first game, if there is any. The text should end with a whole line.
    pub fn first_in(text: &'a str) -> Option<RawGame<'a>> {
        let mut parser = Parser::new(text.as_bytes(), Checks::MainLine);
        let entry = parser.next_entry()?;
        let Range { start, end } = entry.span;
        let mut header = mem::replace(&mut parser.record, Record::empty());
        if entry.outcome.is_err() {
            header.set_text(text.as_bytes(), start..end, &parser.tags);
        }
        // Without tags, the comments before the first move can only be this game's.
        let start = if parser.tags.is_empty() && !parser.saw_prose { 0 } else { start };
        let header_length = parser.tags.last().map_or(0, |tag| tag.end - start);
        let has_result = header.ending.is_some() || parser.irregular_ending.is_some();
        let next = parser.next_entry().map(|next| next.span.start);
        Some(RawGame {
            text: &text[text.floor_char_boundary(start)..text.floor_char_boundary(end)],
            header,
            header_length,
            no_beginning: entry.outcome.err().filter(|e| *e.kind() == GameErrorKind::NoBeginning),
            rest: next.map_or("", |next| &text[text.floor_char_boundary(next)..]),
            is_finished: (has_result || next.is_some()) && !parser.ran_out(),
        })
    }

    /// Whether the game would be the same if the text went on.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The text from the start of the next game, which is empty if no other has begun.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// The tags that are not broken.
    pub fn tags(&self) -> &Tags {
        self.header.tags()
    }

    /// The result, as [`Record::result`] gives it.
    pub fn result(&self) -> GameResult {
        self.header.result()
    }

    /// Plays the game from `start`, or from its `FEN` tag by the same rules, and returns what can be read with every fault.
    ///
    /// A broken tag costs its line, a fault in the main line all that follows, and a bad move in a
    /// variation the rest of that variation. A `)` that closes nothing is passed over. There is no tree if the start is unknown.
    pub fn salvage<P>(&self, start: P) -> (Option<GameTree<P>>, Vec<GameError>)
    where
        P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
    {
        if let Some(fault) = &self.no_beginning {
            return (None, vec![fault.clone()]);
        }
        let (mut text, mut header_length) = (Cow::Borrowed(self.text), self.header_length);
        let (mut faults, mut is_cut) = (Vec::new(), false);
        for _ in 0..MOST_READINGS {
            let fault = match super::parse_record(start, &text) {
                Ok(record) => {
                    let tree = tree::salvage(&record, |fault| faults.push(fault));
                    return (Some(GameTree { result: self.result(), ..tree }), faults);
                }
                Err(fault) => fault,
            };
            let at = text.floor_char_boundary(fault.offset());
            let is_broken_tag = *fault.kind() == GameErrorKind::BrokenTag;
            if *fault.kind() == GameErrorKind::MisplacedBracket && text[at..].starts_with(')') {
                text.to_mut().replace_range(at..=at, " ");
                continue;
            }
            // A cut inside a variation leaves it unclosed, which is no fault of the game's.
            faults.extend((!is_cut).then_some(fault));
            if is_broken_tag {
                let line = first_line(&text.as_bytes()[at..]).len();
                header_length -= line.min(header_length.saturating_sub(at));
                text.to_mut().replace_range(at..at + line, "");
            } else if at < header_length {
                break;
            } else {
                text.to_mut().truncate(at);
                is_cut = true;
            }
        }
        (None, faults)
    }
}
