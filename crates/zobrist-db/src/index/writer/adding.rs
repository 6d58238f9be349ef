//! Adding games.

use zobrist_pgn::{Batch, GameTree, MissingTags, ReadError, Reader};
use zobrist_variants::Variant;

use super::{
    IndexWriter,
    copies::{Copies, Verdict},
};
use crate::{IndexError, Searchable, build::PreparedGame};

/// What became of the games of some PGN.
///
/// ```
/// use zobrist_db::{IndexError, IndexWriter};
/// use zobrist_pgn::{Input, Reader};
///
/// let pgn = "[Round \"1\"] 1. e4 *\n[Round \"1\"] 1. e4 *\n1. e5 *";
/// let reader = Reader::new([Input::from_bytes("games", pgn)]);
/// let added = IndexWriter::in_memory().add_pgn(reader, |_| Ok::<_, IndexError>(()))?;
/// assert_eq!((added.games, added.duplicates, added.skipped), (1, 1, 1));
/// # Ok::<(), IndexError>(())
/// ```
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
    /// The games that the reader's filter dropped for lack of a tag.
    pub missing_tags: MissingTags,
}

impl IndexWriter {
    /// Adds each good game with its notes. `watch` is told of progress and of skipped games. With
    /// [`Reader::variant`], the games are kept apart from those of other variants.
    ///
    /// Two games are copies if they have the same moves, result and tags, these in any order and but
    /// for the [implied](zobrist_pgn::Tags::is_implied) ones. A copy is a duplicate if it has no
    /// notes or the same ones. Otherwise it gives its notes to a stored game without any, which keeps
    /// its id, or else it is a new game.
    ///
    /// Equal games without tags may well be different games. So each is a copy only of one that an
    /// earlier reading of the same input stored.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`], or if the index is damaged or cannot be written. The writer then holds
    /// some of the games; drop it to add none.
    pub fn add_pgn<E: From<ReadError> + From<IndexError>>(
        &mut self,
        reader: Reader<impl Searchable>,
        mut watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<Added, E> {
        self.migrate()?;
        let mut added = Added::default();
        let summary = reader.run(
            Vec::new,
            |batch, record| batch.push(PreparedGame::from_record(record)),
            |batch| {
                let (mut games, batch) = batch.split();
                games.iter_mut().for_each(|game| game.data.source = batch.input.clone());
                if games.iter().any(|game| !game.data.has_tags())
                    && self.untagged.begin(&batch.input, self.index.next_id)
                {
                    self.seal_draft()?;
                }
                self.add_batch(games, &mut added)?;
                watch(&batch)
            },
        )?;
        Ok(Added { skipped: summary.skipped, missing_tags: summary.missing_tags, ..added })
    }

    /// Adds one game as [`IndexWriter::add_pgn`] would. Returns `false` if it is a duplicate.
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
    /// assert_eq!(writer.commit()?.game(0)?, Some(game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_game(&mut self, game: &GameTree) -> Result<bool, IndexError> {
        let (game, mut added) = (PreparedGame::from_tree(game)?, Added::default());
        self.migrate()?;
        self.add_batch(vec![game], &mut added)?;
        Ok(added.duplicates == 0)
    }

    /// The games must all be of one variant.
    fn add_batch(&mut self, games: Vec<PreparedGame>, added: &mut Added) -> Result<(), IndexError> {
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
        variant: Option<Variant>,
        games: &mut impl Iterator<Item = PreparedGame>,
        added: &mut Added,
    ) -> Result<(), IndexError> {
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
