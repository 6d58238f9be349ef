//! Making the text of a game that was found.

use foldhash::HashMap;
use zobrist::{Key, Position};
use zobrist_pgn::{PgnWriter, Strip, Tags};
use zobrist_variants::{VariantMove, VariantPosition};

use super::{Content, sheet};
use crate::{
    Collection, Error, Matching, Opening, ReplayedGame, Search,
    search::{MainLine, TreeMatch, Visit},
};

/// What stands between two inputs, and after a game that is written as its text.
pub(crate) const BLANK_LINE: &str = "\n\n";
const MARK: &str = "Match";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// The games are only listed.
    None,
    Pgn,
    Sheet,
}

/// All threads share one.
pub(crate) struct Exporter<'a> {
    pub search: &'a Search,
    format: Format,
    writer: PgnWriter<'static>,
    /// It is empty unless openings are to be named.
    names: HashMap<Key, (Position, Opening)>,
}

impl<'a> Exporter<'a> {
    pub fn new(
        games: &Collection,
        search: &'a Search,
        format: Format,
    ) -> Result<Exporter<'a>, Error> {
        let (mut options, mut names) = (search.options.clone(), HashMap::default());
        if options.name_openings && format != Format::None {
            let all = games
                .all_openings()?
                .into_iter()
                .filter_map(|(packed, name)| Some((packed.unpack().ok()?, name)));
            names.extend(all.map(|(position, name)| (position.key(), (position, name))));
            if names.is_empty() {
                return Err(Error::NoOpeningNames);
            }
        }
        options.strip.extend((format == Format::Sheet).then_some(Strip::CLOCKS | Strip::EVALS));
        Ok(Exporter { search, format, writer: options.writer(), names })
    }

    /// Whether [`Exporter::content`] says more than a game's header does.
    pub fn needs_moves(&self) -> bool {
        self.format != Format::None || self.has_mark()
    }

    fn has_mark(&self) -> bool {
        self.search.pattern.is_some() && !self.search.is_inverted
    }

    pub fn content(
        &self,
        game: ReplayedGame<'_>,
        visit: &mut Visit,
    ) -> Result<Box<Content>, Error> {
        let mut content = Box::new(Content::new(game.tags, game.result, game.plies()));
        let mut branch = None;
        if let Some(pattern) =
            self.search.pattern.as_ref().filter(|_| self.has_mark() && self.search.query.variations)
            && game.may_have_notes()
            && let Some(tree) = game.standard_tree()?
        {
            branch = TreeMatch::find(&mut pattern.matcher(), &tree, true)
                .filter(TreeMatch::is_in_variation)
                .map(|found| (found, tree));
        }
        let line = branch.as_ref().map_or(game.line, |(found, _)| MainLine::Standard(&found.line));
        let ply = visit.ply.min(line.plies());
        visit.next_move = visit.next_move.or(line.visit_at(ply).next_move);
        content.position = self.has_mark().then(|| line.position(ply).try_into().ok()).flatten();
        if self.format == Format::None {
            return Ok(content);
        }

        self.name_opening(&mut content.tags, game.line.standard_positions());
        let (mut writer, from_match) =
            (self.writer.tags(&content.tags), self.search.options.from_match);
        if from_match {
            writer = writer.starting_at(ply);
        }
        let diagram = (self.format == Format::Sheet).then(|| self.diagram(line, ply));
        let mark = (self.has_mark() && !from_match).then_some(ply);
        (content.pgn, content.is_cut_short) = match branch {
            Some((found, mut tree)) => {
                if from_match {
                    found.promote(&mut tree)
                } else {
                    found.add_comment(&mut tree, MARK)
                }
                (writer.tree(&tree).map_err(Error::bad_game)?, game.write(&writer)?.is_none())
            }
            None => self.pgn(game, writer, &content.tags, mark)?,
        };
        if let Some((position, last_move)) = diagram {
            content.pgn = sheet::game(&content, &position, last_move);
        }
        Ok(content)
    }

    /// Also says whether a bad variation had to be cut short.
    fn pgn(
        &self,
        game: ReplayedGame<'_>,
        writer: PgnWriter<'_>,
        tags: &Tags,
        mark: Option<usize>,
    ) -> Result<(String, bool), Error> {
        let writer = mark.map_or(writer, |ply| writer.comment(ply, MARK));
        if let Some(pgn) = game.write(&writer)? {
            return Ok((pgn, false));
        }
        let mut tree = game.tree()?;
        if !self.search.options.keeps_movetext() || self.format == Format::Sheet {
            return Ok((writer.tree(&tree).map_err(Error::bad_game)?, true));
        }
        // The game goes out as it came, to lose nothing.
        let record = game.record(game.position(0).variant().start())?;
        let text = match mark {
            _ if tags != game.tags => record.text_with_tags(tags, game.result),
            Some(ply) => {
                tree.add_comment(ply, MARK);
                record.text_with_notes(&tree).map_err(Error::bad_game)?
            }
            None => record.text().into(),
        };
        Ok((text + BLANK_LINE, false))
    }

    /// A game that has no match of its own shows its end.
    fn diagram(&self, line: MainLine<'_>, ply: usize) -> (VariantPosition, Option<VariantMove>) {
        let Search { pattern, matching, is_inverted, options, .. } = self.search;
        let is_usual_start = || ply == 0 && line.position(0) == line.position(0).variant().start();
        let has_match = !is_inverted
            && (pattern.is_some() || (*matching != Matching::Any && !is_usual_start()));
        let ply =
            if has_match { ply } else { line.plies().min(options.max_ply.unwrap_or(usize::MAX)) };
        (line.position(ply), ply.checked_sub(1).and_then(|last| line.move_at(last)))
    }

    fn name_opening(&self, tags: &mut Tags, line: &[Position]) {
        let lacks = |tags: &Tags, name| tags.known(name).is_none();
        if self.names.is_empty() || !(lacks(tags, "ECO") || lacks(tags, "Opening")) {
            return;
        }
        let name = |position: &Position| {
            self.names.get(&position.key()).filter(|(named, _)| named.repeats(position))
        };
        if let Some((_, opening)) = line.iter().rev().find_map(name) {
            for (name, value) in [("ECO", &opening.eco), ("Opening", &opening.name)] {
                if lacks(tags, name) && !value.is_empty() {
                    tags.set(name, value);
                }
            }
        }
    }
}
