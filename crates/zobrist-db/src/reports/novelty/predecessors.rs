//! How far the games of a collection go along each of some new games.

use foldhash::HashMap;
use zobrist::Game;
use zobrist_pgn::{GameResult, Tags};
use zobrist_variants::VariantPosition;

use super::same_game::PlayedGame;
use crate::{
    Collection, Error, FoundGame, GameFilter, Index, Matching, Query,
    collection::{OpenPart, progress::share, stored},
    search::{MainLine, PgnGame, PositionSet, Visit},
};

/// After so many unknown positions in a row a game has left for good. A known one later on, such as
/// a pawn ending, is a coincidence.
const UNKNOWN_IN_A_ROW: usize = 12;
/// Where more new games share a landmark, a copy must have their very players, date and round.
const MOST_COMPARED: usize = 32;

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
    game: Game<VariantPosition>,
}

impl OwnCopy {
    fn new(id: u64, PlayedGame { tags, result, line }: PlayedGame<'_>) -> OwnCopy {
        OwnCopy { id, tags: tags.clone(), result, game: line.to_game() }
    }

    fn visit(&self, position: &VariantPosition) -> Option<Visit> {
        visit(MainLine::Any(&self.game), position)
    }
}

impl Overlap<'_> {
    /// The game's own copies that reach a position.
    pub fn copies_at(&self, position: &VariantPosition) -> impl Iterator<Item = FoundGame> {
        self.copies.iter().filter_map(|copy| {
            let visit = copy.visit(position)?;
            Some(FoundGame::new(
                copy.id,
                copy.tags.clone(),
                copy.result,
                copy.game.moves().len(),
                visit,
                position.variant(),
            ))
        })
    }

    /// Jumps to the furthest known position within reach, until there is none.
    fn find_last_known(
        &mut self,
        has_more_games: impl Fn(&VariantPosition, usize) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (line, mut untried) = (self.new.line, 0);
        'jump: loop {
            let next = self.last_known.map_or(0, |ply| ply + 1);
            let end = (line.plies() + 1).min(next + UNKNOWN_IN_A_ROW);
            for ply in (std::mem::replace(&mut untried, end)..end).rev() {
                let position = line.position(ply);
                let copies = self.copies.iter().filter_map(|copy| copy.visit(&position)).count();
                if has_more_games(&position, copies)? {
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
    pub(crate) fn overlaps<'a>(
        &self,
        new: &[PlayedGame<'a>],
        filter: &GameFilter,
    ) -> Result<Vec<Overlap<'a>>, Error> {
        let mut overlaps: Vec<_> =
            new.iter().map(|&new| Overlap { new, copies: Vec::new(), last_known: None }).collect();
        let model =
            Query::new(self.variant.start()).filter(filter.clone()).move_orders(0).top_games(0);
        let has_pgn = self.pgn_sources().next().is_some();
        let (wanted, mut index_bytes) = (NewGames::new(new, has_pgn), 0);
        let mut counts = vec![0; wanted.positions.len()];
        self.for_each_part(self.variant, &mut |part, meter| match part {
            OpenPart::Index { index, bytes, first_id, .. } => {
                index_bytes += bytes;
                let mut lookups =
                    Vec::from_iter(wanted.landmarks.keys().map(|&landmark| (landmark, Vec::new())));
                let find = |(landmark, copies): &mut (usize, Vec<_>)| {
                    wanted.find_copies(*landmark, index, &model, copies)
                };
                self.for_each_lookup(&mut lookups, &find, &mut |_, _| meter.reach(0))?;
                for (place, copy) in lookups.into_iter().flat_map(|(_, copies)| copies) {
                    overlaps[place].copies.push(OwnCopy { id: first_id + copy.id, ..copy });
                }
                Ok(())
            }
            OpenPart::Pgn(pgn) => {
                let look_at = |matches: &mut BatchMatches, id, game: PgnGame<'_>| {
                    let (tags, result) = (game.tags(), game.result());
                    if filter.passes(game, &mut Default::default()) {
                        wanted.look_in(
                            id,
                            PlayedGame { tags, result, line: game.main_line() },
                            matches,
                        );
                    }
                };
                pgn.read(meter, &BatchMatches::default, &look_at, &mut |batch| {
                    for number in batch.output.positions {
                        counts[number] += 1;
                    }
                    for (place, copy) in batch.output.copies {
                        overlaps[place]
                            .copies
                            .push(OwnCopy { id: batch.first_id + copy.id, ..copy });
                    }
                    Ok(())
                })?;
                Ok(())
            }
        })?;

        for overlap in &mut overlaps {
            // A copy is found at each landmark that it shares.
            overlap.copies.sort_unstable_by_key(|copy| copy.id);
            overlap.copies.dedup_by_key(|copy| copy.id);
        }
        let has_more_games = |position: &VariantPosition, than: usize| {
            let query = model.moved_to(*position);
            let mut games = wanted.positions.find(position).map_or(0, |number| counts[number]);
            for index in self.indexes() {
                games += index.count_up_to(&query, (than + 1).saturating_sub(games))?;
            }
            Ok(games > than)
        };
        let (mut meter, pgn_bytes) =
            (self.meter(), self.bytes().unwrap_or(0).saturating_sub(index_bytes));
        self.for_each_lookup(
            &mut overlaps,
            &|overlap| overlap.find_last_known(has_more_games),
            &mut |done, all| meter.reach(pgn_bytes + share(index_bytes, done, all)),
        )?;
        Ok(overlaps)
    }
}

