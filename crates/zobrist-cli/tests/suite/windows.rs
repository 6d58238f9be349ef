//! What only Windows needs.

use std::{fs, io::Read, os::windows::fs::OpenOptionsExt, process::Stdio};

use crate::support::{json, refusal, stdout, zobrist};

fn folder_of_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.pgn", "b.pgn"] {
        fs::write(folder.path().join(name), "1. e4 e5 1-0\n").unwrap();
    }
    folder
}

#[test]
fn wildcards_are_expanded_and_guarded() {
    let folder = folder_of_games();
    assert_eq!(json(zobrist(["scan", "*.pgn"]).current_dir(&folder))["games"], 2);
    assert!(
        refusal(zobrist(["scan", "*.pgn", "--rejects", "B.PGN"]).current_dir(&folder))
            .contains("also an input")
    );
}

#[test]
fn a_file_with_the_hidden_attribute_is_passed_over() {
    const HIDDEN: u32 = 2;
    let folder = folder_of_games();
    let mut hidden = fs::File::options()
        .write(true)
        .create_new(true)
        .attributes(HIDDEN)
        .open(folder.path().join("c.pgn"))
        .unwrap();
    std::io::Write::write_all(&mut hidden, b"1. d4 *").unwrap();
    assert_eq!(json(zobrist(["scan", "."]).current_dir(&folder))["games"], 2);
}

#[test]
fn two_outputs_that_differ_in_case_are_one() {
    let folder = folder_of_games();
    let words = ["games", "e4", "--db", "a.pgn", "-o", "new.pgn", "--rejects", "NEW.pgn"];
    assert!(refusal(zobrist(words).current_dir(&folder)).contains("also another output"));
}

#[test]
fn a_book_that_is_open_is_replaced() {
    let folder = folder_of_games();
    let make = |plies| {
        stdout(
            zobrist(["book", "make", "a.pgn", "-o", "b.bin", "--min-games=1", plies])
                .current_dir(&folder),
        )
    };
    make("--max-ply=0");
    let open = zobrist_book::Book::open(folder.path().join("b.bin")).unwrap();
    make("--max-ply=1");
    drop(open);
    assert_eq!(fs::metadata(folder.path().join("b.bin")).unwrap().len(), 16);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_zobrist"))
        .args(["games", "--match", "any", "--pgn"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
}

#[test]
fn an_index_changes_under_its_readers() {
    let (folder, mut readers) = (folder_of_games(), Vec::new());
    fs::write(folder.path().join("b.pgn"), "1. d4 0-1\n").unwrap();
    for line in [
        "add db a.pgn",
        "add db b.pgn",
        "undo db",
        "add db b.pgn",
        "compact db",
        "remove db --id 0",
        "compact db",
    ] {
        stdout(zobrist(["index"]).args(line.split(' ')).current_dir(&folder));
        readers.push(zobrist_db::Index::open(folder.path().join("db")).unwrap());
    }
    assert_eq!(Vec::from_iter(readers.iter().map(zobrist_db::Index::games)), [1, 2, 1, 2, 2, 1, 1]);
}
