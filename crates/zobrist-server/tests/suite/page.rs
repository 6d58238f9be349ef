use std::{
    fs,
    io::{self, Read, Write},
    net::TcpStream,
    sync::mpsc,
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use zobrist::Color;
use zobrist_db::{Collection, GameFilter, IndexWriter, Repertoire, Spellings};
use zobrist_pgn::Input;
use zobrist_server::Server;
use zobrist_variants::Variant;

use crate::support::{QUEENS_GAMBIT, each, get, get_from, json, json_from, send, serve, start};

#[test]
fn every_file_of_the_page_is_served() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/page");
    for folder in ["", "/api", "/state", "/views"] {
        for file in fs::read_dir(format!("{page}{folder}")).unwrap().map(Result::unwrap) {
            if file.path().extension().is_some_and(|extension| extension != "ts") {
                let path = format!("/page{folder}/{}", file.file_name().display())
                    .replace("page/index.html", "");
                assert_eq!(get(&path).body, fs::read_to_string(file.path()).unwrap(), "{path}");
            }
        }
    }
}

#[test]
fn a_position_is_one_ply_of_a_line() {
    let position = json("/page/position?play=f2f3,e7e5,g2g4,d8h4&ply=1");
    assert_eq!(each(&position["steps"], "san"), json!(["f3", "e5", "g4", "Qh4#"]));
    assert_eq!(position["lastMove"], json!(["f2", "f3"]));
    assert_eq!(position["legalMoves"].as_array().unwrap().len(), 20);

    let mate = json("/page/position?play=f2f3,e7e5,g2g4,d8h4");
    assert_eq!([&mate["check"], &mate["pieces"]["h4"]], ["e1", "bQ"]);
    assert_eq!(mate["legalMoves"], json!([]));
}

#[test]
fn a_tree_passes_through_an_address_unchanged() {
    let pgn =
        "1. e4 (1. d4 d5 (1... --)) (1. c4) 1... e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 (2. f4) *";
    let lines = "e2e4,e7e5,g1f3,2,f2f4,1,c7c5,g1f3,2,c2c3,0,d2d4,d7d5,1,0000,0,c2c4";
    assert_eq!(json(&format!("/page/read?text={}", pgn.trim_end_matches('*')))["lines"], lines);
    let saved = get(&format!("/page/lines.pgn?lines={lines}")).body;
    assert!(saved.replace('\n', " ").contains(pgn), "{saved}");
}

#[test]
fn the_deepest_tree_is_written_and_a_deeper_one_refused() {
    let nested = |lines: usize| {
        let (shuffle, rivals) = (["Nf3", "Nf6", "Ng1", "Ng8"], ["a3", "a6"]);
        let branch = |ply: usize| format!("{},{ply},{},", rivals[ply % 2], shuffle[ply % 4]);
        String::from_iter((0..lines - 1).map(branch))
    };
    for route in ["position", "lines.pgn"] {
        assert_eq!(get(&format!("/page/{route}?lines={}", nested(1000))).status, 200);
        assert_eq!(get(&format!("/page/{route}?lines={}", nested(1001))).status, 400);
    }
}

#[test]
fn typed_text_finds_its_place() {
    for (shown, text, expected) in [
        ("d4", "1. e4 c5", "e2e4 c7c5"),
        ("d4", "d5", "d2d4 d7d5"),
        ("d4,Nf6", "c4", "d2d4 g8f6 c2c4"),
        ("d4,Nf6", "2.c4", "d2d4 g8f6 c2c4"),
        ("d4,Nf6,c4", "2. e6", "d2d4 g8f6 c2c4 e7e6"),
        ("d4,Nf6,c4", "2. Nf3", "d2d4 g8f6 g1f3"),
        ("d4,Nf6,c4", "1...d5", "d2d4 d7d5"),
        ("d4,Nf6,c4", "1%E2%80%A6 d5", "d2d4 d7d5"),
        ("d4,Nf6,c4&ply=1", "d5", "d2d4 d7d5"),
        ("d4,Nf6,c4&ply=0", "2... e6", "d2d4 g8f6 c2c4 e7e6"),
        ("d4,Nf6,c4", "{idea} 2. Nf3", "d2d4 g8f6 g1f3"),
        ("&fen=4k3/8/8/8/8/8/8/4K2R w K", "0-0", "e1h1"),
        ("&fen=4k3/8/8/8/8/8/8/4K2R w K", "40. Rh8", "h1h8"),
        ("&fen=4k3/8/8/8/8/8/8/4K2R w K - 0 40", "1. e4", "e2e4"),
        ("d4", "4k3/8/8/8/8/8/8/4K2R w K - 0 1 1. Rh8", "h1h8"),
        ("d4", "4k3/8/8/8/8/8/8/4K2R w K - bm Rh8; id %22one%22;", ""),
    ] {
        let read = json(&format!("/page/read?play={shown}&text={text}"));
        assert_eq!(read["play"], Value::from_iter(expected.split_whitespace()), "{text}");
    }
}

