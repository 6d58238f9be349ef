//! For `benchmarks/analysis`. `bench_store dump N` prints N lines in the form of Lichess's dump, and `bench_store probe N`
//! looks up a million of their positions in the default store.

use std::{
    env,
    error::Error,
    io::{self, BufWriter, Write},
    iter,
    time::Instant,
};

use fastrand::Rng;
use zobrist::Position;
use zobrist_analysis::Store;

/// The positions of random games.
fn positions() -> impl Iterator<Item = Position> {
    let (mut random, mut position) = (Rng::with_seed(1), Position::START);
    let next = move || {
        let mv = random.choice(position.legal_moves()).filter(|_| position.fullmove_number() < 70);
        position = mv.map_or(Position::START, |mv| position.play_unchecked(mv));
        position
    };
    iter::repeat_with(next)
        .filter(|position| position.fullmove_number() > 4 && position.has_legal_moves())
}

/// Up to three searches, of up to three variations of ten moves. Only the first move is ever read, so it comes ten times.
fn line(position: &Position, random: &mut Rng) -> String {
    let (fen, moves) = (position.canonical().fen(), position.legal_moves());
    let searches = (0..random.u8(1..4)).map(|_| {
        let variations = moves.iter().take(random.usize(1..4)).map(|mv| {
            format!(
                r#"{{"cp":{},"line":"{}"}}"#,
                random.i32(-900..900),
                vec![mv.to_string(); 10].join(" ")
            )
        });
        let variations = Vec::from_iter(variations).join(",");
        format!(
            r#"{{"pvs":[{variations}],"knodes":{},"depth":{}}}"#,
            random.u32(..500_000),
            random.u8(15..60)
        )
    });
    format!(
        r#"{{"fen":"{}","evals":[{}]}}"#,
        fen.trim_end_matches(" 0 1"),
        Vec::from_iter(searches).join(",")
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, job, count] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: bench_store dump|probe N".into());
    };
    let (count, mut random): (usize, _) = (count.parse()?, Rng::with_seed(2));
    if job == "dump" {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        return Ok(positions()
            .take(count)
            .try_for_each(|position| writeln!(out, "{}", line(&position, &mut random)))?);
    }
    let wanted = Vec::from_iter(positions().take(count.min(1_000_000)));
    let (store, started) = (Store::open(Store::default_folder()?)?, Instant::now());
    for position in &wanted {
        store.probe(position)?.ok_or("a position is missing")?;
    }
    println!("{:.0}", wanted.len() as f64 / started.elapsed().as_secs_f64());
    Ok(())
}
