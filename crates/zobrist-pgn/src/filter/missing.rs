//! Counting the games that a filter drops because their tags do not say.

use std::{fmt, ops::AddAssign};

use crate::tags::DATE_TAGS;

/// What a condition needs to know of a game.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    Ratings,
    Date,
    Speed,
    Players,
}

impl Fact {
    /// The quickest to test first.
    pub const ALL: [Fact; 4] = [Fact::Ratings, Fact::Date, Fact::Speed, Fact::Players];

    pub fn tag_names(self) -> &'static [&'static str] {
        match self {
            Fact::Ratings => &["WhiteElo", "BlackElo"],
            Fact::Date => DATE_TAGS,
            Fact::Speed => &["TimeControl"],
            Fact::Players => &["White", "Black"],
        }
    }

    fn description(self) -> &'static str {
        match self {
            Fact::Ratings => "WhiteElo or BlackElo",
            Fact::Date => "Date",
            Fact::Speed => "TimeControl",
            Fact::Players => "White or Black",
        }
    }
}

/// How many games failed a [`GameFilter`](crate::GameFilter) only because a tag was missing or
/// unreadable. It displays as a sentence that explains an empty result.
///
/// ```
/// use zobrist_pgn::{GameFilter, GameResult, MissingTags, Speed, Tags};
///
/// let (filter, mut missing) = (GameFilter::new().speeds([Speed::Blitz]), MissingTags::default());
/// assert!(!filter.matches_counting(&Tags::new(), GameResult::Draw, &mut missing));
/// assert_eq!(missing.to_string(), "the filters left out 1 game with no readable TimeControl tag");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MissingTags {
    games: [u64; Fact::ALL.len()],
}

impl MissingTags {
    /// Whether no game was dropped for this reason.
    pub fn is_empty(&self) -> bool {
        *self == MissingTags::default()
    }

    pub(super) fn count(&mut self, fact: Fact) {
        self.games[fact as usize] += 1;
    }
}

impl AddAssign for MissingTags {
    fn add_assign(&mut self, other: MissingTags) {
        self.games.iter_mut().zip(other.games).for_each(|(games, more)| *games += more);
    }
}

impl fmt::Display for MissingTags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("the filters left out no game for lack of a tag");
        }
        let mut before = "the filters left out";
        for (fact, games) in Fact::ALL.into_iter().zip(self.games).filter(|&(_, games)| games > 0) {
            let (noun, tag) = (if games == 1 { "game" } else { "games" }, fact.description());
            write!(f, "{before} {games} {noun} with no readable {tag} tag")?;
            before = ", and";
        }
        Ok(())
    }
}
