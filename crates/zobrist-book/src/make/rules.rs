//! Which moves make a book, and with what weights.

use zobrist::{CastlingSide, Color, Game, Move, PolyglotKey, Position, Role};

use crate::{
    Entry, PolyglotMove,
    write::{WeightedMove, fit_weights},
};

/// How one move from one position has fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// The move.
    pub mv: PolyglotMove,
    /// How often it was played, repeats within a game included.
    pub count: u64,
    /// The sum, over those times, of 2 if the mover won, 0 if the mover lost, and otherwise 1.
    pub score: u64,
}

/// The rules of polyglot's `make-book`, with its defaults.
///
/// A book is made in three steps: [`Rules::tallies`] for each game, grouping by key, and
/// [`Rules::entries`] for each key in ascending order. [`BookMaker`](crate::BookMaker) does all three.
/// Do the grouping elsewhere, in a database or on a cluster, and the bytes are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Rules {
    max_ply: usize,
    min_games: u64,
    min_score: f64,
    only: Option<Color>,
    uniform: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { max_ply: 1024, min_games: 3, min_score: 0.0, only: None, uniform: false }
    }
}

impl Rules {
    /// The defaults.
    pub fn new() -> Rules {
        Rules::default()
    }

    /// The defaults for a book of prepared variations, in which one occurrence of a move is enough.
    pub fn for_variations() -> Rules {
        Rules::new().min_games(1)
    }

    /// Counts only so many plies from the start of each game. The default is 1,024.
    pub fn max_ply(self, max_ply: usize) -> Rules {
        Rules { max_ply, ..self }
    }

    /// Keeps the moves that were played at least this often. The default is 3.
    pub fn min_games(self, min_games: u64) -> Rules {
        Rules { min_games, ..self }
    }

    /// Keeps the moves that scored at least this percentage for their player. The default is 0, but
    /// a move that always lost is never kept.
    pub fn min_score(self, percent: f64) -> Rules {
        Rules { min_score: percent, ..self }
    }

    /// Counts the moves of one side only, or with `None` those of both.
    pub fn only(self, side: Option<Color>) -> Rules {
        Rules { only: side, ..self }
    }

    /// Gives every move the weight 1 instead of its score.
    pub fn uniform(self, uniform: bool) -> Rules {
        Rules { uniform, ..self }
    }

    /// A tally of one for each move of a game that counts. `winner` is `None` for a draw or an
    /// unknown result.
    ///
    /// Two kinds of ply are passed over, because the format cannot hold them: null moves, and moves
    /// from a Chess960 position in which a rook may castle that is not the outermost on its side.
    pub fn tallies(
        self,
        game: &Game,
        winner: Option<Color>,
    ) -> impl Iterator<Item = (PolyglotKey, Tally)> {
        let plies = game.positions().iter().zip(game.moves()).take(self.max_ply);
        plies.filter_map(move |(position, &mv)| self.tally(position, mv, winner))
    }

    /// As [`Rules::tallies`] for the moves of all lines. They count as draws, since the result of
    /// a game says nothing of its variations. Those marked `?` or `??` do not count.
    #[cfg(feature = "pgn")]
    pub(super) fn tree_tallies(
        self,
        tree: &zobrist_pgn::GameTree,
        mut count: impl FnMut((PolyglotKey, Tally)),
    ) -> Result<(), zobrist::IllegalMoveError> {
        tree.walk(|path, position, node| {
            if path.ply() < self.max_ply
                && !node.is_mistake()
                && let Some(tally) = self.tally(position, node.mv, None)
            {
                count(tally);
            }
        })
    }

    #[inline]
    fn tally(
        self,
        position: &Position,
        mv: Move,
        winner: Option<Color>,
    ) -> Option<(PolyglotKey, Tally)> {
        let mover = position.turn();
        if self.only == Some(!mover) || has_inner_castling_rook(position) {
            return None;
        }
        let score = winner.map_or(1, |winner| 2 * u64::from(winner == mover));
        Some((position.polyglot_key(), Tally { mv: PolyglotMove::new(mv)?, count: 1, score }))
    }

    /// One position's finished entries, heaviest first and then by move. The tallies may come in any
    /// order, and those of the same move are added.
    ///
    /// If the highest weight `h` passes 65,535, each weight `w` becomes `⌈w × 65,535 / h⌉`.
    pub fn entries(self, key: PolyglotKey, tallies: impl IntoIterator<Item = Tally>) -> Vec<Entry> {
        let mut totals = Vec::new();
        tallies.into_iter().for_each(|tally| add_tally(&mut totals, tally));
        self.entries_of_totals(key, &totals)
    }

    /// As [`Rules::entries`], given one tally a move.
    #[inline]
    pub(super) fn entries_of_totals(self, key: PolyglotKey, totals: &[Tally]) -> Vec<Entry> {
        // Most positions occur once, and keep nothing.
        if totals.iter().all(|total| total.count < self.min_games) {
            return Vec::new();
        }
        let kept = totals.iter().filter(|total| self.keeps(total)).map(|total| WeightedMove {
            mv: total.mv,
            weight: if self.uniform { 1 } else { total.score },
            learn: 0,
        });
        fit_weights(key, &kept.collect::<Vec<_>>())
    }

    /// The share is worked out as polyglot does, so that borderline moves round the same way.
    fn keeps(self, &Tally { count, score, .. }: &Tally) -> bool {
        count >= self.min_games
            && score > 0
            && score as f64 / count as f64 / 2.0 >= self.min_score / 100.0
    }
}

pub(super) fn add_tally(totals: &mut Vec<Tally>, tally: Tally) {
    match totals.iter_mut().find(|total| total.mv == tally.mv) {
        Some(total) => {
            total.count = total.count.saturating_add(tally.count);
            total.score = total.score.saturating_add(tally.score);
        }
        None => totals.push(tally),
    }
}

/// Such a position shares its Polyglot key with the one where the outer rook may castle.
fn has_inner_castling_rook(position: &Position) -> bool {
    let is_inner = |color, side| {
        let Some(rook) = position.castling_rook(color, side) else { return false };
        let outwards = rook.cmp(&position.king(color));
        let mut rooks = position.pieces(color, Role::Rook).into_iter();
        rooks.any(|other| other.rank() == rook.rank() && other.cmp(&rook) == outwards)
    };
    let has_one = |color| CastlingSide::ALL.into_iter().any(|side| is_inner(color, side));
    position.is_chess960() && Color::ALL.into_iter().any(has_one)
}
