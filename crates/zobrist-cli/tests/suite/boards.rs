use crate::support::*;

const NAMES: [&str; 9] =
    ["bitboard", "piece-list", "8x8", "12x12", "10x12", "16x16", "0x88", "rotated", "magic"];
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

#[test]
fn perft_gives_the_same_report_on_every_board() {
    let reports = NAMES.map(|name| {
        let mut command = zobrist(["perft", "2", KIWIPETE, "--mode", "make", "--divide"]);
        let report = json(command.args(["--board", name]));
        ["nodes", "key_sum", "divide"].map(|field| report[field].clone())
    });
    assert_eq!(reports[0][0], 2039);
    assert!(reports.iter().all(|report| *report == reports[0]), "{reports:?}");
    zobrist(["perft", "1", "--board", "9x9"]).assert().code(2);
}

#[test]
fn the_comparison_lists_all_nine() {
    let report = json(&mut zobrist(["boards", KIWIPETE, "--depth", "2"]));
    let boards = report["boards"].as_array().unwrap();
    assert_eq!(boards.iter().map(|board| &board["name"]).collect::<Vec<_>>(), NAMES);
    assert!(boards.iter().all(|board| board["nodes"] == 2039 && board["bytes"].as_u64() > Some(0)));
}

#[test]
fn a_finished_game_compares_as_no_nodes() {
    assert!(stdout(&mut zobrist(["boards", "f3 e5 g4 Qh4"])).starts_with("0 nodes at depth 1"));
}

#[test]
fn a_layout_shows_the_position() {
    let drawn = stdout(&mut zobrist(["boards", "--layout", "0x88", "e4"]));
    assert!(drawn.contains("0x30  . . . . P . . . # # # # # # # #"), "{drawn}");
}

#[test]
fn a_trace_passes_through_the_keys_of_the_polyglot_description_and_back() {
    let trace = &json(&mut zobrist(["show", "a4 b5 h4 b4 c4 bxc3 Ra3", "--trace"]))["trace"];
    let terms = |ply: usize, field: &str| -> Vec<_> {
        let terms = trace["moves"][ply]["terms"].as_array().unwrap();
        terms.iter().map(|term| term[field].as_str().unwrap()).collect()
    };
    assert_eq!(terms(5, "kind"), ["piece_out", "piece_in", "capture", "en_passant", "side"]);
    assert_eq!(terms(6, "kind"), ["piece_out", "piece_in", "castling", "side"]);
    assert_eq!(terms(6, "key")[3], "5c3f9b829b279560");
    assert_eq!(
        [&trace["unmade"][1], &trace["unmade"][6]],
        ["3c8123ea7b067637", "463b96181691fc9c"]
    );
    assert!(stdout(&mut zobrist(["show", "e4", "--trace"])).ends_with("463b96181691fc9c\n"));
}

#[test]
fn collisions_counts_transpositions_once() {
    let mut command = zobrist(["collisions", "-", "--bits", "1", "--bits", "128"]);
    let report = json(command.write_stdin("1. d4 d5 2. Nf3 *\n1. Nf3 d5 2. d4 *"));
    assert_eq!(report["positions"], 6);
    assert_eq!([&report["widths"][0]["collisions"], &report["widths"][1]["collisions"]], [4, 0]);
    for bits in ["0", "129"] {
        zobrist(["collisions", "-", "--bits", bits]).assert().code(2);
    }
}
