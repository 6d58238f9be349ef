//! A value that is read again when its file or folder changes.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use axum::http::StatusCode;

use crate::http_error::HttpError;

/// The time and the size of a file, or of each one in a folder.
type Stamp = Vec<(Option<SystemTime>, u64)>;

pub(crate) struct Watched<T> {
    path: PathBuf,
    read: Box<dyn Fn() -> Result<T, String> + Send + Sync>,
    latest: Mutex<Option<(Stamp, Arc<T>)>>,
}

impl<T> Watched<T> {
    pub fn new<E: fmt::Display>(
        path: PathBuf,
        read: impl Fn() -> Result<T, E> + Send + Sync + 'static,
    ) -> Watched<T> {
        let read = Box::new(move || read().map_err(|error| error.to_string()));
        Watched { path, read, latest: Mutex::default() }
    }

    /// Takes `value` for what the path holds now. So a pipe is never read again.
    pub fn holding(self, value: Arc<T>) -> Watched<T> {
        Watched { latest: Some((stamp(&self.path), value)).into(), ..self }
    }

    pub fn get(&self) -> Result<Arc<T>, HttpError> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let now = stamp(&self.path);
        if let Some((_, value)) = latest.as_ref().filter(|(then, _)| *then == now) {
            return Ok(Arc::clone(value));
        }
        let value = (self.read)()
            .map_err(|error| HttpError::new(StatusCode::SERVICE_UNAVAILABLE, error))?;
        Ok(Arc::clone(&latest.insert((now, value.into())).1))
    }
}

fn stamp(path: &Path) -> Stamp {
    let inside = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = inside.chain([path.into()]).filter_map(|path| fs::metadata(path).ok());
    files.filter(fs::Metadata::is_file).map(|file| (file.modified().ok(), file.len())).collect()
}

impl<T> fmt::Debug for Watched<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Watched").field(&self.path).finish()
    }
}
