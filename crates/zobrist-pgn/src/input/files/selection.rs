//! Choosing the members of an archive that are read.

use std::io::Read;

use super::{FileKind, is_hidden};
use crate::Input;

pub(super) struct Selection {
    archive: String,
    is_archive_optional: bool,
    /// Whether no member is named as games are, so that each is tried.
    takes_all: bool,
}

impl Selection {
    /// For an archive whose members are not known before they are read.
    pub fn by_name(archive: &Input) -> Selection {
        let is_archive_optional = archive.is_optional;
        Selection { archive: archive.name.clone(), is_archive_optional, takes_all: false }
    }

    /// For an archive with a directory of these paths.
    pub fn among<'a>(archive: &Input, paths: impl Iterator<Item = &'a str>) -> Selection {
        let mut kinds = paths.filter(|path| is_visible(path)).map(FileKind::of);
        let takes_all = kinds.all(|kind| matches!(kind, FileKind::MaybePgn | FileKind::Other));
        Selection { takes_all, ..Selection::by_name(archive) }
    }

    pub fn takes(&self, path: &str) -> bool {
        is_visible(path) && (self.takes_all || FileKind::of(path) != FileKind::Other)
    }

    pub fn input(&self, path: &str, content: impl Read + Send + 'static) -> Input {
        let is_optional = if self.takes_all {
            self.is_archive_optional
        } else {
            FileKind::of(path) != FileKind::Pgn
        };
        Input::from_reader(&format!("{}/{path}", self.archive), content).optional(is_optional)
    }
}

fn is_visible(path: &str) -> bool {
    !path.ends_with('/')
        && !path.split('/').any(|part| !matches!(part, "." | "..") && is_hidden(part))
}
