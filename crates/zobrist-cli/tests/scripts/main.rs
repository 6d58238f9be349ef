//! Cases that are a few commands over a few files, one case a line of `cases/scripts/GROUP.jsonl`.
//!
//! A case has `files` to write and `steps` to run. A step has its arguments in `run`, and says what
//! it expects in the fields that `judge` reads.

#![allow(clippy::disallowed_methods, reason = "tests write their own files")]

#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::{Path, PathBuf},
    process::Output,
};

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use support::{case_path, cases, data_path, json_lines, stdout, zobrist};

/// The fields of a step that `run_step` reads, or that `judge` reads apart from the expectations.
const SETTINGS: [&str; 9] =
    ["run", "stdin", "links", "flips", "keeps", "file_has", "file_lacks", "exit", "save"];

/// Each case is a test, named after its group and its id.
fn main() {
    let mut trials = Vec::new();
    for file in fs::read_dir(case_path("scripts")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        for case in cases(&format!("scripts/{name}")) {
            let group = name.trim_end_matches(".jsonl");
            let needs_data = case["steps"].to_string().contains("$DATA")
                || case["steps"].to_string().contains("$INDEX");
            let trial =
                Trial::test(format!("{group}::{}", case["id"].as_str().unwrap()), move || {
                    run_case(&case);
                    Ok(())
                });
            // The cases on outputs need links and devices.
            trials.push(trial.with_ignored_flag(needs_data || (group == "safe" && !cfg!(unix))));
        }
    }
    trials.sort_by(|one, other| one.name().cmp(other.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn run_case(case: &Value) {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in case["files"].as_object().into_iter().flatten() {
        fs::write(folder.path().join(name), bytes_of(content)).unwrap();
    }
    let mut saved = HashMap::new();
    for step in case["steps"].as_array().unwrap() {
        let place = step["run"].to_string();
        judge(step, &run_step(step, folder.path(), &place), &mut saved, &place);
    }
}

fn bytes_of(content: &Value) -> Vec<u8> {
    let Some(hex) = content["hex"].as_str() else { return content.as_str().unwrap().into() };
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

fn texts(list: &Value) -> impl Iterator<Item = String> {
    let items = list.as_array().into_iter().flatten();
    items.map(|item| item.as_str().map_or_else(|| item.to_string(), String::from))
}

fn run_step(step: &Value, folder: &Path, place: &str) -> Output {
    #[cfg(unix)]
    for (name, target) in step["links"].as_object().into_iter().flatten() {
        std::os::unix::fs::symlink(target.as_str().unwrap(), folder.join(name)).unwrap();
    }
    if let Some(name) = step["flips"].as_str() {
        let files = contents(&folder.join(name)).into_iter();
        let (path, mut bytes) = files.max_by_key(|(_, bytes)| bytes.len()).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    let kept =
        || texts(&step["keeps"]).map(|name| contents(&folder.join(name))).collect::<Vec<_>>();
    let before = kept();
    let input = step["stdin"].as_str().unwrap_or_default();
    let words = texts(&step["run"]).map(|word| expand(word, folder));
    let output = zobrist(words)
        .env("ZOBRIST_EVALS", folder.join(".evals"))
        .current_dir(folder)
        .write_stdin(input)
        .output();
    assert!(kept() == before, "{place} changed a file");
    for (field, is_wanted) in [("file_has", true), ("file_lacks", false)] {
        for (name, wanted) in step[field].as_object().into_iter().flatten() {
            let content = fs::read(folder.join(name)).unwrap();
            let content = String::from_utf8_lossy(&content);
            let words = content.split_whitespace().collect::<Vec<_>>().join(" ");
            for text in texts(wanted) {
                assert_eq!(words.contains(&text), is_wanted, "{place}: {text:?} in\n{content}");
            }
        }
    }
    output.unwrap()
}

/// `$DATA` is the folder of the public data, and `$INDEX` an index of some of its games.
fn expand(word: String, folder: &Path) -> PathBuf {
    if word != "$INDEX" {
        return word.strip_prefix("$DATA/").map_or(PathBuf::from(&word), data_path);
    }
    let (index, games) = (folder.join("public.index"), data_path("games/gnuchess-12000.pgn.zst"));
    if !index.exists() {
        stdout(zobrist(["index", "add", "--keep-duplicates"]).arg(&index).arg(games));
    }
    index
}

fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => fs::read(path).into_iter().map(|bytes| (path.into(), bytes)).collect(),
    }
}

fn judge(step: &Value, output: &Output, saved: &mut HashMap<String, String>, place: &str) {
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let status = output.status.code().map(i64::from);
    assert_eq!(status, step["exit"].as_i64().or(Some(0)), "{place}: {err}");
    assert!(status == Some(0) || !err.is_empty(), "{place} failed without a message");

    let words = out.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_in_err = |text: String| err.to_lowercase().contains(&text.to_lowercase());
    for (field, wanted) in step.as_object().unwrap() {
        let holds = match &field[..] {
            "json" => fits(&serde_json::from_str(&out).unwrap(), wanted),
            "lines" => fits(&json_lines(&out).into(), wanted),
            "out" => *wanted == *out,
            "out_has" => texts(wanted).all(|text| words.contains(&text)),
            "out_lacks" => texts(wanted).all(|text| !words.contains(&text)),
            "err_has" => !err.is_empty() && texts(wanted).all(is_in_err),
            "same_as" => saved[wanted.as_str().unwrap()] == out,
            "differs_from" => saved[wanted.as_str().unwrap()] != out,
            field if SETTINGS.contains(&field) => true,
            _ => panic!("{place}: there is no expectation {field:?}"),
        };
        assert!(holds, "{place}: wanted {field} {wanted}, got\n{out}{err}");
    }
    saved.extend(step["save"].as_str().map(|name| (name.into(), out.into())));
}

/// Whether `got` holds all that is `wanted`. Objects may have further fields.
fn fits(got: &Value, wanted: &Value) -> bool {
    match (got, wanted) {
        (Value::Array(got), _) if let Some(wanted) = wanted["$any_order"].as_array() => {
            let is_there = |item| got.iter().any(|candidate| fits(candidate, item));
            got.len() == wanted.len() && wanted.iter().all(is_there)
        }
        (Value::Array(got), Value::Array(wanted)) => {
            got.len() == wanted.len() && got.iter().zip(wanted).all(|(a, b)| fits(a, b))
        }
        (Value::Object(got), Value::Object(wanted)) => {
            wanted.iter().all(|(name, value)| got.get(name).is_some_and(|got| fits(got, value)))
        }
        _ => got == wanted,
    }
}
