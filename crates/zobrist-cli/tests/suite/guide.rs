//! The commands of the manual's guide, in their order.

use std::fs;

use crate::support::{stdout, zobrist};

const GUIDE: &str = include_str!("../../../../docs/guide.md");

/// The guide quotes only with double quotes, which every shell takes.
fn words(line: &str) -> Vec<&str> {
    let split = |(place, part)| {
        if place % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() }
    };
    line.split('"').enumerate().flat_map(split).collect()
}

#[test]
fn every_command_of_the_guide_runs_and_writes_something() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("downloads")).unwrap();
    fs::copy("assets/sample.pgn.zst", path("downloads/masters.pgn.zst")).unwrap();
    fs::write(path("white.pgn"), "1. e4 e5 2. Nf3 *").unwrap();
    fs::write(path("mine.pgn"), "[Black \"me\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")
        .unwrap();

    let commands =
        Vec::from_iter(GUIDE.lines().filter_map(|line| line.strip_prefix("zobrist ")).map(words));
    assert!(commands.len() > 15);
    for words in commands {
        let mut command = zobrist(&words);
        // A server would never end, so only its flags are checked.
        command.args((words[0] == "serve").then_some("--help"));
        stdout(command.current_dir(&folder).env("ZOBRIST_EVALS", path("evals")));
        for &[_, output] in words.array_windows().filter(|[flag, _]| *flag == "-o") {
            assert!(fs::read_to_string(path(output)).unwrap().lines().count() > 2, "{words:?}");
        }
    }
}
