//! Deciding which of the games under one key are kept.

use foldhash::HashMap;

use super::{Duplicate, Likeness, evidence::Candidate, sighting::Sighting};

/// Each game is compared with so many kept ones, and then only with one whose tags are spelled as
/// its own are. So a short draw that thousands have played does not take quadratic time.
const MOST_COMPARED: usize = 48;

/// The copies among sorted sightings, named by their places. `memory` bounds what one key may hold.
pub(super) fn find_copies<E>(
    sightings: impl Iterator<Item = Result<Sighting, E>>,
    memory: usize,
) -> Result<Vec<Duplicate>, E> {
    let (mut group, mut copies) = (Group::default(), Vec::new());
    for sighting in sightings {
        copies.extend(group.add(sighting?, memory / (2 * size_of::<Sighting>())));
    }
    point_at_kept_games(&mut copies);
    Ok(copies)
}

/// The games that are kept under the current key.
#[derive(Default)]
struct Group {
    /// Most keys have one game, whose names then need not be read.
    first: Option<Sighting>,
    compared: Vec<Candidate>,
    by_spelling: HashMap<u64, Sighting>,
}

impl Group {
    fn add(&mut self, game: Sighting, most_held: usize) -> Option<Duplicate> {
        let Some(first) = self.first.filter(|first| first.key == game.key) else {
            self.compared.clear();
            (self.first, self.by_spelling) = (Some(game), HashMap::default());
            return None;
        };
        if self.compared.is_empty() {
            self.compared.push(Candidate::new(first));
        }
        let new = Candidate::new(game);
        // A game that goes on from here is judged where it ends.
        let copy = (game.is_final != 0).then(|| self.find_original(&new)).flatten();
        match copy {
            Some(_) => {}
            None if self.compared.len() < MOST_COMPARED => self.compared.push(new),
            None if self.by_spelling.len() < most_held => {
                self.by_spelling.entry(game.spelling()).or_insert(game);
            }
            None => {}
        }
        copy
    }

    fn find_original(&mut self, new: &Candidate) -> Option<Duplicate> {
        if let Some(kept) = self.compared.iter_mut().find(|kept| new.is_copy_of(kept)) {
            let copy = duplicate(&new.game, &kept.game);
            if new.game.spelling() != kept.game.spelling() || !kept.game.has_result() {
                kept.game.learn_from(&new.game);
                *kept = Candidate::new(kept.game);
            }
            return Some(copy);
        }
        let kept = self.by_spelling.get(&new.game.spelling())?;
        new.is_copy_of(&Candidate::new(*kept)).then(|| duplicate(&new.game, kept))
    }
}

fn duplicate(copy: &Sighting, kept: &Sighting) -> Duplicate {
    let likeness = match (copy.moves == kept.moves, kept.is_final != 0) {
        (true, _) => Likeness::SameMoves,
        (false, true) => Likeness::OtherOrder,
        (false, false) => Likeness::CutShort,
    };
    let facts = |game: &Sighting| {
        let [white, black] = game.is_rated.map(|rated| rated != 0);
        [game.year != 0, game.month != 0, game.day != 0, game.event != 0, white, black]
    };
    let knows_more = facts(copy).into_iter().zip(facts(kept)).any(|(copy, kept)| copy && !kept);
    Duplicate { kept: kept.place, id: copy.place, likeness, knows_more }
}

/// The game that a copy gave way to may itself be a copy of a longer one. Each step leads to a game
/// of a higher rank, so the chain ends.
fn point_at_kept_games(copies: &mut [Duplicate]) {
    copies.sort_unstable_by_key(|copy| copy.id);
    for place in 0..copies.len() {
        while let Ok(next) = copies.binary_search_by_key(&copies[place].kept, |copy| copy.id) {
            copies[place].kept = copies[next].kept;
            copies[place].likeness = copies[place].likeness.max(copies[next].likeness);
        }
    }
    copies.sort_unstable();
}
