//! Writing out what is left of a damaged index.

use std::{io::Write, ops::RangeInclusive, path::Path};

use roaring::RoaringTreemap;
use zobrist_output::index_folder::{self, file_names, file_number};
use zobrist_pgn::Tags;
use zobrist_variants::Variant;

use super::{StoredFile, sources::Sources};
use crate::{
    Error, Index, Task, Work,
    index::{
        folder::{file_path, read_manifest},
        format::{
            Decoded, FileEntry, GameData, Manifest, Removed, Sections, SegmentEntry, SegmentReader,
            sources, version_1,
        },
    },
};

/// What [`Index::salvage`] has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Salvage {
    /// The games that were written.
    pub games: u64,
    /// Those among them that may have lost tags or notes. Each has the tag `Salvaged`.
    pub incomplete: u64,
    /// The games that are known to be lost.
    pub lost: u64,
    /// Their ids, as far as those are known.
    pub lost_ids: Vec<RangeInclusive<u64>>,
    /// Whether the manifest could be read. Without it, removed games come back, and a segment may be
    /// missing unnoticed.
    pub had_manifest: bool,
    /// How many segments could not be read at all.
    pub lost_segments: u64,
}

struct Salvager<'a> {
    out: &'a mut dyn Write,
    observer: &'a mut dyn FnMut(Work) -> Result<(), Error>,
    work: Work,
    found: Salvage,
    written_ids: RoaringTreemap,
    lost_ids: RoaringTreemap,
}

impl Index {
    /// Writes every game that can still be read as PGN, and changes nothing. A damaged page costs only the
    /// games whose moves it has or finds. `observer` is told how far the work has come.
    ///
    /// # Errors
    ///
    /// If the folder is no index or one of a later release, if `out` fails, or with the error of `observer`.
    pub fn salvage(
        path: impl AsRef<Path>,
        out: &mut dyn Write,
        mut observer: impl FnMut(Work) -> Result<(), Error>,
    ) -> Result<Salvage, Error> {
        let (folder, mut found) = (path.as_ref(), Salvage::default());
        let manifest = match read_manifest(folder) {
            Err(Error::Damaged { .. } | Error::Io { .. }) => guess_manifest(folder, &mut found)?,
            manifest => manifest.inspect(|_| found.had_manifest = true)?,
        };
        let work = Work::new(
            Task::Salvaging,
            manifest.segments.iter().map(SegmentEntry::live_games).sum(),
        );
        let (written_ids, lost_ids) = Default::default();
        let mut salvager =
            Salvager { out, observer: &mut observer, work, found, written_ids, lost_ids };
        for entry in &manifest.segments {
            salvager.write_segment(folder, entry)?;
        }

        let Salvager { mut found, written_ids, mut lost_ids, .. } = salvager;
        let open = |entry: FileEntry| {
            StoredFile::open_damaged(
                &file_path(folder, entry.number, index_folder::SOURCES),
                Some(entry),
            )
            .ok()
        };
        // The sources know every id, even those of a segment that has gone.
        if let Some(file) = manifest.sources.and_then(open)
            && let Ok(sources) = file.pages().and_then(|pages| sources::read(&pages))
            && (found.lost > 0 || !found.had_manifest)
        {
            lost_ids = Sources(sources).held_by(|_| true);
        }
        lost_ids -= written_ids;
        if !found.had_manifest {
            found.lost = found.lost.max(lost_ids.len());
        }
        for id in lost_ids {
            match found.lost_ids.last_mut() {
                Some(run) if *run.end() + 1 == id => *run = *run.start()..=id,
                _ => found.lost_ids.push(id..=id),
            }
        }
        Ok(found)
    }
}

