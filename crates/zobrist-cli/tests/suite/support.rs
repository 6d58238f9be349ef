//! Running the binary, and finding cases and data.

use std::{env, fs, path::PathBuf};

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use serde_json::Value;

pub fn zobrist<S: AsRef<std::ffi::OsStr>>(args: impl IntoIterator<Item = S>) -> Command {
    let mut command = cargo_bin_cmd!("zobrist");
    // The user's own store is never touched, and a test that writes to one names its own.
    command.args(args).env("ZOBRIST_EVALS", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-evals"));
    command
}

/// What a command prints when it succeeds.
#[track_caller]
pub fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The object that a command prints with `--json`.
#[track_caller]
pub fn json(command: &mut Command) -> Value {
    serde_json::from_str(&stdout(command.arg("--json"))).unwrap()
}

/// What a command says when it refuses its input.
#[track_caller]
pub fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn case_path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

pub fn cases(name: &str) -> Vec<Value> {
    json_lines(&fs::read_to_string(case_path(name)).unwrap())
}

/// A file of the public data, for tests that are ignored without it.
pub fn data_path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("ZOBRIST_TEST_DATA").expect("ZOBRIST_TEST_DATA")).join(name)
}

/// The arguments that give a case's position.
pub fn position_args(case: &Value) -> Vec<&str> {
    let moves = case["moves"].as_str().into_iter();
    let fen = case["fen"].as_str().into_iter().flat_map(|fen| ["--fen", fen]);
    moves.chain(fen).chain(case.get("chess960").map(|_| "--chess960")).collect()
}

/// Checks each field that a case expects.
#[track_caller]
pub fn assert_expected(case: &Value, got: &Value) {
    for (name, wanted) in case["expect"].as_object().unwrap() {
        assert_eq!(&got[name], wanted, "{name} of {}", case["id"]);
    }
}
