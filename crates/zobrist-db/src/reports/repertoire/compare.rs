//! Where games leave a repertoire.

use std::{cmp::Reverse, fmt, io::Write};

use foldhash::HashMap;
use zobrist::{Move, Position};
use zobrist_pgn::{GameTree, Line};
use zobrist_variants::Variant;

use super::{Link, names::OpeningNames, standard};
use crate::{
    Collection, Error, FoundGame, GameFilter, MissingTags, Opening, Repertoire, ReplayedGame,
    Results, collection::export::BLANK_LINE, reports::prose,
};

/// How much of the prescribed line an annotated game shows.
const PLIES_SHOWN: usize = 12;

/// Where each of some games leaves a repertoire.
///
/// ```
/// use zobrist_db::{Collection, LeftBy, Repertoire};
///
/// let (mut file, mut games) = (Collection::new(), Collection::new());
/// file.add_bytes("white.pgn", "1. d4 d5 2. c4 *".as_bytes());
/// games.add_bytes("mine.pgn", "1. d4 d5 2. Nf3 1-0\n1. d4 f5 0-1\n1. d4 d5 2. Nf3 0-1".as_bytes());
/// let repertoire = Repertoire::read(file, zobrist::Color::White)?;
///
/// let found = repertoire.compare(&games, &Default::default())?;
/// assert_eq!((found.departures()[1].game.ply, found.departures()[1].left_by), (1, LeftBy::Them));
/// assert_eq!((found.habits()[0].left_by, &found.habits()[0].ids[..]), (LeftBy::Us, &[0, 2][..]));
/// # Ok::<(), zobrist_db::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    repertoire: &'a Repertoire,
    filter: GameFilter,
    departures: Vec<Departure>,
    habits: Vec<Habit>,
    left_out: u64,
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
    pub fn compare(
        &self,
        games: &Collection,
        filter: &GameFilter,
    ) -> Result<Comparison<'_>, Error> {
        games.keep_streams()?;
        let filter = games.resolve_names(filter.clone())?.side(self.color);
        let (mut exits, mut left_out) = (Vec::new(), 0);
        let take = |id, exit: Option<(usize, FoundGame)>| {
            left_out += u64::from(exit.is_none());
            exits.extend(exit.map(|(number, game)| (number, FoundGame { id, ..game })));
            Ok(())
        };
        let games = games.clone().variant(Variant::Standard);
        let missing_tags =
            games.map_games(&filter, |game| Ok(self.exit_of(game)), take)?.missing_tags;

        let mut wanted = exits.iter().map(|&(number, _)| number);
        let names = OpeningNames::look_up(self, &mut wanted, &games.quietly())?;
        let departures: Vec<_> =
            exits.into_iter().map(|(number, game)| self.departure(number, game, &names)).collect();
        let habits = habits(&departures);
        Ok(Comparison { repertoire: self, filter, departures, habits, left_out, missing_tags })
    }

    /// The number of a game's last position in the repertoire, and the game at that point.
    fn exit_of(&self, replayed: ReplayedGame<'_>) -> Option<(usize, FoundGame)> {
        let (ply, number) = self.positions.last_among(replayed.standard()?.positions())?;
        let (tags, visit) = (replayed.tags.clone(), replayed.line.visit_at(ply));
        let game =
            FoundGame::new(0, tags, replayed.result, replayed.plies(), visit, Variant::Standard);
        Some((number, FoundGame { position: Some(replayed.position(ply)), ..game }))
    }

    fn departure(&self, number: usize, game: FoundGame, names: &OpeningNames<'_>) -> Departure {
        let expected = self.moves_at(number);
        let left_by = if game.next_move.is_none() || expected.is_empty() {
            LeftBy::End
        } else if self.is_our_turn(number) {
            LeftBy::Us
        } else {
            LeftBy::Them
        };
        // The game's own position has the game's move number.
        let own = game.position.and_then(|position| position.try_into().ok());
        let position = own.unwrap_or(self.positions[number]);
        Departure { game, position, left_by, expected, opening: names.of(number) }
    }

    /// A move and the main line after it, up to its end or a repetition.
    fn continuation(&self, first: Link) -> Line {
        let mut steps = vec![first];
        while let Some(&next) = self.links[steps[steps.len() - 1].position].moves_out.first()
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
            let moves_out = self.links[number].moves_out.iter();
            node.variations.extend(moves_out.map(|&way| self.continuation(way)));
        }
    }
}

fn habits(departures: &[Departure]) -> Vec<Habit> {
    let mut habits = HashMap::default();
    for Departure { game, position, left_by, expected, opening } in departures {
        let Some(played) = game.next_move.map(standard).filter(|_| *left_by != LeftBy::End) else {
            continue;
        };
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
    pub fn left_out(&self) -> u64 {
        self.left_out
    }

    /// The games that the filter dropped for lack of a tag. They explain an empty answer.
    pub fn missing_tags(&self) -> MissingTags {
        self.missing_tags
    }

    /// Writes the text of each departure's game as it came, with a comment where it leaves, and the
    /// repertoire's lines from there as variations. `games` are the compared games again.
    pub fn export(&self, games: &Collection, out: &mut dyn Write) -> Result<(), Error> {
        let mut departures = self.departures.iter().peekable();
        let games = games.quietly().variant(Variant::Standard);
        games.map_games(
            &self.filter,
            |game| game.record(Position::START),
            |id, record| {
                let Some(departure) = departures.next_if(|next| next.game.id == id) else {
                    return Ok(());
                };
                let mut tree = record.salvaged_tree();
                self.repertoire.annotate(departure, &mut tree);
                let text = record.text_with_notes(&tree).map_err(Error::bad_game)?;
                write!(out, "{text}{BLANK_LINE}").map_err(Error::Output)
            },
        )?;
        Ok(())
    }
}

impl fmt::Display for LeftBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["us", "them", "end"][*self as usize])
    }
}
