use serde_json::Value;
use zobrist::Position;

use crate::gui::Gui;

const MATE_IN_ONE: &str = "position fen 6k1/8/6K1/8/8/8/7p/R7 w - - 0 200";

#[test]
fn the_cases_pass() {
    for case in include_str!("../cases/uci.jsonl").lines() {
        let (case, mut gui): (Value, _) = (serde_json::from_str(case).unwrap(), Gui::new());
        for step in case["steps"].as_array().unwrap() {
            // A number of nodes does not depend on how busy the machine is.
            gui.send(step[0].as_str().unwrap().replace("movetime 3000", "nodes 500000"));
            if let Some(wanted) = step[1].as_str() {
                gui.until(wanted);
            }
            if let Some(unwanted) = step[2].as_str() {
                gui.holds_back(unwanted);
            }
        }
    }
}

#[test]
fn every_limit_ends_in_a_legal_move() {
    let mut gui = Gui::new();
    for limits in [
        "depth 0",
        "depth -1",
        "depth",
        "depth x",
        "nodes 0",
        "nodes 1000 depth 99999999999999999999999",
        "movetime 0",
        "movetime 5.5",
        "mate 0",
        "wtime 0 btime 0",
        "btime 50",
        "winc 10",
        "wtime 30 winc 100000 movestogo 0",
        "wtime 1e30 winc 1e30 movestogo 1e30 depth 2",
        "wtime 40 btime 40 movestogo 1",
        "searchmoves e2e5 depth 2",
    ] {
        let best = gui.send(format!("go {limits}")).best_move();
        assert!(Position::START.parse_strict_uci(&best).is_ok(), "{limits}: {best}");
    }
}

#[test]
fn searchmoves_restricts_the_choice() {
    let mut gui = Gui::new();
    assert_eq!(gui.send(MATE_IN_ONE).send("go searchmoves a1h1 depth 4").best_move(), "a1h1");
    assert_eq!(gui.send("go mate 1").best_move(), "a1a8");
}

#[test]
fn pondering_waits_for_the_gui() {
    let mut gui = Gui::new();
    for ending in ["ponderhit", "stop"] {
        gui.send(MATE_IN_ONE).send("go ponder wtime 20 btime 20").holds_back("bestmove");
        assert_eq!(gui.send(ending).best_move(), "a1a8");
        gui.send("position startpos\ngo ponder wtime 20 btime 20").holds_back("bestmove");
        gui.send(ending).until("bestmove");
    }
}

#[test]
fn commands_during_a_search_wait_their_turn() {
    let mut gui = Gui::new();
    gui.send("stop\nponderhit\ngo infinite\nsetoption name Hash value 1\nucinewgame");
    gui.send(MATE_IN_ONE).holds_back("bestmove");
    let first = gui.send("go depth 3").best_move();
    assert!(Position::START.parse_strict_uci(&first).is_ok());
    assert_eq!(gui.best_move(), "a1a8");
}

#[test]
fn quit_and_the_end_of_input_stop_an_endless_search() {
    for input in ["go infinite\n", "go ponder wtime 1000\n", "go depth 100\nquit\ngo\n"] {
        let mut output = Vec::new();
        zobrist_engine::uci::run(input.as_bytes(), &mut output).unwrap();
        assert_eq!(String::from_utf8(output).unwrap().matches("bestmove").count(), 1, "{input}");
    }
}

#[test]
fn options_take_effect() {
    let mut gui = Gui::new();
    gui.send("setoption name multipv value 3\nsetoption name Threads value 2");
    gui.send("setoption  name Move   Overhead value 30\nsetoption name Clear Hash");
    let said = gui.send("go depth 5").until("bestmove");
    assert!(said.contains("multipv 3 ") && said.contains(" hashfull "), "{said}");
    assert!(!said.contains("multipv 4 ") && !said.contains("info string"), "{said}");
}

#[test]
fn castling_is_written_as_the_variant_asks() {
    let mut gui = Gui::new();
    let castle =
        "position startpos moves e2e4 e7e5 g1f3 g8f6 f1e2 f8e7\ngo depth 1 searchmoves O-O";
    assert_eq!(gui.send(castle).best_move(), "e1g1");
    assert_eq!(gui.send("setoption name UCI_Chess960 value true").send(castle).best_move(), "e1h1");
    gui.send("position fen 2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1\ngo depth 3");
    assert_eq!(gui.best_move(), "b1a1");
}

