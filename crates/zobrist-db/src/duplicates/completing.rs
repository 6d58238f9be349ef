//! The tags that a kept game takes from its copies.

use std::{collections::BTreeMap, io, path::Path};

use zobrist::Color;
use zobrist_pgn::{Date, GameFilter, Input, ReadError, Reader, Tags};

use super::{Duplicates, sighting::known};
use crate::{Collection, IndexError, Progress, Search};

/// What a copy can give.
#[derive(Default)]
struct Facts {
    date: Option<Date>,
    ratings: [Option<u16>; 2],
    event: Option<Box<str>>,
}

/// Reads the games once more, to turn places into ids and to find what each kept game gains.
pub(super) fn look_up<E: From<ReadError> + From<IndexError>>(
    collection: &Collection,
    duplicates: &mut Duplicates,
    watch: impl FnMut(Progress<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let givers = || duplicates.copies.iter().filter(|copy| copy.knows_more);
    let places = givers().flat_map(|copy| [copy.kept, copy.id]);
    let mut facts: BTreeMap<_, _> = places.map(|place| (place, Facts::default())).collect();
    // Ids run ahead of places where an index has lost games. These are the places where they jump.
    let (mut jumps, mut place) = (vec![(0, 0)], 0);
    collection.find(&Search::all(GameFilter::new()), watch, |game| {
        facts.entry(place).and_modify(|facts| *facts = Facts::of(&game.tags));
        if jumps.last().is_some_and(|&(_, lead)| game.id != place + lead) {
            jumps.push((place, game.id - place));
        }
        place += 1;
        Ok(())
    })?;
    // The wrong games would be dropped if the places had shifted.
    if place != duplicates.games {
        let cause = io::Error::other("their number changed between two readings");
        return Err(IndexError::io("compare", Path::new("the games"))(cause).into());
    }
    let id_at = |place| place + jumps[jumps.partition_point(|&(from, _)| from <= place) - 1].1;

    for copy in duplicates.copies.iter_mut() {
        if copy.knows_more {
            let given = facts.remove(&copy.id).unwrap_or_default();
            let additions = duplicates.additions.entry(id_at(copy.kept)).or_default();
            facts.entry(copy.kept).or_default().take(given, additions);
        }
        (copy.kept, copy.id) = (id_at(copy.kept), id_at(copy.id));
    }
    duplicates.additions.retain(|_, tags| tags.iter().len() > 0);
    Ok(())
}

impl Facts {
    fn of(tags: &Tags) -> Facts {
        let ratings = Color::ALL.map(|color| tags.rating(color));
        Facts { date: tags.date(), ratings, event: known(tags, "Event").map(Box::from) }
    }

    /// Takes on what only `copy` knows, and sets the tags that say so.
    fn take(&mut self, copy: Facts, additions: &mut Tags) {
        if let Some(date) = copy.date.filter(|&date| self.date.is_none_or(|own| narrows(date, own)))
        {
            additions.set("Date", &self.date.insert(date).to_string());
        }
        for ((own, rating), name) in
            self.ratings.iter_mut().zip(copy.ratings).zip(["WhiteElo", "BlackElo"])
        {
            if let (None, Some(rating)) = (&own, rating) {
                additions.set(name, &own.insert(rating).to_string());
            }
        }
        if let (None, Some(event)) = (&self.event, copy.event) {
            additions.set("Event", self.event.insert(event));
        }
    }
}

/// Whether `date` says all that `vague` does, and more.
fn narrows(date: Date, vague: Date) -> bool {
    date != vague
        && date.year() == vague.year()
        && vague.day().is_none()
        && vague.month().is_none_or(|month| date.month() == Some(month))
}

/// A game that goes out as its text, because a variation is bad, stays as it is.
pub(super) fn completed_pgn(pgn: String, additions: &Tags) -> String {
    let completed = || {
        let record = Reader::new([Input::from_bytes("a game", pgn.clone())]).games().next()?;
        let mut tree = record.ok()?.tree().ok()?;
        additions.iter().for_each(|(name, value)| tree.tags.set(name, value));
        tree.to_pgn().ok()
    };
    completed().unwrap_or(pgn)
}
