//! Parsing a record's comments, glyphs and variations.

use std::mem;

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
}

impl Open {
    fn new(start: Position) -> Open {
        Open { line: Line::default(), previous: start, current: start, early_glyphs: Vec::new() }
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
    fn add_variation(&mut self, variation: Open) {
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
    let (text, start) = (record.text_before_ending(), *record.game().start());
    let mut lexer = Lexer::new(text.as_bytes());
    let (mut open, mut enclosing) = (Open::new(start), Vec::new());
    loop {
        match lexer.next() {
            Token::End => break,
            Token::Word => match read_word(&mut lexer, &open.current, strict)? {
                Meaning::Move(mv) => open.play(mv),
                Meaning::Novelty => open.add_glyph(glyph::NOVELTY),
            },
            Token::Comment => open.add_comment(&text[lexer.span()]),
            Token::Glyph(glyph) => open.add_glyph(glyph),
            Token::Open if open.line.nodes.is_empty() => {
                return Err(GameError::new(
                    GameErrorKind::MisplacedBracket,
                    lexer.text(),
                    lexer.span(),
                ));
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
