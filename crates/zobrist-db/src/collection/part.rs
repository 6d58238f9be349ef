//! What a collection is made of.

use std::{
    fmt::Display,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use zobrist_pgn::{Encoding, Input};

use crate::{Index, IndexError};

pub(super) enum Part {
    Index { name: String, bytes: u64, index: Box<Index> },
    Pgn(Vec<PgnSource>),
}

impl Part {
    pub fn index(name: impl Display, index: Index) -> Part {
        Part::Index { name: name.to_string(), bytes: index.bytes(), index: Box::new(index) }
    }

    pub fn as_index(&self) -> Option<&Index> {
        match self {
            Part::Index { index, .. } => Some(index),
            Part::Pgn(_) => None,
        }
    }

    pub fn bytes(&self) -> Option<u64> {
        match self {
            Part::Index { bytes, .. } => Some(*bytes),
            Part::Pgn(sources) => sources.iter().map(|source| source.bytes).sum(),
        }
    }
}

/// Makes an [`Input`] for each question, since a read uses one up.
pub(super) struct PgnSource {
    name: String,
    bytes: Option<u64>,
    content: Content,
}

enum Content {
    File(PathBuf),
    Memory(Arc<[u8]>),
    Stream(Mutex<Option<Input>>),
}

impl PgnSource {
    /// The source of an input that is a file.
    pub fn file(input: &Input) -> Option<PgnSource> {
        let content = Content::File(input.path()?.into());
        Some(PgnSource { name: input.name().into(), bytes: input.size(), content })
    }

    pub fn bytes(name: &str, bytes: Arc<[u8]>) -> PgnSource {
        let size = Some(bytes.len() as u64);
        PgnSource { name: name.into(), bytes: size, content: Content::Memory(bytes) }
    }

    pub fn stream(input: Input) -> PgnSource {
        let (name, bytes) = (input.name().into(), input.size());
        PgnSource { name, bytes, content: Content::Stream(Mutex::new(Some(input))) }
    }

    pub fn input(&self, encoding: Option<Encoding>) -> Result<Input, IndexError> {
        let input = match &self.content {
            Content::File(path) => Input::from_path(path),
            Content::Memory(bytes) => Input::from_bytes(&self.name, Arc::clone(bytes)),
            Content::Stream(stream) => {
                let unread = stream.lock().ok().and_then(|mut stream| stream.take());
                unread.ok_or_else(|| IndexError::AlreadyRead { input: self.name.clone() })?
            }
        };
        Ok(encoding.into_iter().fold(input, Input::encoding))
    }
}
