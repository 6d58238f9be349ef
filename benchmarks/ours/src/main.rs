//! Our side of each job, through the public API, in a crate with default build settings.

mod syzygy;
mod variants;

use std::{fs, hint::black_box, path::Path};

use harness::{GAMES, PASSES, PLIES, plies, text_check, time, time_each, time_perfts};
use zobrist::{Position, cpu::Tier};
use zobrist_pgn::{Input, ReadError, Reader};
use zobrist_variants::{Variant, VariantPerft};

fn parse(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn make(position: &Position, depth: u32) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        position.for_each_child(
            #[inline(always)]
            |_, child| {
                nodes += 1;
                black_box(black_box(child).key());
            },
        );
        return nodes;
    }
    position.legal_moves().iter().map(|&mv| make(&position.play_unchecked(mv), depth - 1)).sum()
}

fn play(position: &Position, depth: u32) -> u64 {
    let below = |&mv| {
        let child = position.play_unchecked(mv);
        if depth > 1 {
            return play(&child, depth - 1);
        }
        black_box(black_box(&child).key());
        1
    };
    position.legal_moves().iter().map(below).sum()
}

fn batch(positions: &[Position]) -> (u64, u64) {
    let (mut counts, mut moves) = (vec![0; positions.len()], 0);
    for _ in 0..PASSES {
        zobrist::count_legal_moves(positions, &mut counts);
        moves += counts.iter().copied().map(u64::from).sum::<u64>();
    }
    ((PASSES * positions.len()) as u64, moves)
}

fn lists(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    match depth {
        1 => black_box(&moves).len() as u64,
        _ => moves.iter().map(|&mv| lists(&position.play_unchecked(mv), depth - 1)).sum(),
    }
}

fn scan(job: &str, threads: usize) -> (u64, u64) {
    let (mut plies, mut key_sum) = (0, 0u64);
    let reader = Reader::new([Input::from_path(harness::games_of(job))]).threads(threads);
    let summary = reader.run(
        || (0, 0u64),
        |(plies, key_sum), record| {
            for position in &record.game().positions()[1..] {
                *plies += 1;
                *key_sum = key_sum.wrapping_add(position.polyglot_key().to_bits());
            }
        },
        |batch| {
            plies += batch.output.0;
            key_sum = key_sum.wrapping_add(batch.output.1);
            Ok::<_, ReadError>(())
        },
    );
    assert_eq!(summary.unwrap().skipped, 0);
    (plies, key_sum)
}

fn write_plies() {
    const GAME_COUNT: usize = 500;
    let mut text = String::new();
    for record in Reader::new([Input::from_path(GAMES)]).games().take(GAME_COUNT) {
        let game = record.unwrap().game().clone();
        for (position, &mv) in game.positions().iter().zip(game.moves()) {
            text += &format!("{position}\t{}\n", position.san(mv));
        }
    }
    fs::write(PLIES, text).unwrap();
}

fn main() {
    let positions = || plies().into_iter().map(|(fen, san)| (parse(&fen), san)).collect::<Vec<_>>();
    let (library, job) = harness::task();
    match job.as_str() {
        "prepare" => {
            println!("zobrist runs on its {} tier\n", Tier::current());
            Path::new(GAMES).exists().then(write_plies);
            variants::write_games();
            harness::syzygy().is_some().then(syzygy::write_endgames);
        }
        "count" => time_perfts(0, parse, zobrist::perft),
        "make" => time_perfts(1, parse, make),
        "play" => time_perfts(1, parse, play),
        "batch" => {
            let positions: Vec<_> = plies().iter().map(|(fen, _)| parse(fen)).collect();
            time(|| batch(&positions));
        }
        "lists" => time_perfts(1, parse, lists),
        job if let Some(Ok(variant)) = job.strip_prefix("scan-").map(str::parse) => {
            time(|| variants::scan(variant))
        }
        job if job.starts_with("scan") || library == "one-thread" => time(|| scan(job, 1)),
        job if job.starts_with("threads") => time(|| scan(job, 2)),
        "fen-read" => time_each(&plies(), |(fen, _)| black_box(&parse(fen)).occupied().0),
        "fen-write" => time_each(&positions(), |(position, _)| text_check(&position.fen())),
        "san-read" => time_each(&positions(), |(position, san)| {
            position.parse_move(san).unwrap().from().index() as u64
        }),
        "san-write" => {
            let moves: Vec<_> =
                positions().iter().map(|(p, san)| (*p, p.parse_move(san).unwrap())).collect();
            time_each(&moves, |(position, mv)| text_check(&position.san(*mv)));
        }
        "wdl" => syzygy::time_wdl(),
        "dtz" => syzygy::time_dtz(),
        job => {
            let variant: Variant = job.parse().unwrap_or_else(|_| panic!("no job is called {job}"));
            let count = |position: &_, depth| VariantPerft::new().run(position, depth).nodes;
            harness::time_variant(job, |fen| variant.parse_fen(fen).unwrap(), count);
        }
    }
}