#[test]
fn bad_commands_are_named_and_change_nothing() {
    let mut gui = Gui::new();
    gui.send(MATE_IN_ONE);
    let too_long = vec![b'x'; 3 << 20];
    for (command, complaint) in [
        (&b"setoption"[..], "needs a name"),
        (b"setoption name Colour value red", "no option is named Colour"),
        (b"setoption name Hash value -1", "Hash: -1 is not a number from 0"),
        (b"setoption name Ponder value maybe", "not true or false"),
        (b"setoption name SyzygyPath value no such folder", "no such folder"),
        (b"\xff\x1b[2J", "unknown command"),
        (&too_long, "ignored a line"),
    ] {
        let said = gui.send(command).until(complaint);
        assert!(said.starts_with("info string") && !said.contains('\x1b'), "{said}");
    }
    assert_eq!(gui.send("please go depth 2").best_move(), "a1a8");
}

#[test]
fn a_bad_position_gets_no_move_until_a_good_one_comes() {
    let mut gui = Gui::new();
    let too_long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (command, complaint) in [
        ("position fen 8/8/8/8/8/8/8/8 w - - 0 1", "bad FEN"),
        ("position fen", "bad FEN"),
        ("position", "startpos or fen"),
        ("position startpos moves e2e4 e7e4", "move 2, e7e4"),
        ("position startpos e2e5 moves e2e4", "move 1, e2e5"),
        ("position fen 6k1/8/6K1/8/8/8/7p/R7 w - - 0 1 a1b2", "move 1, a1b2"),
        (&too_long, "ignored a line"),
    ] {
        gui.send(command).until(complaint);
        assert_eq!(gui.send("go depth 2").best_move(), "(none)", "{complaint}");
        assert_eq!(gui.send("ucinewgame\ngo infinite\nstop").best_move(), "(none)");
        assert_eq!(gui.send(MATE_IN_ONE).send("go depth 2").best_move(), "a1a8");
    }
}

#[test]
fn a_full_chess960_array_castles_and_other_lost_rights_are_noted() {
    let mut gui = Gui::new();
    gui.send("position fen bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1");
    assert_eq!(gui.send("go depth 1 searchmoves O-O").best_move(), "f1g1");
    gui.send("position fen 1r2k3/8/8/8/8/8/8/4K3 w q - 0 1").until("UCI_Chess960 keeps them");
}

#[test]
fn a_book_or_a_table_that_has_shrunk_is_named_and_the_search_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let create = |name| {
        let file = std::fs::File::create(folder.path().join(name)).unwrap();
        file.set_len(2 << 20).unwrap();
        file
    };
    let (files, path) = (["book.bin", "KRvK.rtbw"].map(create), folder.path().display());
    let mut gui = Gui::new();
    gui.send(format!("setoption name BookFile value {path}/book.bin"));
    gui.send(format!("setoption name SyzygyPath value {path}"));
    gui.send("setoption name OwnBook value true\nisready").until("readyok");
    files.iter().for_each(|file| file.set_len(0).unwrap());
    let said = gui.send("position fen 6k1/8/6K1/8/8/8/8/R7 w\ngo depth 2").until("bestmove a1a8");
    assert!(said.contains("book.bin: it has shrunk"), "{said}");
    assert!(said.contains("KRvK.rtbw is damaged"), "{said}");
}

#[test]
fn the_book_is_played_only_when_asked_for() {
    // The Polyglot key of the start position, then a2a3 with weight 1, and the illegal a2a5.
    let entry = |to: u16| {
        [
            &0x463b_9618_1691_fc9c_u64.to_be_bytes()[..],
            &(8 << 6 | to).to_be_bytes(),
            &[0, 1, 0, 0, 0, 0],
        ]
        .concat()
    };
    let folder = tempfile::tempdir().unwrap();
    let (book, truncated) =
        (folder.path().join("my  value book.bin"), folder.path().join("cut.bin"));
    std::fs::write(&book, [entry(16), entry(32)].concat()).unwrap();
    std::fs::write(&truncated, &entry(16)[..9]).unwrap();

    let mut gui = Gui::new();
    gui.send(format!("setoption name BookFile value {}", book.display()));
    assert_ne!(gui.send("go depth 5").best_move(), "a2a3");
    gui.send("setoption name OwnBook value true");
    for _ in 0..10 {
        assert_eq!(gui.send("go depth 5").best_move(), "a2a3");
    }
    let said = gui.send("go wtime 0 btime 0").until("bestmove a2a3");
    assert!(said.contains(" score cp ") && said.contains(" pv a2a3"), "{said}");
    assert_eq!(gui.send("go depth 5 searchmoves e2e4").best_move(), "e2e4");

    gui.send(format!("setoption name BookFile value {}", truncated.display())).until("cut.bin");
    assert_ne!(gui.send("go depth 5").best_move(), "a2a3");
}
