//! `serve` up to the point where it listens, and `show --svg`. `.ci/web` drives the running server.

use std::{fs, net::TcpListener};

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
