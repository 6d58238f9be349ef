//! `bench`: a fixed search whose node count is the signature of the engine's behaviour.

use std::{
    io::{self, Write},
    time::Duration,
};

use zobrist::Game;

use crate::{Engine, Limits};

/// Openings, middlegames and endings, and a position of Chess960.
const POSITIONS: [&str; 12] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "r2q1rk1/pp1bppbp/2np1np1/8/3NP3/2N1BP2/PPPQ2PP/2KR1B1R w - - 5 10",
    "r1bq1rk1/pppnn1bp/3p2p1/3Ppp2/2P1P3/2N1BP2/PP2B1PP/R2QNRK1 b - - 1 11",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "2r2rk1/1b2qppp/p3pn2/1p6/3P4/P1NB1Q2/1P3PPP/2RR2K1 w - - 0 20",
    "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
    "3r2k1/pp3pp1/2p1b2p/8/4P3/1PN2P2/P4KPP/2R5 w - - 0 28",
    "8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w - - 0 40",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/8/1p2k1p1/p2p3p/P2K3P/1P4P1/2P5/8 w - - 0 40",
];

/// Searches twelve positions to `depth` on one thread, with a table of this many MiB, and writes
/// the nodes that each took. The total is the same on every machine, and changes whenever the search
/// or the evaluation does.
///
/// # Errors
///
/// If writing fails, or the table cannot be allocated.
pub fn bench(depth: u32, mebibytes: usize, mut output: impl Write) -> io::Result<()> {
    let mut engine = Engine::new(mebibytes).map_err(io::Error::other)?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for fen in POSITIONS {
        let game = Game::from_position(fen.parse().map_err(io::Error::other)?);
        engine.clear();
        let report = engine.search(&game, &Limits::new().depth(depth));
        writeln!(output, "{:>10}  {fen}", report.nodes())?;
        nodes += report.nodes();
        elapsed += report.elapsed();
    }
    writeln!(output, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())
}
