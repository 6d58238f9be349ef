//! Where games leave a repertoire.

use std::{cmp::Reverse, fmt};

use foldhash::HashMap;
use zobrist::{Move, Position};
use zobrist_pgn::{GameFilter, GameTree, Line, MissingTags, ReadError};

use super::{Link, Repertoire, names::Names, prose};
use crate::{
    Collection, FoundGame, IndexError, Opening, Progress, ReplayedGame, Results,
    collection::BLANK_LINE, either::EitherGame, exploration::Found, target::Visit,
};

/// How much of the prescribed line an annotated game shows.
const PLIES_SHOWN: usize = 12;

/// Where each of some games leaves a repertoire.
///
/// ```
/// use zobrist_db::{Collection, LeftBy, Progress, Repertoire};
///
/// let (mut file, mut games) = (Collection::new(), Collection::new());
/// file.add_bytes("white.pgn", "1. d4 d5 2. c4 *".as_bytes());
/// games.add_bytes("mine.pgn", "1. d4 d5 2. Nf3 1-0\n1. d4 f5 0-1\n1. d4 d5 2. Nf3 0-1".as_bytes());
/// let repertoire = Repertoire::read(file, zobrist::Color::White, Progress::ignore)?;
///
/// let found = repertoire.compare(&games, &Default::default(), Progress::ignore)?;
/// assert_eq!((found.departures()[1].game.ply, found.departures()[1].left_by), (1, LeftBy::Them));
/// assert_eq!((found.habits()[0].left_by, &found.habits()[0].ids[..]), (LeftBy::Us, &[0, 2][..]));
/// # Ok::<(), zobrist_db::IndexError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    repertoire: &'a Repertoire,
    filter: GameFilter,
    departures: Vec<Departure>,
    habits: Vec<Habit>,
    strangers: u64,
    missing_tags: MissingTags,
}

/// Who left the repertoire. It displays as `us`, `them` or `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LeftBy {
    /// We played another move than the one prepared.
    Us,
    /// The opponent played a move for which nothing is prepared.
    Them,
    /// Nobody did: the game or the repertoire stops there.
    End,
}

/// Where one game leaves a repertoire. [`Comparison`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// The game. Its `ply` is that of its last position in the repertoire, even if it left and came
    /// back, and its `next_move` is what was played there.
    pub game: FoundGame,
    /// That position.
    pub position: Position,
    /// Who left.
    pub left_by: LeftBy,
    /// The repertoire's moves there.
    pub expected: Vec<Move>,
    /// The name of the position's opening.
    pub opening: Option<Opening>,
}

/// A move by which several games leave a repertoire. [`Comparison`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habit {
    /// The position that they leave from.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// Who played it.
    pub left_by: LeftBy,
    /// The repertoire's moves there.
    pub expected: Vec<Move>,
    /// The name of the position's opening.
    pub opening: Option<Opening>,
    /// The ids of the games.
    pub ids: Vec<u64>,
    /// How they ended.
    pub results: Results,
}

impl Repertoire {
    /// Finds where the games that pass a filter leave the repertoire. The filter's player must have
    /// the repertoire's colour, and its opponent the other. The games also name the openings, for
    /// which PGN is read a second time.
    ///
    /// # Errors
    ///
    /// As for [`Collection::explore`], or if a part can be read only once.
    pub fn compare<E: From<ReadError> + From<IndexError>>(
        &self,
        games: &Collection,
        filter: &GameFilter,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Comparison<'_>, E> {
        let filter = filter.clone().side(self.color);
        let (mut exits, mut strangers) = (Vec::new(), 0);
        let take = |id, exit: Option<(usize, FoundGame)>| {
            strangers += u64::from(exit.is_none());
            exits.extend(exit.map(|(number, game)| (number, FoundGame { id, ..game })));
            Ok(())
        };
        let missing_tags = games.map_games(&filter, &mut watch, |game| self.exit_of(game), take)?;

        let mut wanted = exits.iter().map(|&(number, _)| number);
        let names =
            Names::look_up(self, &mut wanted, games, |again| watch(again.without_reports()))?;
        let departures: Vec<_> =
            exits.into_iter().map(|(number, game)| self.departure(number, game, &names)).collect();
        let habits = habits(&departures);
        Ok(Comparison { repertoire: self, filter, departures, habits, strangers, missing_tags })
    }

