//! What an index keeps of an input's path: enough to know the input again, and nothing of the folders
//! above it.

use std::path::{self, Component, Path};

use xxhash_rust::xxh3::xxh3_64;

use super::format::SourceEntry;

impl SourceEntry {
    /// A source without games. `added` is the file or folder on the disk that the input was found by.
    pub fn new(input: &str, added: Option<&Path>) -> SourceEntry {
        let (path, folder) = (Path::new(input), added.filter(|added| added.is_dir()));
        let base = folder.or(added.unwrap_or(path).parent()).unwrap_or(Path::new(""));
        let name = parts(
            path.strip_prefix(base).unwrap_or(Path::new(path.file_name().unwrap_or_default())),
        );
        let shown = if leads_down(base) {
            Some(base.as_os_str())
        } else {
            folder.and_then(Path::file_name)
        };
        let around = |added: &Path| {
            let inside = path.ancestors().skip(1).take_while(|outer| outer.starts_with(added));
            [path].into_iter().chain(inside).map(place_of).collect()
        };
        SourceEntry {
            folder: parts(shown.unwrap_or_default()).join("/"),
            name: name.join("/"),
            places: added.map(around).unwrap_or_default(),
            ..SourceEntry::default()
        }
    }

    pub fn path(&self) -> String {
        if self.folder.is_empty() {
            self.name.clone()
        } else {
            format!("{}/{}", self.folder, self.name)
        }
    }

    /// Whether one of some places is its own, or around it. Without any stored, its path counts from the
    /// current folder.
    pub fn is_at(&self, is_wanted: impl Fn(&u64) -> bool) -> bool {
        self.places.iter().any(&is_wanted)
            || (self.places.is_empty() && is_wanted(&place_of(self.path().as_ref())))
    }

    /// Whether the two may be one input, because one's place is not known, and one path ends with the other
    /// as `a.pgn` and `club/a.pgn` do.
    pub fn resembles(&self, other: &SourceEntry) -> bool {
        (self.places.is_empty() || other.places.is_empty()) && {
            let [own, other] = [self, other].map(|source| parts(source.path()));
            own.iter().rev().zip(other.iter().rev()).all(|(own, other)| own == other)
        }
    }
}

/// The names in a path, without its root and its dots.
pub(crate) fn parts(path: impl AsRef<Path>) -> Vec<String> {
    let names = path.as_ref().components().filter(|part| matches!(part, Component::Normal(_)));
    names.map(|name| name.as_os_str().to_string_lossy().into()).collect()
}

/// Whether a path names nothing above the current folder.
pub(crate) fn leads_down(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// Whether a path is that of a folder, or lies in it, to judge by their text.
pub(crate) fn is_inside(path: &str, folder: &str) -> bool {
    let [path, folder] = [path, folder].map(|path| {
        Vec::from_iter(Path::new(path).components().filter(|&part| part != Component::CurDir))
    });
    path.starts_with(&folder)
}

/// The hash of the absolute path. The end of it may be gone, or lie inside an archive.
pub(crate) fn place_of(path: &Path) -> u64 {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    let resolve = |known: &Path| {
        let mut resolved = zobrist_output::canonical(known).ok()?;
        resolved.extend(path.strip_prefix(known).ok()?);
        Some(resolved)
    };
    let resolved = path.ancestors().find_map(resolve);
    xxh3_64(resolved.as_ref().unwrap_or(&path).as_os_str().as_encoded_bytes())
}
