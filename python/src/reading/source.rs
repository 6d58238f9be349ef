//! The arguments that say which games to read.

use std::path::{Path, PathBuf};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyByteArray, PyBytes, PyMemoryView, PyString},
};
use zobrist::Position;
use zobrist_db::Collection;
use zobrist_pgn::{Encoding, parse_line};
use zobrist_variants::Variant;

use super::{file::OpenFile, parts::FilePart};
use crate::{collection::PyCollection, errors::Raise, filter::parse};

/// Text that Python has decoded starts with this, so that no named encoding applies to it.
pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The games of a path, PGN text, bytes or an open file, or of an iterable of these.
pub fn collection(source: &Bound<'_, PyAny>, encoding: Option<&str>) -> PyResult<Collection> {
    let encoding = encoding.map(|label| parse::<Encoding>("encoding", label)).transpose()?;
    let mut games =
        encoding.map_or_else(Collection::new, |encoding| Collection::new().encoding(encoding));
    if add(&mut games, source)? {
        return Ok(games);
    }
    let items = source.try_iter().map_err(|_| no_source(source))?.collect::<PyResult<Vec<_>>>()?;
    if items.is_empty() {
        return Err(PyValueError::new_err("no files were given"));
    }
    for item in items {
        if !add(&mut games, &item)? {
            return Err(no_source(&item));
        }
    }
    Ok(games)
}

/// The variant that a name stands for. None and "standard" are standard chess, with Chess960.
pub fn variant(name: Option<&str>) -> PyResult<Variant> {
    let is_standard = |name: &&str| {
        ["standard", "chess", "chess960"].iter().any(|s| s.eq_ignore_ascii_case(name))
    };
    name.filter(|name| !is_standard(name))
        .map_or(Ok(Variant::Standard), |name| parse("variant", name))
}

/// Returns whether `source` is one source, and not perhaps a list.
fn add(games: &mut Collection, source: &Bound<'_, PyAny>) -> PyResult<bool> {
    let py = source.py();
    let text = source.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    if let Some(text) = text.filter(|text| is_pgn(text)) {
        games.add_bytes("<text>", [BYTE_ORDER_MARK, text].concat().into_bytes());
    } else if is_bytes(source) {
        let bytes = py.get_type::<PyBytes>().call1((source,))?;
        games.add_bytes("<bytes>", bytes.extract::<&[u8]>()?);
    } else if let Ok(other) = source.cast::<PyCollection>() {
        games.append(other.get().games()?);
    } else if let Ok(part) = source.cast::<FilePart>() {
        part.get().add_to(games);
        *games = games.clone().partial();
    } else if source.hasattr("read")? {
        OpenFile::new(source)?.add_to(games);
    } else if let Ok(path) = source.extract::<PathBuf>() {
        py.detach(|| games.add_path(path)).map_err(Raise::raise)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// A string is a path unless it names no file, and has a line break, a tag or a legal line of moves.
fn is_pgn(text: &str) -> bool {
    let is_line = || text.contains(' ') && parse_line(Position::START, text).is_ok();
    (text.contains(['\n', '\r']) || text.contains("\"]") || is_line()) && !Path::new(text).exists()
}

fn is_bytes(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyMemoryView>()
}

fn no_source(value: &Bound<'_, PyAny>) -> PyErr {
    let kind = crate::values::class_name(value);
    PyTypeError::new_err(format!(
        "expected a path, PGN text, bytes, an open file or a Collection, not {kind}"
    ))
}
