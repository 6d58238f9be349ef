//! Naming the openings of a repertoire.

use zobrist::Position;
use zobrist_pgn::{ReadError, Tags};

use super::Repertoire;
use crate::{Collection, IndexError, Opening, Progress, Query, position_set::PositionSet};

/// The openings of a repertoire's positions. One without a name of its own has that of the last
/// named position on its route, or else that of its chapter.
pub(super) struct Names<'a> {
    repertoire: &'a Repertoire,
    own: Vec<Option<Opening>>,
    /// For each position, the last one on its route that has a name of its own.
    namesakes: Vec<usize>,
}

impl<'a> Names<'a> {
    pub fn new(repertoire: &'a Repertoire, own: Vec<Option<Opening>>) -> Names<'a> {
        let mut namesakes = vec![0; own.len()];
        for &number in &repertoire.order {
            let route = repertoire.stations[number].route.filter(|_| own[number].is_none());
            namesakes[number] = route.map_or(number, |step| namesakes[step.position]);
        }
        Names { repertoire, own, namesakes }
    }

    /// Asks a collection for the names on the routes to some positions.
    pub fn look_up<E: From<ReadError> + From<IndexError>>(
        repertoire: &'a Repertoire,
        wanted: &mut dyn Iterator<Item = usize>,
        games: &Collection,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Names<'a>, E> {
        let mut is_asked = vec![false; repertoire.stations.len()];
        wanted.for_each(|number| is_asked[number] = true);
        for &number in repertoire.order.iter().rev() {
            if let Some(step) = repertoire.stations[number].route {
                is_asked[step.position] |= is_asked[number];
            }
        }
        let asked: Vec<_> = (0..is_asked.len()).filter(|&number| is_asked[number]).collect();
        let positions: PositionSet =
            asked.iter().map(|&number| &repertoire.positions[number]).collect();
        let answers = games.survey(&positions, &Query::new(Position::START).top_games(0), watch)?;

        let mut own = vec![None; is_asked.len()];
        asked.into_iter().zip(answers).for_each(|(number, answer)| own[number] = answer.opening);
        Ok(Names::new(repertoire, own))
    }

    pub fn of(&self, number: usize) -> Option<Opening> {
        let Repertoire { chapters, stations, positions, .. } = self.repertoire;
        self.own[self.namesakes[number]].clone().or_else(|| {
            let is_start = positions[number].repeats(&Position::START);
            chapter_name(&chapters[stations[number].chapter]).filter(|_| !is_start)
        })
    }
}

/// A Lichess study has `ECO` and `Opening` tags, and the chapter's title where it knows no opening.
fn chapter_name(tags: &Tags) -> Option<Opening> {
    let known = |tag| tags.get(tag).map(str::trim).filter(|text| !matches!(*text, "" | "?"));
    let (eco, name) = (known("ECO"), known("Opening").or(known("ChapterName")));
    let [code, title] = [eco, name].map(|part| part.unwrap_or_default().to_owned());
    eco.or(name).map(|_| Opening { eco: code, name: title })
}
