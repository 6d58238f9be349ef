//! Reading an EPD file of test positions.

use anyhow::{Context, Result, ensure};
use zobrist::{DroppedRights, FenError, Position};
use zobrist_pgn::Input;

use crate::args::RightsWarnings;

pub struct Suite<T> {
    /// The name of the file.
    pub name: String,
    /// What was made of each record, with the number of its line.
    pub cases: Vec<(u64, T)>,
}

impl<T> Suite<T> {
    /// Reads the whole file, so that a bad line is found before any time is spent on the others.
    pub fn read(
        input: Input,
        to_case: impl Fn(&str) -> Result<(T, Option<DroppedRights>)>,
    ) -> Result<Suite<T>> {
        let (name, mut cases) = (input.name().to_owned(), Vec::new());
        let mut warnings = RightsWarnings::default();
        for line in input.lines() {
            let (number, text) = line?;
            if !is_comment(&text) {
                let (case, dropped) = to_case(&text).with_context(|| format!("{name}:{number}"))?;
                warnings.warn(&name, number, dropped);
                cases.push((number, case));
            }
        }
        ensure!(!cases.is_empty(), "{name} holds no positions");
        Ok(Suite { name, cases })
    }
}

/// Whether a trimmed line of a list of positions starts with `#` or `;`, or looks blank.
pub fn is_comment(line: &str) -> bool {
    // The FEN reader knows which characters are invisible, and takes `;` for the end of the fields.
    let before_remark = line.split('#').next().unwrap_or_default();
    !line.starts_with(char::is_alphanumeric)
        && before_remark.parse::<Position>() == Err(FenError::Empty)
}
