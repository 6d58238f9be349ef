//! Going through whole games, from indexes and PGN alike.

use std::{iter, sync::Mutex};

use zobrist_pgn::{GameTree, Input, parse_record};
use zobrist_variants::VariantPosition;

use super::{OpenPart, PgnBatch, ProgressMeter, progress::share, stored};
use crate::{
    Collection, Error, GameFilter, Matching, MissingTags, Query, ReplayedGame, Search,
    index::{Workers, format::NoteKind, workers::GAMES_A_JOB},
    lock,
};

/// How many games a replay has met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The good games that passed the filter.
    pub games: u64,
    /// Those that did not. If a variant is read, the games that are not of it count too.
    pub filtered: u64,
    /// The bad games.
    pub skipped: u64,
    /// The games among the filtered ones that might have passed, had they had a tag.
    pub missing_tags: MissingTags,
}

/// The value that a replay builds for a run of games. Hiding its type lets the loops be compiled once.
trait Output: Send {
    fn visit(&mut self, number: u64, game: ReplayedGame<'_>);

    /// Puts the value where [`Visitor::finish`] will look for it.
    fn hand_over(self: Box<Self>);
}

struct TypedOutput<'a, T> {
    value: T,
    visit: &'a (dyn Fn(&mut T, u64, ReplayedGame<'_>) + Sync),
    slot: &'a Mutex<Option<T>>,
}

impl<T: Send> Output for TypedOutput<'_, T> {
    fn visit(&mut self, number: u64, game: ReplayedGame<'_>) {
        (self.visit)(&mut self.value, number, game);
    }

    fn hand_over(self: Box<Self>) {
        *lock(self.slot) = Some(self.value);
    }
}

/// The closures of a replay. A game's id is the first id that `finish` gets, plus its number.
struct Visitor<'a, 'b> {
    start: &'b (dyn Fn() -> Box<dyn Output + 'a> + Sync),
    finish: &'b mut dyn FnMut(u64, Box<dyn Output + 'a>) -> Result<(), Error>,
}

impl Collection {
    /// Replays the games that pass a filter, in parallel.
    ///
    /// For each run of games, some thread calls `start` for a value, and `visit` with that value and
    /// each game. `finish` then gets the values on the calling thread, in the order of the games.
    ///
    /// ```
    /// use zobrist_db::{Collection, GameFilter};
    ///
    /// let (games, mut plies) = (Collection::from_pgn("club.pgn", "1. e4 e5 *\n1. d4 *"), 0);
    /// let summary = games.replay(&GameFilter::new(), || 0, |sum, game| *sum += game.plies(), |sum| Ok(plies += sum))?;
    /// assert_eq!((summary.games, plies), (2, 3));
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn replay<T: Send>(
        &self,
        filter: &GameFilter,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, ReplayedGame<'_>) + Sync,
        mut finish: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        self.replay_numbered(
            (filter, !self.checks_filtered),
            &start,
            &|output, _, game| visit(output, game),
            &mut |_, output| finish(output),
        )
    }

