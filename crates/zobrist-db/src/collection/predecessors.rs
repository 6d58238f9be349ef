//! How far the games of a collection go along each of some new games.

use zobrist::{Game, Position};
use zobrist_pgn::{GameFilter, GameResult, ReadError, Tags};

use super::{
    Collection, Progress, Workers, part::Part, progress::Meter, stored, survey::for_each_lookup,
};
use crate::{
    Index, IndexError, Matching, Query, either::EitherGame, exploration::Found,
    position_set::PositionSet, same_game::PlayedGame, target::Visit,
};

/// After so many unknown positions in a row a game has left for good. A known one later on, such as
/// a pawn ending, is a coincidence.
const UNKNOWN_IN_A_ROW: usize = 12;

/// What a collection has of one new game.
pub(crate) struct Overlap<'a> {
    new: PlayedGame<'a>,
    /// The games of the collection that are this very game.
    copies: Vec<OwnCopy>,
    /// The ply of its last position that another game reaches, before it leaves for good.
    pub last_known: Option<usize>,
}

#[derive(Clone)]
struct OwnCopy {
    id: u64,
    tags: Tags,
    result: GameResult,
    game: Game,
}

impl OwnCopy {
    fn new(id: u64, PlayedGame { tags, result, game }: PlayedGame<'_>) -> OwnCopy {
        OwnCopy { id, tags: tags.clone(), result, game: game.clone() }
    }
}

impl Overlap<'_> {
    /// The game's own copies that reach a position.
    pub fn copies_at(&self, position: &Position) -> impl Iterator<Item = Found> {
        self.copies.iter().filter_map(|OwnCopy { id, tags, result, game }| {
            let visit = visit(game, position)?;
            Some(Found { id: *id, tags: tags.clone(), result: *result, visit })
        })
    }

    fn find_copies(
        &mut self,
        index: &Index,
        first_id: u64,
        model: &Query,
    ) -> Result<(), IndexError> {
        let (new, mut ids) = (self.new, Vec::new());
        for landmark in new.landmarks() {
            // A short game may end in a popular position, whose games are too many to read.
            let own = visit(new.game, landmark);
            let query = model.moved_to(*landmark);
            for found in index.matches(&query.question, Matching::Position, None, drop) {
                let found = found?;
                ids.extend((new.is_long() || Some(found.visit) == own).then_some(found.id));
            }
        }
        ids.sort_unstable();
        ids.dedup();
        stored::replay(index, Position::START, &ids, |stored, game| {
            let known = PlayedGame { tags: stored.tags(), result: stored.result(), game };
            if new.is_same_game(known) {
                self.copies.push(OwnCopy::new(first_id + stored.id(), known));
            }
            Ok(())
        })
    }

    /// Jumps to the furthest known position within reach, until there is none. That passes over most
    /// early positions, which have the most games to count.
    fn find_last_known(
        &mut self,
        count_games: impl Fn(&Position) -> Result<u64, IndexError>,
    ) -> Result<(), IndexError> {
        let positions = self.new.game.positions();
        'jump: loop {
            let next = self.last_known.map_or(0, |ply| ply + 1);
            for ply in (next..positions.len().min(next + UNKNOWN_IN_A_ROW)).rev() {
                if count_games(&positions[ply])? > self.copies_at(&positions[ply]).count() as u64 {
                    self.last_known = Some(ply);
                    continue 'jump;
                }
            }
            return Ok(());
        }
    }
}

