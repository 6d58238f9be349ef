//! Parsing a record's comments, glyphs and variations.

use std::{convert::Infallible, mem};

use zobrist::{Move, MoveError, Position};

use super::{GameTree, Line, Node};
use crate::{
    GameError, GameErrorKind, Record, glyph,
    lexer::{Lexer, Meaning, Token},
};

/// A line that is being read.
struct Open {
    line: Line,
    /// The positions before and after its last move.
    previous: Position,
    current: Position,
    /// Glyphs that came before the line's first move, as in `(⌓ Nf3)`, and belong to it.
    early_glyphs: Vec<u8>,
    /// Whether its last move only stands in for a bad one, so that the alternatives have a place.
    is_broken: bool,
}

impl Open {
    fn new(start: Position) -> Open {
        let (line, early_glyphs) = Default::default();
        Open { line, previous: start, current: start, early_glyphs, is_broken: false }
    }

    fn break_off(&mut self) {
        (self.previous, self.is_broken) = (self.current, true);
        self.early_glyphs.clear();
        self.line.nodes.push(Node::new(Move::NULL));
    }

    fn play(&mut self, mv: Move) {
        self.previous = self.current;
        self.current = self.previous.play_unchecked(mv);
        self.line.nodes.push(Node { glyphs: mem::take(&mut self.early_glyphs), ..Node::new(mv) });
    }

    fn add_comment(&mut self, text: &str) {
        let inner = match text.split_at(1) {
            (";", rest) => rest,
            ("{", rest) => &rest[..rest.len() - 1],
            _ => text,
        };
        self.line
            .last_comments()
            .push(inner.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    }

    /// Brackets around glyphs alone, as in `(!?)`, are no variation.
    fn add_variation(&mut self, mut variation: Open) {
        if variation.is_broken {
            variation.line.delete_from(variation.line.nodes.len() - 1);
            if variation.line.nodes.is_empty() {
                return;
            }
        }
        let Some(node) = self.line.nodes.last_mut() else { return };
        let is_only_glyphs = !variation.early_glyphs.is_empty();
        node.glyphs.extend(variation.early_glyphs);
        match is_only_glyphs {
            true => node.comments.extend(variation.line.comments),
            false => node.variations.push(variation.line),
        }
    }

    fn add_glyph(&mut self, glyph: u8) {
        self.line
            .nodes
            .last_mut()
            .map_or(&mut self.early_glyphs, |node| &mut node.glyphs)
            .push(glyph);
    }
}

/// Parses a record's text again. The parser has already checked its brackets and its main line.
pub(crate) fn build(record: &Record, strict: bool) -> Result<GameTree, GameError> {
    build_around_faults(record, strict, Err)
}

/// As [`build`], but a fault costs only its branch.
pub(crate) fn salvage(record: &Record, mut report: impl FnMut(GameError)) -> GameTree {
    let go_on = |fault| {
        report(fault);
        Ok::<_, Infallible>(())
    };
    let Ok(tree) = build_around_faults(record, false, go_on);
    tree
}

fn build_around_faults<E>(
    record: &Record,
    strict: bool,
    mut on_fault: impl FnMut(GameError) -> Result<(), E>,
) -> Result<GameTree, E> {
    let (text, start) = (record.text_before_ending(), *record.game().start());
    let mut lexer = Lexer::new(text.as_bytes());
    let (mut open, mut enclosing) = (Open::new(start), Vec::new());
    loop {
        match lexer.next() {
            Token::End => break,
            Token::Word if open.is_broken => skip_to_close(&mut lexer),
            Token::Word => match read_word(&mut lexer, &open.current, strict) {
                Ok(Meaning::Move(mv)) => open.play(mv),
                Ok(Meaning::Novelty) => open.add_glyph(glyph::NOVELTY),
                Err(fault) => {
                    on_fault(fault)?;
                    open.break_off();
                }
            },
            Token::Comment => open.add_comment(&text[lexer.span()]),
            Token::Glyph(glyph) => open.add_glyph(glyph),
            Token::Open if open.line.nodes.is_empty() => {
                let kind = GameErrorKind::MisplacedBracket;
                on_fault(GameError::new(kind, lexer.text(), lexer.span()))?;
                skip_to_close(&mut lexer);
                lexer.next();
            }
            Token::Open => {
                let variation = Open::new(open.previous);
                enclosing.push(mem::replace(&mut open, variation));
            }
            Token::Close => {
                let Some(outer) = enclosing.pop() else { continue };
                let closed = mem::replace(&mut open, outer);
                open.add_variation(closed);
            }
            _ => {}
        }
    }
    Ok(GameTree {
        tags: record.tags().clone(),
        start,
        main_line: open.line,
        result: record.result(),
    })
}

/// Leaves the lexer before the bracket that ends the current variation.
fn skip_to_close(lexer: &mut Lexer<'_>) {
    let mut depth = 0;
    loop {
        let before = lexer.span().end;
        match lexer.next() {
            Token::Open => depth += 1,
            Token::Close if depth > 0 => depth -= 1,
            Token::Close | Token::End => return lexer.seek(before),
            _ => {}
        }
    }
}

fn read_word(
    lexer: &mut Lexer<'_>,
    position: &Position,
    strict: bool,
) -> Result<Meaning, GameError> {
    let meaning = match strict {
        true => read_standard_move(lexer, position).map(Meaning::Move),
        false => lexer.read_word(position),
    };
    meaning.map_err(|cause| GameError::for_move(cause, lexer.text(), lexer.span(), position))
}

fn read_standard_move(lexer: &Lexer<'_>, position: &Position) -> Result<Move, MoveError> {
    let mv = lexer.parse_move(position)?;
    let marks = lexer.text()[lexer.span().end..].iter().take_while(|byte| b"+#".contains(byte));
    let written = &lexer.text()[lexer.span().start..lexer.span().end + marks.count()];
    let is_standard = !mv.is_null() && position.san(mv).as_bytes() == written;
    if is_standard { Ok(mv) } else { Err(MoveError::NotStandard) }
}
