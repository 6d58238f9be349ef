//! The set of tables, and the probes of one position.

use std::{borrow::Cow, fmt, path::Path};

use zobrist::{Position, TableSizeError};

use crate::{
    Dtz, MAX_PIECES, OpenError, ProbeError, TableName, Verdict, Wdl,
    cache::{Cache, Known},
    catalog::Catalog,
    material::Metric,
    probe,
};

/// The Syzygy tables in some directories, or in memory. Any number of threads may share one, and
/// probe at once. The default has no tables, and only knows that insufficient material is a draw.
///
/// Each file is opened when a probe first needs it. At most 128 files stay open, and at most 128 MiB
/// of their pages stay in memory.
///
/// ```
/// use zobrist::Position;
/// use zobrist_syzygy::Tablebase;
///
/// # let syzygy_path = ".";
/// let tables = Tablebase::open(std::env::split_paths(syzygy_path))?.with_cache(16)?;
///
/// // In a search. The result ignores the clock, so ask just after a capture or a pawn move.
/// let position = Position::START;
/// if tables.may_cover(&position)
///     && position.halfmove_clock() == 0
///     && let Ok(wdl) = tables.probe_wdl(&position)
/// {
///     println!("{wdl}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Tablebase {
    catalog: Catalog,
    cache: Cache,
    max_pieces: u32,
}

impl Tablebase {
    /// Lists the `.rtbw` and `.rtbz` files in the directories, but not in their subdirectories.
    /// Where two hold the same table, the first is used. There is no cache.
    ///
    /// # Errors
    ///
    /// If a directory cannot be listed. One without tables is no error.
    pub fn open(
        directories: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Tablebase, OpenError> {
        let mut catalog = Catalog::default();
        for directory in directories {
            let directory = directory.as_ref();
            let failure = |cause| OpenError { directory: directory.to_owned(), cause };
            catalog.add_directory(directory).map_err(failure)?;
        }
        Ok(Tablebase::of(catalog))
    }

    /// Takes tables in memory, each with the name of its file. Bytes that are `'static`, such as
    /// those of `include_bytes!`, are not copied. Where two have the same name, the first is used.
    /// There is no cache.
    ///
    /// # Errors
    ///
    /// If a name is not that of a table, or if a table's structure is damaged.
    ///
    /// ```no_run
    /// use zobrist_syzygy::{Tablebase, Wdl};
    ///
    /// let tables = Tablebase::from_bytes([("KRvK.rtbw", std::fs::read("syzygy/KRvK.rtbw")?)])?;
    /// assert_eq!(tables.probe_wdl(&"4k3/8/8/8/8/8/8/R3K3 w".parse()?)?, Wdl::Win);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Cow<'static, [u8]>>)>,
    ) -> Result<Tablebase, ProbeError> {
        let mut catalog = Catalog::default();
        for (name, bytes) in files {
            catalog.add_bytes(name.as_ref(), bytes.into())?;
        }
        Ok(Tablebase::of(catalog))
    }

    fn of(catalog: Catalog) -> Tablebase {
        let wdl_tables = catalog.names().filter(|name| name.metric == Metric::Wdl);
        let max_pieces = wdl_tables.map(|name| name.material.total() as u32).max().unwrap_or(0);
        Tablebase { catalog, cache: Cache::default(), max_pieces }
    }

    /// Remembers results under their Zobrist keys, in this many MiB at 16 bytes a result.
    /// Zero means no cache. The results do not depend on the fifty-move clock, which is applied afterwards.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated.
    pub fn with_cache(self, mebibytes: usize) -> Result<Tablebase, TableSizeError> {
        Ok(Tablebase { cache: Cache::new(mebibytes)?, ..self })
    }

    /// The files that were found, in no particular order.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = TableName> {
        self.catalog.names()
    }

    /// The most pieces in any `.rtbw` file that was found, kings included, or 0 if there is none.
    #[inline]
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// Whether a probe is worth trying: the position has no castling rights and at most
    /// [`Tablebase::max_pieces`]. This is cheap enough for every node of a search.
    #[inline]
    pub fn may_cover(&self, position: &Position) -> bool {
        position.occupied().count() <= self.max_pieces && position.castling_rooks().is_empty()
    }

    /// The result with best play, as if the fifty-move clock stood at zero.
    ///
    /// # Errors
    ///
    /// If the position has castling rights or over seven pieces, or if the `.rtbw` file for it or
    /// for a position after captures is missing, unreadable or damaged.
    pub fn probe_wdl(&self, position: &Position) -> Result<Wdl, ProbeError> {
        check_probeable(position)?;
        if let Some(known) = self.cache.get(position.key()) {
            return Ok(known.wdl);
        }
        let wdl = probe::wdl(&self.catalog, position)?;
        self.cache.put(position.key(), Known { wdl, dtz: None });
        Ok(wdl)
    }

    /// The distance to the next capture, pawn move or mate with best play.
    ///
    /// # Errors
    ///
    /// As for [`Tablebase::probe_wdl`]. It may also need the position's `.rtbz` file, and the
    /// `.rtbw` files for positions after promotions.
    pub fn probe_dtz(&self, position: &Position) -> Result<Dtz, ProbeError> {
        check_probeable(position)?;
        if let Some(Known { dtz: Some(dtz), .. }) = self.cache.get(position.key()) {
            return Ok(dtz);
        }
        let (wdl, dtz) = probe::wdl_and_dtz(&self.catalog, position)?;
        self.cache.put(position.key(), Known { wdl, dtz: Some(dtz) });
        Ok(dtz)
    }

    /// The result with best play, counting from the position's own fifty-move clock.
    ///
    /// # Errors
    ///
    /// As for [`Tablebase::probe_dtz`].
    pub fn verdict(&self, position: &Position) -> Result<Verdict, ProbeError> {
        match position.halfmove_clock() {
            clock if clock == 0 || position.is_checkmate() => Ok(self.probe_wdl(position)?.into()),
            clock => Ok(self.probe_dtz(position)?.verdict(clock)),
        }
    }
}

pub(crate) fn check_probeable(position: &Position) -> Result<(), ProbeError> {
    let pieces = position.occupied().count();
    if pieces as usize > MAX_PIECES {
        Err(ProbeError::TooManyPieces(pieces))
    } else if position.castling_rooks().any() {
        Err(ProbeError::CastlingRights)
    } else {
        Ok(())
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("tables", &self.tables().len())
            .field("max_pieces", &self.max_pieces)
            .field("cache", &self.cache)
            .finish()
    }
}