    /// Maps games in parallel, and gives `take` each id and result in id order.
    pub fn map_games<T: Send>(
        &self,
        filter: &GameFilter,
        map: impl Fn(ReplayedGame<'_>) -> Result<T, Error> + Sync,
        mut take: impl FnMut(u64, T) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        self.replay_numbered(
            (filter, false),
            &Vec::new,
            &|results, number, game| results.push((number, map(game))),
            &mut |first_id, results| {
                results
                    .into_iter()
                    .try_for_each(|(number, result)| take(first_id + number, result?))
            },
        )
    }

    fn replay_numbered<T: Send>(
        &self,
        filter: (&GameFilter, bool),
        start: &(dyn Fn() -> T + Sync),
        visit: &(dyn Fn(&mut T, u64, ReplayedGame<'_>) + Sync),
        finish: &mut dyn FnMut(u64, T) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        let slot = &Mutex::new(None);
        let visitor = Visitor {
            start: &|| Box::new(TypedOutput { value: start(), visit, slot }),
            finish: &mut |first_id, output| {
                output.hand_over();
                let value = lock(slot).take();
                finish(first_id, value.expect("it has just been handed over"))
            },
        };
        self.replay_with(filter, visitor)
    }

    fn replay_with(
        &self,
        (filter, may_drop): (&GameFilter, bool),
        mut visitor: Visitor<'_, '_>,
    ) -> Result<Summary, Error> {
        let filter = &*self.resolved(filter)?;
        let (mut total, takes_all) = (Summary::default(), filter.is_empty());
        self.for_each_part(self.variant, &mut |part, meter| {
            let OpenPart::Pgn(pgn) = part else {
                return self.replay_index(part, meter, filter, &mut visitor, &mut total);
            };
            let (Visitor { start, finish }, mut passed) = (&mut visitor, 0);
            let pgn = if may_drop { pgn.dropping(filter) } else { pgn };
            let read = pgn.read(
                meter,
                &|| (start(), 0, MissingTags::default()),
                &|(output, games, missing), id, game| {
                    let game = ReplayedGame::read(game);
                    if takes_all || filter.matches_game(game, missing) {
                        *games += 1;
                        output.visit(id, game);
                    }
                },
                &mut |PgnBatch {
                          output: (output, games, missing), first_id, missing_tags, ..
                      }| {
                    total.missing_tags += missing_tags;
                    passed += games;
                    total.missing_tags += missing;
                    finish(first_id, output)
                },
            )?;
            total.games += passed;
            total.filtered += read.filtered + read.games - passed;
            total.skipped += read.skipped;
            Ok(())
        })?;
        Ok(total)
    }

    fn replay_index(
        &self,
        part: OpenPart<'_, '_>,
        meter: &mut ProgressMeter<'_>,
        filter: &GameFilter,
        Visitor { start, finish }: &mut Visitor<'_, '_>,
        total: &mut Summary,
    ) -> Result<(), Error> {
        let OpenPart::Index { name, index, bytes, first_id } = part else { return Ok(()) };
        let (query, mut missing_tags) =
            (Query::new(self.variant.start()).filter(filter.clone()), MissingTags::default());
        let (mut matches, mut passed) =
            (index.matches(&query, Matching::Any, None, |missing| missing_tags += missing), 0);
        let jobs = iter::from_fn(|| {
            let ids: Result<Vec<_>, _> =
                matches.by_ref().take(GAMES_A_JOB).map(|found| Ok(found?.id)).collect();
            passed += ids.as_ref().map_or(0, Vec::len) as u64;
            Some(ids).filter(|ids| !ids.as_ref().is_ok_and(Vec::is_empty))
        });
        let replay = |ids: Result<Vec<u64>, Error>| {
            let ids = &ids?;
            let (mut output, mut bad_games) = (start(), Vec::new());
            stored::replay(index, self.variant, ids, &mut |game, line| {
                let is_bad = game.data.notes.kind == NoteKind::Text;
                if is_bad && (self.variations || self.salvage) {
                    bad_games.push(Input::from_bytes(
                        &format!("{name} (id {})", game.id()),
                        game.to_pgn()?,
                    ));
                }
                if !(is_bad && self.variations) {
                    output.visit(game.id(), ReplayedGame::stored(game, line));
                }
                Ok(())
            })?;
            Ok::<_, Error>((output, bad_games, share(bytes, ids[0], index.next_id())))
        };
        let mut skipped = 0;
        Workers::new(self.threads).map_in_order(jobs, replay, |replayed| {
            let (output, bad_games, bytes) = replayed?;
            meter.reach(bytes)?;
            skipped += self.report_bad_games(bad_games, meter)?;
            finish(first_id, output)
        })?;
        drop(matches);
        total.missing_tags += missing_tags;
        total.games += passed - skipped;
        total.filtered += index.games() - passed;
        total.skipped += skipped;
        meter.reach(bytes)
    }

    /// Reading a stored game with a bad variation again gives the error that its file would have given.
    /// Returns how many of the games are skipped.
    fn report_bad_games(
        &self,
        games: Vec<Input>,
        meter: &mut ProgressMeter<'_>,
    ) -> Result<u64, Error> {
        if games.is_empty() {
            return Ok(0);
        }
        let reader = self.reader_of_inputs(games).threads(1).variant(self.variant);
        Ok(reader.run(|| (), |(), _| {}, |batch| meter.report_faults((&batch).into()))?.skipped)
    }

    /// The game with this id, if there is one. PGN is read up to it.
    pub fn game(&self, id: u64) -> Result<Option<GameTree<VariantPosition>>, Error> {
        let mut tree = None;
        self.for_each_pgn(
            &Search::all(GameFilter::new()).ids([id]).limit(1).stop_at_limit(true),
            |game, pgn| {
                let record = parse_record(self.variant.start(), &pgn).map_err(Error::bad_game)?;
                // An export adds tags that the game did not have.
                tree.insert(record.salvaged_tree()).tags = game.tags;
                Ok(())
            },
        )?;
        Ok(tree)
    }
}