impl Salvager<'_> {
    fn write_segment(&mut self, folder: &Path, entry: &SegmentEntry) -> Result<(), Error> {
        let path = file_path(folder, entry.file.number, index_folder::SEGMENT);
        let file = StoredFile::open_damaged(&path, Some(entry.file));
        let pages = file.as_ref().ok().and_then(|file| file.pages().ok());
        let usual_id = |game: usize| entry.first_id + game as u64;
        if let Some(pages) = &pages
            && entry.file.checksum.is_none()
            && let Ok(games) = version_1::games(pages.fork())
        {
            return games.enumerate().try_for_each(|(game, data)| self.write(usual_id(game), data));
        }
        let sections =
            pages.as_ref().and_then(|pages| Sections::take(&mut pages.any_directory().ok()?).ok());
        let Some((pages, sections)) = pages.zip(sections) else {
            self.found.lost_segments += 1;
            self.found.lost += entry.live_games();
            self.lost_ids.extend(entry.live().map(usual_id));
            return Ok(());
        };
        let mut reader = SegmentReader::new(pages, entry, &sections).passing_through();
        for game in entry.live() {
            let mut data = GameData::default();
            let data = reader.read_game(game, &mut data).map(|()| data).or_else(|_| {
                let mut data = reader.read_remains(game)?;
                data.tags.set("Salvaged", "Some tags or notes may be lost");
                self.found.incomplete += 1;
                Ok(data)
            });
            self.write(reader.id(game).unwrap_or(usual_id(game)), data)?;
        }
        Ok(())
    }

    fn write(&mut self, id: u64, game: Decoded<GameData>) -> Result<(), Error> {
        const GAMES_A_REPORT: u64 = 256;
        if let Ok(pgn) = game.and_then(|game| game.to_pgn()) {
            self.out.write_all(pgn.as_bytes()).map_err(Error::Output)?;
            self.found.games += 1;
            self.written_ids.insert(id);
        } else {
            self.found.lost += 1;
            self.lost_ids.insert(id);
        }
        self.work.done += 1;
        if self.work.done.is_multiple_of(GAMES_A_REPORT) {
            (self.observer)(self.work)
        } else {
            Ok(())
        }
    }
}

/// Lists every segment in a folder. Of the versions of one game, that in the latest file counts.
fn guess_manifest(folder: &Path, found: &mut Salvage) -> Result<Manifest, Error> {
    let mut names = file_names(folder).map_err(Error::io("read", folder))?;
    names.sort_by_key(|name| file_number(name));
    let (mut manifest, mut later_ids) = (Manifest::default(), RoaringTreemap::new());
    for (name, number) in names.iter().rev().filter_map(|name| Some((name, file_number(name)?))) {
        let file = StoredFile::open_damaged(&folder.join(name), None).ok();
        if name.ends_with(index_folder::SOURCES) {
            manifest.sources =
                manifest.sources.or(file.map(|file| FileEntry { number, ..file.entry }));
        } else if name.ends_with(index_folder::SEGMENT) {
            match file.and_then(|file| guess_segment(&file, number, &mut later_ids).ok()) {
                Some(entry) => manifest.segments.insert(0, entry),
                None => found.lost_segments += 1,
            }
        }
    }
    // The segments of release 0.1 do not know their ids, but were written in their order.
    let mut next_id = 0;
    for entry in manifest.segments.iter_mut().filter(|entry| entry.first_id == UNKNOWN_ID) {
        (entry.first_id, next_id) = (next_id, next_id + entry.games as u64);
    }
    manifest.segments.sort_by_key(|entry| entry.first_id);
    Ok(manifest)
}

const UNKNOWN_ID: u64 = 1 << 62;

fn guess_segment(
    file: &StoredFile,
    number: u64,
    later_ids: &mut RoaringTreemap,
) -> Decoded<SegmentEntry> {
    let mut entry = SegmentEntry {
        variant: Variant::Standard,
        has_edits: false,
        file: FileEntry { number, ..file.entry },
        first_id: UNKNOWN_ID,
        games: 0,
        plies: 0,
        removed: Removed::default(),
    };
    let pages = file.pages()?;
    if entry.file.checksum.is_none() {
        return Ok(SegmentEntry { games: version_1::games(pages)?.len(), ..entry });
    }
    let sections = Sections::take(&mut pages.any_directory()?)?;
    let [first_id, variant] = sections.identity;
    (entry.games, entry.first_id) =
        (sections.plies.len, first_id.map_or(UNKNOWN_ID, |id| UNKNOWN_ID.min(id as u64)));

    let (reader, mut tags, mut removed) =
        (SegmentReader::new(pages, &entry, &sections), Tags::new(), Removed::default());
    for game in (0..entry.games).filter(|_| first_id.is_some()) {
        if reader.id(game).is_ok_and(|id| !later_ids.insert(id)) {
            removed.insert(game);
        }
    }
    let tagged = || {
        (0..entry.games).find_map(|game| reader.tags(game, &mut tags).ok().map(|()| tags.variant()))
    };
    let variant = variant.and_then(|place| Variant::ALL.get(place).copied()).or_else(tagged);
    Ok(SegmentEntry { variant: variant.unwrap_or_default(), removed, ..entry })
}
