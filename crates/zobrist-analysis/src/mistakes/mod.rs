//! The bad moves of many games.

pub(crate) mod rates;
pub(crate) mod review;

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc, time::Duration};

use foldhash::HashMap;
use rates::{CLOCK_BANDS, Phase, Rates, clock_band};
use review::review;
use zobrist::{Color, Move, Position};
use zobrist_db::{Collection, Date, GameFilter, MainLineNotes, MissingTags, ReplayedGame, Variant};

use crate::{Error, Store, Verdict};

/// What a person knows a game by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameName {
    /// White and Black.
    pub players: [String; 2],
    /// Its date, if it has one.
    pub date: Option<Date>,
    /// Its tag `Site`, which for an online game is its address.
    pub site: Option<String>,
}

/// A bad move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its game's id.
    pub id: u64,
    /// Its game.
    pub game: Arc<GameName>,
    /// The ply of the position that it was played from.
    pub ply: usize,
    /// That position.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// How bad it is.
    pub verdict: Verdict,
    /// The store's best move, if that is another.
    pub best: Option<Move>,
    /// The mover's time left after it.
    pub clock: Option<Duration>,
}

/// One bad move, in one position, that several games share by any move order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repeated<'a> {
    /// The first time that it was played.
    pub first: &'a Mistake,
    /// The ids of its games.
    pub ids: Vec<u64>,
}

/// The bad moves in the main lines of some games, and how often they come. The crate's page has an example.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mistakes {
    /// The number of games.
    pub games: u64,
    /// In the order of play.
    pub errors: Vec<Mistake>,
    /// All the moves that have been judged.
    pub total: Rates,
    /// The moves that could not be, for lack of an evaluation.
    pub unjudged: u64,
    /// Indexed by [`Phase`].
    pub by_phase: [Rates; 3],
    /// Indexed as [`CLOCK_BANDS`] is. Moves without a clock are in none.
    pub by_clock: [Rates; CLOCK_BANDS.len()],
    /// By the family of the game's opening, such as `Sicilian Defense`, or else by its code or first moves.
    pub by_opening: BTreeMap<String, Rates>,
    /// The games that the filter dropped for lack of a tag.
    pub missing_tags: MissingTags,
}

impl Mistakes {
    /// Judges the standard games that pass a filter. If it names a player, only their moves count.
    ///
    /// # Errors
    ///
    /// If the games cannot be read, or the store is damaged.
    pub fn find(games: &Collection, filter: &GameFilter, store: &Store) -> Result<Mistakes, Error> {
        let (games, mut all) = (games.clone().variant(Variant::Standard), Mistakes::default());
        let filter = &games.resolve_names(filter.clone())?;
        let of_game = |game: ReplayedGame<'_>| {
            Ok(Box::new(Mistakes::of_game(game, &games, filter.player_in(game), store)?))
        };
        let summary = games.map_games(filter, of_game, |id, found| {
            all.append(id, *found);
            Ok(())
        })?;
        Ok(Mistakes { games: summary.games, missing_tags: summary.missing_tags, ..all })
    }

    fn of_game(
        game: ReplayedGame<'_>,
        games: &Collection,
        side: Option<Color>,
        store: &Store,
    ) -> Result<Mistakes, Error> {
        let (mut found, mut notes, mut name) = (Mistakes::default(), MainLineNotes::new(), None);
        let Some(line) = game.standard() else { return Ok(found) };
        if game.may_have_notes() {
            game.read_notes(&mut notes)?;
        }
        for (ply, reviewed) in review(line, &notes, store)?.into_iter().enumerate() {
            let (position, mv, clock) = (&line.positions()[ply], line.moves()[ply], reviewed.clock);
            if side.is_some_and(|side| side != position.turn()) || mv.is_null() {
                continue;
            }
            let Some(rates) = reviewed.scores.map(Rates::of) else {
                found.unjudged += 1;
                continue;
            };
            found.total += rates;
            found.by_phase[Phase::of(position) as usize] += rates;
            if let Some(clock) = clock {
                found.by_clock[clock_band(clock)] += rates;
            }
            if let Some(verdict) = reviewed.verdict {
                let best = store
                    .probe(position)?
                    .and_then(|known| known.best_move())
                    .filter(|&best| best != mv);
                let game = Arc::clone(name.get_or_insert_with(|| name_of(game).into()));
                found.errors.push(Mistake {
                    id: 0,
                    game,
                    ply,
                    position: *position,
                    mv,
                    verdict,
                    best,
                    clock,
                });
            }
        }
        if found.total.moves > 0 {
            found.by_opening.insert(opening_of(game, line, games)?, found.total);
        }
        Ok(found)
    }

    fn append(&mut self, id: u64, game: Mistakes) {
        self.errors.extend(game.errors.into_iter().map(|mistake| Mistake { id, ..mistake }));
        self.total += game.total;
        self.unjudged += game.unjudged;
        let groups = self
            .by_phase
            .iter_mut()
            .zip(game.by_phase)
            .chain(self.by_clock.iter_mut().zip(game.by_clock));
        groups.for_each(|(all, more)| *all += more);
        for (opening, rates) in game.by_opening {
            *self.by_opening.entry(opening).or_default() += rates;
        }
    }

    /// The bad moves by what they have lost, the worst first.
    pub fn worst(&self) -> Vec<&Mistake> {
        let mut worst = Vec::from_iter(&self.errors);
        // Losses are not negative, so their bits sort as they do.
        worst.sort_by_cached_key(|mistake| !mistake.verdict.loss.abs().to_bits());
        worst
    }

    /// The bad moves that two games or more share, the commonest first.
    pub fn repeated(&self) -> Vec<Repeated<'_>> {
        let mut groups: HashMap<_, Vec<Repeated<'_>>> = HashMap::default();
        for first in &self.errors {
            let candidates = groups.entry((first.position.key(), first.mv)).or_default();
            match candidates.iter_mut().find(|group| group.first.position.repeats(&first.position))
            {
                Some(group) if group.ids.last() == Some(&first.id) => {}
                Some(group) => group.ids.push(first.id),
                None => candidates.push(Repeated { first, ids: vec![first.id] }),
            }
        }
        let mut repeated =
            Vec::from_iter(groups.into_values().flatten().filter(|group| group.ids.len() > 1));
        repeated.sort_by_key(|group| (Reverse(group.ids.len()), group.first.id, group.first.ply));
        repeated
    }
}

fn name_of(game: ReplayedGame<'_>) -> GameName {
    let players = Color::ALL.map(|color| game.tags.player(color).unwrap_or("?").into());
    GameName { players, date: game.tags.date(), site: game.tags.known("Site").map(String::from) }
}

fn opening_of(
    game: ReplayedGame<'_>,
    line: &zobrist::Game,
    games: &Collection,
) -> Result<String, Error> {
    const NAMED_PLIES: usize = 36;
    let name = match game.tags.known("Opening") {
        None if games.has_opening_names() => {
            games.opening(&line.up_to(NAMED_PLIES).convert())?.map(|opening| opening.name)
        }
        tag => tag.map(String::from),
    };
    let family = name
        .as_deref()
        .and_then(|name| name.split([':', ',']).next())
        .filter(|name| !name.is_empty());
    Ok(match family.or(game.tags.known("ECO")) {
        Some(name) => name.trim().into(),
        None if line.start().repeats(&Position::START) => line.up_to(2).to_movetext(),
        None => "From a position".into(),
    })
}
