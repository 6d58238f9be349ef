//! Listing each distinct position once, with the games that reach it.
//!
//! Most positions come in one game only. Where those are not wanted, a first pass notes the keys that come twice, and
//! only their positions are sorted.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use zobrist::{Game, Position};
use zobrist_pgn::{DeepEvaluation, Evaluation, MainLineNotes};
use zobrist_query::{Matcher, Pattern};
use zobrist_sort::{Record, Sorter};
use zobrist_variants::Variant;

use super::distinct::Identity;
use crate::{
    Collection, Error, GameFilter, Progress, ReplayedGame, Results, Summary,
    search::{KeyFilter, annotated::main_line_facts},
};

/// Which positions [`Collection::positions`] lists. A game counts once for a position, if it reaches it within the
/// plies and the pattern holds there.
#[derive(Clone, Debug)]
pub struct PositionQuery {
    /// The games to look in.
    pub filter: GameFilter,
    /// Ply 0 is a game's start.
    pub plies: RangeInclusive<usize>,
    /// The fewest games that a listed position has.
    pub min_games: u64,
    /// What must hold at the position.
    pub pattern: Option<Pattern>,
    /// Whether to read the evaluations in the games' comments.
    pub evaluations: bool,
    /// About how many bytes to hold. The rest goes to the system's folder for temporary files.
    pub memory: usize,
}

impl Default for PositionQuery {
    fn default() -> PositionQuery {
        PositionQuery {
            filter: GameFilter::new(),
            plies: 0..=usize::MAX,
            min_games: 1,
            pattern: None,
            evaluations: true,
            memory: 1 << 30,
        }
    }
}

/// A distinct position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CountedPosition {
    /// It is [canonical](Position::canonical).
    pub position: Position,
    /// How its games ended.
    pub results: Results,
    /// The deepest that a game gives after the move that led here. Of equally deep ones, it is the nearest to level.
    pub evaluation: Option<DeepEvaluation>,
}

/// The default order is by key and position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Tally {
    key: u64,
    position: Identity,
    /// White's wins, draws, Black's wins, and the rest.
    games: [u32; 4],
    /// 0 without an evaluation, 1 without its depth, and otherwise 2 more than that.
    depth: u16,
    is_mate: u16,
    score: i32,
}

impl Tally {
    fn games(&self) -> u64 {
        self.games.iter().map(|&games| u64::from(games)).sum()
    }

    fn counted(&self) -> Option<CountedPosition> {
        let [white, draws, black, unfinished] = self.games.map(u64::from);
        let evaluation =
            if self.is_mate > 0 { Evaluation::Mate } else { Evaluation::Centipawns }(self.score);
        Some(CountedPosition {
            position: self.position.position()?,
            results: Results { white, draws, black, unfinished },
            evaluation: (self.depth > 0).then_some((evaluation, self.depth.checked_sub(2))),
        })
    }

    /// Among equally deep evaluations the most cautious is taken, so that the order of the games plays no part.
    fn take_better_evaluation(&mut self, other: &Tally) {
        let rank =
            |tally: &Tally| (!tally.depth, tally.is_mate, tally.score.unsigned_abs(), tally.score);
        if rank(other) < rank(self) {
            (self.depth, self.is_mate, self.score) = (other.depth, other.is_mate, other.score);
        }
    }

    fn is_same_position(&self, other: &Tally) -> bool {
        (self.key, self.position) == (other.key, other.position)
    }
}

impl Record for Tally {
    fn absorb(&mut self, next: &Tally) -> bool {
        let is_same = self.is_same_position(next);
        if is_same {
            self.games = [0, 1, 2, 3].map(|kind| self.games[kind].saturating_add(next.games[kind]));
            self.take_better_evaluation(next);
        }
        is_same
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct MostGamesFirst {
    /// The complement of the number of games.
    rank: u64,
    tally: Tally,
}

impl Record for MostGamesFirst {}

/// One thread's buffers.
struct Counter<'a> {
    query: &'a PositionQuery,
    repeated: Option<&'a KeyFilter>,
    matcher: Option<Matcher>,
    notes: MainLineNotes,
    plies: Vec<usize>,
}

impl Counter<'_> {
    fn push(
        &mut self,
        game: ReplayedGame<'_>,
        line: &Game,
        tallies: &mut Vec<Tally>,
    ) -> Result<(), Error> {
        let Counter { query, repeated, matcher, notes, plies } = self;
        let has_notes = (query.evaluations || matcher.as_ref().is_some_and(Matcher::reads_notes))
            && game.may_have_notes();
        if has_notes {
            game.read_notes(notes)?;
        }
        plies.clear();
        if let Some(matcher) = matcher {
            matcher.set_notes(main_line_facts(notes, line.start().turn()).take(if has_notes {
                usize::MAX
            } else {
                0
            }));
            matcher.find_all(line, |ply| plies.extend(query.plies.contains(&ply).then_some(ply)));
        } else {
            plies.extend(*query.plies.start()..=line.moves().len().min(*query.plies.end()));
        }
        if let Some(repeated) = repeated {
            let mut kept = 0;
            for start in (0..plies.len()).step_by(64) {
                let keys = plies[start..].iter().map(|&ply| line.positions()[ply].key().into());
                let mut held = repeated.which_may_hold(keys);
                while held != 0 {
                    plies[kept] = plies[start + held.trailing_zeros() as usize];
                    (held, kept) = (held & (held - 1), kept + 1);
                }
            }
            plies.truncate(kept);
        }
        let (mut results, first) = (Results::default(), tallies.len());
        results.count(game.result);
        let games = [results.white, results.draws, results.black, results.unfinished]
            .map(|games| games as u32);
        for &ply in &*plies {
            let position = &line.positions()[ply];
            let mut tally = Tally {
                key: position.key().into(),
                position: Identity::of(position),
                games,
                ..Tally::zeroed()
            };
            if has_notes
                && let Some((evaluation, depth)) = notes
                    .get(ply.wrapping_sub(1).min(line.moves().len()))
                    .deep_evaluation(!position.turn())
            {
                let (Evaluation::Centipawns(score) | Evaluation::Mate(score)) = evaluation;
                (tally.score, tally.is_mate) =
                    (score, matches!(evaluation, Evaluation::Mate(_)).into());
                tally.depth = depth.map_or(1, |depth| depth.saturating_add(2));
            }
            // A position can only repeat one since the last capture or pawn move.
            let mut earlier =
                tallies[first..].iter_mut().rev().take(position.halfmove_clock() as usize);
            match earlier.find(|other| other.is_same_position(&tally)) {
                Some(same) => same.take_better_evaluation(&tally),
                None => tallies.push(tally),
            }
        }
        Ok(())
    }
}

