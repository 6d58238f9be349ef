//! Naming the openings of a repertoire.

use zobrist::Position;
use zobrist_pgn::Tags;

use crate::{Collection, Error, Opening, Query, Repertoire, search::PositionSet};

/// The openings of a repertoire's positions. One without a name of its own has that of the last
/// named position on its route, or else that of its chapter.
pub(crate) struct OpeningNames<'a> {
    repertoire: &'a Repertoire,
    own: Vec<Option<Opening>>,
    /// For each position, the last one on its route that has a name of its own.
    last_named: Vec<usize>,
}

impl<'a> OpeningNames<'a> {
    pub fn new(repertoire: &'a Repertoire, own: Vec<Option<Opening>>) -> OpeningNames<'a> {
        let mut last_named = vec![0; own.len()];
        for &number in &repertoire.order {
            let route = repertoire.links[number].route.filter(|_| own[number].is_none());
            last_named[number] = route.map_or(number, |step| last_named[step.position]);
        }
        OpeningNames { repertoire, own, last_named }
    }

    /// Asks a collection for the names on the routes to some positions.
    pub fn look_up(
        repertoire: &'a Repertoire,
        wanted: &mut dyn Iterator<Item = usize>,
        games: &Collection,
    ) -> Result<OpeningNames<'a>, Error> {
        let mut is_asked = vec![false; repertoire.links.len()];
        wanted.for_each(|number| is_asked[number] = true);
        for &number in repertoire.order.iter().rev() {
            if let Some(step) = repertoire.links[number].route {
                is_asked[step.position] |= is_asked[number];
            }
        }
        let asked: Vec<_> = (0..is_asked.len()).filter(|&number| is_asked[number]).collect();
        let positions: PositionSet =
            asked.iter().map(|&number| repertoire.positions[number].into()).collect();
        let answers = games.survey(&positions, &Query::new(Position::START).top_games(0))?;

        let mut own = vec![None; is_asked.len()];
        asked.into_iter().zip(answers).for_each(|(number, answer)| own[number] = answer.opening);
        Ok(OpeningNames::new(repertoire, own))
    }

    pub fn of(&self, number: usize) -> Option<Opening> {
        let Repertoire { chapters, links, positions, .. } = self.repertoire;
        self.own[self.last_named[number]].clone().or_else(|| {
            let is_start = positions[number].repeats(&Position::START);
            chapter_name(&chapters[links[number].chapter]).filter(|_| !is_start)
        })
    }
}

/// A Lichess study has `ECO` and `Opening` tags, and the chapter's title where it knows no opening.
fn chapter_name(tags: &Tags) -> Option<Opening> {
    let (eco, name) = (tags.known("ECO"), tags.known("Opening").or(tags.known("ChapterName")));
    let [code, title] = [eco, name].map(|part| part.unwrap_or_default().to_owned());
    eco.or(name).map(|_| Opening { eco: code, name: title })
}
