//! Going through the moves of a game, each with the line that leads to it.

use zobrist::{Game, Move, Position};
use zobrist_pgn::{DeepEvaluation, GameTree, Line, Node};

use crate::{Error, searcher::needs_history};

/// The comment on a bad move ends so, after the first move of the better line. Lichess writes the same.
pub(super) const WAS_BEST: &str = " was best.";

/// The moves since the last capture or pawn move, for a position that cannot be searched alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct History(Position, Vec<Move>);

impl History {
    /// That of a game's last position, if it needs one.
    pub fn of(game: &Game) -> Option<History> {
        const FIFTY_MOVES: usize = 100;
        let first = game
            .moves()
            .len()
            .saturating_sub(FIFTY_MOVES.min(game.position().halfmove_clock() as usize));
        needs_history(game.positions())
            .then(|| History(game.positions()[first], game.moves()[first..].into()))
    }

    pub fn to_game(&self) -> Game {
        let mut game = Game::from(self.0);
        self.1.iter().for_each(|&mv| game.push_unchecked(mv));
        game
    }
}

/// Gets the line up to and with a move, the game's own evaluation before it, and its node.
type Visit<'a> =
    &'a mut dyn FnMut(&mut Game, Option<DeepEvaluation>, &mut Node) -> Result<(), Error>;

/// The variations that `visit` adds are not entered.
pub(super) fn walk(
    tree: &mut GameTree,
    variations: bool,
    mut visit: impl FnMut(&mut Game, Option<DeepEvaluation>, &mut Node) -> Result<(), Error>,
) -> Result<(), Error> {
    walk_line(&mut tree.main_line, &mut Game::from(tree.start), None, variations, &mut visit)
}

fn walk_line(
    line: &mut Line,
    game: &mut Game,
    mut before: Option<DeepEvaluation>,
    variations: bool,
    visit: Visit<'_>,
) -> Result<(), Error> {
    for node in &mut line.nodes {
        let position = *game.position();
        for variation in node.variations.iter_mut().filter(|_| variations) {
            let mark = variation
                .nodes
                .first()
                .map(|first| format!("{}{WAS_BEST}", position.san(first.mv)));
            if !mark
                .is_some_and(|mark| node.comments.iter().any(|comment| comment.ends_with(&mark)))
            {
                walk_line(variation, game, before, variations, visit)?;
            }
        }
        game.push_unchecked(node.mv);
        let own = node.deep_evaluation(position.turn());
        visit(game, std::mem::replace(&mut before, own), node)?;
    }
    line.nodes.iter().for_each(|_| _ = game.pop());
    Ok(())
}
