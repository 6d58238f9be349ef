//! Where games leave those that are known.

pub(crate) mod predecessors;
pub(crate) mod same_game;

use std::io::Write;

use foldhash::HashMap;
use zobrist::{Color, Game};
use zobrist_pgn::{GameResult, GameTree, Line, Tags};
use zobrist_variants::{Variant, VariantMove, VariantPosition};

use same_game::PlayedGame;

use super::prose;
use crate::{
    Collection, Error, Exploration, FoundGame, GameFilter, MissingTags, Opening, Progress, Query,
    collection::Piece,
    search::{MainLine, PositionSet},
};

/// How many of the latest games to keep for each novelty.
const PREDECESSORS: usize = 5;
/// A game with more copies than this may find fewer of its predecessors behind them.
const MOST_COPIES_LISTED: usize = 64;

/// Where each of some games leaves a collection.
///
/// ```
/// use zobrist_db::{Collection};
///
/// let (mut known, mut new) = (Collection::new(), Collection::new());
/// known.add_bytes("known.pgn", "1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0".as_bytes());
/// new.add_bytes("new.pgn", "1. Nf3 Nc6 2. e4 e5 3. d4 *".as_bytes());
///
/// let found = known.novelties(&new, &Default::default())?;
/// assert_eq!(found.games()[0].ply, Some(4));
/// assert_eq!(found.games()[0].played().unwrap().to_string(), "d2d4");
/// # Ok::<(), zobrist_db::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Novelties {
    games: Vec<Novelty>,
    variant: Variant,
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
    pub game: Game<VariantPosition>,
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

    /// Writes the text of the new games' files, with each novelty marked and the known
    /// moves as variations. Nothing else changes, and bad games stay. `games` are the new games again.
    pub fn export(&self, games: &Collection, out: &mut dyn Write) -> Result<(), Error> {
        let (games, mut novelties) = (games.quietly().variant(self.variant), self.games.iter());
        let start = self.variant.start();
        games.for_each_piece(&|game| game.record(start), &mut |piece| {
            let text = match piece {
                Piece::Other(text) => text,
                Piece::Game(_, record) => {
                    let mut tree = record.salvaged_tree();
                    if let Some(novelty) = novelties.next() {
                        novelty.annotate(&mut tree);
                    }
                    record.text_with_notes(&tree).map_err(Error::bad_game)?
                }
            };
            out.write_all(text.as_bytes()).map_err(Error::Output)
        })?;
        Ok(())
    }
}

impl Novelty {
    /// The last position that the collection has.
    pub fn position(&self) -> Option<&VariantPosition> {
        self.game.positions().get(self.ply?)
    }

    /// The new move. There is none if the game ends in a known position.
    pub fn played(&self) -> Option<VariantMove> {
        self.game.moves().get(self.ply?).copied()
    }

    /// The game up to that position.
    pub fn known_line(&self) -> Game<VariantPosition> {
        self.game.up_to(self.ply.unwrap_or(0))
    }

    fn annotate(&self, tree: &mut GameTree<VariantPosition>) {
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
    /// its own predecessor, so its copies here do not count. The new games are read with the settings of
    /// this collection and held in memory, and PGN here is read twice.
    pub fn novelties(&self, new: &Collection, filter: &GameFilter) -> Result<Novelties, Error> {
        self.keep_streams()?;
        let (filter, mut played) = (&*self.resolved(filter)?, Vec::new());
        // The observer here hears of the bad games among the new ones too.
        let observed = self
            .with_games_of(new)
            .map_progress(|progress| Progress { bytes: 0, ..progress })
            .salvage(new.salvage);
        observed.map_games(
            &GameFilter::new(),
            |game| Ok((game.tags.clone(), game.result, game.to_game())),
            |id, (tags, result, game)| {
                let (ply, known, opening) = (None, None, None);
                played.push(Novelty { id, tags, result, game, ply, known, opening });
                Ok(())
            },
        )?;
        // Equal games have equal answers, so only the first of them is looked up.
        let (mut new, mut places) = (Vec::new(), HashMap::default());
        let place_of = |game| {
            *places.entry(PlayedGame::identity(game)).or_insert_with(|| {
                new.push(game);
                new.len() - 1
            })
        };
        let games = played.iter().map(|Novelty { tags, result, game, .. }| PlayedGame {
            tags,
            result: *result,
            line: MainLine::Any(game),
        });
        let places = Vec::from_iter(games.map(place_of));
        let departures = new.iter().zip(self.overlaps(&new, filter)?).map(|(new, overlap)| {
            let position = overlap.last_known.map(|ply| new.line.position(ply));
            (
                overlap.last_known,
                position,
                Vec::from_iter(position.iter().flat_map(|at| overlap.copies_at(at))),
            )
        });
        let departures = Vec::from_iter(departures);

        let mut positions: PositionSet =
            departures.iter().filter_map(|&(_, position, _)| position).collect();
        // Nearly every game has the start, so the answer there counts those that lack a tag.
        let start = (!filter.is_empty()).then(|| positions.insert(&self.variant.start()));
        let copies = departures.iter().map(|(.., copies)| copies.len()).max().unwrap_or(0);
        let model = Query::new(self.variant.start()).filter(filter.clone()).top_games(0);
        let answers = self.quietly().survey(
            &positions,
            &model.recent_games(PREDECESSORS + copies.min(MOST_COPIES_LISTED)),
        )?;
        let known = Vec::from_iter(departures.iter().map(|(_, position, copies)| {
            let mut known = answers[positions.find(position.as_ref()?)?].clone();
            copies.iter().for_each(|copy| known.remove_game(copy));
            known.recent_games.truncate(PREDECESSORS);
            Some(known)
        }));
        for (novelty, place) in played.iter_mut().zip(places) {
            (novelty.ply, novelty.known) = (departures[place].0, known[place].clone());
            let listed = self.last_name(novelty.known_line().positions())?;
            novelty.opening = listed.or_else(|| novelty.known.as_ref()?.opening.clone());
        }
        let missing_tags = start.map(|start| answers[start].missing_tags()).unwrap_or_default();
        Ok(Novelties { games: played, variant: self.variant, missing_tags })
    }
}
