//! Making an opening book from a collection.

use zobrist_book::{BookMaker, MoveBatch};
use zobrist_variants::Variant;

use crate::{Collection, Error, GameFilter, ReplayedGame, Summary};

impl Collection {
    /// Counts for a book the moves of the standard games that pass a filter. With `variations` it counts as
    /// [`MoveBatch::add_tree`] does, and a bad move in a variation costs only that branch.
    ///
    /// ```
    /// use zobrist_book::{BookMaker, Rules};
    /// use zobrist_db::{Collection, GameFilter};
    ///
    /// let games = Collection::from_pgn("white.pgn", "1. e4 (1. f3?) e5 (1... c5) *");
    /// let mut maker = BookMaker::new(Rules::for_variations());
    /// games.count_moves(&mut maker, &GameFilter::new(), true)?;
    /// assert_eq!(maker.write(std::io::sink())?.entries, 3);
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn count_moves(
        &self,
        maker: &mut BookMaker,
        filter: &GameFilter,
        variations: bool,
    ) -> Result<Summary, Error> {
        let count = |moves: &mut MoveBatch, game: ReplayedGame<'_>| {
            if variations && let Some(tree) = game.standard_tree()? {
                moves.add_tree(&tree).map_err(Error::bad_game)?;
            } else if let Some(line) = game.standard() {
                moves.add_game(line, game.tags);
            }
            Ok::<_, Error>(())
        };
        let rules = maker.rules();
        self.clone().variant(Variant::Standard).salvage(variations).replay(
            filter,
            || Ok(MoveBatch::new(rules)),
            |batch, game| {
                if let Ok(moves) = batch
                    && let Err(error) = count(moves, game)
                {
                    *batch = Err(error);
                }
            },
            |batch| Ok(maker.add_batch(batch?)?),
        )
    }
}
