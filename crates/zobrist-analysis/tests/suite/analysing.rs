//! Searching games with the built-in engine, and annotating them.

use std::{env, path::PathBuf};

use zobrist_analysis::{
    Analysed, Analyser, Analysis, EngineChoice, Evaluation, Limit, Mistakes, Store,
};
use zobrist_db::{Collection, GameFilter};
use zobrist_syzygy::Tablebase;

use crate::support::{after, dump_line, import};

const SCHOLAR: &str = "{Mine.} 1.e4! e5 2. Bc4 (2. Nf3 Qh4 (2... Qe9)) Nc6 3. Qh5 {Bold.} Nf6 4. Qxf7# 1-0\n\n1. e5 *\n";

fn analyse(analyser: &Analyser, pgn: &str, store: &mut Store) -> Analysed {
    analyser.analyse(&Collection::from_pgn("games", pgn), &GameFilter::new(), store).unwrap()
}

fn annotate(analyser: &Analyser, pgn: &str, store: &mut Store) -> String {
    let mut text = Vec::new();
    analyser
        .annotate(&Collection::from_pgn("games", pgn), &GameFilter::new(), store, &mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

fn quick() -> Analyser {
    Analyser::new().limit(Limit::Depth(5))
}

#[test]
fn a_result_serves_only_a_search_that_asks_for_no_more() {
    let folder = tempfile::tempdir().unwrap();
    import(folder.path(), dump_line(&after("e4"), 6, 20));
    let mut store = Store::open(&folder).unwrap();
    for (limit, searched) in [
        (Limit::Depth(5), 2),
        (Limit::Depth(4), 0),
        (Limit::Depth(7), 3),
        (Limit::Nodes(1), 0),
        (Limit::Nodes(200_000), 3),
        (Limit::Nodes(200_000), 0),
        (Limit::Depth(7), 0),
    ] {
        let done = analyse(&Analyser::new().limit(limit), "1. e4 e5 * 1. e4 *", &mut store);
        assert_eq!((done.searched, done.known), (searched, 3 - searched), "{limit:?}");
    }
    assert_eq!(store.positions(), 3);
}

#[test]
fn annotation_keeps_all_the_text_and_adds_nothing_twice() {
    for variations in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (analyser, mut store) = (quick().variations(variations), Store::open(&folder).unwrap());
        let once = annotate(&analyser, SCHOLAR, &mut store);
        let mut written = once.split_whitespace().flat_map(str::chars);
        assert!(
            SCHOLAR.split_whitespace().flat_map(str::chars).all(|own| written.any(|c| c == own)),
            "{once}"
        );
        assert!(
            once.contains("Nf6 $4") && once.contains("[%eval #1,") && once.contains(" was best."),
            "{once}"
        );
        assert_eq!(once.contains("Qh4 $4"), variations, "{once}");
        assert_eq!(annotate(&analyser, &once, &mut store), once);
    }
}

#[test]
fn a_position_with_history_is_searched_but_not_stored() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(&folder).unwrap();
    let written = annotate(&quick(), "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *", &mut store);
    assert_eq!((written.matches("[%eval ").count(), store.positions()), (5, 4));

    // Every move draws by the fifty-move rule, though White has a queen more.
    let late = "[FEN \"8/8/8/3k4/8/8/8/Q3K3 b - - 98 90\"] 90... Ke4 *";
    assert!(annotate(&quick(), late, &mut store).contains("[%eval 0.00,"));
    assert_eq!((analyse(&quick(), late, &mut store).searched, store.positions()), (2, 4));
}

#[test]
fn a_puzzle_has_exactly_one_good_move() {
    let folder = tempfile::tempdir().unwrap();
    // Black has several ways to guard f7, and then White has one mate.
    let (pgn, mut store) =
        ("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qe2 *", Store::open(&folder).unwrap());
    analyse(&quick(), pgn, &mut store);
    let found =
        Mistakes::find(&Collection::from_pgn("games", pgn), &GameFilter::new(), &store).unwrap();
    let puzzles = quick().puzzles(&found).unwrap();
    assert_eq!(Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.mistake.ply)), [6]);
    let chapter = zobrist_pgn::parse_tree(zobrist::Position::START, &puzzles[0].to_pgn()).unwrap();
    assert_eq!(chapter.to_game().unwrap().to_movetext(), "4. Qxf7#");
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_tablebase_gives_exact_results() {
    let tables = PathBuf::from(env::var_os("ZOBRIST_TEST_DATA").unwrap()).join("syzygy");
    let folder = tempfile::tempdir().unwrap();
    let (pgn, mut store) = (
        "[FEN \"8/8/8/4k3/8/8/8/R3K3 w - - 0 1\"] 1. Ra4 Kd5 2. Rd4+ *",
        Store::open(&folder).unwrap(),
    );
    analyse(&quick(), pgn, &mut store);
    let analyser = quick().tablebase(Some(Tablebase::open([tables]).unwrap()));
    assert!(annotate(&analyser, pgn, &mut store).contains("Rd4+ $4"));
    let found = store.probe(&"8/8/8/4k3/8/8/8/R3K3 w".parse().unwrap()).unwrap().unwrap();
    assert_eq!(
        (found.evaluation, found.depth),
        (Evaluation::Centipawns(Analysis::TABLEBASE_WIN), Analysis::EXACT)
    );
    assert_eq!(analyse(&analyser.limit(Limit::Depth(40)), pgn, &mut store).searched, 0);
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_analyses_chess960_and_its_results_are_its_own() {
    let program = ["/usr/games/stockfish", "stockfish"]
        .map(PathBuf::from)
        .into_iter()
        .rfind(|path| path.exists());
    let stockfish = quick().engine(EngineChoice {
        program: program.or(Some("stockfish".into())),
        ..EngineChoice::default()
    });
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(&folder).unwrap();
    let pgn = format!(
        "{SCHOLAR}\n[Variant \"Chess960\"] [FEN \"1r2k1r1/pp5p/8/8/8/8/PP5P/1R2K1R1 w KQkq - 0 1\"] 1. O-O-O Rxg1 *"
    );
    assert_eq!(analyse(&quick(), &pgn, &mut store).searched, 10);
    assert_eq!(analyse(&stockfish, &pgn, &mut store).searched, 10);
    assert_eq!((analyse(&stockfish, &pgn, &mut store).searched, store.positions()), (0, 10));
    assert!(annotate(&stockfish, &pgn, &mut store).contains("Nf6 $4"));
}
