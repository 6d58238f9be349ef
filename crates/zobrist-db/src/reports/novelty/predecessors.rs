//! How far the games of a collection go along each of some new games.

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

    fn find_copies(&mut self, index: &Index, first_id: u64, model: &Query) -> Result<(), Error> {
        let (new, mut ids) = (self.new, Vec::new());
        for landmark in new.landmarks() {
            // A short game may end in a popular position, whose games are too many to read.
            let own = visit(new.line, &landmark);
            let query = model.moved_to(landmark);
            for found in index.matches(&query, Matching::Position, None, drop) {
                let found = found?;
                ids.extend((new.is_long() || Some(found.visit) == own).then_some(found.id));
            }
        }
        ids.sort_unstable();
        ids.dedup();
        stored::replay(index, model.position().variant(), &ids, &mut |stored, line| {
            let known = PlayedGame { tags: stored.tags(), result: stored.result(), line };
            if new.is_same_game(known) {
                self.copies.push(OwnCopy::new(first_id + stored.id(), known));
            }
            Ok(())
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
        let (mut in_pgn, mut index_bytes) = (None, 0);
        self.for_each_part(self.variant, &mut |part, meter| match part {
            OpenPart::Index { index, bytes, first_id, .. } => {
                index_bytes += bytes;
                let find = |overlap: &mut Overlap<'_>| overlap.find_copies(index, first_id, &model);
                self.for_each_lookup(&mut overlaps, &find, &mut |_, _| meter.reach(0))
            }
            OpenPart::Pgn(pgn) => {
                let (wanted, counts) = in_pgn.get_or_insert_with(|| {
                    let wanted = NewGames::new(new);
                    let counts = vec![0; wanted.positions.len()];
                    (wanted, counts)
                });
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

        let has_more_games = |position: &VariantPosition, than: usize| {
            let query = model.moved_to(*position);
            let mut games = (in_pgn.as_ref())
                .and_then(|(wanted, counts)| Some(counts[wanted.positions.find(position)?]))
                .unwrap_or(0);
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

/// The new games, arranged for one pass over PGN.
struct NewGames<'a> {
    new: &'a [PlayedGame<'a>],
    positions: PositionSet,
    /// Each landmark of each new game, as the position's number and the game's place, sorted.
    landmarks: Vec<(usize, usize)>,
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
    fn new(new: &'a [PlayedGame<'a>]) -> NewGames<'a> {
        let mut positions: PositionSet = new
            .iter()
            .flat_map(|new| (0..=new.line.plies()).map(|ply| new.line.position(ply)))
            .collect();
        let mut landmarks = Vec::new();
        for (place, new) in new.iter().enumerate() {
            landmarks.extend(new.landmarks().map(|landmark| (positions.insert(&landmark), place)));
        }
        landmarks.sort_unstable();
        NewGames { new, positions, landmarks }
    }

    fn look_in(&self, id: u64, known: PlayedGame<'_>, matches: &mut BatchMatches) {
        let reached = self.positions.find_in(known.line).map(|(_, number)| number);
        matches.positions.extend(distinct(reached));

        let landmarks = known.landmarks().filter_map(|landmark| self.positions.find(&landmark));
        let candidates = landmarks.flat_map(|number| {
            let first = self.landmarks.partition_point(|&(other, _)| other < number);
            self.landmarks[first..].iter().take_while(move |&&(other, _)| other == number)
        });
        for place in distinct(candidates.map(|&(_, place)| place)) {
            if self.new[place].is_same_game(known) {
                matches.copies.push((place, OwnCopy::new(id, known)));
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

fn visit(line: MainLine<'_>, position: &VariantPosition) -> Option<Visit> {
    let mut found = None;
    for ply in (0..=line.plies())
        .filter(|&ply| line.key(ply) == position.key() && line.position(ply).repeats(position))
    {
        Visit::note(&mut found, ply, line.visit_at(ply).next_move);
    }
    found
}