impl Collection {
    /// Holds each new game against the games that pass a filter. PGN is read once.
    pub(crate) fn overlaps<'a, E: From<ReadError> + From<IndexError>>(
        &self,
        new: &[PlayedGame<'a>],
        filter: &GameFilter,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Vec<Overlap<'a>>, E> {
        let mut overlaps: Vec<_> =
            new.iter().map(|&new| Overlap { new, copies: Vec::new(), last_known: None }).collect();
        let model = Query::new(Position::START).filter(filter.clone()).move_orders(0).top_games(0);
        let (workers, mut meter) = (Workers::new(self.threads), Meter::new(watch));
        let (mut in_pgn, mut first_id, mut index_bytes) = (None, 0, 0);
        for part in &self.parts {
            match part {
                Part::Index { index, bytes, .. } => {
                    let find =
                        |overlap: &mut Overlap<'_>| overlap.find_copies(index, first_id, &model);
                    for_each_lookup(&workers, &mut overlaps, find, |_, _| meter.reach(0))?;
                    first_id += index.next_id();
                    index_bytes += bytes;
                }
                Part::Pgn(sources) => {
                    let (wanted, counts) = in_pgn.get_or_insert_with(|| {
                        let wanted = Wanted::new(new);
                        let counts = vec![0; wanted.positions.len()];
                        (wanted, counts)
                    });
                    self.reader_of(sources)?.run(
                        Matches::default,
                        |matches, record| {
                            let (tags, result) = (record.tags(), record.result());
                            if filter.matches(tags, result) {
                                wanted.look_in(
                                    PlayedGame { tags, result, game: record.game() },
                                    matches,
                                );
                            }
                            matches.games += 1;
                        },
                        |batch| {
                            let (matches, batch) = batch.split();
                            matches.positions.into_iter().for_each(|number| counts[number] += 1);
                            for (place, copy) in matches.copies {
                                overlaps[place]
                                    .copies
                                    .push(OwnCopy { id: first_id + copy.id, ..copy });
                            }
                            first_id += matches.games;
                            meter.report((&batch).into())
                        },
                    )?;
                }
            }
            meter.next_part();
        }

        let count_games = |position: &Position| {
            let query = model.moved_to(*position);
            let mut games = (in_pgn.as_ref())
                .and_then(|(wanted, counts)| Some(counts[wanted.positions.find(position)?]))
                .unwrap_or(0);
            for index in self.parts.iter().filter_map(Part::as_index) {
                games += index.collect(&query.question)?.finish(position).results().games();
            }
            Ok(games)
        };
        for_each_lookup(
            &workers,
            &mut overlaps,
            |overlap| overlap.find_last_known(count_games),
            |done, all| meter.reach_share(index_bytes, done, all),
        )?;
        Ok(overlaps)
    }
}

/// The new games, arranged for one pass over PGN.
struct Wanted<'a> {
    new: &'a [PlayedGame<'a>],
    positions: PositionSet,
    /// Each landmark of each new game, as the position's number and the game's place, sorted.
    landmarks: Vec<(usize, usize)>,
}

/// What a batch of PGN has of the new games.
#[derive(Default)]
struct Matches {
    games: u64,
    /// The number of a position, once for each game that reaches it.
    positions: Vec<usize>,
    /// Each with the place of the new game. Their ids count from the start of the batch.
    copies: Vec<(usize, OwnCopy)>,
}

impl<'a> Wanted<'a> {
    fn new(new: &'a [PlayedGame<'a>]) -> Wanted<'a> {
        let mut positions: PositionSet = new.iter().flat_map(|new| new.game.positions()).collect();
        let mut landmarks = Vec::new();
        for (place, new) in new.iter().enumerate() {
            landmarks.extend(new.landmarks().map(|landmark| (positions.insert(landmark), place)));
        }
        landmarks.sort_unstable();
        Wanted { new, positions, landmarks }
    }

    fn look_in(&self, known: PlayedGame<'_>, matches: &mut Matches) {
        let reached = known.game.positions().iter().filter_map(|at| self.positions.find(at));
        matches.positions.extend(distinct(reached));

        let landmarks = known.landmarks().filter_map(|landmark| self.positions.find(landmark));
        let candidates = landmarks.flat_map(|number| {
            let first = self.landmarks.partition_point(|&(other, _)| other < number);
            self.landmarks[first..].iter().take_while(move |&&(other, _)| other == number)
        });
        for place in distinct(candidates.map(|&(_, place)| place)) {
            if self.new[place].is_same_game(known) {
                matches.copies.push((place, OwnCopy::new(matches.games, known)));
            }
        }
    }
}

fn distinct(numbers: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

fn visit(game: &Game, position: &Position) -> Option<Visit> {
    let mut found = None;
    for (ply, _) in game.positions().iter().enumerate().filter(|(_, at)| at.repeats(position)) {
        Visit::note(&mut found, ply, EitherGame::Chess(game).move_at(ply));
    }
    found
}
