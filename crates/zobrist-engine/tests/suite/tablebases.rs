use std::{env, fs};

use tempfile::TempDir;
use zobrist::Game;
use zobrist_engine::{Engine, Limits, Score};
use zobrist_syzygy::{Tablebase, Verdict};

use crate::{data_path, game, gui::Gui};

fn tablebase() -> Tablebase {
    Tablebase::open([data_path("syzygy")]).unwrap()
}

fn engine() -> Engine {
    let mut engine = Engine::new(1).unwrap();
    engine.set_tablebase(Some(tablebase()));
    engine
}

/// The `.rtbw` files of up to four pieces, without their `.rtbz` files.
fn wdl_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in tablebase().tables().map(|name| name.to_string()) {
        if name.ends_with(".rtbw") && name.len() <= "KRvKN.rtbw".len() {
            fs::copy(data_path("syzygy").join(&name), folder.path().join(&name)).unwrap();
        }
    }
    folder
}

/// The engine plays with `nodes` a move against the tables' longest defence.
fn play_out(mut game: Game, engine: &mut Engine, nodes: u64, defender: &Tablebase) -> Game {
    while game.outcome().is_none() && game.draw_claim().is_none() {
        let mv = match game.moves().len() % 2 {
            0 => engine.search(&game, &Limits::new().nodes(nodes)).best_move().unwrap(),
            _ => defender.rank_moves(&game).unwrap()[0].mv(),
        };
        game.push(mv).unwrap();
    }
    game
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn won_endings_are_converted_inside_the_fifty_move_rule() {
    let (mut engine, tables) = (engine(), tablebase());
    for fen in [
        "8/8/8/4k3/8/8/8/KBN5 w - - 0 1",
        "8/8/8/8/8/7B/8/Nk5K w - - 0 1",
        "7k/8/8/8/8/8/8/KB5N w - - 30 60",
        "8/8/8/3kr3/8/8/8/KQ6 w - - 0 1",
        "kq6/8/8/8/3KR3/8/8/8 b - - 30 60",
    ] {
        let start = game(fen, "");
        assert_eq!(tables.verdict(start.position()).unwrap(), Verdict::Win, "{fen}");
        let end = play_out(start, &mut engine, 300, &tables);
        assert!(end.position().is_checkmate() && end.moves().len() % 2 == 1, "{fen}");
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_search_sees_a_win_beyond_a_capture() {
    // There is no table for the root, but Bxd5 leaves bishop and knight against a bare king.
    let game = game("7k/8/8/3r4/8/8/6B1/KN6 w", "");
    let report = engine().search(&game, &Limits::new().depth(4));
    assert_eq!(game.position().san(report.best_move().unwrap()), "Bxd5");
    assert_eq!(report.score(), Score::Centipawns(19_999));
    assert!(report.tablebase_hits() > 0);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn syzygy_path_turns_probing_on_and_off() {
    let mut gui = Gui::new();
    gui.send(format!("setoption name SyzygyPath value {}", data_path("syzygy").display()));
    gui.send("setoption name MultiPV value 9\nposition fen 8/8/8/4k3/8/8/4P3/4K3 w");
    let said = gui.send("go depth 2").until("bestmove");
    assert!(said.contains("multipv 6 score cp 0 ") && said.contains(" tbhits 6 "), "{said}");

    let said = gui.send("setoption name SyzygyPath value <empty>\ngo depth 2").until("bestmove");
    assert!(said.contains(" tbhits 0 "), "{said}");
}

#[test]
fn damaged_tables_leave_the_search_to_itself() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KRvK.rtbw", "KRvK.rtbz"] {
        fs::write(folder.path().join(name), [0x55; 80]).unwrap();
    }
    let mut gui = Gui::new();
    gui.send(format!("setoption name SyzygyPath value {}", folder.path().display()));
    gui.send("position fen 6k1/8/6K1/8/8/8/8/R7 w\ngo depth 4");
    assert_eq!(gui.best_move(), "a1a8");
}

const ROOK_AGAINST_KNIGHT: &str = "6n1/8/1K6/5R2/8/8/8/4k3 w - - 0 1";

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn wdl_tables_alone_keep_a_win_however_short_the_search() {
    let (folder, mut engine) = (wdl_folder(), Engine::new(1).unwrap());
    engine.set_tablebase(Some(Tablebase::open([folder.path()]).unwrap()));
    for nodes in [0, 10, 10_000] {
        let report = engine.search(&game(ROOK_AGAINST_KNIGHT, ""), &Limits::new().nodes(nodes));
        let best = report.best_move().unwrap().to_string();
        assert!(["b6c7", "b6c5"].contains(&&*best), "{best} after {nodes} nodes");
        assert_eq!(report.score(), Score::Centipawns(20_000));
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn wdl_tables_alone_convert_wins() {
    let (folder, mut engine, tables) = (wdl_folder(), Engine::new(16).unwrap(), tablebase());
    for fen in [
        ROOK_AGAINST_KNIGHT,
        "8/8/8/4k3/8/8/8/KBN5 w - - 0 1",
        // Its DTZ is 21. The longest wins with this material need the DTZ table to be sure.
        "3r4/8/8/3K3Q/8/8/6k1/8 w - - 0 1",
        "8/8/8/8/8/1k6/4P3/4K3 w - - 0 1",
    ] {
        engine.set_tablebase(Some(Tablebase::open([folder.path()]).unwrap()));
        let start = game(fen, "");
        assert_eq!(tables.verdict(start.position()).unwrap(), Verdict::Win, "{fen}");
        let end = play_out(start, &mut engine, 100_000, &tables);
        assert!(end.position().is_checkmate() && end.moves().len() % 2 == 1, "{fen}");
    }
}

#[test]
fn a_missing_folder_is_named_and_leaves_the_others_in_use() {
    // Bishop against king is a draw that needs no look into the file.
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KBvK.rtbw"), [0x55; 80]).unwrap();
    let [first, last] = ["unplugged", "renamed"].map(|name| folder.path().join(name));
    let paths = env::join_paths([&first, folder.path(), &last]).unwrap();

    let mut gui = Gui::new();
    let said = gui.send(format!("setoption name SyzygyPath value {}", paths.display())).until("\n");
    assert!(said.contains("unplugged") && said.contains("renamed"), "{said}");
    let said = gui.send("position fen 7k/8/8/8/8/8/8/KB6 w\ngo depth 1").until("bestmove");
    // The king has two moves, and the bishop seven.
    assert!(said.contains(" tbhits 9 "), "{said}");
}