/// The new games, arranged to find their copies.
struct NewGames<'a> {
    new: &'a [PlayedGame<'a>],
    /// Their landmarks, and for a pass over PGN all their positions.
    positions: PositionSet,
    /// The places of the games under the number of each landmark, each after its [occasion](PlayedGame::occasion), sorted.
    landmarks: HashMap<usize, Vec<(u64, usize)>>,
}

/// What a batch of PGN has of the new games.
#[derive(Default)]
struct BatchMatches {
    /// The number of a position, once for each game that reaches it.
    positions: Vec<usize>,
    /// Each with the place of the new game. Their ids count from the start of the batch.
    copies: Vec<(usize, OwnCopy)>,
}

impl<'a> NewGames<'a> {
    fn new(new: &'a [PlayedGame<'a>], wants_all_positions: bool) -> NewGames<'a> {
        let all = new
            .iter()
            .filter(|_| wants_all_positions)
            .flat_map(|new| (0..=new.line.plies()).map(|ply| new.line.position(ply)));
        let (mut positions, mut landmarks) =
            (PositionSet::from_iter(all), HashMap::<_, Vec<_>>::default());
        for (place, new) in new.iter().enumerate() {
            for landmark in distinct(new.landmarks().map(|landmark| positions.insert(&landmark))) {
                landmarks.entry(landmark).or_default().push((new.occasion(), place));
            }
        }
        landmarks.values_mut().for_each(|games| games.sort_unstable());
        NewGames { new, positions, landmarks }
    }

    /// The places of the new games at a landmark that a known game is a copy of.
    fn originals(&self, landmark: usize, known: PlayedGame<'_>) -> impl Iterator<Item = usize> {
        let mut games = self.landmarks.get(&landmark).map_or(&[][..], Vec::as_slice);
        if games.len() > MOST_COMPARED {
            let occasion = known.occasion();
            games = &games[games.partition_point(|game| game.0 < occasion)
                ..games.partition_point(|game| game.0 <= occasion)];
        }
        games
            .iter()
            .map(|&(_, place)| place)
            .filter(move |&place| self.new[place].is_same_game(known))
    }

    fn look_in(&self, id: u64, known: PlayedGame<'_>, matches: &mut BatchMatches) {
        let reached = self.positions.find_in(known.line).map(|(_, number)| number);
        matches.positions.extend(distinct(reached));
        let landmarks = known.landmarks().filter_map(|landmark| self.positions.find(&landmark));
        let places = distinct(landmarks.flat_map(|landmark| self.originals(landmark, known)));
        matches.copies.extend(places.into_iter().map(|place| (place, OwnCopy::new(id, known))));
    }

    fn find_copies(
        &self,
        landmark: usize,
        index: &Index,
        model: &Query,
        copies: &mut Vec<(usize, OwnCopy)>,
    ) -> Result<(), Error> {
        let position = self.positions[landmark];
        let new =
            Vec::from_iter(self.landmarks[&landmark].iter().map(|&(_, place)| self.new[place]));
        // A short game may end in a popular position, whose games are too many to read.
        let (has_long, mut visits) = (new.iter().any(|new| new.is_long()), Vec::new());
        for own in new.iter().filter_map(|new| visit(new.line, &position)) {
            visits.extend(Some(own).filter(|own| !visits.contains(own)));
        }
        let mut ids = Vec::new();
        for found in index.matches(&model.moved_to(position), Matching::Position, None, drop) {
            let found = found?;
            ids.extend((has_long || visits.contains(&found.visit)).then_some(found.id));
        }
        stored::replay(index, position.variant(), &ids, &mut |stored, line| {
            let known = PlayedGame { tags: stored.tags(), result: stored.result(), line };
            copies.extend(
                self.originals(landmark, known)
                    .map(|place| (place, OwnCopy::new(stored.id(), known))),
            );
            Ok(())
        })
    }
}

fn distinct(numbers: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

fn visit(line: MainLine<'_>, position: &VariantPosition) -> Option<Visit> {
    let mut found = None;
    for ply in (0..=line.plies())
        .filter(|&ply| line.key(ply) == position.key() && line.position(ply).repeats(position))
    {
        Visit::note(&mut found, ply, line.visit_at(ply).next_move);
    }
    found
}
