//! Writing moves and their notes.

use std::{num::NonZero, ops::Range};

use zobrist::{Color, Game, IllegalMoveError, Rules, cpu};

use super::{Notation, Notes, PgnWriter, Strip, wrapping::WrappedText};
use crate::{GameResult, Node, comment::words};

/// So many moves are spelled before their words are put on lines.
const RUN_PLIES: usize = 40;

/// `12.` and `12...` for each move number, with zeros after them.
static MOVE_NUMBERS: [[u64; 2]; 1000] = {
    let (mut table, mut number) = ([[0; 2]; 1000], 1);
    while number < table.len() {
        let (mut texts, mut rest) = ([0x2e, 0x2e_2e2e], number as u64);
        while rest > 0 {
            let digit = b'0' as u64 + rest % 10;
            (texts, rest) = ([texts[0] << 8 | digit, texts[1] << 8 | digit], rest / 10);
        }
        table[number] = texts;
        number += 1;
    }
    table
};

pub(super) struct Movetext {
    text: WrappedText,
    strip: Strip,
    notation: Notation,
    /// A move has up to three.
    words: [u64; (3 * RUN_PLIES).next_power_of_two()],
}

impl Movetext {
    pub fn new(header: Vec<u8>, writer: &PgnWriter<'_>) -> Movetext {
        Movetext {
            text: WrappedText::after(header),
            strip: writer.strip,
            notation: writer.notation,
            words: [0; _],
        }
    }

    pub fn finish(mut self, result: GameResult) -> String {
        self.text.word(result.as_str());
        self.text.end_line();
        self.text.end_line();
        self.text.finish()
    }

    /// Writes some plies of a line. Their range may go past its end, since it also bounds the variations.
    pub fn write_line<P: Rules>(
        &mut self,
        line: &Game<P>,
        notes: Notes<'_, P::Move>,
        plies: Range<usize>,
        added: Option<(usize, &str)>,
    ) -> Result<(), IllegalMoveError> {
        let (positions, moves) = (line.positions(), line.moves());
        let added_at =
            |ply| added.filter(|&(at, _)| at.min(moves.len()) == ply).map(|(_, comment)| comment);
        let last_mover = !positions[plies.start].turn();
        match (notes, plies.start.checked_sub(1)) {
            (Notes::Tree(line), None) => self.write_comments(&line.comments, last_mover),
            (Notes::Tree(line), Some(ply)) => {
                self.write_comments(&line.nodes[ply].comments, last_mover)
            }
            (Notes::Plain(notes), Some(ply)) => {
                self.write_comments(non_empty(notes.get(ply).comment), last_mover)
            }
            _ => false,
        };
        self.write_comments(added_at(plies.start), last_mover);

        let (end, mut follows_move) = (plies.end.min(moves.len()), false);
        let glyphs = match notes {
            Notes::Glyphs(glyphs) if !self.strip.contains(Strip::GLYPHS) => glyphs,
            _ => &[],
        };
        let has_notes = |ply| match notes {
            _ if added_at(ply + 1).is_some() => true,
            Notes::Glyphs(_) => false,
            Notes::Plain(notes) => notes.has_any(ply),
            Notes::Tree(line) => line.nodes[ply].has_notes(),
        };
        let (mut next, mut sans) = (plies.start, Vec::with_capacity(end - plies.start));
        P::write_sans(&positions[next..], &moves[next..end], &mut sans);
        while next < end {
            // A run of moves ends with one that has notes, or where the buffer for its words is full.
            let most = end.min(next + RUN_PLIES);
            let ply = (next..most).find(|&ply| has_notes(ply)).unwrap_or(most - 1);
            follows_move = self.write_moves(
                line,
                next..ply + 1,
                &sans[next - plies.start..],
                glyphs,
                follows_move,
            );
            let (position, added) = (&positions[ply], added_at(ply + 1));
            follows_move &= !match notes {
                Notes::Glyphs(_) => self.write_comments(added, position.turn()),
                Notes::Plain(notes) => {
                    let notes = notes.get(ply);
                    let comments = non_empty(notes.comment).into_iter().chain(added);
                    self.write_glyphs(notes.glyphs) | self.write_comments(comments, position.turn())
                }
                Notes::Tree(line) => {
                    self.write_notes(&line.nodes[ply], *position, added, plies.end - ply)?
                }
            };
            next = ply + 1;
        }
        Ok(())
    }

    /// Writes some moves with their numbers, and with a glyph under 10 where `glyphs` has one. A move of Black's needs
    /// no number if it directly follows White's. Returns whether the next would.
    #[inline]
    fn write_moves<P: Rules>(
        &mut self,
        line: &Game<P>,
        plies: Range<usize>,
        sans: &[[u8; 8]],
        glyphs: &[u8],
        mut follows_move: bool,
    ) -> bool {
        let (positions, moves) = (line.positions(), line.moves());
        let glyph_at = |ply: usize| glyphs.get(ply).copied().unwrap_or(0);
        let is_short = (positions[plies.end].fullmove_number() as usize) < MOVE_NUMBERS.len();
        if self.notation != Notation::San || !is_short {
            for (ply, position) in plies.clone().zip(&positions[plies]) {
                if position.turn() == Color::White || !follows_move {
                    self.text.word(itoa::Buffer::new().format(position.fullmove_number()));
                    self.text.suffix(position.turn().pick(".", "..."));
                }
                self.text.word(&spell(position, moves[ply], self.notation));
                follows_move =
                    !self.write_glyphs(NonZero::new(glyph_at(ply)).map(u8::from).as_slice());
            }
            return follows_move;
        }
        let Movetext { text, words, .. } = self;
        cpu::tuned(
            #[inline(always)]
            || {
                // Each word is stored, and only counted if it is wanted, so that nothing branches on the game.
                let mut count = 0;
                let mut push = |word: u64, is_wanted: bool| {
                    words[count % words.len()] = word;
                    count += usize::from(is_wanted);
                };
                for (ply, &san) in plies.zip(sans) {
                    let (position, glyph) = (&positions[ply], glyph_at(ply));
                    let number = MOVE_NUMBERS.get(position.fullmove_number() as usize);
                    let number = number.unwrap_or(&[0; 2])[position.turn().index()];
                    push(number, (position.turn() == Color::White) | !follows_move);
                    push(u64::from_le_bytes(san), true);
                    push(u64::from(b'$') | u64::from(b'0' + glyph) << 8, glyph != 0);
                    follows_move = glyph == 0;
                }
                text.padded_words(&words[..count]);
                follows_move
            },
        )
    }

