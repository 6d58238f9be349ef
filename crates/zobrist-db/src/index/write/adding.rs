//! Adding games.

use std::iter::Peekable;

use zobrist_pgn::GameTree;

use super::{Copies, Draft, PreparedGame, Verdict, untagged::Reading};
use crate::{
    Error, IndexWriter, MissingTags,
    index::format::{GameData, SourceEntry},
};

/// What became of the games of some PGN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Added {
    /// The games that were added.
    pub games: u64,
    /// The stored games that took from a copy the notes, or the paragraphs in them, that they lacked.
    pub updated: u64,
    /// The games that were there already.
    pub duplicates: u64,
    /// The games, among all those, that an add had dealt with before it was cut short.
    pub resumed: u64,
    /// The bad games.
    pub skipped: u64,
    /// The games that the filter dropped for lack of a tag.
    pub missing_tags: MissingTags,
}

impl IndexWriter {
    /// Notes that the next games are a new reading of an input.
    pub(crate) fn begin_input(&mut self, input: SourceEntry) -> Result<(), Error> {
        let ledger = self.ledger()?;
        let source = ledger.number(input);
        let earlier = ledger.earlier_readings(source);
        let last_id = earlier.iter().filter_map(|&source| ledger.sources.0[source].ids.max()).max();
        self.reading = Reading::new(source, earlier, self.index.next_id);
        // Only sealed games can be matched with those of this reading.
        if self.drafts.iter().any(|draft| draft.first_id().is_some_and(|id| Some(id) <= last_id)) {
            self.seal_drafts()?;
        }
        Ok(())
    }

    /// Adds one game as [`IndexWriter::add`] would. Returns `false` if it is a duplicate.
    ///
    /// # Errors
    ///
    /// If it has an illegal move, or more than 65,535 plies in its main line, which leaves the writer
    /// as it was, or if the index is damaged or cannot be written.
    ///
    /// ```
    /// use zobrist::Position;
    /// use zobrist_db::IndexWriter;
    /// use zobrist_pgn::{GameTree, parse_line};
    ///
    /// let mut game = GameTree::from_game(&parse_line(Position::START, "1. e4 c5")?);
    /// game.tags.set("White", "Tal");
    ///
    /// let mut writer = IndexWriter::in_memory();
    /// assert!(writer.add_game(&game)?);
    /// assert!(!writer.add_game(&game)?);
    /// assert_eq!(writer.commit()?.stored_game(0)?.unwrap().tree()?, game.convert());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_game(&mut self, game: &GameTree) -> Result<bool, Error> {
        self.import = None;
        let (game, mut added) = (PreparedGame::from_tree(game)?, Added::default());
        let source = self.ledger()?.unknown_source();
        self.reading = Reading::new(source, Vec::new(), self.index.next_id);
        self.add_batch(vec![game], false, &mut added)?;
        Ok(added.duplicates == 0)
    }

    /// Adds games of the current reading. Those without tags are counted if they are from an input.
    pub(crate) fn add_batch(
        &mut self,
        games: Vec<PreparedGame>,
        is_from_input: bool,
        added: &mut Added,
    ) -> Result<(), Error> {
        self.fingerprints.sought += games.len() as u64;
        let mut games = games.into_iter().peekable();
        while games.peek().is_some() {
            self.update_fingerprints()?;
            if self.fill_draft(&mut games, is_from_input, added)? {
                let fullest = (0..self.drafts.len()).max_by_key(|&draft| self.drafts[draft].cost());
                self.seal_draft(fullest.unwrap_or_default())?;
                self.save_checkpoint(added)?;
            }
            self.limit_replacements()?;
        }
        Ok(())
    }

    pub(crate) fn update_fingerprints(&mut self) -> Result<(), Error> {
        if self.keep_duplicates {
            Ok(())
        } else {
            self.fingerprints.update(&self.index.segments, self.building_memory() / 3)
        }
    }

    /// Takes games for as long as they are of one variant. Returns `true` if it has stopped because the
    /// drafts are full.
    fn fill_draft(
        &mut self,
        games: &mut Peekable<impl Iterator<Item = PreparedGame>>,
        is_from_input: bool,
        added: &mut Added,
    ) -> Result<bool, Error> {
        let Some(variant) = games.peek().map(|game| game.data.variant) else { return Ok(false) };
        let others =
            self.drafts.iter().filter(|draft| draft.games() > 0 && draft.variant != variant);
        let memory = self.draft_memory().saturating_sub(others.map(Draft::cost).sum());
        let IndexWriter { index, drafts, replacements, reading, ledger, fingerprints, .. } = self;
        let (draft, ledger) =
            (&mut drafts[variant as usize], ledger.as_mut().expect("a reading has its source"));
        let segments = &index.segments[index.places_of(variant)];
        let mut copies = (!self.keep_duplicates).then(|| Copies::new(segments, fingerprints));
        while let Some(mut game) = games.next_if(|game| game.data.variant == variant) {
            let verdict = match &mut copies {
                None => Verdict::New,
                Some(copies) if is_from_input && !game.data.has_tags() => {
                    reading.judge(&game, copies, replacements, ledger)?
                }
                Some(copies) => copies.judge(&game, draft, replacements)?,
            };
            let (id, count) = match verdict {
                Verdict::New => {
                    game.data.id = index.next_id;
                    draft.push(&game);
                    index.next_id += 1;
                    (game.data.id, &mut added.games)
                }
                Verdict::Annotates(stored) => {
                    let id = stored.id;
                    replacements.insert(GameData { notes: game.data.notes, ..stored });
                    (id, &mut added.updated)
                }
                Verdict::Duplicate(id) => (id, &mut added.duplicates),
            };
            *count += 1;
            ledger.hold(reading.source, id);
            if draft.is_full(memory) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
