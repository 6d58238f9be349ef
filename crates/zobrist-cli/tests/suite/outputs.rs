//! The guard that every output goes through.

#![cfg(unix)]

use std::{
    collections::BTreeMap,
    fs::{self, File, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    process,
};

use assert_cmd::{Command, assert::OutputAssertExt};
use tempfile::TempDir;

use crate::support::*;

const GOOD: &str = "[White \"A\"]\n\n1. e4 e5 1-0\n\n";
const BAD: &str = "[White \"B\"]\n\n1. e4 e5 2. Ke3 1-0\n\n";

/// Each way to write one file, without the file's name.
const WRITERS: [&str; 11] = [
    "games --db mixed.pgn -o",
    "book make mixed.pgn --min-game 1 -o",
    "book merge book.bin -o",
    "book dump book.bin -o",
    "show e4 --svg",
    "scan mixed.pgn --rejects",
    "explore --db mixed.pgn --rejects",
    "games --db mixed.pgn --rejects",
    "collisions mixed.pgn --rejects",
    "book make mixed.pgn -o /dev/null --rejects",
    "index add db mixed.pgn --rejects",
];

struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        for folder in ["club", "empty"] {
            fs::create_dir(desk.path(folder)).unwrap();
        }
        desk.write("good.pgn", GOOD);
        desk.write("club/a.pgn", GOOD);
        desk.write("mixed.pgn", &[GOOD, BAD].concat());
        desk.write("list.tsv", "C20\tOpen\t1. e4 e5\n");
        desk.write("old", BAD);
        stdout(&mut desk.run("index add db good.pgn"));
        stdout(&mut desk.run("book make good.pgn --min-game 1 -o book.bin"));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command whose streams can be redirected to files.
    fn process(&self, line: &str) -> process::Command {
        let mut command = process::Command::new(env!("CARGO_BIN_EXE_zobrist"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Command {
        self.process(line).into()
    }

    fn appending(&self, name: &str) -> File {
        File::options().append(true).open(self.path(name)).unwrap()
    }

    #[track_caller]
    fn assert_fails_untouched(&self, command: &mut process::Command, cause: &str) {
        let before = contents(self.0.path());
        let message = command.assert().code(1).get_output().stderr.clone();
        let message = String::from_utf8(message).unwrap();
        assert!(message.contains(cause), "{command:?}: {message}");
        assert!(contents(self.0.path()) == before, "{command:?} changed a file");
    }

    #[track_caller]
    fn assert_refused(&self, line: &str, cause: &str) {
        self.assert_fails_untouched(&mut self.process(line), cause);
    }
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            files.extend(contents(&entry.path()));
        }
        files.insert(entry.path(), fs::read(entry.path()).ok());
    }
    files
}

#[test]
fn nothing_is_written_inside_an_index() {
    let desk = Desk::new();
    fs::create_dir(desk.path("db/notes")).unwrap();
    symlink("db", desk.path("folder")).unwrap();
    symlink("db/new", desk.path("dangling")).unwrap();
    for writer in WRITERS.iter().chain(&["man"]) {
        for target in ["db/00000001.segment", "db/notes/x", "folder/zobrist.manifest", "dangling"] {
            desk.assert_refused(&format!("{writer} {target}"), "inside an index");
        }
    }
    desk.assert_refused("index add empty mixed.pgn --rejects empty/bad.pgn", "inside an index");
    desk.assert_refused("index add new mixed.pgn --rejects new", "inside an index");
}

#[test]
fn no_input_is_replaced_under_any_name() {
    let desk = Desk::new();
    symlink("good.pgn", desk.path("soft")).unwrap();
    fs::hard_link(desk.path("good.pgn"), desk.path("hard")).unwrap();
    fs::hard_link(desk.path("db/00000001.segment"), desk.path("segment")).unwrap();
    for line in [
        "games --db good.pgn -o soft",
        "games --db soft -o club/../good.pgn",
        "book make good.pgn -o hard",
        "games --db club -o club/a.pgn",
        "games --db db -o segment",
        "index add db --openings list.tsv --rejects list.tsv",
        "serve --port 0 --openings list.tsv --rejects list.tsv",
        "book merge book.bin -o ./book.bin",
    ] {
        desk.assert_refused(line, "also an input");
    }
    let (games, appended) = (File::open(desk.path("hard")).unwrap(), desk.appending("hard"));
    desk.assert_fails_untouched(desk.process("games --db - -o soft").stdin(games), "also an input");
    let mut onto_itself = desk.process("games --db good.pgn -o /dev/stdout");
    desk.assert_fails_untouched(onto_itself.stdout(appended), "also an input");
}

#[test]
fn two_outputs_never_share_a_file() {
    let desk = Desk::new();
    symlink("new", desk.path("dangling")).unwrap();
    fs::hard_link(desk.path("old"), desk.path("hard")).unwrap();
    for names in ["new --rejects ./new", "new --rejects dangling", "old --rejects hard"] {
        desk.assert_refused(&format!("games --db mixed.pgn -o {names}"), "another output");
    }
    let mut redirected = desk.process("games --db mixed.pgn --pgn --rejects old");
    desk.assert_fails_untouched(redirected.stdout(desk.appending("old")), "another output");
}

#[test]
fn rejects_replace_only_a_file_without_good_games() {
    let desk = Desk::new();
    desk.write("mended.pgn", &[BAD, GOOD].concat());
    fs::write(desk.path("games.xz"), b"\xfd7zXZ\0").unwrap();
    desk.assert_refused("scan --rejects mended.pgn mixed.pgn", "holds a good game");
    desk.assert_refused("scan --rejects games.xz mixed.pgn", "may hold games");
    for earlier in ["", "1. e5 *"] {
        desk.write("old", earlier);
        stdout(&mut desk.run("scan mixed.pgn --rejects old"));
        assert_eq!(desk.read("old"), BAD);
    }
}

#[test]
fn a_failed_run_replaces_nothing_but_strict_saves_its_rejects() {
    let desk = Desk::new();
    desk.write("bad.pgn", "1. e5 *");
    desk.assert_refused("games --db mixed.pgn --strict -o old", "--strict");
    desk.assert_refused("book make bad.pgn -o book.bin --rejects old", "no game could be read");
    fs::create_dir(desk.path("club/zobrist-show.1")).unwrap();
    desk.assert_refused("man club", "not a regular file");

    refusal(&mut desk.run("games --db mixed.pgn --strict -o good.pgn --rejects new"));
    assert_eq!([desk.read("good.pgn"), desk.read("new")], [GOOD, BAD]);
}

#[test]
fn a_read_only_file_a_folder_and_a_loop_of_links_are_refused() {
    let desk = Desk::new();
    fs::set_permissions(desk.path("old"), Permissions::from_mode(0o444)).unwrap();
    for writer in WRITERS {
        desk.assert_refused(&format!("{writer} old"), "read-only");
    }
    symlink("loop", desk.path("loop")).unwrap();
    desk.assert_refused("show --svg loop", "loop");
    desk.assert_refused("show --svg loop/x", "cannot write loop/x");
    desk.assert_refused("show --svg club", "not a regular file");
    desk.assert_refused("show --svg new/", "not a regular file");
}

#[test]
fn a_link_and_permissions_are_kept() {
    let desk = Desk::new();
    symlink("../old", desk.path("club/link")).unwrap();
    symlink("new", desk.path("club/dangling")).unwrap();
    for mode in [0o600, 0o666] {
        fs::set_permissions(desk.path("old"), Permissions::from_mode(mode)).unwrap();
        stdout(&mut desk.run("show --svg club/link"));
        assert_eq!(desk.path("old").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    stdout(&mut desk.run("show --svg club/dangling"));
    for (link, file) in [("club/link", "old"), ("club/dangling", "club/new")] {
        assert!(desk.path(link).is_symlink() && desk.read(file).contains("<svg"));
    }
}

#[test]
fn a_new_file_has_the_usual_permissions() {
    let desk = Desk::new();
    stdout(&mut desk.run("show --svg new"));
    let [new, usual] = ["new", "old"].map(|name| desk.path(name).metadata().unwrap().permissions());
    assert_eq!(new, usual);
}

#[test]
fn a_stream_gets_exactly_what_a_file_would() {
    let desk = Desk::new();
    for writer in WRITERS {
        stdout(&mut desk.run(&format!("{writer} file")));
        let expected = fs::read(desk.path("file")).unwrap();
        fs::remove_file(desk.path("file")).unwrap();
        desk.run(&format!("{writer} /dev/stdout")).assert().success().stdout(expected);
        stdout(&mut desk.run(&format!("{writer} /dev/null")));
    }
    let mut appending = desk.process("scan mixed.pgn --rejects /dev/stdout");
    appending.stdout(desk.appending("good.pgn")).assert().success();
    assert_eq!(desk.read("good.pgn"), [GOOD, BAD].concat());
}

#[test]
fn a_named_pipe_is_written_as_it_is() {
    let desk = Desk::new();
    let pipe = desk.path("pipe");
    process::Command::new("mkfifo").arg(&pipe).assert().success();
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    stdout(&mut desk.run("scan mixed.pgn --rejects pipe"));
    assert_eq!(reader.join().unwrap(), BAD);
}
