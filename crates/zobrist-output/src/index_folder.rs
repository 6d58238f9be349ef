//! Recognising the folder of an index, inside which no output may go. The database names its files so.

use std::{fs, io, path::Path};

/// The name of the file that lists the others.
pub const MANIFEST: &str = "zobrist.manifest";
/// The extension of a file of games.
pub const SEGMENT: &str = "segment";
/// The extension of a file of opening names.
pub const NAMES: &str = "openings";
/// The extension of a file that says which sources hold which games.
pub const SOURCES: &str = "sources";
/// The extension of a file of the aliases of players.
pub const SPELLINGS: &str = "spellings";

/// The number in a name such as `00000001.segment`.
pub fn file_number(name: &str) -> Option<u64> {
    let (number, extension) = name.split_once('.')?;
    number
        .parse()
        .ok()
        .filter(|_| number.len() >= 8 && [SEGMENT, NAMES, SOURCES, SPELLINGS].contains(&extension))
}

/// The names in a folder.
///
/// # Errors
///
/// If it cannot be read.
pub fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}

/// Whether a folder is an index, sound or not. Segments without a manifest are one.
pub fn is_index(folder: &Path) -> bool {
    folder.join(MANIFEST).exists() || file_names(folder).is_ok_and(|names| has_index_file(&names))
}

/// Whether one of the names is that of a numbered file of an index.
pub fn has_index_file(names: &[String]) -> bool {
    names.iter().any(|name| file_number(name).is_some())
}
