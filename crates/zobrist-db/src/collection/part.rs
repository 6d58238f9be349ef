//! What a collection is made of.

use crate::index::read::files::FileAt;
use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::OnceLock,
    sync::{Arc, Mutex},
};

use zobrist_pgn::{Encoding, Input};

use crate::{Error, Index};

#[derive(Clone)]
pub(crate) enum Part {
    /// An index has a folder if the collection itself has opened it.
    Index {
        name: String,
        index: Index,
        folder: Option<PathBuf>,
    },
    Pgn(Vec<PgnSource>),
}

impl Part {
    pub fn open(folder: &Path) -> Result<Part, Error> {
        let (name, index) = (folder.display().to_string(), Index::open(folder)?);
        Ok(Part::Index { name, index, folder: Some(folder.into()) })
    }

    pub fn as_index(&self) -> Option<&Index> {
        if let Part::Index { index, .. } = self { Some(index) } else { None }
    }

    pub fn sources(&self) -> &[PgnSource] {
        if let Part::Pgn(sources) = self { sources } else { &[] }
    }

    pub fn bytes(&self) -> Option<u64> {
        match self {
            Part::Index { index, .. } => Some(index.bytes()),
            Part::Pgn(sources) => sources.iter().map(PgnSource::bytes_to_read).sum(),
        }
    }
}

/// Makes an [`Input`] for each question, since a read uses one up.
#[derive(Clone)]
pub(crate) struct PgnSource {
    name: String,
    bytes: Option<u64>,
    content: Backing,
    /// A copy of a stream in a temporary file, once that is needed.
    copy: Arc<OnceLock<Arc<File>>>,
}

#[derive(Clone)]
enum Backing {
    /// `added` is the file itself, or the folder that it was found in.
    File {
        path: PathBuf,
        added: Arc<Path>,
        is_optional: bool,
    },
    Memory(Arc<[u8]>),
    Stream(Arc<Mutex<Option<Input>>>),
    Opener(Arc<dyn Fn() -> Input + Send + Sync>),
}

impl PgnSource {
    /// The source of an input that is a file.
    pub fn file(input: &Input, added: &Arc<Path>) -> Option<PgnSource> {
        let content = Backing::File {
            path: input.path()?.into(),
            added: added.clone(),
            is_optional: input.is_optional(),
        };
        Some(PgnSource {
            name: input.name().into(),
            bytes: input.size(),
            content,
            copy: Arc::default(),
        })
    }

    pub fn bytes(name: &str, bytes: Arc<[u8]>) -> PgnSource {
        let size = Some(bytes.len() as u64);
        PgnSource {
            name: name.into(),
            bytes: size,
            content: Backing::Memory(bytes),
            copy: Arc::default(),
        }
    }

    pub fn stream(input: Input) -> PgnSource {
        let (name, bytes) = (input.name().into(), input.size());
        PgnSource {
            name,
            bytes,
            content: Backing::Stream(Mutex::new(Some(input)).into()),
            copy: Arc::default(),
        }
    }

    pub fn opener(open: Arc<dyn Fn() -> Input + Send + Sync>) -> PgnSource {
        let input = open();
        PgnSource {
            name: input.name().into(),
            bytes: input.size(),
            content: Backing::Opener(open),
            copy: Arc::default(),
        }
    }

    /// Whether a second reading is impossible, as from a pipe.
    pub fn is_stream(&self) -> bool {
        self.copy.get().is_none() && self.is_pipe()
    }

    fn is_pipe(&self) -> bool {
        match &self.content {
            Backing::File { path, .. } => !path.is_file(),
            Backing::Memory(_) | Backing::Opener(_) => false,
            Backing::Stream(_) => true,
        }
    }

    /// Lets a stream be read again and again. The file has no name, so not even a kill leaves it behind.
    pub fn keep_copy(&self) -> Result<(), Error> {
        if self.is_stream() {
            let input = self.input(None)?;
            let copied =
                tempfile::tempfile().and_then(|mut file| input.copy_to(&mut file).map(|_| file));
            let file = copied.map_err(Error::io("keep a temporary copy of", self.name.as_ref()))?;
            self.copy.get_or_init(|| file.into());
        }
        Ok(())
    }

    pub fn bytes_to_read(&self) -> Option<u64> {
        self.bytes.or_else(|| Some(self.copy.get()?.metadata().ok()?.len()))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Backing::File { path, .. } = &self.content { Some(path) } else { None }
    }

    /// Its name, and the file or folder on the disk that it was added by.
    pub fn added_as(&self) -> Option<(&Path, &Path)> {
        match &self.content {
            Backing::File { added, .. } if !self.is_pipe() => Some((self.name.as_ref(), added)),
            _ => None,
        }
    }

    pub fn input(&self, encoding: Option<Encoding>) -> Result<Input, Error> {
        let input = match &self.content {
            _ if let Some(file) = self.copy.get() => {
                Input::from_reader(&self.name, FileAt { file: file.clone(), offset: 0 })
            }
            Backing::File { path, is_optional, .. } => {
                Input::from_path(path).optional(*is_optional)
            }
            Backing::Memory(bytes) => Input::from_bytes(&self.name, Arc::clone(bytes)),
            Backing::Opener(open) => open(),
            Backing::Stream(stream) => {
                let unread = stream.lock().ok().and_then(|mut stream| stream.take());
                unread.ok_or_else(|| Error::AlreadyRead { input: self.name.clone() })?
            }
        };
        Ok(match encoding {
            Some(encoding) => input.encoding(encoding),
            None => input,
        })
    }
}
