//! Where games leave those that are known.

use zobrist::{Color, Game, Move, Position};
use zobrist_pgn::{GameFilter, GameResult, GameTree, Line, MissingTags, ReadError, Tags};

use crate::{
    Collection, Exploration, FoundGame, IndexError, Opening, Progress, Query, collection::Piece,
    position_set::PositionSet, repertoire::prose, same_game::PlayedGame,
};

/// How many of the latest games to keep for each novelty.
const PREDECESSORS: usize = 5;

/// Where each of some games leaves a collection.
///
/// ```
/// use zobrist_db::{Collection, Progress};
///
/// let (mut known, mut new) = (Collection::new(), Collection::new());
/// known.add_bytes("known.pgn", "1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0".as_bytes());
/// new.add_bytes("new.pgn", "1. Nf3 Nc6 2. e4 e5 3. d4 *".as_bytes());
///
/// let found = known.novelties(&new, &Default::default(), Progress::ignore)?;
/// assert_eq!(found.games()[0].ply, Some(4));
/// assert_eq!(found.games()[0].played().unwrap().to_string(), "d2d4");
/// # Ok::<(), zobrist_db::IndexError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Novelties {
    games: Vec<Novelty>,
    missing_tags: MissingTags,
}

/// Where one game leaves a collection. [`Novelties`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Novelty {
    /// The game's id among the new games.
    pub id: u64,
    /// Its tags.
    pub tags: Tags,
    /// Its result.
    pub result: GameResult,
    /// Its main line.
    pub game: Game,
    /// The ply of its last position that another game of the collection reaches. It may leave and
    /// come back, but not after 12 unknown positions in a row. There is none if it starts with those.
    pub ply: Option<usize>,
    /// What the other games have at that position. The recent ones are the last five that came so far.
    pub known: Option<Exploration>,
    /// The name of the last named position up to there, or else what the known games' tags agree on.
    pub opening: Option<Opening>,
}

impl Novelties {
    /// Each game, in the order of the ids.
    pub fn games(&self) -> &[Novelty] {
        &self.games
    }

    /// The known games that the filter dropped for lack of a tag.
    pub fn missing_tags(&self) -> MissingTags {
        self.missing_tags
    }

    /// Gives the text of the new games' files piece by piece, with each novelty marked and the known
    /// moves as variations. Nothing else changes, and bad games stay. `games` are the new games again.
    ///
    /// # Errors
    ///
    /// As for [`Collection::export`].
    pub fn export<E: From<ReadError> + From<IndexError>>(
        &self,
        games: &Collection,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        mut give: impl FnMut(String) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut novelties = self.games.iter();
        games.for_each_piece(watch, &mut |piece| match piece {
            Piece::Other(text) => give(text),
            Piece::Game(record) => {
                let mut tree = record.salvaged_tree();
                if let Some(novelty) = novelties.next() {
                    novelty.annotate(&mut tree);
                }
                give(record.text_with_notes(&tree).map_err(IndexError::bad_game)?)
            }
        })
    }
}

impl Novelty {
    /// The last position that the collection has.
    pub fn position(&self) -> Option<&Position> {
        self.game.positions().get(self.ply?)
    }

    /// The new move. There is none if the game ends in a known position.
    pub fn played(&self) -> Option<Move> {
        self.game.moves().get(self.ply?).copied()
    }

    /// The game up to that position.
    pub fn known_line(&self) -> Game {
        let mut line = Game::from_position(*self.game.start());
        self.game.moves()[..self.ply.unwrap_or(0)].iter().for_each(|&mv| line.push_unchecked(mv));
        line
    }

