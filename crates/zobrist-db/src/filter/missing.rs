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
    Opening,
    /// Any tag that was asked for by its name.
    OtherTag,
}

impl TagKind {
    pub const ALL: [TagKind; 9] = {
        use TagKind::*;
        [Ratings, Date, Speed, Players, Event, Site, Eco, Opening, OtherTag]
    };
}

/// The tags that a message names for each kind.
const TAG_NAMES: [&[&str]; TagKind::ALL.len()] = [
    &["WhiteElo", "BlackElo"],
    &["Date"],
    &["TimeControl"],
    &["White", "Black"],
    &["Event"],
    &["Site"],
    &["ECO"],
    &["Opening"],
    &[],
];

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

    /// Whether a list of opening names would have let the filter judge more games.
    pub fn lacks_openings(&self) -> bool {
        self.games[TagKind::Opening as usize] > 0
    }

    /// Counts one game, given a bit for each kind that it lacks.
    #[inline]
    pub(crate) fn count_kinds(&mut self, mut kinds: u32) {
        while kinds != 0 {
            self.games[kinds.trailing_zeros() as usize] += 1;
            kinds &= kinds - 1;
        }
    }

    /// A bit for each kind that some game lacks.
    pub(crate) fn kinds(&self) -> u32 {
        self.games.iter().rfold(0, |kinds, &games| kinds << 1 | u32::from(games > 0))
    }

    pub(crate) fn count(&mut self, kind: TagKind, games: u64) {
        self.games[kind as usize] += games;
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
            let noun = if games == 1 { "game" } else { "games" };
            let lack = match TAG_NAMES[kind as usize] {
                [] => "tag of the given name".into(),
                names => format!("readable {} tag", names.join(" or ")),
            };
            write!(f, "{before} {games} {noun} with no {lack}")?;
            before = ", and";
        }
        Ok(())
    }
}
