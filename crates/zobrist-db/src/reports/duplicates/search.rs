//! Finding the games that share a key with another, in two readings.
//!
//! A game meets its copies where it ends. A longer copy only passes through that position, and may come before or after it:
//!
//! ```text
//!                  the first reading                      the second
//! short, long      the long game hits a known ending      both know that they are candidates
//! long, short      nothing is noticed                     the long game hits the ending, and tells the short one
//! ```

use std::io;

use zobrist_pgn::parse_record;

use super::{
    candidate::Encoded,
    grouping::{ENDS, GOES_ON, PAIRING},
    keys::Keys,
};
use crate::{Collection, Error, GameFilter, Progress, ReplayedGame, StoredGame, search::KeyFilter};

/// Each key of a candidate, with its role.
type Roles = Vec<(u64, u64)>;

/// A game in the second reading.
enum Held {
    Candidate(Encoded),
    /// It becomes one only if an earlier game has passed through its end.
    Text(String),
    Stored(Box<StoredGame>),
}

/// What the first reading has found.
struct Survey {
    games: u64,
    endings: KeyFilter,
    /// The endings and pairings that a second game is known to have.
    shared: KeyFilter,
}

impl Collection {
    /// Gives `take` each candidate with its id, and returns the number of games.
    pub(super) fn for_each_candidate(
        &self,
        spared: &[u64],
        memory: usize,
        take: &mut dyn FnMut(u64, Encoded, Roles) -> io::Result<()>,
    ) -> Result<u64, Error> {
        // The size of the input bounds the number of games, so a small collection gets small filters.
        const INPUT_BYTES_A_FILTER_BYTE: u64 = 32;
        let memory = self.bytes().map_or(memory, |bytes| {
            (bytes / INPUT_BYTES_A_FILTER_BYTE).min(memory as u64) as usize
        });
        let Survey { games, endings, shared } = self.survey_endings(spared, memory)?;
        let hold = |game: ReplayedGame<'_>| {
            let keys = Keys::of(game);
            let mut passed = keys.before_end();
            endings.keep_known(&mut passed);
            let mut roles = Vec::from_iter(passed.into_iter().map(|key| (key, GOES_ON)));
            let pairing = keys.of_pairing().filter(|&key| shared.may_hold(key));
            roles.extend(pairing.map(|key| (key, PAIRING)));
            let held = match game.as_stored() {
                _ if !roles.is_empty() || keys.at_end().any(|key| shared.may_hold(key)) => {
                    Held::Candidate(Encoded::of(game)?)
                }
                Some(stored) => Held::Stored(stored.clone().into()),
                None => Held::Text(game.text()?.into()),
            };
            Ok((held, roles, keys.at_end()))
        };
        let mut passed = KeyFilter::new(memory / 4);
        self.reading(1).map_games(&GameFilter::new(), hold, |id, (held, mut roles, ends)| {
            roles.extend(
                ends.filter(|&key| shared.may_hold(key) || passed.may_hold(key))
                    .map(|key| (key, ENDS)),
            );
            roles
                .iter()
                .filter(|&&(_, role)| role == GOES_ON)
                .for_each(|&(key, _)| passed.insert(key));
            let text = match held {
                _ if roles.is_empty() => return Ok(()),
                Held::Candidate(candidate) => {
                    return take(id, candidate, roles).map_err(Error::temporary_file);
                }
                Held::Text(text) => text,
                Held::Stored(stored) => stored.to_pgn()?,
            };
            // A text that does not read as a game on its own stays.
            let Ok(record) = parse_record(self.variant.start(), &text) else { return Ok(()) };
            take(id, Encoded::of((&record).into())?, roles).map_err(Error::temporary_file)
        })?;
        Ok(games)
    }

    fn survey_endings(&self, spared: &[u64], memory: usize) -> Result<Survey, Error> {
        let [mut endings, mut pairings, mut shared] = [(); 3].map(|()| KeyFilter::new(memory));
        let mut unseen = spared.to_vec();
        let keys_of = |game: ReplayedGame<'_>| {
            let keys = Keys::of(game);
            Ok((keys.before_end(), keys.at_end(), keys.of_pairing()))
        };
        let summary = self.reading(0).map_games(
            &GameFilter::new(),
            keys_of,
            |id, (mut passed, ends, pairing)| {
                endings.keep_known(&mut passed);
                passed.into_iter().for_each(|key| shared.insert(key));
                let mut note = |seen: &mut KeyFilter, key| {
                    if seen.may_hold(key) { shared.insert(key) } else { seen.insert(key) }
                };
                ends.for_each(|key| note(&mut endings, key));
                if let Some(key) = pairing {
                    note(&mut pairings, key);
                }
                unseen.retain(|&spared| spared != id);
                Ok(())
            },
        )?;
        shared.shrink();
        unseen.first().map_or(Ok(Survey { games: summary.games, endings, shared }), |&id| {
            Err(Error::NoSuchGame { id })
        })
    }

    /// The games for one of the readings. Each is half of the work, and only the first reports bad games.
    fn reading(&self, number: u64) -> Collection {
        let total = self.bytes().unwrap_or(0);
        let games = self.map_progress(move |progress| Progress {
            bytes: (number * total + progress.bytes) / 2,
            ..progress
        });
        if number == 0 { games } else { games.quietly() }
    }
}