    fn annotate(&self, tree: &mut GameTree) {
        let (Some(ply), Some(known)) = (self.ply, &self.known) else {
            return tree.add_comment(0, "No position of this game is known.");
        };
        let games = prose::games(known.results().games());
        let latest = known.recent_games().first().map(reference).unwrap_or_default();
        let Some(node) = tree.main_line.nodes.get_mut(ply) else {
            return tree
                .add_comment(ply, format!("No novelty: {games} came so far. Last: {latest}."));
        };
        node.mark_novelty();
        node.comments
            .push(format!("Novelty: {games} came to the position before it. Last: {latest}."));
        for stats in known.moves() {
            let mut line = Line::from_moves(&[stats.mv]);
            let recent =
                known.recent_games().iter().filter(|game| game.next_move == Some(stats.mv));
            let mut words = vec![prose::games(stats.results.games())];
            words.extend(recent.map(reference));
            line.nodes[0].comments.push(words.join("; "));
            node.variations.push(line);
        }
    }
}

/// A game as an annotator would cite it.
fn reference(game: &FoundGame) -> String {
    let [white, black] = Color::ALL.map(|color| game.tags.player(color).unwrap_or("?"));
    let year = game.tags.date().map(|date| format!(", {}", date.year())).unwrap_or_default();
    format!("{white} - {black}{year}, {}", game.result)
}

impl Collection {
    /// Finds where each of the `new` games leaves the games here that pass a filter. A game is not
    /// its own predecessor, so its copies here do not count. The new games are held in memory, and
    /// PGN here is read twice.
    ///
    /// # Errors
    ///
    /// As for [`Collection::explore`], or if a part here can be read only once.
    pub fn novelties<E: From<ReadError> + From<IndexError>>(
        &self,
        new: &Collection,
        filter: &GameFilter,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Novelties, E> {
        let mut played = Vec::new();
        new.map_games(
            &GameFilter::new(),
            |progress| watch(Progress { bytes: 0, ..progress }),
            |replayed| (replayed.tags.clone(), replayed.result, replayed.game.clone()),
            |id, (tags, result, game)| {
                let (ply, known, opening) = (None, None, None);
                played.push(Novelty { id, tags, result, game, ply, known, opening });
                Ok(())
            },
        )?;
        let new: Vec<_> = (played.iter())
            .map(|Novelty { tags, result, game, .. }| PlayedGame { tags, result: *result, game })
            .collect();
        let overlaps = self.overlaps(&new, filter, &mut watch)?;
        let departures = new.iter().zip(overlaps).map(|(new, overlap)| {
            let position = overlap.last_known.map(|ply| &new.game.positions()[ply]);
            let copies: Vec<_> =
                position.into_iter().flat_map(|at| overlap.copies_at(at)).collect();
            (overlap.last_known, copies)
        });
        let (plies, copies): (Vec<_>, Vec<_>) = departures.unzip();
        for (novelty, ply) in played.iter_mut().zip(plies) {
            novelty.ply = ply;
        }

        let mut positions: PositionSet = played.iter().filter_map(Novelty::position).collect();
        // Nearly every game has the start, so the answer there counts those that lack a tag.
        let start = (!filter.is_empty()).then(|| positions.insert(&Position::START));
        let recent_games = PREDECESSORS + copies.iter().map(Vec::len).max().unwrap_or(0);
        let model = Query::new(Position::START).filter(filter.clone()).top_games(0);
        let answers = self.survey(&positions, &model.recent_games(recent_games), |progress| {
            watch(progress.without_reports())
        })?;
        for (novelty, copies) in played.iter_mut().zip(copies) {
            let number = novelty.position().and_then(|position| positions.find(position));
            novelty.known = number.map(|number| {
                let mut known = answers[number].clone();
                copies.into_iter().for_each(|copy| known.remove_game(&copy.typed()));
                known.recent_games.truncate(PREDECESSORS);
                known
            });
            let listed = self.last_name(novelty.known_line().positions())?;
            novelty.opening = listed.or_else(|| novelty.known.as_ref()?.opening.clone());
        }
        let missing_tags = start.map(|start| answers[start].missing_tags()).unwrap_or_default();
        Ok(Novelties { games: played, missing_tags })
    }
}
