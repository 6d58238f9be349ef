//! `--help`, `completions` and `man`.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

use crate::support::{stdout, zobrist};

/// The words of a command and of every command under it, each with its `--help`.
fn helps(words: &[&str]) -> Vec<(String, String)> {
    let mut command = match words[0] {
        "zobrist" => cargo_bin_cmd!("zobrist"),
        _ => cargo_bin_cmd!("zobrist-uci"),
    };
    let help = stdout(command.args(&words[1..]).arg("--help"));
    let lists =
        help.split("\n\n").filter(|it| it.starts_with("Commands:") || it.starts_with("For "));
    let rows = lists.flat_map(|list| list.lines().skip(1)).filter(|line| !line.starts_with("   "));
    let names = rows.filter_map(|row| row.split_whitespace().next()).filter(|&name| name != "help");
    let mut all: Vec<_> = names.flat_map(|name| helps(&[words, &[name]].concat())).collect();
    all.push((words.join(" "), help));
    all
}

#[test]
fn every_command_shows_an_example_of_itself() {
    let all = [helps(&["zobrist"]), helps(&["zobrist-uci"])].concat();
    for expected in ["zobrist book make", "zobrist index add", "zobrist-uci bench"] {
        assert!(all.iter().any(|(command, _)| command == expected), "{expected}");
    }
    for (command, help) in all {
        let (_, examples) = help.split_once("\nExample").expect(&command);
        assert!(examples.contains(&command), "{command}");
        for flag in examples.split_whitespace().filter(|word| word.starts_with("--")) {
            assert!(help.contains("Commands:") || help.contains(&format!("  {flag}")), "{flag}");
        }
    }
}

#[test]
fn the_commands_are_listed_by_who_needs_them() {
    let help = stdout(&mut zobrist(["--help"]));
    assert!(help.contains("\nFor players and coaches:\n  report      Sum up"), "{help}");
    assert!(!help.contains('\x1b'), "{help}");
    assert_eq!(stdout(&mut zobrist(["help"])), help);
}

#[test]
fn each_shell_completes_the_flags_of_nested_commands() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            stdout(&mut zobrist(["completions", shell])).contains("keep-duplicates"),
            "{shell}"
        );
    }
}

#[test]
fn the_manual_has_a_page_for_each_command() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("man/man1");
    stdout(zobrist(["man"]).arg(&folder));
    let read = |name: &str| fs::read_to_string(folder.join(format!("{name}.1"))).unwrap();
    let commands = helps(&["zobrist"]);
    assert_eq!(commands.len(), fs::read_dir(&folder).unwrap().count(), "the help hides a command");
    for (command, _) in commands {
        let page = read(&command.replace(' ', "-"));
        assert!(page.split_once(".SH EXAMPLES").unwrap().1.contains(&command), "{page}");
    }
    assert_eq!(stdout(&mut zobrist(["man"])), read("zobrist"));
}
