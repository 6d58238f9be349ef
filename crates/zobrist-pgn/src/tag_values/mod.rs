//! The values of tags that games are chosen by: results, dates, ratings and speeds.

mod date;
mod pieces;
pub(crate) mod rating;
mod result;
mod speed;
mod time_control;

pub use date::Date;
pub use result::GameResult;
pub use speed::Speed;
use thiserror::Error;

/// The text is not a result, a date, a speed or the name of an encoding.
///
/// ```
/// assert!("last week".parse::<zobrist_pgn::Date>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("expected {0}")]
pub struct ParseValueError(pub(crate) &'static str);
