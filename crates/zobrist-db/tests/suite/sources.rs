//! Which files hold which games, and how a user names them.

use std::{fs, path::Path};

use zobrist_db::{Collection, Error, GameFilter, Index, IndexWriter, Selection};

use crate::support::*;

fn game(number: u32) -> String {
    format!("[White \"Player {number}\"] 1. e4 *\n")
}

fn write(path: &Path, games: &[u32]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, games.iter().copied().map(game).collect::<String>()).unwrap();
}

fn add_paths(db: &Path, paths: &[&Path]) -> Index {
    let mut writer = IndexWriter::open_or_create(db).unwrap();
    writer.add(&Collection::open(paths).unwrap(), &GameFilter::new()).unwrap();
    writer.commit().unwrap()
}

fn paths(index: &Index) -> Vec<(String, u64)> {
    index.sources().unwrap().into_iter().map(|source| (source.path, source.games)).collect()
}

fn holds_text(folder: &Path, text: &str) -> bool {
    let holds = |name: &String| {
        fs::read(folder.join(name)).unwrap().windows(text.len()).any(|part| part == text.as_bytes())
    };
    file_names(folder).iter().any(holds)
}

#[test]
fn files_of_one_name_stay_apart_and_no_folder_above_them_is_stored() {
    let folder = tempfile::tempdir().unwrap();
    let (home, db) = (folder.path().join("secret"), folder.path().join("db"));
    let [first, second, inner] =
        ["2023/a.pgn", "2024/a.pgn", "club/juniors/b.pgn"].map(|name| home.join(name));
    write(&first, &[0, 1]);
    write(&second, &[1, 2]);
    write(&inner, &[3]);
    add_paths(&db, &[&first, &second, &home.join("club")]);
    let index = add_paths(&db, &[&home.join("2023/../2024/a.pgn"), &inner]);
    assert_eq!(
        paths(&index),
        [("a.pgn".into(), 2), ("a.pgn (2)".into(), 2), ("club/juniors/b.pgn".into(), 1)]
    );
    assert_eq!(index.sources().unwrap()[2].name, "juniors/b.pgn");
    assert!(!holds_text(&db, "secret") && !holds_text(&db, "2024"));

    fs::remove_dir_all(home.join("club")).unwrap();
    let removed =
        |name: &Path| Selection::new().source(name.to_str().unwrap()).ids_to_remove(&index);
    for (name, ids) in [
        (&*first, &[0][..]),
        (&second, &[2]),
        (&home.join("2024"), &[2]),
        (&home, &[0, 1, 2]),
        (Path::new("a.pgn (2)"), &[2]),
        (&inner, &[3]),
        (&home.join("club/juniors"), &[3]),
        (Path::new("club/"), &[3]),
        (Path::new("b.pgn"), &[3]),
    ] {
        assert_eq!(removed(name).unwrap(), ids, "{name:?}");
    }
    assert!(matches!(removed(&home.join("2025/a.pgn")), Err(Error::NoSuchSource { .. })));
}

#[test]
fn a_file_name_that_several_sources_have_is_refused() {
    let mut writer = IndexWriter::in_memory();
    for (name, number) in [("x/a.pgn", 0), ("y/a.pgn", 1)] {
        writer.add(&Collection::from_pgn(name, game(number)), &GameFilter::new()).unwrap();
    }
    let error = writer.remove(&Selection::new().source("a.pgn")).unwrap_err();
    assert_eq!(error.to_string(), r#""a.pgn" fits more than one source: ["x/a.pgn", "y/a.pgn"]"#);
}

#[test]
fn a_kept_game_takes_the_sources_of_its_copies() {
    let game = |white| {
        format!(
            "[White \"{white}\"] [Black \"Tal\"] [Date \"1960.03.15\"] [Round \"1\"] 1. e4 e6 0-1"
        )
    };
    let inputs = [("a.pgn", "Botvinnik, Mikhail"), ("b.pgn", "Botvinnik,M")]
        .map(|(name, white)| Collection::from_pgn(name, game(white)));
    let (mut writer, mut both) = (IndexWriter::in_memory(), Collection::new());
    for games in &inputs {
        writer.add(games, &GameFilter::new()).unwrap();
        both.append(games.clone());
    }
    assert_eq!(writer.dedupe(&both.duplicates(1 << 20).unwrap()).unwrap(), 1);
    assert_eq!(writer.remove(&Selection::new().source("a.pgn")).unwrap(), []);
    assert_eq!(writer.add(&inputs[1], &GameFilter::new()).unwrap().duplicates, 1);
    assert_eq!(paths(&writer.compact().unwrap()), [("b.pgn".into(), 1)]);
}

#[test]
fn the_absolute_paths_of_a_released_index_name_its_sources_until_compact_clears_them() {
    let folder = copy_of_fixture("version-2-paths");
    let before = Index::open(&folder).unwrap();
    assert_eq!(Selection::new().source("/tmp/private/2024").ids_in(&before).unwrap(), [1]);
    // This closes the old files, which Windows may keep until then.
    let games = export(before);

    let after = IndexWriter::open(&folder).unwrap().compact().unwrap();
    assert_eq!(
        paths(&after),
        [("2023/a.pgn".into(), 1), ("2024/a.pgn".into(), 1), ("b.pgn".into(), 1)]
    );
    assert_eq!(Selection::new().source("/tmp/private/2024/a.pgn").ids_in(&after).unwrap(), [1]);
    assert!(!holds_text(folder.path(), "private") && export(after) == games);
}
