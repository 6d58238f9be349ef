//! What a query is, whether a game matches it, and how the matches are counted and ordered.

pub(crate) mod annotated;
pub(crate) mod collector;
pub(crate) mod exploration;
pub(crate) mod export_options;
pub(crate) mod history;
pub(crate) mod key_filter;
pub(crate) mod listing;
pub(crate) mod main_line;
pub(crate) mod matcher;
pub(crate) mod move_code;
pub(crate) mod performance;
pub(crate) mod position_set;
pub(crate) mod query;
pub(crate) mod ranking;
pub(crate) mod results;
pub(crate) mod score;
pub(crate) mod totals;
pub(crate) mod variations;
pub(crate) mod visit;

pub(crate) use annotated::TreeMatch;
pub(crate) use collector::{Collector, Passed};
pub(crate) use history::History;
pub(crate) use key_filter::KeyFilter;
pub(crate) use main_line::{MainLine, PgnGame};
pub(crate) use matcher::GameMatcher;
pub(crate) use move_code::{MoveCode, StoredMove};
pub(crate) use position_set::PositionSet;
pub(crate) use ranking::{Day, Order, RankingKeys, TopGames};
pub(crate) use totals::{Entry, Example, MoveTotals, Totals, TotalsBuilder};
pub(crate) use variations::Continuations;
pub(crate) use visit::{Hit, Visit};
