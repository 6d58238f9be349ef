//! Making an opening book from a collection.

use zobrist_book::{BookError, BookMaker, MoveBatch};
use zobrist_pgn::{GameFilter, ReadError, Summary};

use crate::{Collection, IndexError, Progress, ReplayedGame};

impl Collection {
    /// Counts for a book the moves of the games that pass a filter. With `variations` it counts as
    /// [`MoveBatch::add_tree`] does, and a bad move in a variation costs only that branch.
    ///
    /// # Errors
    ///
    /// As for [`Collection::replay`] and [`BookMaker::add_batch`].
    ///
    /// ```
    /// use zobrist_book::{BookMaker, Rules};
    /// use zobrist_db::Collection;
    /// use zobrist_pgn::GameFilter;
    /// # type Failure = Box<dyn std::error::Error>;
    ///
    /// let (mut games, mut maker) = (Collection::new(), BookMaker::new(Rules::for_variations()));
    /// games.add_bytes("white.pgn", "1. e4 (1. f3?) e5 (1... c5) *".as_bytes());
    /// games.count_moves(&mut maker, &GameFilter::new(), true, |_| Ok::<_, Failure>(()))?;
    /// assert_eq!(maker.write(std::io::sink())?.entries, 3);
    /// # Ok::<(), Failure>(())
    /// ```
    pub fn count_moves<E: From<ReadError> + From<IndexError> + From<BookError>>(
        &self,
        maker: &mut BookMaker,
        filter: &GameFilter,
        variations: bool,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let count = |moves: &mut MoveBatch, replayed: ReplayedGame<'_>| {
            match variations {
                true => moves.add_tree(&replayed.tree()?).map_err(IndexError::bad_game)?,
                false => moves.add_game(replayed.game, replayed.tags),
            }
            Ok::<_, IndexError>(())
        };
        let rules = maker.rules();
        self.clone().salvage(variations).replay(
            filter,
            || Ok(MoveBatch::new(rules)),
            |batch, replayed| {
                if let Ok(moves) = batch
                    && let Err(error) = count(moves, replayed)
                {
                    *batch = Err(error);
                }
            },
            |batch, progress| {
                maker.add_batch(batch?)?;
                watch(progress)
            },
        )
    }
}
