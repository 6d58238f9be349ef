//! Games that may be one game, but that only a person can judge.

use std::{fmt, io};

use super::{
    candidate::{Candidate, CandidateRef, CandidateStore},
    evidence::{contradiction, has_all_notes, have_same_players, is_same_occasion},
    keys::{LONG, SHORT},
};

/// After so many plies, different players nearly never share a position.
const VERY_LONG: usize = 60;

/// Two games that may be one. Neither is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Suspect {
    /// Why they are not surely copies.
    pub difference: Difference,
    /// Their ids, that of the game more worth keeping first.
    pub ids: [u64; 2],
}

/// What keeps two games from being copies, the one that is likeliest to be a mere slip first. It displays
/// as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difference {
    /// Each has notes that the other lacks.
    Notes,
    /// They have the same players, event, round and opening, but other moves later on.
    LaterMoves,
    /// Their results differ.
    Result,
    /// Their rounds differ.
    Round,
    /// Their dates differ.
    Date,
    /// A player's name differs in more than its spelling.
    Players,
    /// Nothing disagrees, but too little agrees.
    Unproven,
    /// They began at different times, or have different links.
    Time,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Difference::Notes => "other notes",
            Difference::LaterMoves => "other later moves",
            Difference::Result => "another result",
            Difference::Round => "another round",
            Difference::Date => "another date",
            Difference::Players => "another name",
            Difference::Unproven => "too few tags agree",
            Difference::Time => "another time or link",
        })
    }
}

impl Suspect {
    fn new(kept: &Candidate, game: &Candidate, difference: Difference) -> Suspect {
        Suspect { difference, ids: [kept.reference.id, game.reference.id] }
    }

    /// Judges a game that ends in a position of `kept`, but is no copy of it. The shorter it is, the more
    /// its tags must agree, since players do repeat short draws.
    pub(crate) fn by_moves(kept: &Candidate, game: &Candidate) -> Option<Suspect> {
        let has_tags = |game: &Candidate| game.tags.explicit().next().is_some();
        let year = |game: &Candidate| game.tags.date().map(|date| date.year());
        let mut names = kept.names.iter().zip(&game.names);
        let is_plausible = match game.plies() {
            VERY_LONG.. => true,
            LONG.. => {
                names.all(|(a, b)| a.is_unknown() || b.is_unknown() || a.shares_surname_with(b))
            }
            SHORT.. => have_same_players(game, kept) && year(game) == year(kept),
            _ => have_same_players(game, kept) && is_same_occasion(game, kept),
        };
        (is_plausible && (has_tags(game) || has_tags(kept))).then(|| {
            let other =
                if has_all_notes(kept, game) { Difference::Unproven } else { Difference::Notes };
            Suspect::new(kept, game, contradiction(game, kept).unwrap_or(other))
        })
    }

    /// Judges some games that share their [pairing](super::keys::Keys::of_pairing), the one most worth
    /// keeping first.
    pub(crate) fn by_pairing(
        games: &[CandidateRef],
        store: &mut CandidateStore,
    ) -> io::Result<Vec<Suspect>> {
        /// More games of one pairing are a match whose rounds were not numbered.
        const MOST_GAMES: usize = 4;
        let (mut earlier, mut suspects) = (Vec::new(), Vec::new());
        for &game in games.iter().filter(|_| (2..=MOST_GAMES).contains(&games.len())) {
            let game = store.load(game)?;
            let fits = |kept: &&Candidate| {
                have_same_players(&game, kept) && contradiction(&game, kept).is_none()
            };
            suspects.extend(
                earlier
                    .iter()
                    .find(fits)
                    .map(|kept| Suspect::new(kept, &game, Difference::LaterMoves)),
            );
            earlier.push(game);
        }
        Ok(suspects)
    }
}
