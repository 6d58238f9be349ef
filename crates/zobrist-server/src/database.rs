//! Asking the collection away from the thread that serves connections.

use std::sync::Arc;

use tokio::{sync::Semaphore, task};
use zobrist_db::Collection;
use zobrist_pgn::GameTree;

use crate::refusal::Refusal;

#[derive(Clone)]
pub(crate) struct Database {
    games: Arc<Collection>,
    turns: Arc<Semaphore>,
}

impl Database {
    pub fn new(games: Collection, threads: usize) -> Database {
        let turns = Semaphore::new(threads.min(Semaphore::MAX_PERMITS));
        Database { games: Arc::new(games), turns: Arc::new(turns) }
    }

    /// Runs `work` in its turn. If the client leaves before then, it never runs.
    pub async fn read<T: Send + 'static>(
        self,
        work: impl FnOnce(&Collection) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.turns.acquire_owned().await.map_err(Refusal::internal)?;
        let task = task::spawn_blocking(move || {
            // Work that has begun cannot be stopped, so it keeps the turn even if the client leaves.
            let _turn = turn;
            work(&self.games)
        });
        task.await.map_err(Refusal::internal)?
    }

    pub async fn game(self, id: &str) -> Result<GameTree, Refusal> {
        let missing = || Refusal::not_found(format_args!("there is no game {id:?}"));
        let number = id.parse().map_err(|_| missing())?;
        self.read(move |games| Ok(games.game(number)?)).await?.ok_or_else(missing)
    }
}
