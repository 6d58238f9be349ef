//! Following indexes that are written to while they are open.

use super::Part;
use crate::{Collection, Error};

impl Collection {
    /// The collection as it is now, if an index that [`Collection::add_path`] opened has changed
    /// since. The other parts are shared with this one, which stays as it is. An index that has grown
    /// moves the ids of the parts after it.
    ///
    /// # Errors
    ///
    /// As for [`Index::open`](crate::Index::open).
    ///
    /// ```
    /// use zobrist_db::{Collection, GameFilter, IndexWriter};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("games.index");
    ///
    /// let add = |pgn: &'static str| {
    ///     let mut writer = IndexWriter::open_or_create(&path)?;
    ///     writer.add(&Collection::from_pgn("new", pgn), &GameFilter::new())?;
    ///     writer.commit()
    /// };
    /// add("1. e4 *")?;
    /// let games = Collection::open([&path])?;
    /// assert!(games.refreshed()?.is_none());
    ///
    /// add("1. d4 *")?;
    /// assert_eq!((games.games(), games.refreshed()?.unwrap().games()), (Some(1), Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn refreshed(&self) -> Result<Option<Collection>, Error> {
        let mut parts = None;
        for (place, part) in self.parts.iter().enumerate() {
            if let Part::Index { index, folder: Some(folder), .. } = part
                && !index.is_as_in(folder)?
            {
                parts.get_or_insert_with(|| self.parts.clone())[place] = Part::open(folder)?;
            }
        }
        Ok(parts.map(|parts| Collection { parts, ..self.clone() }))
    }
}
