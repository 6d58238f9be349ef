//! Changing an index so that it still passes its checksums, and then reading all of it. Nothing may
//! panic. The fuzzer uses this file too.

use std::{fs, path::Path};

use zobrist::Position;
use zobrist_db::{Collection, GameFilter, Index, IndexWriter, Matching, Query, Search, Selection};
use zobrist_pgn::{GameTree, parse_line};
use zobrist_variants::VariantGame;

const PAGE: usize = 4096;

/// Copies an index. Each four bytes of `changes` set one byte of it: three give the place, counted
/// through its files, and the last the value.
pub fn forge(from: &Path, to: &Path, changes: &[u8]) {
    let mut paths: Vec<_> =
        fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut files: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    let total: usize = files.iter().map(Vec::len).sum();
    for &[low, middle, high, value] in changes.as_chunks().0 {
        let mut place = u32::from_le_bytes([low, middle, high, 0]) as usize % total;
        for file in &mut files {
            if let Some(byte) = file.get_mut(place) {
                *byte = value;
            }
            place = place.wrapping_sub(file.len());
        }
    }
    for (path, mut bytes) in paths.iter().zip(files) {
        mend_checksums(&mut bytes, path.ends_with("zobrist.manifest"));
        fs::write(to.join(path.file_name().unwrap()), bytes).unwrap();
    }
}

fn mend_checksums(bytes: &mut [u8], is_manifest: bool) {
    let has_own_checksum = is_manifest || bytes.starts_with(b"ZOBRSEC");
    let (rest, last) = bytes.split_at_mut(bytes.len() - if has_own_checksum { 4 } else { 0 });
    if is_manifest {
        return last.copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
    }
    let mask = last.first_chunk().map_or(0, |&last| u32::from_le_bytes(last));
    let (body, checksums) = rest.split_at_mut(rest.len() - 4 * rest.len().div_ceil(PAGE + 4));
    for (page, checksum) in body.chunks(PAGE).zip(checksums.chunks_mut(4)) {
        checksum.copy_from_slice(&(crc32fast::hash(page) ^ mask).to_le_bytes());
    }
}

/// Asks every kind of question and makes every kind of change. Returns whether the check passed.
pub fn use_fully(folder: &Path) -> bool {
    drop(Index::salvage(folder, &mut std::io::sink(), |_| Ok(())));
    let Ok(index) = Index::open(folder) else { return false };
    let filter = GameFilter::new().player("tal", None).min_rating(1000).tag("Annotator", "Euwe");
    let games = Collection::from(index.clone()).threads(1);
    for moves in ["", "d4 d5", "e4 c5"] {
        let query = Query::reaching(&parse_line(Position::START, moves).unwrap()).recent_games(3);
        for query in [
            query.clone().variations(true),
            query.clone().history(true),
            query.clone().filter(GameFilter::new().min_rating(2000)),
            query.clone().filter(filter.clone()),
        ] {
            for stats in games.explore(&query).iter().flat_map(|found| found.moves()) {
                assert!(
                    parse_line(Position::START, moves)
                        .unwrap()
                        .position()
                        .try_play(stats.mv.to_standard().unwrap())
                        .is_ok()
                );
            }
        }
        for matching in [Matching::Position, Matching::Pawns, Matching::Material] {
            drop(
                games.find(
                    &Search::new(query.clone()).matching(matching).limit(3).stop_at_limit(true),
                ),
            );
        }
    }
    for (variant, _) in index.variants() {
        let query = Query::reaching(&VariantGame::new(variant));
        for query in [query.clone().variations(true), query.clone().filter(filter.clone())] {
            let found = games.explore(&query);
            for stats in found.iter().flat_map(|found| found.moves()) {
                assert!(variant.start().try_play(stats.mv).is_ok());
            }
        }
        let search = Search::new(query).matching(Matching::Pawns).limit(3).stop_at_limit(true);
        drop(games.for_each_found(&search, |_| Ok(())));
    }
    for game in (0..400).filter_map(|id| index.stored_game(id).ok()?) {
        drop(game.to_pgn());
    }
    drop((index.sources(), games.report(&GameFilter::new().player("Mikhail Tal", None))));
    let is_sound = index.check().is_ok();

    drop(IndexWriter::in_memory().threads(1).add(&games, &GameFilter::new()));
    if let Ok(writer) = IndexWriter::open(folder) {
        let mut writer = writer.threads(1);
        drop(writer.add_game(&GameTree::default()));
        drop(writer.remove(&Selection::new().source("games.pgn").filter(filter)));
        drop(writer.rename("Tal, Mikhail", "Tal"));
        drop(writer.compact());
    }
    is_sound
}
