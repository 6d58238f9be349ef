//! Counting the games that a filter drops because their tags do not say.

use std::{fmt, ops::AddAssign};

/// What a condition needs to know of a game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TagKind {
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

impl TagKind {
    pub const ALL: [TagKind; 8] = {
        use TagKind::*;
        [Ratings, Date, Speed, Players, Event, Site, Eco, OtherTag]
    };

    pub(crate) fn tag_names(self) -> &'static [&'static str] {
        match self {
            TagKind::Ratings => &["WhiteElo", "BlackElo"],
            TagKind::Date => &["Date", "UTCDate", "EventDate"],
            TagKind::Speed => &["TimeControl"],
            TagKind::Players => &["White", "Black"],
            TagKind::Event => &["Event"],
            TagKind::Site => &["Site"],
            TagKind::Eco => &["ECO"],
            TagKind::OtherTag => &[],
        }
    }

    fn description(self) -> &'static str {
        match self {
            TagKind::Ratings => "readable WhiteElo or BlackElo tag",
            TagKind::Date => "readable Date tag",
            TagKind::Speed => "readable TimeControl tag",
            TagKind::Players => "readable White or Black tag",
            TagKind::Event => "readable Event tag",
            TagKind::Site => "readable Site tag",
            TagKind::Eco => "readable ECO tag",
            TagKind::OtherTag => "tag of the given name",
        }
    }
}

/// How many games failed a [`GameFilter`](crate::GameFilter) only because a tag was missing or
/// unreadable. It displays as a sentence that names those tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MissingTags {
    games: [u64; TagKind::ALL.len()],
}

impl MissingTags {
    /// Whether no game was dropped for this reason.
    pub fn is_empty(&self) -> bool {
        *self == MissingTags::default()
    }

    pub(crate) fn count(&mut self, kind: TagKind) {
        self.games[kind as usize] += 1;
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
        for (kind, games) in
            TagKind::ALL.into_iter().zip(self.games).filter(|&(_, games)| games > 0)
        {
            let (noun, lack) = (if games == 1 { "game" } else { "games" }, kind.description());
            write!(f, "{before} {games} {noun} with no {lack}")?;
            before = ", and";
        }
        Ok(())
    }
}
