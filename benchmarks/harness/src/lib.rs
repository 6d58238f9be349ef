//! What the two measured programs share: the inputs, the clock and the form of an answer.
//!
//! Each is run as `PROGRAM LIBRARY JOB`, and prints one line a case: seconds, items, check value.

use std::{env, fs, path::PathBuf, time::Instant};

/// The six usual perft positions, with the depth for `count`. Other perft jobs go one ply less.
pub const POSITIONS: [(&str, u32); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
];

/// The start and a middlegame of each variant, with their depths.
pub const VARIANTS: [(&str, [(&str, u32); 2]); 7] = [
    (
        "crazyhouse",
        [
            (START, 5),
            ("r1bqk2r/pppp1ppp/2n1p3/4P3/1b1Pn3/2NB1N2/PPP2PPP/R1BQK2R[] b KQkq - 0 1", 5),
        ],
    ),
    (
        "antichess",
        [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", 6),
            ("1n2kb1r/1pp1p2p/7p/5p2/3P4/5P2/2P1P2P/1NBQKB1R w - - 0 12", 7),
        ],
    ),
    (
        "atomic",
        [(START, 5), ("rn2kb1r/1pp1p2p/p2q1pp1/3P4/2P3b1/4PN2/PP3PPP/R2QKB1R b KQkq - 0 1", 5)],
    ),
    (
        "horde",
        [
            ("rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1", 7),
            ("4k3/pp4q1/3P2p1/8/P3PP2/PPP2r2/PPP5/PPPP4 b - - 0 1", 6),
        ],
    ),
    ("kingofthehill", [(START, 5), POSITIONS[5]]),
    (
        "racingkings",
        [
            ("8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1", 5),
            ("5rR1/2B5/8/2R5/1k6/1n2n2K/4N1N1/1rb2B1Q w - - 0 11", 5),
        ],
    ),
    ("threecheck", [(START, 5), POSITIONS[1]]),
];
const START: &str = POSITIONS[0].0;

/// Times a perft of each position of the variant that a job is named after.
pub fn time_variant<P>(job: &str, parse: impl Fn(&str) -> P, perft: impl Fn(&P, u32) -> u64) {
    let (_, cases) = VARIANTS.iter().find(|(name, _)| *name == job).expect("a variant");
    for &(fen, depth) in cases {
        let position = parse(fen);
        time(|| (perft(&position, depth), 0));
    }
}

/// The unpacked GNU Chess games.
pub const GAMES: &str = "target/games.pgn";

/// The 500 Lichess games, unpacked and joined 150 times.
pub const LICHESS_GAMES: &str = "target/lichess.pgn";

/// The file that a job such as `scan-lichess` or `threads-pzstd` reads.
pub fn games_of(job: &str) -> String {
    let games = if job.contains("lichess") { LICHESS_GAMES } else { GAMES };
    format!("{games}{}", if job.contains("pzstd") { ".zst" } else { "" })
}

/// Random games of a variant.
pub fn games_of_variant(name: &str) -> String {
    format!("target/{name}.pgn")
}

/// A FEN, a tab and the move played in SAN, a line for each ply of the first games.
pub const PLIES: &str = "target/plies.tsv";

/// Random positions of every endgame in the Syzygy tables, a FEN a line.
pub const ENDGAMES: &str = "target/endgames.txt";

/// The folder of Syzygy tables, if there is test data.
pub fn syzygy() -> Option<PathBuf> {
    env::var_os("ZOBRIST_TEST_DATA").map(|data| PathBuf::from(data).join("syzygy"))
}

/// The positions in [`ENDGAMES`].
pub fn endgames<P>(parse: impl Fn(&str) -> P) -> Vec<P> {
    let text = fs::read_to_string(ENDGAMES).expect("the harness writes the endgames first");
    text.lines().map(parse).collect()
}

/// The library and the job that this run is for.
pub fn task() -> (String, String) {
    let mut args = env::args().skip(1);
    (args.next().expect("a library"), args.next().expect("a job"))
}

/// Times one case. `work` returns its number of items, and a value that all libraries must agree on.
pub fn time(work: impl FnOnce() -> (u64, u64)) {
    let started = Instant::now();
    let (items, check) = work();
    println!("{} {items} {check}", started.elapsed().as_secs_f64());
}

/// Times a perft of each position, `shallower` plies short of its depth.
pub fn time_perfts<P>(shallower: u32, parse: impl Fn(&str) -> P, perft: impl Fn(&P, u32) -> u64) {
    for (fen, depth) in POSITIONS {
        let position = parse(fen);
        time(|| (perft(&position, depth - shallower), 0));
    }
}

/// How often a job goes through its items.
pub const PASSES: usize = 20;

/// Times `work` over every item, several times. It returns what the item adds to the check value.
pub fn time_each<T>(items: &[T], mut work: impl FnMut(&T) -> u64) {
    let all = items.iter().cycle().take(PASSES * items.len());
    time(|| ((PASSES * items.len()) as u64, all.fold(0, |sum, item| sum.wrapping_add(work(item)))));
}

/// The FEN and the SAN of each ply.
pub fn plies() -> Vec<(String, String)> {
    let text = fs::read_to_string(PLIES).expect("the harness writes the plies first");
    let pairs = text.lines().filter_map(|line| line.split_once('\t'));
    pairs.map(|(fen, san)| (fen.into(), san.into())).collect()
}

/// A check value for written text that costs almost nothing to compute.
pub fn text_check(text: &str) -> u64 {
    let bytes = std::hint::black_box(text).as_bytes();
    bytes.len() as u64 * u64::from(bytes[bytes.len() / 2])
}