#[test]
fn a_slip_is_blamed_where_it_was_made() {
    for (shown, text, expected) in [
        ("d4", "c4", r#"\"c4\" for Black at move 1"#),
        ("d4", "1. e5", r#"\"e5\" for White at move 1"#),
        ("d4", "e4 c5", r#"\"e4\" for Black at move 1"#),
        ("d4,Nf6", "c4 e6 d4", r#"\"d4\" for White at move 3"#),
        ("d4,Nf6,c4&ply=2", "2. e5", r#"\"e5\" for White at move 2"#),
        ("d4,Nf6", "5. c4", "begin at move 5"),
        ("d4", "1. e4 (1. e5)", r#"\"e5\" for White at move 1"#),
        ("d4", "8/8/8/8 w", "bad FEN"),
        ("d4", "*", "no move"),
    ] {
        let reply = get(&format!("/page/read?play={shown}&text={text}"));
        assert!(reply.status == 400 && reply.body.contains(expected), "{text}: {}", reply.body);
    }
}

#[test]
fn statistics_list_the_move_orders() {
    let found = json(&format!("/page/statistics?{QUEENS_GAMBIT}"));
    assert_eq!(each(&found["moveOrders"], "games"), json!([2, 1]));
    assert_eq!(found["moveOrders"][1]["text"], "1. d4 Nf6 2. Nf3 e6 3. c4 d5 4. Nc3");
    assert_eq!(found["description"], "After 4. Nc3");
    assert_eq!(each(&json("/page/statistics?rating=2000")["topGames"], "id"), json!(["1"]));
}

#[test]
fn a_bad_parameter_of_a_list_is_named() {
    let bad = "sort=name match=king eco=Z result=2-0 tag=Event player=- outcome=win pattern=Q@z";
    for (pair, route) in bad.split(' ').flat_map(|pair| [(pair, "games"), (pair, "games.pgn")]) {
        let reply = get(&format!("/page/{route}?{pair}"));
        let body: Value = serde_json::from_str(&reply.body).unwrap();
        assert_eq!((reply.status, body["parameter"].as_str()), (400, pair.split('=').next()));
    }
}

#[test]
fn a_download_is_written_as_asked() {
    let options = "strip=tags,comments&notation=uci&maxPly=1&fromMatch=true";
    let body = get(&format!("/page/games.pgn?play=d2d4&{options}")).body;
    assert!(body.contains("[FEN \"rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1\"]"));
    assert!(body.contains("\n1... g8f6 ") && !body.contains("2. ") && !body.contains("WhiteElo"));
    assert_eq!(get("/page/games.pgn?strip=moves").status, 400);
}

#[test]
fn a_list_of_spellings_widens_a_name() {
    let list = "@PLAYER \"., -_*\"\nCy\n   = Cyrano\n";
    let spellings = Spellings::read(Input::from_bytes("names.ssp", list)).unwrap();
    let found = json_from(start(|server| server.spellings(spellings)), "/page/games?player=Cyrano");
    assert_eq!(each(&found["games"], "id"), json!(["1"]));
}

#[test]
fn a_long_download_comes_whole() {
    let server = serve(&format!("1. e4 {{ {} }} *\n", "word ".repeat(200)).repeat(500), |s| s);
    let body = get_from(server, "/page/games.pgn").body;
    assert!(body.len() > 500_000 && body.ends_with("\r\n0\r\n\r\n"));
    assert_eq!(body.matches("1. e4").count(), 500);
}

#[test]
fn the_time_limit_stops_searches_only() {
    let server = start(|server| server.time_limit(Duration::ZERO));
    for route in ["games", "games.pgn"] {
        let reply = get_from(server, &format!("/page/{route}?pattern=checkmate"));
        assert!(reply.status == 503 && reply.body.contains("stopped after 0 s"), "{}", reply.body);
    }
    assert_eq!(json_from(server, "/masters")["white"], 1);
}

/// Games without end, which tell when they are first read, and when no longer.
struct Endless(mpsc::Sender<()>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.send(()).map_err(io::Error::other)?;
        // Blanks fill a buffer that has no room for a game, so that none is ever cut.
        let games = "1. e4 e5 *\n\n".repeat(buffer.len() / 12);
        games.as_bytes().chain(&b" "[..]).read(buffer)
    }
}

#[test]
fn a_search_stops_when_its_client_leaves() {
    let (sender, reads) = mpsc::channel();
    let mut games = Collection::new().threads(1);
    games.add_input(Input::from_reader("endless", Endless(sender)));
    let server = Server::bind("127.0.0.1", 0).unwrap().time_limit(Duration::MAX);
    let mut client = TcpStream::connect(server.address()).unwrap();
    thread::spawn(|| server.serve(games));

    write!(client, "GET /page/games?pattern=check HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    reads.recv().unwrap();
    drop(client);
    assert!(reads.iter().nth(100_000).is_none());
}

#[test]
fn each_variant_has_its_own_games() {
    let games = || {
        let mut games = Collection::new();
        let pgn =
            r#"1. e4 0-1 [Variant "Crazyhouse"] [White "Ann"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 1-0"#;
        games.add_bytes("mixed.pgn", pgn.as_bytes());
        games.variant(Variant::Crazyhouse).indexed().unwrap()
    };
    let server = Server::bind("127.0.0.1", 0).unwrap().variant(Variant::Crazyhouse);
    let address = server.address();
    thread::spawn(move || server.serve(games()));

    let line = "play=e2e4,d7d5,e4d5,d8d5";
    for (variant, moves) in [
        ("", json!(["P@e4"])),
        ("crazyhouse", json!(["P@e4"])),
        ("standard", json!([])),
        ("threeCheck", json!([])),
    ] {
        let found = json_from(address, &format!("/lichess?variant={variant}&{line}"));
        assert_eq!(each(&found["moves"], "uci"), moves, "{variant}");
    }
    assert!(get_from(address, "/masters/pgn/0").body.contains("3. P@e4 1-0"));
    let position = json_from(address, &format!("/page/position?variant=crazyhouse&{line}"));
    assert_eq!(position["pockets"], json!({ "wP": 1, "bP": 1 }));
    let names = json_from(address, "/page/players?variant=crazyhouse&text=a");
    assert_eq!(each(&names["players"], "name"), json!(["Ann"]));
    assert_eq!(get_from(address, "/page/games?variant=crazyhouse&pattern=Q").status, 400);
}

#[test]
fn gaps_are_found_for_the_side_of_the_repertoire_only() {
    let mut file = Collection::new();
    file.add_bytes("white.pgn", "1. e4 e5 2. Nf3 *".as_bytes());
    let repertoire = Repertoire::read(file, Color::White).unwrap();
    let server = serve("[White \"Ann\"] [Black \"Bo\"] 1. e4 c5 0-1", |s| s.repertoire(repertoire));

    let ask = |query| get_from(server, &format!("/page/gaps?{query}"));
    assert!(ask("player=Ann&color=white").body.contains("c5"));
    assert!(ask("player=Bo&color=black").body.contains("the repertoire is White's"));
}

#[test]
fn a_move_without_an_answer_is_marked_as_a_gap() {
    let mut file = Collection::new();
    file.add_bytes("study.pgn", "1. e4 c5 *\n[Orientation \"black\"] 1. e4 c5 2. c3 *".as_bytes());
    let repertoire = Repertoire::read(file, Color::White).unwrap();
    let server = serve("1. e4 c5 0-1", |server| server.repertoire(repertoire));

    let moves = get_from(server, "/page/statistics?play=e2e4").body;
    assert!(moves.contains(r#""repertoire":"gap""#), "{moves}");
    let gaps = get_from(server, "/page/gaps").body;
    assert!(gaps.contains(r#""coverage":0.0"#) && gaps.contains("left out 1 chapter"), "{gaps}");
}

#[test]
fn a_server_follows_its_index_and_says_when_that_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let add = |pgn: &'static str| {
        let mut writer = IndexWriter::open_or_create(folder.path()).unwrap();
        writer.add(&Collection::from_pgn("games.pgn", pgn), &GameFilter::new()).unwrap();
        writer.commit().unwrap();
    };
    add("1. e4 1-0");
    let games = Collection::open([folder.path()]).unwrap();
    let server = Server::bind("127.0.0.1", 0).unwrap();
    let address = server.address();
    thread::spawn(|| server.serve(games));
    let wins = || json_from(address, "/masters")["white"].clone();
    assert_eq!(wins(), 1);

    add("1. d4 1-0");
    let soon = |holds: &dyn Fn() -> bool| {
        (0..200).any(|_| {
            thread::sleep(Duration::from_millis(50));
            holds()
        })
    };
    assert!(soon(&|| wins() == 2));

    fs::remove_file(folder.path().join("00000001.segment")).unwrap();
    assert!(soon(&|| get_from(address, "/masters").status == 503));
    assert!(get_from(address, "/masters").body.contains("index salvage"));
}

#[test]
fn only_the_page_itself_starts_the_engine() {
    let server = start(|server| server);
    for (header, status) in [
        ("Origin: http://localhost", 200),
        ("Sec-Fetch-Site: same-origin", 200),
        ("Origin: https://example.org", 403),
        ("Origin: null", 403),
        ("Sec-Fetch-Site: same-site", 403),
    ] {
        let reply =
            send(server, "POST /page/analysis?play=f3,e5,g4,Qh4", &["Host: localhost", header]);
        assert_eq!(reply.status, status, "{header}");
    }
    assert_eq!(get_from(server, "/page/analysis").status, 405);
    assert_eq!(
        send(
            server,
            "GET /page/games?pattern=check",
            &["Host: localhost", "Sec-Fetch-Site: cross-site"]
        )
        .status,
        403
    );
}

#[test]
fn a_search_of_the_engine_holds_up_nothing_and_ends_with_the_next() {
    let server = start(|server| server.threads(1));
    let mut first = TcpStream::connect(server).unwrap();
    write!(first, "POST /page/analysis HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
    first.read_exact(&mut [0; 600]).unwrap();
    assert_eq!(json_from(server, "/masters")["white"], 1);
    let next = send(server, "POST /page/analysis?play=f3,e5,g4,Qh4", &["Host: localhost"]);
    assert!(next.body.contains(r#""lines":[]"#), "{}", next.body);
    first.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    first.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn a_typo_in_a_pasted_variation_is_named() {
    let read = json("/page/read?text=[Event %22Club%22] 1. e4 (1. e5) c5 1-0");
    assert_eq!(read["games"][0]["pgn"], r#"[Event "Club"] 1. e4 (1. e5) c5 1-0"#);
    assert!(read["faults"][0].as_str().unwrap().contains(r#"illegal move "e5""#));
}

#[test]
fn a_game_that_is_saved_with_a_new_line_keeps_its_bad_variation() {
    let server = serve("1. e4 (1. e5 {Typo} d4) c5 1-0", |server| server);
    let saved = get_from(server, "/page/lines.pgn?game=0&lines=d2d4").body;
    assert!(saved.contains(r#"1. e4 { Cannot be played: e5 "Typo" d4 } (1. d4)"#), "{saved}");
}
