//! The values of tags that games are chosen by: results, dates, ratings, speeds and the like.

mod date;
mod eco;
mod pieces;
pub(crate) mod rating;
mod result;
mod round;
mod speed;
mod time_control;
mod time_of_day;

pub use date::Date;
pub use eco::{Eco, EcoRange};
pub use result::GameResult;
pub use round::Round;
pub use speed::Speed;
use thiserror::Error;
pub use time_control::TimeControl;
pub use time_of_day::TimeOfDay;

/// The text is not the kind of value that was expected, such as a result, a date or a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("expected {0}")]
pub struct ParseValueError(
    /// What was expected.
    pub &'static str,
);
