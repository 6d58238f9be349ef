//! Telling people apart by what their games say of them.
//!
//! | File | Job |
//! | --- | --- |
//! | `census` | Gathering the years, ratings, FIDE ids and opponents of each spelling |
//! | `evidence` | Whether those show two spellings to be one person or two |
//! | `meaning` | Which spellings a name that was asked for means |
//! | `grouping` | Sorting all the spellings of a collection into people |

pub(crate) mod census;
pub(crate) mod evidence;
pub(crate) mod grouping;
pub(crate) mod meaning;

pub(crate) use census::{Census, Pairing};
