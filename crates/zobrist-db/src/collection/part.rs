//! What a collection is made of.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use zobrist_pgn::{Encoding, Input};

use crate::{Index, IndexError};

#[derive(Clone)]
pub(super) enum Part {
    /// It has a folder if the collection itself has opened it.
    Index {
        name: String,
        bytes: u64,
        index: Arc<Index>,
        folder: Option<PathBuf>,
    },
    Pgn(Vec<PgnSource>),
}

impl Part {
    pub fn index(name: impl Display, index: Index) -> Part {
        let (name, bytes) = (name.to_string(), index.bytes());
        Part::Index { name, bytes, index: Arc::new(index), folder: None }
    }

    pub fn open(folder: &Path) -> Result<Part, IndexError> {
        let index = Arc::new(Index::open(folder)?);
        let (name, bytes) = (folder.display().to_string(), index.bytes());
        Ok(Part::Index { name, bytes, index, folder: Some(folder.into()) })
    }

    pub fn as_index(&self) -> Option<&Index> {
        match self {
            Part::Index { index, .. } => Some(index),
            Part::Pgn(_) => None,
        }
    }

    pub fn sources(&self) -> &[PgnSource] {
        if let Part::Pgn(sources) = self { sources } else { &[] }
    }

    pub fn bytes(&self) -> Option<u64> {
        match self {
            Part::Index { bytes, .. } => Some(*bytes),
            Part::Pgn(sources) => sources.iter().map(|source| source.bytes).sum(),
        }
    }
}

/// Makes an [`Input`] for each question, since a read uses one up.
#[derive(Clone)]
pub(super) struct PgnSource {
    name: String,
    bytes: Option<u64>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    File { path: PathBuf, is_optional: bool },
    Memory(Arc<[u8]>),
    Stream(Arc<Mutex<Option<Input>>>),
    Opener(Arc<dyn Fn() -> Input + Send + Sync>),
}

impl PgnSource {
    /// The source of an input that is a file.
    pub fn file(input: &Input) -> Option<PgnSource> {
        let content =
            Content::File { path: input.path()?.into(), is_optional: input.is_optional() };
        Some(PgnSource { name: input.name().into(), bytes: input.size(), content })
    }

    pub fn bytes(name: &str, bytes: Arc<[u8]>) -> PgnSource {
        let size = Some(bytes.len() as u64);
        PgnSource { name: name.into(), bytes: size, content: Content::Memory(bytes) }
    }

    pub fn stream(input: Input) -> PgnSource {
        let (name, bytes) = (input.name().into(), input.size());
        PgnSource { name, bytes, content: Content::Stream(Mutex::new(Some(input)).into()) }
    }

    pub fn opener(open: Arc<dyn Fn() -> Input + Send + Sync>) -> PgnSource {
        let input = open();
        PgnSource { name: input.name().into(), bytes: input.size(), content: Content::Opener(open) }
    }

    /// Whether a second reading is impossible, as from a pipe, or may see only a part of the games.
    pub fn is_stream(&self) -> bool {
        match &self.content {
            Content::File { path, .. } => !path.is_file(),
            Content::Memory(_) => false,
            Content::Stream(_) | Content::Opener(_) => true,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Content::File { path, .. } = &self.content { Some(path) } else { None }
    }

    pub fn input(&self, encoding: Option<Encoding>) -> Result<Input, IndexError> {
        let input = match &self.content {
            Content::File { path, is_optional } => Input::from_path(path).optional(*is_optional),
            Content::Memory(bytes) => Input::from_bytes(&self.name, Arc::clone(bytes)),
            Content::Opener(open) => open(),
            Content::Stream(stream) => {
                let unread = stream.lock().ok().and_then(|mut stream| stream.take());
                unread.ok_or_else(|| IndexError::AlreadyRead { input: self.name.clone() })?
            }
        };
        Ok(encoding.into_iter().fold(input, Input::encoding))
    }
}
