//! Correcting and removing stored games.

use foldhash::HashMap;
use roaring::RoaringTreemap;
use zobrist::Color;
use zobrist_variants::Variant;

use super::PreparedGame;
use crate::{
    Error, GameFilter, IndexWriter, Selection, TagEdit, Task, Work, filter::text::lower_case,
    index::format::GameData,
};

impl IndexWriter {
    /// Removes games, and returns their ids, which are never used again. No answer shows them after the
    /// commit, and [`IndexWriter::compact`] frees their room.
    ///
    /// If the selection names sources, only those let go of the games. One that another source holds stays.
    ///
    /// # Errors
    ///
    /// As for [`Selection::ids_in`], or if the index cannot be written. No game is then removed.
    pub fn remove(&mut self, selection: &Selection) -> Result<Vec<u64>, Error> {
        self.flush()?;
        let sources = self.ledger()?.sources.clone();
        let chosen = selection.choose(&self.index, &|| Ok(sources.clone()))?;
        self.mark_removed(&chosen.unheld)?;
        self.ledger()?.release(&chosen.ids, |source| chosen.has_source(source));
        Ok(chosen.unheld.into_iter().collect())
    }

    /// Changes the tags of some games, and returns the ids of those that were not so already. They keep
    /// their ids and their sources, and adding them again as they were changes nothing.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::remove`]. Drop the writer then, since it may have changed some games.
    ///
    /// ```
    /// use zobrist_db::{Collection, GameFilter, IndexWriter, Selection, TagEdit};
    ///
    /// let games = Collection::from_pgn("club.pgn", "[Event \"Hastnigs\"] 1. e4 *");
    /// let mut writer = IndexWriter::in_memory();
    /// writer.add(&games, &GameFilter::new())?;
    /// writer.edit(&Selection::new().ids([0]), &TagEdit::new().set("Event", "Hastings")?)?;
    ///
    /// assert_eq!(writer.add(&games, &GameFilter::new())?.games, 0);
    /// assert_eq!(writer.commit()?.stored_game(0)?.unwrap().tags().get("Event"), Some("Hastings"));
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn edit(&mut self, selection: &Selection, edit: &TagEdit) -> Result<Vec<u64>, Error> {
        self.flush()?;
        let ledger = self.ledger.as_ref().map(|ledger| &ledger.sources);
        let sources =
            || ledger.map_or_else(|| self.index.read_sources(), |sources| Ok(sources.clone()));
        let ids = selection.choose(&self.index, &sources)?.ids;
        self.revise(&ids, &mut |game| edit.apply(game))
    }

    /// Respells a whole name, in any case, wherever it is White's or Black's, and returns the games' ids.
    ///
    /// # Errors
    ///
    /// As for [`TagEdit::set`] and [`IndexWriter::edit`].
    pub fn rename(&mut self, old: &str, new: &str) -> Result<Vec<u64>, Error> {
        let [white, black] = ["White", "Black"].map(|name| TagEdit::new().set(name, new));
        let (edits, mut ids) = ([white?, black?], RoaringTreemap::new());
        self.flush()?;
        for &variant in Variant::ALL {
            let selection = Selection::new().filter(GameFilter::new().exact_player(old, None));
            ids.extend(selection.variant(variant).ids_in(&self.index)?);
        }
        self.revise(&ids, &mut |game| {
            let has_name = |color: &Color| {
                game.tags.player(*color).is_some_and(|name| lower_case(name).eq(lower_case(old)))
            };
            let mut edited = game.clone();
            for color in Color::ALL.into_iter().filter(has_name) {
                edited = edits[color.index()].apply(&edited)?;
            }
            Ok(edited)
        })
    }

    /// Returns `false` if the game was so already.
    pub(crate) fn replace_with(&mut self, id: u64, new: PreparedGame) -> Result<bool, Error> {
        self.flush()?;
        let changed = self.revise(&[id].into(), &mut |old| {
            Ok(GameData { id, former_versions: old.former_versions.clone(), ..new.data.clone() })
        })?;
        Ok(!changed.is_empty())
    }

    /// Removes copies in favour of other games, which take their sources and stand for them from now on.
    /// `kept` has the other game's id under each copy's, and `edit` gives what else a kept game takes.
    pub(crate) fn merge_copies(
        &mut self,
        kept: &HashMap<u64, u64>,
        edit: &dyn Fn(u64) -> TagEdit,
    ) -> Result<(), Error> {
        self.flush()?;
        let mut pairs: Vec<_> = kept.iter().map(|(&copy, &kept)| (kept, copy)).collect();
        pairs.sort_unstable();
        let index = self.index.clone();
        let stored =
            |id| Ok::<_, Error>(index.stored_game(id)?.ok_or(Error::NoSuchGame { id })?.data);
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let old = stored(pairs[0].0)?;
            let mut new = edit(old.id).apply(&old)?;
            if new != old {
                new.stand_for(&old);
            }
            for &(_, copy) in pairs {
                new.stand_for(&stored(copy)?);
            }
            self.replacements.insert(new);
            self.limit_replacements()?;
        }
        self.ledger()?.pass_on(kept);
        self.remove(&Selection::new().ids(kept.keys().copied())).map(drop)
    }

    /// Stores the new version that `change` makes of each game, and returns the ids of those that differ.
    fn revise(
        &mut self,
        ids: &RoaringTreemap,
        change: &mut dyn FnMut(&GameData) -> Result<GameData, Error>,
    ) -> Result<Vec<u64>, Error> {
        const GAMES_A_REPORT: u64 = 256;
        // Writing the replacements moves the writer's segments, but not those of this snapshot.
        let (index, mut work, mut changed) =
            (self.index.clone(), Work::new(Task::Updating, ids.len()), Vec::new());
        index.for_each_game(ids, &mut |old| {
            let mut new = change(old)?;
            if new != *old {
                changed.push(new.id);
                new.stand_for(old);
                self.replacements.insert(new);
                self.limit_replacements()?;
            }
            work.done += 1;
            if work.done.is_multiple_of(GAMES_A_REPORT) { (self.observer)(work) } else { Ok(()) }
        })?;
        changed.sort_unstable();
        self.flush().map(|()| changed)
    }
}
