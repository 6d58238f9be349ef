//! Counting the games that a filter drops because their tags do not say.

use std::{fmt, ops::AddAssign};

use crate::tags::DATE_TAGS;

/// What a condition needs to know of a game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    Ratings,
    Date,
    Speed,
    Players,
    Event,
    Site,
    Eco,
    /// Any tag that was asked for by its name.
    OtherTag,
}

impl Fact {
    pub const ALL: [Fact; 8] = {
        use Fact::*;
        [Ratings, Date, Speed, Players, Event, Site, Eco, OtherTag]
    };

    pub fn tag_names(self) -> &'static [&'static str] {
        match self {
            Fact::Ratings => &["WhiteElo", "BlackElo"],
            Fact::Date => DATE_TAGS,
            Fact::Speed => &["TimeControl"],
            Fact::Players => &["White", "Black"],
            Fact::Event => &["Event"],
            Fact::Site => &["Site"],
            Fact::Eco => &["ECO"],
            Fact::OtherTag => &[],
        }
    }

    fn description(self) -> &'static str {
        match self {
            Fact::Ratings => "readable WhiteElo or BlackElo tag",
            Fact::Date => "readable Date tag",
            Fact::Speed => "readable TimeControl tag",
            Fact::Players => "readable White or Black tag",
            Fact::Event => "readable Event tag",
            Fact::Site => "readable Site tag",
            Fact::Eco => "readable ECO tag",
            Fact::OtherTag => "tag of the given name",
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
            let (noun, lack) = (if games == 1 { "game" } else { "games" }, fact.description());
            write!(f, "{before} {games} {noun} with no {lack}")?;
            before = ", and";
        }
        Ok(())
    }
}