    /// The number of a game's last position in the repertoire, and the game at that point.
    fn exit_of(&self, replayed: ReplayedGame<'_>) -> Option<(usize, FoundGame)> {
        let (ply, number) = self.positions.last_among(replayed.game.positions())?;
        let visit = Visit { ply, next_move: EitherGame::Chess(replayed.game).move_at(ply) };
        let game =
            Found { id: 0, tags: replayed.tags.clone(), result: replayed.result, visit }.typed();
        Some((number, FoundGame { position: Some(replayed.game.positions()[ply]), ..game }))
    }

    fn departure(&self, number: usize, game: FoundGame, names: &Names<'_>) -> Departure {
        let expected = self.moves_at(number);
        let left_by = match game.next_move.is_some() && !expected.is_empty() {
            true if self.is_our_turn(number) => LeftBy::Us,
            true => LeftBy::Them,
            false => LeftBy::End,
        };
        // The game's own position has the game's move number.
        let position = game.position.unwrap_or(self.positions[number]);
        Departure { game, position, left_by, expected, opening: names.of(number) }
    }

    /// A move and the main line after it, up to its end or a repetition.
    fn continuation(&self, first: Link) -> Line {
        let mut steps = vec![first];
        while let Some(&next) = self.stations[steps[steps.len() - 1].position].ways_out.first()
            && steps.len() < PLIES_SHOWN
            && !steps.contains(&next)
        {
            steps.push(next);
        }
        Line::from_moves(&steps.iter().map(|step| step.mv).collect::<Vec<_>>())
    }

    fn annotate(&self, departure: &Departure, tree: &mut GameTree) {
        let Departure { game, position, left_by, expected, .. } = departure;
        let prepared = prose::either(position, expected.iter().copied());
        let comment = match left_by {
            LeftBy::Us => format!("Leaves the repertoire, which plays {prepared}."),
            LeftBy::Them => format!("Not in the repertoire, which expects {prepared}."),
            LeftBy::End if expected.is_empty() => "The repertoire ends here.".into(),
            LeftBy::End => format!("The repertoire goes on with {prepared}."),
        };
        tree.add_comment(game.ply + usize::from(*left_by != LeftBy::End), comment);
        if let Some(node) = tree.main_line.nodes.get_mut(game.ply)
            && let Some(number) = self.positions.find(position)
        {
            let ways_out = self.stations[number].ways_out.iter();
            node.variations.extend(ways_out.map(|&way| self.continuation(way)));
        }
    }
}

fn habits(departures: &[Departure]) -> Vec<Habit> {
    let mut habits = HashMap::default();
    for Departure { game, position, left_by, expected, opening } in departures {
        let Some(played) = game.next_move.filter(|_| *left_by != LeftBy::End) else { continue };
        let habit = habits.entry((position.canonical().pack(), played)).or_insert_with(|| Habit {
            position: *position,
            played,
            left_by: *left_by,
            expected: expected.clone(),
            opening: opening.clone(),
            ids: Vec::new(),
            results: Results::default(),
        });
        habit.ids.push(game.id);
        habit.results.count(game.result);
    }
    let mut habits: Vec<_> = habits.into_values().filter(|habit| habit.ids.len() > 1).collect();
    habits.sort_by_key(|habit| (Reverse(habit.ids.len()), habit.ids[0]));
    habits
}

impl Comparison<'_> {
    /// Each game that has a position of the repertoire, in the order of the ids.
    pub fn departures(&self) -> &[Departure] {
        &self.departures
    }

    /// The moves by which more than one game leaves, the most repeated first.
    pub fn habits(&self) -> &[Habit] {
        &self.habits
    }

    /// How many games pass the filter, but never reach a position of the repertoire.
    pub fn strangers(&self) -> u64 {
        self.strangers
    }

    /// The games that the filter dropped for lack of a tag. They explain an empty answer.
    pub fn missing_tags(&self) -> MissingTags {
        self.missing_tags
    }

    /// Gives the text of each departure's game as it came, with a comment where it leaves, and the
    /// repertoire's lines from there as variations. `games` are the compared games again.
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
        let mut departures = self.departures.iter().peekable();
        games.for_each_record(&self.filter, watch, &mut |id, record| {
            let Some(departure) = departures.next_if(|next| next.game.id == id) else {
                return Ok(());
            };
            let mut tree = record.salvaged_tree();
            self.repertoire.annotate(departure, &mut tree);
            give(record.text_with_notes(&tree).map_err(IndexError::bad_game)? + BLANK_LINE)
        })
    }
}

impl fmt::Display for LeftBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            LeftBy::Us => "us",
            LeftBy::Them => "them",
            LeftBy::End => "end",
        })
    }
}
