//! Adding games.

use std::sync::Arc;

use zobrist_pgn::GameTree;
use zobrist_variants::Variant;

use super::{Copies, PreparedGame, Verdict};
use crate::{Error, IndexWriter, MissingTags};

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
    /// The bad games.
    pub skipped: u64,
    /// The games that the filter dropped for lack of a tag.
    pub missing_tags: MissingTags,
}

impl IndexWriter {
    /// Adds some games of one variant that come from one input.
    pub(crate) fn add_from(
        &mut self,
        input: &Arc<str>,
        mut games: Vec<PreparedGame>,
        added: &mut Added,
    ) -> Result<(), Error> {
        self.migrate()?;
        for game in &mut games {
            game.data.source = input.clone();
        }
        if games.iter().any(|game| !game.data.has_tags())
            && self.untagged.begin(input, self.index.next_id)
        {
            self.seal_draft()?;
        }
        self.add_batch(games, added)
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
        let (game, mut added) = (PreparedGame::from_tree(game)?, Added::default());
        self.migrate()?;
        self.add_batch(vec![game], &mut added)?;
        Ok(added.duplicates == 0)
    }

    /// The games must all be of one variant.
    fn add_batch(&mut self, games: Vec<PreparedGame>, added: &mut Added) -> Result<(), Error> {
        let Some(variant) = games.first().map(|game| game.data.variant) else { return Ok(()) };
        if variant != self.draft.variant {
            self.seal_draft()?;
        }
        let mut games = games.into_iter();
        while games.len() > 0 {
            self.fill_draft(variant, &mut games, added)?;
            if self.draft.is_full(self.draft_memory()) {
                self.seal_draft()?;
            }
            self.limit_replacements()?;
        }
        Ok(())
    }

    /// Takes games until the draft is full.
    fn fill_draft(
        &mut self,
        variant: Variant,
        games: &mut impl Iterator<Item = PreparedGame>,
        added: &mut Added,
    ) -> Result<(), Error> {
        let memory = self.draft_memory();
        let IndexWriter { index, draft, replacements, untagged, .. } = self;
        let segments = &index.segments[index.places_of(variant)];
        let mut copies = (!self.keep_duplicates).then(|| Copies::new(segments)).transpose()?;
        while !draft.is_full(memory)
            && let Some(mut game) = games.next()
        {
            let is_from_input = !game.data.source.is_empty();
            let verdict = match &mut copies {
                None => Verdict::New,
                Some(copies) if is_from_input && !game.data.has_tags() => {
                    untagged.judge(&game, copies, replacements)?
                }
                Some(copies) => copies.judge(&game, draft, replacements)?,
            };
            match verdict {
                Verdict::New => {
                    game.data.id = index.next_id;
                    draft.push(&game);
                    (index.next_id, added.games) = (index.next_id + 1, added.games + 1);
                }
                Verdict::Annotates(mut stored) => {
                    stored.notes = game.data.notes;
                    replacements.insert(stored);
                    added.updated += 1;
                }
                Verdict::Duplicate => added.duplicates += 1,
            }
        }
        Ok(())
    }
}
