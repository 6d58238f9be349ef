//! Parsing a record's comments, glyphs and variations.

use std::mem;

use zobrist::{Move, MoveError, Position};

use super::{GameTree, Line, Node};
use crate::{
    GameError, GameErrorKind, Record,
    lexer::{Lexer, Token},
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
        let inner = text.strip_prefix(';').unwrap_or_else(|| &text[1..text.len() - 1]);
        let comments =
            self.line.nodes.last_mut().map_or(&mut self.line.comments, |n| &mut n.comments);
        comments.push(inner.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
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
    let (text, start) = (record.text(), *record.game().start());
    let mut lexer = Lexer::new(text.as_bytes());
    let (mut open, mut enclosing) = (Open::new(start), Vec::new());
    loop {
        match lexer.next() {
            Token::End => break,
            // Only the result `0-0` can follow the last move of the main line.
            Token::Word
                if enclosing.is_empty() && open.line.nodes.len() == record.game().moves().len() => {
            }
            Token::Word => open.play(read_move(&lexer, &open.current, strict)?),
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
                let variation = mem::replace(&mut open, outer).line;
                if let Some(node) = open.line.nodes.last_mut() {
                    node.variations.push(variation);
                }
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

fn read_move(lexer: &Lexer<'_>, position: &Position, strict: bool) -> Result<Move, GameError> {
    let is_standard = |mv: Move| {
        let marks = lexer.text()[lexer.span().end..].iter().take_while(|byte| b"+#".contains(byte));
        let written = &lexer.text()[lexer.span().start..lexer.span().end + marks.count()];
        !mv.is_null() && position.san(mv).as_bytes() == written
    };
    let mv = lexer.parse_move(position);
    mv.and_then(|mv| if !strict || is_standard(mv) { Ok(mv) } else { Err(MoveError::NotStandard) })
        .map_err(|cause| GameError::for_move(cause, lexer.text(), lexer.span(), position))
}
