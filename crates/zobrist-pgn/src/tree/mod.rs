//! A game with its comments, glyphs and variations.

mod build;
mod commands;
mod edit;
pub(crate) mod engine_note;
mod main_line;
mod merge;
mod path;
mod splice;

use std::time::Duration;

pub(crate) use build::{build, quote_faults, salvage};
pub use commands::{DeepEvaluation, Evaluation};
pub use main_line::{MainLineNotes, MoveNotes};
pub use path::NodePath;
use zobrist::{Color, Game, IllegalMoveError, Move, Position, Rules};

use crate::{GameResult, Tags, glyph};

/// Everything in a game's PGN, to inspect, edit and write. [`Record::tree`](crate::Record::tree)
/// reads one.
///
/// ```
/// use zobrist::Position;
/// use zobrist_pgn::{GameTree, Line, parse_line};
///
/// let mut tree = GameTree::from_game(&parse_line(Position::START, "e4 e5")?);
/// let other = parse_line(Position::START, "d4")?;
/// tree.main_line.nodes[0].variations.push(Line::from_moves(other.moves()));
/// assert!(tree.to_pgn()?.ends_with("1. e4 (1. d4) 1... e5 *\n\n"));
/// assert_eq!(tree.to_game()?.moves().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameTree<P: Rules = Position> {
    /// The tags.
    pub tags: Tags,
    /// The position before the first move.
    pub start: P,
    /// The moves that were played.
    pub main_line: Line<P::Move>,
    /// The result.
    pub result: GameResult,
}

/// The main line or a variation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M = Move> {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves.
    pub nodes: Vec<Node<M>>,
}

/// A move with what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<M = Move> {
    /// The move.
    pub mv: M,
    /// Its numeric annotation glyphs: `!` is 1, `?` is 2, and so on.
    pub glyphs: Vec<u8>,
    /// The comments after it. Reading turns each run of white space into one space, or into `\n\n`
    /// if it holds a blank line.
    pub comments: Vec<String>,
    /// The lines that could have been played in its place.
    pub variations: Vec<Line<M>>,
}

impl GameTree {
    /// The same game, in a type that also has other rules.
    pub fn convert<P: Rules>(self) -> GameTree<P> {
        let GameTree { tags, start, main_line, result } = self;
        GameTree { tags, start: start.into(), main_line: main_line.convert(), result }
    }
}

impl Default for GameTree {
    fn default() -> GameTree {
        GameTree::from_moves(Position::START, &[])
    }
}

impl<P: Rules> GameTree<P> {
    /// A game's moves, without tags, annotations or a result.
    pub fn from_game(game: &Game<P>) -> GameTree<P> {
        GameTree::from_moves(*game.start(), game.moves())
    }

    /// Some moves from a position, without tags, annotations or a result. They are not checked.
    pub fn from_moves(start: P, moves: &[P::Move]) -> GameTree<P> {
        let (tags, result) = Default::default();
        GameTree { tags, start, main_line: Line::from_moves(moves), result }
    }

    /// Adds a comment at the position after so many plies of the main line, or else at its end.
    pub fn add_comment(&mut self, ply: usize, comment: impl Into<String>) {
        let Line { comments, nodes } = &mut self.main_line;
        let played = ply.min(nodes.len());
        nodes[..played].last_mut().map_or(comments, |node| &mut node.comments).push(comment.into());
    }

    /// The main line, with the position before and after each move.
    ///
    /// # Errors
    ///
    /// If one of its moves cannot be played.
    pub fn to_game(&self) -> Result<Game<P>, IllegalMoveError> {
        let mut game = Game::from(self.start);
        self.main_line.nodes.iter().try_for_each(|node| game.push(node.mv))?;
        Ok(game)
    }
}

impl Line {
    fn convert<M: From<Move>>(self) -> Line<M> {
        let convert = |Node { mv, glyphs, comments, variations }: Node| {
            let variations = variations.into_iter().map(Line::convert).collect();
            Node { mv: mv.into(), glyphs, comments, variations }
        };
        Line { comments: self.comments, nodes: self.nodes.into_iter().map(convert).collect() }
    }
}

impl Default for Line {
    fn default() -> Line {
        Line::from_moves(&[])
    }
}

impl<M: Copy> Line<M> {
    /// A line without annotations.
    pub fn from_moves(moves: &[M]) -> Line<M> {
        Line { comments: Vec::new(), nodes: moves.iter().copied().map(Node::new).collect() }
    }
}

impl<M> Node<M> {
    /// A move without annotations.
    #[inline]
    pub fn new(mv: M) -> Node<M> {
        Node { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }

    /// Whether the move has a glyph, a comment or a variation.
    pub fn has_notes(&self) -> bool {
        !(self.glyphs.is_empty() && self.comments.is_empty() && self.variations.is_empty())
    }

    /// Whether the move is marked `?` or `??`.
    pub fn is_mistake(&self) -> bool {
        self.glyphs.iter().any(|&glyph| matches!(glyph, glyph::MISTAKE | glyph::BLUNDER))
    }

    /// Marks the move as a novelty, unless it is marked so already.
    pub fn mark_novelty(&mut self) {
        self.glyphs.extend((!self.glyphs.contains(&glyph::NOVELTY)).then_some(glyph::NOVELTY));
    }

    /// The value of a command such as `[%eval 0.2]` in the comments.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.comments.iter().find_map(|comment| commands::find(comment, name))
    }

    /// The mover's time left after the move, from `[%clk h:mm:ss]` or TCEC's `tl`.
    pub fn clock(&self) -> Option<Duration> {
        self.comments.iter().find_map(|comment| commands::clock(comment))
    }

    /// The evaluation after the move, from `[%eval 0.25]`, `[%eval #-3]` or TCEC's `wv`. A depth may follow a
    /// comma. A whole number before one, as in ChessBase's `[%eval 25,18]`, counts centipawns.
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.comments.iter().find_map(|comment| commands::evaluation(comment))
    }

    /// As [`Node::evaluation`], with its depth. Knowing who has moved, it also reads the `+0.31/18 1.2s` of Cute
    /// Chess and fastchess.
    pub fn deep_evaluation(&self, mover: Color) -> Option<DeepEvaluation> {
        self.comments.iter().find_map(|comment| commands::deep_evaluation(comment, mover))
    }
}
