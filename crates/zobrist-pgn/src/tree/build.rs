//! Parsing a record's comments, glyphs and variations.

use std::{convert::Infallible, mem};

use zobrist::{Move, MoveError, Rules};
use zobrist_variants::VariantPosition;

use super::{GameTree, Line, Node};
use crate::{
    GameError, GameErrorKind, Record, comment, glyph,
    lexer::{Lexer, Meaning, Token},
};

/// A line that is being read.
struct Open<P: Rules> {
    line: Line<P::Move>,
    /// The positions before and after its last move.
    previous: P,
    current: P,
    /// Glyphs that came before the line's first move, as in `(⌓ Nf3)`, and belong to it.
    early_glyphs: Vec<u8>,
    /// Whether its last move only stands in for a bad one, so that the alternatives have a place.
    is_broken: bool,
    /// Whether its last comment holds the text from the bad move on.
    is_quoted: bool,
}

impl<P: Rules> Open<P> {
    fn new(start: P) -> Open<P> {
        let (line, early_glyphs) = (Line::from_moves(&[]), Vec::new());
        Open {
            line,
            previous: start,
            current: start,
            early_glyphs,
            is_broken: false,
            is_quoted: false,
        }
    }

    fn break_off(&mut self) {
        (self.previous, self.is_broken) = (self.current, true);
        self.early_glyphs.clear();
        self.line.nodes.push(Node::new(P::Move::from(Move::NULL)));
    }

    /// The rest of the line becomes a comment, in which no clock or evaluation counts.
    fn quote_rest(&mut self, text: &str, mut lexer: Lexer<'_>) {
        let start = lexer.span().start;
        lexer.skip_to_close();
        let rest = text[start..lexer.span().end].replace(['{', '}'], "\"").replace("[%", "[");
        self.line.last_comments().push(comment::normalize(&format!("Cannot be played: {rest}")));
        self.is_quoted = true;
    }

    fn play(&mut self, mv: P::Move) -> &mut Node<P::Move> {
        self.previous = self.current;
        self.current = self.previous.play_unchecked(mv);
        let glyphs = mem::take(&mut self.early_glyphs);
        self.line.nodes.push_mut(Node { glyphs, ..Node::new(mv) })
    }

    fn add_comment(&mut self, text: &str) {
        let inner = match text.split_at(1) {
            (";", rest) => rest,
            ("{", rest) => &rest[..rest.len() - 1],
            _ => text,
        };
        self.line.last_comments().push(comment::normalize(inner));
    }

    /// Brackets around glyphs alone, as in `(!?)`, are no variation.
    fn add_variation(&mut self, mut variation: Open<P>) {
        if variation.is_broken {
            variation.line.delete_from(variation.line.nodes.len() - 1);
            if variation.line.nodes.is_empty() {
                if variation.is_quoted {
                    self.line.last_comments().append(&mut variation.line.comments);
                }
                return;
            }
        }
        let Some(node) = self.line.nodes.last_mut() else { return };
        let is_only_glyphs = !variation.early_glyphs.is_empty();
        node.glyphs.extend(variation.early_glyphs);
        if is_only_glyphs {
            node.comments.extend(variation.line.comments)
        } else {
            node.variations.push(variation.line)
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
pub(crate) fn build<P: Rules + Into<VariantPosition>>(
    record: &Record<P>,
    strict: bool,
) -> Result<GameTree<P>, GameError> {
    build_around_faults(record, if strict { Mode::Strict } else { Mode::Lenient }, Err, |_, _| {})
}

/// As [`build`], but a fault costs only its branch.
pub(crate) fn salvage<P: Rules + Into<VariantPosition>>(
    record: &Record<P>,
    mut report: impl FnMut(GameError),
) -> GameTree<P> {
    let go_on = |fault| {
        report(fault);
        Ok::<_, Infallible>(())
    };
    let Ok(tree) = build_around_faults(record, Mode::Lenient, go_on, |_, _| {});
    tree
}

/// As [`salvage`], but the text of each lost branch stays as a comment.
pub(crate) fn quote_faults<P: Rules + Into<VariantPosition>>(record: &Record<P>) -> GameTree<P> {
    let Ok(tree) =
        build_around_faults(record, Mode::Quoting, |_| Ok::<_, Infallible>(()), |_, _| {});
    tree
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Strict,
    Lenient,
    Quoting,
}

/// `on_move` gets each new node, with the offset at which its move ends.
pub(super) fn build_around_faults<P: Rules + Into<VariantPosition>, E>(
    record: &Record<P>,
    mode: Mode,
    mut on_fault: impl FnMut(GameError) -> Result<(), E>,
    mut on_move: impl FnMut(&mut Node<P::Move>, usize),
) -> Result<GameTree<P>, E> {
    let (text, start) = (record.text_before_ending(), *record.game().start());
    let mut lexer = Lexer::new(text.as_bytes());
    let (mut open, mut enclosing) = (Open::new(start), Vec::new());
    loop {
        match lexer.next() {
            Token::End => break,
            Token::Word if open.is_broken => lexer.skip_to_close(),
            Token::Word => match read_word(&mut lexer, &open.current, mode == Mode::Strict) {
                Ok(Meaning::Move(mv)) => on_move(open.play(mv), lexer.span().end),
                Ok(Meaning::Novelty) => open.add_glyph(glyph::NOVELTY),
                Err(fault) => {
                    on_fault(fault)?;
                    if mode == Mode::Quoting {
                        open.quote_rest(text, lexer.clone());
                    }
                    open.break_off();
                }
            },
            Token::Comment => open.add_comment(&text[lexer.span()]),
            Token::Glyph(glyph) => open.add_glyph(glyph),
            Token::Open if open.line.nodes.is_empty() => {
                let kind = GameErrorKind::MisplacedBracket;
                on_fault(GameError::new(kind, lexer.text(), lexer.span()))?;
                lexer.skip_to_close();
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

fn read_word<P: Rules + Into<VariantPosition>>(
    lexer: &mut Lexer<'_>,
    position: &P,
    strict: bool,
) -> Result<Meaning<P::Move>, GameError> {
    let meaning = if strict {
        read_standard_move(lexer, position).map(Meaning::Move)
    } else {
        lexer.read_word(position)
    };
    meaning.map_err(|cause| GameError::for_move(cause, lexer.text(), lexer.span(), *position))
}

fn read_standard_move<P: Rules + Into<VariantPosition>>(
    lexer: &Lexer<'_>,
    position: &P,
) -> Result<P::Move, MoveError> {
    let mv = lexer.parse_move(position)?;
    let marks = lexer.text()[lexer.span().end..].iter().take_while(|byte| b"+#".contains(byte));
    let written = &lexer.text()[lexer.span().start..lexer.span().end + marks.count()];
    let is_standard = mv != P::Move::from(Move::NULL) && position.san(mv).as_bytes() == written;
    if is_standard { Ok(mv) } else { Err(MoveError::NotStandard) }
}
