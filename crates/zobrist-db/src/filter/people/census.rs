//! What some games say of each spelling of a name.

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use zobrist::Color;
use zobrist_pgn::{Date, Tags};

use crate::filter::names::sound::name_keys;

/// One spelling of a name. [`Collection::players`](crate::Collection::players) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Player {
    /// The name as the games spell it.
    pub name: String,
    /// How many games have it, with either colour.
    pub games: u64,
    /// The year of the earliest of them.
    pub first_year: Option<u16>,
    /// The year of the latest.
    pub last_year: Option<u16>,
    /// The highest rating in them.
    pub peak_rating: Option<u16>,
    /// The fullest of the common spellings of the same person, which may be this one.
    pub person: String,
}

/// What one game says of its players, White first.
pub(crate) struct Pairing<S> {
    pub names: [S; 2],
    pub ratings: [Option<u16>; 2],
    pub fide_ids: [Option<u64>; 2],
    pub date: Option<Date>,
}

impl Pairing<String> {
    pub fn of(tags: &Tags) -> Pairing<String> {
        Pairing {
            names: Color::ALL.map(|color| tags.player(color).unwrap_or_default().into()),
            ratings: Color::ALL.map(|color| tags.rating(color)),
            fide_ids: Color::ALL.map(|color| tags.fide_id(color)),
            date: tags.date(),
        }
    }
}

/// The spellings, numbered as they came.
#[derive(Default)]
pub(crate) struct Census {
    /// Whether it must know more of the spellings than their numbers of games.
    pub weighs_evidence: bool,
    numbers: HashMap<String, usize>,
    pub profiles: Vec<Profile>,
    /// The pairs of like spellings that have played each other, the lower number first.
    opponents: HashSet<[usize; 2]>,
}

#[derive(Default)]
pub(crate) struct Profile {
    pub player: Player,
    fide_ids: Histogram<u64>,
    years: Histogram<u16>,
    /// The earliest first.
    pub ratings: Vec<RatedMonth>,
    /// A bit for each of its keys. Spellings that share none cannot be one person's.
    key_bits: u64,
}

/// Values in rising order, each with its number of games. A spelling has few, and a collection has many spellings.
#[derive(Default)]
struct Histogram<T>(Vec<(T, u64)>);

impl<T: Copy + Ord> Histogram<T> {
    fn count(&mut self, value: Option<T>) {
        let Some(value) = value else { return };
        match self.0.binary_search_by_key(&value, |&(other, _)| other) {
            Ok(place) => self.0[place].1 += 1,
            Err(place) => self.0.insert(place, (value, 1)),
        }
    }

    fn commonest(&self) -> Option<T> {
        self.0.iter().max_by_key(|&&(value, games)| (games, value)).map(|&(value, _)| value)
    }

    /// The low and the high median. One game is too few, since its value may be a slip.
    fn medians(&self) -> Option<[T; 2]> {
        let total: u64 = self.0.iter().map(|&(_, games)| games).sum();
        let nth = |place: u64| {
            let mut passed = 0;
            self.0.iter().find_map(|&(value, games)| {
                passed += games;
                (passed > place).then_some(value)
            })
        };
        if total < 2 { None } else { Some([nth((total - 1) / 2)?, nth(total / 2)?]) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RatedMonth {
    /// Counts from January of the year 0.
    pub month: u32,
    pub games: u64,
    pub sum: u64,
}

impl Census {
    /// Counts a game for those of its players whose names are wanted.
    pub fn add(&mut self, game: &Pairing<impl AsRef<str>>, is_wanted: [bool; 2]) {
        let names = game.names.each_ref().map(AsRef::as_ref);
        let numbers = [0, 1].map(|side| {
            let is_counted = is_wanted[side] && (side == 0 || names[0] != names[1]);
            let is_counted = is_counted && !is_blank(names[side]);
            let number = self
                .number(names[side])
                .or_else(|| is_counted.then(|| self.insert(names[side])))?;
            if is_counted {
                self.profiles[number].count(game.date, game.ratings[side], game.fide_ids[side]);
            }
            Some(number)
        });
        if let [Some(white), Some(black)] = numbers
            && self.profiles[white].key_bits & self.profiles[black].key_bits != 0
        {
            self.opponents.insert([white.min(black), white.max(black)]);
        }
    }

    pub fn add_games(&mut self, name: &str, games: u64) {
        if games > 0 && !is_blank(name) {
            let number = self.number(name).unwrap_or_else(|| self.insert(name));
            self.profiles[number].player.games += games;
        }
    }

    /// Gives a spelling a profile without any game.
    pub fn insert(&mut self, name: &str) -> usize {
        let key_bits = name_keys(name).into_iter().fold(0, |bits, key| bits | 1 << (key % 64));
        let player = Player { name: name.into(), ..Player::default() };
        self.numbers.insert(name.into(), self.profiles.len());
        self.profiles.push(Profile { player, key_bits, ..Profile::default() });
        self.profiles.len() - 1
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    pub fn player(&self, number: usize) -> &Player {
        &self.profiles[number].player
    }

    pub fn have_met(&self, one: usize, other: usize) -> bool {
        self.opponents.contains(&[one.min(other), one.max(other)])
    }

    /// Puts the spelling with the most games first.
    pub fn sort(&self, numbers: &mut [usize]) {
        numbers.sort_unstable_by_key(|&number| {
            (!self.player(number).games, &self.player(number).name)
        });
    }
}

fn is_blank(name: &str) -> bool {
    matches!(name.trim(), "" | "?")
}

impl Profile {
    /// The one that most of its games give, so that a slip in a few joins nobody.
    pub fn fide_id(&self) -> Option<u64> {
        self.fide_ids.commonest()
    }

    pub fn into_player(self) -> Player {
        let [first_year, last_year] =
            [self.years.0.first(), self.years.0.last()].map(|end| end.map(|&(year, _)| year));
        Player { first_year, last_year, ..self.player }
    }

    /// How many years lie between most of its games and most of another's. A few mistyped dates do not sway it.
    pub fn years_from(&self, other: &Profile) -> Option<u16> {
        let ([own_early, own_late], [early, late]) =
            (self.years.medians()?, other.years.medians()?);
        Some(own_early.saturating_sub(late).max(early.saturating_sub(own_late)))
    }

    fn count(&mut self, date: Option<Date>, rating: Option<u16>, fide_id: Option<u64>) {
        let player = &mut self.player;
        player.games += 1;
        player.peak_rating = player.peak_rating.max(rating);
        self.fide_ids.count(fide_id);
        self.years.count(date.map(Date::year));
        if let (Some(date), Some(rating)) = (date, rating) {
            const MID_YEAR: u8 = 6;
            let month = 12 * u32::from(date.year()) + u32::from(date.month().unwrap_or(MID_YEAR));
            let place = self.ratings.partition_point(|rated| rated.month < month);
            if self.ratings.get(place).is_none_or(|rated| rated.month != month) {
                self.ratings.insert(place, RatedMonth { month, games: 0, sum: 0 });
            }
            self.ratings[place].games += 1;
            self.ratings[place].sum += u64::from(rating);
        }
    }
}
