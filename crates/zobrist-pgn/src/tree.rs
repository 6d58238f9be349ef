//! A game with its comments, glyphs and variations.

use std::{mem, time::Duration};

use zobrist::{Game, Move, MoveError, Position};

use crate::{
    GameError, GameErrorKind, GameResult, Record, Tags,
    lexer::{Lexer, Token},
};

/// Everything in a game's PGN, to inspect, edit and write. [`Record::tree`] reads one.
///
/// ```
/// use zobrist::Position;
/// use zobrist_pgn::{GameTree, Line, parse_line};
///
/// let mut tree = GameTree::from_game(&parse_line(Position::START, "e4 e5")?);
/// let other = parse_line(Position::START, "d4")?;
/// tree.main_line.nodes[0].variations.push(Line::from_moves(other.moves()));
/// assert!(tree.to_pgn()?.ends_with("1. e4 (1. d4) 1... e5 *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameTree {
    /// The tags.
    pub tags: Tags,
    /// The position before the first move.
    pub start: Position,
    /// The moves that were played.
    pub main_line: Line,
    /// The result.
    pub result: GameResult,
}

/// The main line or a variation.
///
/// ```
/// let e4 = zobrist::Position::START.parse_move("e4")?;
/// assert_eq!(zobrist_pgn::Line::from_moves(&[e4]).nodes[0].mv, e4);
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves.
    pub nodes: Vec<Node>,
}

/// A move with what is said about it.
///
/// ```
/// let mut node = zobrist_pgn::Node::new(zobrist::Position::START.parse_move("e4")?);
/// node.comments.push("[%eval 0.2] [%clk 0:02:58.5]".into());
/// assert_eq!(node.command("eval"), Some("0.2"));
/// assert_eq!(node.clock(), Some(std::time::Duration::from_millis(178_500)));
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The move.
    pub mv: Move,
    /// Its numeric annotation glyphs: `!` is 1, `?` is 2, and so on.
    pub glyphs: Vec<u8>,
    /// The comments after it. Reading turns each run of white space into one space.
    pub comments: Vec<String>,
    /// The lines that could have been played in its place.
    pub variations: Vec<Line>,
}

impl GameTree {
    /// A game's moves, without tags, annotations or a result.
    pub fn from_game(game: &Game) -> GameTree {
        GameTree {
            start: *game.start(),
            main_line: Line::from_moves(game.moves()),
            ..GameTree::default()
        }
    }
}

impl Line {
    /// A line without annotations.
    pub fn from_moves(moves: &[Move]) -> Line {
        Line { comments: Vec::new(), nodes: moves.iter().copied().map(Node::new).collect() }
    }
}

impl Node {
    /// A move without annotations.
    pub fn new(mv: Move) -> Node {
        Node { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }

    /// The value of a command such as `[%eval 0.2]` in the comments.
    pub fn command(&self, name: &str) -> Option<&str> {
        let mut commands = self.comments.iter().flat_map(|comment| comment.split('[').skip(1));
        commands.find_map(|command| {
            let (found, value) = command.trim_start().strip_prefix('%')?.split_once(' ')?;
            Some(value.split_once(']').filter(|_| found == name)?.0.trim())
        })
    }

    /// The mover's time left after the move, from `[%clk h:mm:ss]`.
    pub fn clock(&self) -> Option<Duration> {
        let mut parts = self.command("clk")?.split(':');
        let seconds =
            parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
        Duration::try_from_secs_f64((seconds * 1000.0).round() / 1000.0).ok()
    }
}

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
