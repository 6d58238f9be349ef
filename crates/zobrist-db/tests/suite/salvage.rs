//! Writing out what is left of a damaged index.

use std::{fs, path::Path};

use zobrist_db::{Index, IndexWriter, Salvage, Selection, TagEdit};

use crate::support::*;

fn salvage(folder: &Path) -> (Salvage, Vec<String>) {
    let mut pgn = Vec::new();
    let found = Index::salvage(folder, &mut pgn, |_| Ok(())).unwrap();
    (found, texts(&String::from_utf8(pgn).unwrap()))
}

fn texts(pgn: &str) -> Vec<String> {
    reader(pgn).headers().map(|game| game.unwrap().text().to_owned()).collect()
}

#[test]
fn a_damaged_page_costs_only_the_games_that_are_named() {
    let (folder, pgn) = (tempfile::tempdir().unwrap(), to_pgn(&annotated_games(1, 3000)));
    add(folder.path(), &pgn);
    let (path, all) = (folder.path().join("00000001.segment"), texts(&pgn));
    let sound = fs::read(&path).unwrap();
    let last_page = sound.len() - sound.len().div_ceil(4100) * 4 - 5;
    let (mut lost, mut incomplete) = (0, 0);
    for at in (0..sound.len()).step_by(sound.len() / 25).chain([last_page, sound.len() - 1]) {
        let mut bytes = sound.clone();
        bytes[at] ^= 4;
        fs::write(&path, bytes).unwrap();
        let (found, written) = salvage(folder.path());
        let is_kept = |id: &usize| !found.lost_ids.iter().any(|ids| ids.contains(&(*id as u64)));
        let kept: Vec<_> = (0..all.len()).filter(is_kept).map(|id| &all[id]).collect();
        assert_eq!((found.games, found.games + found.lost), (kept.len() as u64, 3000), "{at}");
        let changed: Vec<_> =
            written.iter().zip(kept).filter(|(written, kept)| written != kept).collect();
        assert!(
            changed.len() as u64 == found.incomplete
                && changed.iter().all(|(game, _)| game.contains("[Salvaged "))
        );
        assert!(found.lost == 0 || at < last_page);
        (lost, incomplete) = (lost + found.lost, incomplete + found.incomplete);
    }
    assert!(lost > 0 && incomplete > 0);
}

#[test]
fn a_missing_segment_or_manifest_costs_no_other_game() {
    let (folder, games) = (tempfile::tempdir().unwrap(), annotated_games(2, 90));
    games.chunks(30).for_each(|third| _ = add(folder.path(), &to_pgn(third)));
    let mut writer = IndexWriter::open(&folder).unwrap();
    writer
        .edit(&Selection::new().ids([40, 89]), &TagEdit::new().set("Event", "Edited").unwrap())
        .unwrap();
    let mut all = texts(&export(writer.commit().unwrap()));
    fs::remove_file(folder.path().join("00000003.segment")).unwrap();
    all.drain(41..60);
    all.drain(30..40);
    all.sort();
    for has_manifest in [true, false] {
        let (found, mut written) = salvage(folder.path());
        written.sort();
        assert_eq!(
            (found.lost, &found.lost_ids[..], found.had_manifest),
            (29, &[30..=39, 41..=59][..], has_manifest)
        );
        assert!(written == all);
        assert!(Index::open(&folder).unwrap_err().to_string().contains("salvage"));
        drop(fs::remove_file(folder.path().join("zobrist.manifest")));
    }
}

#[test]
fn the_released_formats_are_salvaged_without_their_manifests() {
    for (name, removed) in [("version-1", 0), ("version-2", 1), ("version-2-variants", 0)] {
        let folder = copy_of_fixture(name);
        let (games, (found, with_manifest)) =
            (Index::open(&folder).unwrap().games(), salvage(folder.path()));
        assert_eq!((found.games, found.lost), (games, 0), "{name}");
        fs::remove_file(folder.path().join("zobrist.manifest")).unwrap();
        let (found, without) = salvage(folder.path());
        assert!(
            found.games == games + removed
                && with_manifest.iter().all(|game| without.contains(game)),
            "{name}"
        );
    }
}
