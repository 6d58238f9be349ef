//! How `serve` starts, and `show --svg`. `.ci/web` drives the page.

use std::{
    fs,
    io::{self, Write},
    net::{TcpListener, TcpStream},
    process::{Command, Stdio},
};

use serde_json::Value;

use crate::support::{refusal, stdout, zobrist};

#[test]
fn a_busy_port_is_explained() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let message = refusal(&mut zobrist(["serve", "--port", &port]));
    assert!(message.contains(&format!("port {port} is in use")) && message.contains("--port"));
}

#[test]
fn bad_arguments_stop_the_server_before_it_starts() {
    assert!(refusal(&mut zobrist(["serve", "--port=0", "--db=absent.pgn"])).contains("absent.pgn"));
    zobrist(["serve", "--allow-origin", "https://club.test/page"]).assert().code(2);
    for flag in ["--repertoire=white.pgn", "--color=white", "--time-limit=0", "--time-limit=soon"] {
        zobrist(["serve", flag]).assert().code(2);
    }
}

#[test]
fn show_draws_to_a_file_or_to_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    assert!(stdout(zobrist(["show", "e4", "--svg"]).arg(&path)).contains("Key"));
    let svg = fs::read_to_string(path).unwrap();
    assert!(svg.contains(r##"<use href="#wP" x="400" y="400"/>"##));
    assert_eq!(stdout(&mut zobrist(["show", "e4", "--svg", "-"])), svg);
}

#[test]
fn indexes_and_pgn_are_served_as_one_collection() {
    let folder = tempfile::tempdir().unwrap();
    stdout(zobrist(["index", "add", "db", "-"]).current_dir(&folder).write_stdin("1. e4 1-0"));
    fs::write(folder.path().join("club.pgn"), "1. d4 0-1").unwrap();
    fs::write(folder.path().join("names.tsv"), "A40\tQueen's Pawn\t1. d4").unwrap();
    let mut server = Command::new(env!("CARGO_BIN_EXE_zobrist"))
        .args("serve --port 0 --json --db db --db club.pgn --openings names.tsv".split(' '))
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let announcement = serde_json::Deserializer::from_reader(server.stdout.take().unwrap());
    let ask = |announced: &Value, path: &str| {
        let url = announced["url"].as_str()?;
        let mut stream = TcpStream::connect(url["http://".len()..].trim_end_matches('/')).ok()?;
        write!(stream, "GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n").ok()?;
        io::read_to_string(stream).ok()
    };
    let announced: Value = announcement.into_iter().next().and_then(Result::ok).unwrap_or_default();
    let [moves, game] = ["/masters", "/masters/pgn/1"].map(|path| ask(&announced, path));
    server.kill().and_then(|()| server.wait()).unwrap();

    assert_eq!(announced["games"], 2);
    assert!(moves.is_some_and(|moves| moves.contains("e2e4") && moves.contains("Queen's Pawn")));
    assert!(game.unwrap().contains("1. d4 0-1"));
}