impl Collection {
    /// Gives each distinct position in the main lines of the standard games once: those in the most games first, and
    /// then by rising key. The positions themselves are compared.
    ///
    /// ```
    /// use zobrist_db::{Collection, PositionQuery};
    ///
    /// let games = Collection::from_pgn("games", "1. d4 d5 2. Nf3 *\n1. Nf3 d5 2. d4 *");
    /// let (query, mut found) = (PositionQuery { min_games: 2, plies: 1..=9, ..Default::default() }, Vec::new());
    /// games.positions(&query, |counted| Ok(found.push(counted.results.games())))?;
    /// assert_eq!(found, [2]);
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn positions(
        &self,
        query: &PositionQuery,
        mut give: impl FnMut(CountedPosition) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        // An opening has too few positions, and too many of them come twice, for the first pass to pay.
        const OPENING_PLIES: usize = 20;
        let is_rereadable = !self.pgn_sources().any(|source| source.is_stream());
        let (mut games, mut repeated, total) =
            (self.clone().variant(Variant::Standard), None, self.bytes().unwrap_or(0));
        if query.min_games > 1 && *query.plies.end() > OPENING_PLIES && is_rereadable {
            let half = |before| {
                games.map_progress(move |progress| Progress {
                    bytes: (before + progress.bytes) / 2,
                    ..progress
                })
            };
            repeated = Some(half(0).repeated_keys(query)?);
            games = half(total).quietly();
        }
        let memory =
            (query.memory - repeated.as_ref().map_or(0, KeyFilter::bytes).min(query.memory)) / 2;
        let start = || Counter {
            query,
            repeated: repeated.as_ref(),
            matcher: query.pattern.as_ref().map(Pattern::matcher),
            notes: MainLineNotes::new(),
            plies: Vec::new(),
        };
        let (tallies, summary) = games.distinct(&query.filter, memory, start, Counter::push)?;
        let mut ranking = Sorter::new().memory(memory).threads(self.threads);
        for tally in tallies {
            let wanted = Some(tally?).filter(|tally| tally.games() >= query.min_games);
            ranking
                .extend(wanted.map(|tally| MostGamesFirst { rank: !tally.games(), tally }))
                .map_err(Error::temporary_file)?;
        }
        for tally in ranking.finish().map_err(Error::temporary_file)? {
            let counted = tally.map_err(Error::temporary_file)?.tally.counted();
            give(counted.ok_or_else(|| {
                Error::temporary_file(std::io::Error::from(std::io::ErrorKind::InvalidData))
            })?)?;
        }
        Ok(summary)
    }

    /// Holds every key that comes twice within the plies, and a few others.
    fn repeated_keys(&self, query: &PositionQuery) -> Result<KeyFilter, Error> {
        // A ply takes about six bytes of plain PGN, and under two when it is packed or indexed.
        let is_plain =
            self.files().all(|path| path.extension().is_some_and(|extension| extension == "pgn"))
                && self.indexes().next().is_none();
        let wanted =
            self.bytes().map_or(u64::MAX, |bytes| if is_plain { bytes / 4 } else { bytes });
        let [mut seen, mut repeated] =
            [(); 2].map(|()| KeyFilter::new(wanted.min(query.memory as u64 / 2) as usize));
        let push_keys = |keys: &mut Vec<u64>, game: ReplayedGame<'_>| {
            let positions =
                game.line.standard_positions().iter().take(query.plies.end().saturating_add(1));
            keys.extend(
                positions.skip(*query.plies.start()).map(|position| u64::from(position.key())),
            );
        };
        self.replay(&query.filter, Vec::new, push_keys, |mut keys| {
            seen.insert_and_keep_known(&mut keys);
            keys.into_iter().for_each(|key| repeated.insert(key));
            Ok(())
        })?;
        repeated.shrink();
        Ok(repeated)
    }
}