    /// Writes what is said about a move that was played from `position`. This and the next two say whether they
    /// wrote anything.
    fn write_notes<P: Rules>(
        &mut self,
        node: &Node<P::Move>,
        position: P,
        added: Option<&str>,
        max_plies: usize,
    ) -> Result<bool, IllegalMoveError> {
        let comments = node.comments.iter().map(String::as_str).chain(added);
        let has_remarks =
            self.write_glyphs(&node.glyphs) | self.write_comments(comments, position.turn());
        let variations =
            if self.strip.contains(Strip::VARIATIONS) { &[][..] } else { &node.variations };
        for variation in variations {
            let mut line = Game::from(position);
            variation.nodes.iter().try_for_each(|node| line.push(node.mv))?;
            self.text.prefix("(");
            self.write_line(&line, Notes::Tree(variation), 0..max_plies, None)?;
            self.text.suffix(")");
        }
        Ok(has_remarks || !variations.is_empty())
    }

    #[inline]
    fn write_glyphs(&mut self, glyphs: &[u8]) -> bool {
        let glyphs = if self.strip.contains(Strip::GLYPHS) { &[] } else { glyphs };
        for &glyph in glyphs {
            self.text.prefix("$");
            self.text.word(itoa::Buffer::new().format(glyph));
        }
        !glyphs.is_empty()
    }

    #[inline]
    fn write_comments(
        &mut self,
        comments: impl IntoIterator<Item: AsRef<str>>,
        mover: Color,
    ) -> bool {
        let mut has_written = false;
        for comment in comments {
            if let Some(rest) = self.strip.apply(comment.as_ref(), mover) {
                write_comment(&mut self.text, &rest);
                has_written = true;
            }
        }
        has_written
    }
}

fn non_empty(comment: &str) -> Option<&str> {
    Some(comment).filter(|comment| !comment.is_empty())
}

/// A move in any notation. The long one is SAN with the whole origin, unless the move has none.
fn spell<P: Rules>(position: &P, mv: P::Move, notation: Notation) -> String {
    let uci = position.uci(mv).to_string();
    if notation == Notation::Uci {
        return uci;
    }
    let san = position.san(mv);
    match san.rfind(&uci[2..4]).filter(|_| notation == Notation::Long && !san.contains('@')) {
        Some(target) => {
            let piece = &san[..usize::from(san.starts_with(char::is_uppercase))];
            [piece, &uci[..2], if san.contains('x') { "x" } else { "-" }, &san[target..]].concat()
        }
        None => san.to_owned(),
    }
}

/// A move's glyphs, comments and variations, without the move.
pub(crate) fn format_notes<P: Rules>(
    node: &Node<P::Move>,
    position: P,
) -> Result<String, IllegalMoveError> {
    let mut movetext = Movetext::new(Vec::new(), &PgnWriter::new());
    movetext.write_notes(node, position, None, usize::MAX)?;
    Ok(movetext.text.finish())
}

fn write_comment(text: &mut WrappedText, comment: &str) {
    if is_plain(comment.as_bytes()) {
        return text.plain_comment(comment);
    }
    // Braces cannot hold a `}`, but a comment that runs to the end of its line can.
    let runs_to_line_end = comment.contains('}');
    text.word(if runs_to_line_end { ";" } else { "{" });
    for (word, starts_paragraph) in words(comment) {
        // A tag at the start of a line, and then a `{`, would make the comment look unclosed.
        let can_break = || !(runs_to_line_end || word.contains('[') && comment.contains('{'));
        if starts_paragraph && can_break() {
            text.end_line();
            text.end_line();
            text.word(if must_not_start_line(word) { " " } else { "" });
            text.suffix(word);
        } else if runs_to_line_end || must_not_start_line(word) {
            text.suffix(" ");
            text.suffix(word);
        } else {
            text.word(word);
        }
    }
    if runs_to_line_end { text.end_line() } else { text.word("}") }
}

/// Whether a comment needs none of the care above, as nearly all do.
fn is_plain(comment: &[u8]) -> bool {
    let (Some(&first), Some(&last)) = (comment.first(), comment.last()) else { return false };
    let fits = |byte: u8, next: u8| {
        (b' '..0x80).contains(&next)
            & (next != b'}')
            & ((byte == b'[') == (next == b'%'))
            & ((byte == b' ') | (next != b'['))
            & ((byte != b' ') | (next != b' '))
    };
    // Without an early exit, this loop is done with vectors.
    let pairs = comment.iter().zip(&comment[1..]);
    pairs.fold(fits(b' ', first) & fits(last, b' '), |all, (&byte, &next)| all & fits(byte, next))
}

/// At the start of a line, such a word could be taken for an escape or for the next game's tag.
fn must_not_start_line(word: &str) -> bool {
    word.starts_with('%') || (word.contains('[') && !word.starts_with("[%"))
}
