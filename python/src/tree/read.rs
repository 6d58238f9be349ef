//! Reading lines from a Python file until they hold a whole game.

use pyo3::{exceptions::PyTypeError, intern, prelude::*, types::PyString};
use zobrist_pgn::RawGame;

use super::parsed::ParsedGame;

/// A game nearly always ends at the first blank line after its moves. Each wrong guess costs a parse
/// of all the text so far, so after a few the parser is asked only when the text has doubled.
const GUESSES: usize = 8;
/// Where no blank line comes, the parser is first asked about this many bytes.
const FIRST_LENGTH: usize = 4096;

/// The next game in `text` and the lines of `handle`, if there is one. With it come the number of
/// characters before the game after it, and whatever has been read of that one.
#[pyfunction]
pub fn next_game(
    handle: &Bound<'_, PyAny>,
    mut text: String,
    with_moves: bool,
) -> PyResult<(Option<ParsedGame>, usize, String)> {
    let readline = handle.getattr(intern!(handle.py(), "readline"))?;
    let (mut guesses, mut next_length) = (GUESSES, FIRST_LENGTH);
    let (mut is_at_end, mut follows_moves) = (false, false);
    let mut may_be_finished = !text.is_empty();
    loop {
        if may_be_finished || is_at_end {
            let game = RawGame::first_in(&text).filter(|game| is_at_end || game.is_finished());
            if game.is_some() || is_at_end {
                let rest = game.as_ref().map_or("", RawGame::rest);
                let length = text[..text.len() - rest.len()].chars().count();
                let parsed = game.map(|game| ParsedGame::new(&game, with_moves));
                return Ok((parsed, length, rest.to_owned()));
            }
            next_length = next_length.max(2 * text.len());
            handle.py().check_signals()?;
        }
        let start = text.len();
        append_line(&mut text, &readline.call0()?)?;
        let line = text[start..].trim_ascii();
        let is_guess = line.is_empty() && follows_moves && guesses > 0;
        guesses -= usize::from(is_guess);
        follows_moves = !line.is_empty() && !line.ends_with(']');
        may_be_finished = is_guess || text.len() >= next_length;
        is_at_end = text.len() == start;
    }
}

fn append_line(text: &mut String, line: &Bound<'_, PyAny>) -> PyResult<()> {
    let Ok(line) = line.cast::<PyString>() else {
        let class = line.get_type().name()?;
        return Err(PyTypeError::new_err(format!("the file gives {class}; open it in text mode")));
    };
    match line.to_str() {
        Ok(line) => text.push_str(line),
        // Each byte that errors="surrogateescape" could not decode must stay one character.
        Err(_) => {
            let bytes: Vec<u8> = line.call_method1("encode", ("utf-8", "replace"))?.extract()?;
            text.push_str(&String::from_utf8_lossy(&bytes));
        }
    }
    Ok(())
}
