//! What the commands make of the files in an index's folder.

use std::{fs, path::Path};

use assert_cmd::Command;

use crate::support::*;

fn run_in(folder: &Path, line: &str) -> Command {
    let mut command = zobrist(line.split(' '));
    command.current_dir(folder).write_stdin("1. e4 *");
    command
}

#[test]
fn every_command_calls_an_index_without_its_manifest_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| run_in(folder.path(), line);
    stdout(&mut run("index add db -"));
    fs::remove_file(folder.path().join("db/zobrist.manifest")).unwrap();
    for line in
        ["explore --db db", "games --db db", "serve --port 0 --db db", "scan db", "index add db -"]
    {
        let message = refusal(&mut run(line));
        assert!(
            message.contains("damaged") && message.contains("manifest is missing"),
            "{message}"
        );
    }
    assert!(refusal(&mut run("show --svg db/00000001.segment")).contains("inside an index"));
}

#[test]
fn a_writer_names_the_leftovers_that_it_removes() {
    let folder = tempfile::tempdir().unwrap();
    stdout(&mut run_in(folder.path(), "index add db -"));
    for line in ["index add db -", "index compact db"] {
        fs::write(folder.path().join("db/00000009.segment"), "half").unwrap();
        let warnings = run_in(folder.path(), line).assert().success().get_output().stderr.clone();
        let warnings = String::from_utf8(warnings).unwrap();
        assert!(warnings.contains("removed") && warnings.contains("00000009.segment"), "{line}");
        run_in(folder.path(), line).assert().success().stderr("");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_index_may_have_more_segments_than_a_process_has_open_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = zobrist_db::IndexWriter::open_or_create(&folder).unwrap().memory(1).threads(1);
    let games: String = (0..460).map(|round| format!("[Round \"{round}\"] 1. e4 *\n")).collect();
    writer.add(&zobrist_db::Collection::from_pgn("games", games), &Default::default()).unwrap();
    assert_eq!(writer.commit().unwrap().segments(), 460);

    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -n 440 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_zobrist")]);
    assert_eq!(json(limited.args(["explore", "--db"]).arg(folder.path()))["games"], 460);
}
