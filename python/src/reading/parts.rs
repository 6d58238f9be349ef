//! Parts of files, for the tasks of Spark.

use std::{
    io::{self, BufReader, Read},
    num::NonZero,
    sync::Arc,
};

use pyo3::{prelude::*, pybacked::PyBackedBytes};
use zobrist_db::Collection;
use zobrist_pgn::Input;

/// Each read may be a request over a network.
const BLOCK_SIZE: usize = 1 << 20;

/// A run of whole games in a file of any file system, which is a source of games. `read_at(length, offset)` gives its bytes.
#[pyclass(module = "zobrist._native", frozen)]
#[derive(Clone)]
pub struct FilePart {
    name: String,
    read_at: Arc<Py<PyAny>>,
    size: u64,
    part_size: NonZero<u64>,
    number: u64,
    is_optional: bool,
}

#[pymethods]
impl FilePart {
    #[new]
    fn new(
        name: String,
        read_at: Py<PyAny>,
        size: u64,
        part_size: NonZero<u64>,
        number: u64,
        is_optional: bool,
    ) -> FilePart {
        FilePart { name, read_at: read_at.into(), size, part_size, number, is_optional }
    }
}

impl FilePart {
    pub fn add_to(&self, games: &mut Collection) {
        let FilePart { name, read_at, size, part_size, number, is_optional } = self.clone();
        games.add_with(move || {
            let read_at = read_at.clone();
            let open = move |offset| {
                let range = Range { read_at: read_at.clone(), offset, end: size, length: 1 << 12 };
                Ok(Box::new(BufReader::with_capacity(BLOCK_SIZE, range)) as Box<dyn Read + Send>)
            };
            // Only the first part can tell that the whole file is no PGN.
            Input::from_part(&name, size, part_size, number, open)
                .optional(is_optional && number == 0)
        });
    }
}

struct Range {
    read_at: Arc<Py<PyAny>>,
    offset: u64,
    end: u64,
    /// The most to ask for next. It grows, since many a range is read only for its first bytes.
    length: usize,
}

impl Read for Range {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = (buffer.len().min(self.length) as u64)
            .min(self.end.saturating_sub(self.offset)) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let read = |py: Python<'_>| {
            let bytes = self
                .read_at
                .call1(py, (wanted, self.offset))
                .and_then(|bytes| Ok(bytes.extract::<PyBackedBytes>(py)?));
            let bytes = bytes.map_err(|error| error.to_string())?;
            let room = buffer
                .get_mut(..bytes.len())
                .filter(|room| !room.is_empty())
                .ok_or("the file has changed")?;
            room.copy_from_slice(&bytes);
            Ok::<_, String>(bytes.len())
        };
        let count = Python::try_attach(read)
            .unwrap_or_else(|| Err("Python is shutting down".into()))
            .map_err(io::Error::other)?;
        (self.offset, self.length) = (self.offset + count as u64, self.length.saturating_mul(16));
        Ok(count)
    }
}

/// None unless the file at this path within a folder may hold games, and else whether it may turn out to hold none.
#[pyfunction]
pub fn is_optional_in_folder(path: &str) -> Option<bool> {
    Input::is_optional_in_folder(path)
}
