//! Python's open files as inputs.

use std::{
    io::{self, Cursor, Read},
    sync::{Arc, Mutex, PoisonError},
};

use pyo3::{prelude::*, types::PyString};
use zobrist_db::Collection;
use zobrist_pgn::Input;

use super::source::BYTE_ORDER_MARK;

/// Each call takes the GIL, so few are made.
const BLOCK_SIZE: usize = 256 << 10;

/// A file in text or binary mode, which is read from where it stood when it was given.
pub struct OpenFile {
    name: String,
    /// It is locked from a seek to the end of the read that follows, and always before the GIL.
    file: Mutex<Py<PyAny>>,
    is_text: bool,
    /// What `tell()` gave, if the file can come back there.
    start: Option<Arc<Py<PyAny>>>,
}

impl OpenFile {
    pub fn new(file: &Bound<'_, PyAny>) -> PyResult<OpenFile> {
        let name = file.getattr("name").and_then(|name| name.extract());
        let can_seek = file.call_method0("seekable").and_then(|can| can.is_truthy());
        let start = can_seek.unwrap_or(false).then(|| file.call_method0("tell").ok()).flatten();
        Ok(OpenFile {
            name: name.unwrap_or_else(|_| "<file>".into()),
            // This also refuses a file that is closed, or open for writing.
            is_text: file.call_method1("read", (0,))?.is_instance_of::<PyString>(),
            file: Mutex::new(file.clone().unbind()),
            start: start.map(|start| Arc::new(start.unbind())),
        })
    }

    /// A file that cannot seek, such as a pipe, serves one read.
    pub fn add_to(self, games: &mut Collection) {
        let file = Arc::new(self);
        match file.start {
            Some(_) => games.add_with(move || file.input()),
            None => games.add_input(file.input()),
        }
    }

    fn input(self: &Arc<Self>) -> Input {
        let block = Cursor::new(if self.is_text { BYTE_ORDER_MARK } else { "" }.into());
        let reader = FileReader { file: self.clone(), place: self.start.clone(), block };
        Input::from_reader(&self.name, reader)
    }
}

/// One pass over a file. It keeps its own place, since a query may read a table twice at once.
struct FileReader {
    file: Arc<OpenFile>,
    place: Option<Arc<Py<PyAny>>>,
    block: Cursor<Vec<u8>>,
}

impl FileReader {
    fn next_block(&mut self, file: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
        if let Some(place) = &self.place
            && !file.call_method0("tell")?.eq(&**place)?
        {
            file.call_method1("seek", (&**place,))?;
        }
        let block = file.call_method1("read", (BLOCK_SIZE,))?;
        if let Some(place) = &mut self.place {
            *place = Arc::new(file.call_method0("tell")?.unbind());
        }
        Ok(if self.file.is_text {
            block.extract::<&str>()?.into()
        } else {
            block.extract::<&[u8]>()?.into()
        })
    }
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 {
            let shared = self.file.clone();
            let file = shared.file.lock().unwrap_or_else(PoisonError::into_inner);
            let block = Python::try_attach(|py| {
                self.next_block(file.bind(py)).map_err(|error| error.to_string())
            });
            let block = block.unwrap_or_else(|| Err("Python is shutting down".into()));
            self.block = Cursor::new(block.map_err(io::Error::other)?);
        }
        self.block.read(buffer)
    }
}
