//! The flags that say which of the games that match are given, and in what order.

use zobrist_db::{Search, SortBy};

use super::Memory;

#[derive(clap::Args)]
#[command(next_help_heading = "Listing")]
pub struct ListingArgs {
    /// Only the game with this id; may be repeated
    #[arg(long, value_name = "N", value_delimiter = ',')]
    id: Vec<u64>,

    /// Put the latest, the highest rated or the longest first: date, rating or length
    #[arg(long, value_name = "KEY")]
    sort: Option<SortBy>,

    /// Turn the order round; unknown dates and ratings still come last
    #[arg(long)]
    reverse: bool,

    /// Pass over the first N games
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub offset: u64,

    /// Give no more than N games [default: 20 in a table, otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    #[command(flatten)]
    memory: Memory,
}

impl ListingArgs {
    pub fn has_ids(&self) -> bool {
        !self.id.is_empty()
    }

    pub fn apply(&self, mut search: Search, is_table: bool) -> Search {
        const TABLE_ROWS: u64 = 20;
        if self.has_ids() {
            search = search.ids(self.id.clone());
        }
        if let Some(key) = self.sort {
            search = search.sort(key);
        }
        search
            .reverse(self.reverse)
            .offset(self.offset)
            .limit(self.limit.unwrap_or(if is_table { TABLE_ROWS } else { u64::MAX }))
            .memory(self.memory.bytes)
    }
}
