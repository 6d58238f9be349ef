//! shakmaty.

use std::hint::black_box;

use harness::{plies, text_check, time_each, time_perfts};
use shakmaty::{
    CastlingMode, Chess, EnPassantMode, FromSetup, Move, Position, fen::Fen, san::SanPlus, variant,
    zobrist::Zobrist64,
};

fn parse(fen: &str) -> Chess {
    Fen::from_ascii(fen.as_bytes()).unwrap().into_position(CastlingMode::Standard).unwrap()
}

fn parse_san(position: &Chess, san: &str) -> Move {
    SanPlus::from_ascii(san.as_bytes()).unwrap().san.to_move(position).unwrap()
}

/// Plays a move and returns the new key, from scratch only where shakmaty cannot update it.
pub fn play_keyed(
    position: &mut impl Position,
    key: Zobrist64,
    mv: Move,
    mode: EnPassantMode,
) -> Zobrist64 {
    let updated = position.update_zobrist_hash(key, mv, mode);
    position.play_unchecked(mv);
    updated.unwrap_or_else(|| position.zobrist_hash(mode))
}

fn make(position: &Chess, key: Zobrist64, depth: u32) -> u64 {
    let below = |&mv| {
        let mut child = position.clone();
        let key = play_keyed(&mut child, key, mv, EnPassantMode::Legal);
        if depth > 1 {
            return make(&child, key, depth - 1);
        }
        black_box((&child, key));
        1
    };
    position.legal_moves().iter().map(below).sum()
}

/// Each variant has its own type, which is faster than shakmaty's enum of them all.
fn time_variant<P: Position + FromSetup + Clone>(job: &str) {
    let parse = |fen: &str| -> P {
        let position = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard);
        position.unwrap_or_else(|error| panic!("{fen}: {error}"))
    };
    harness::time_variant(job, parse, shakmaty::perft);
}

pub fn run(job: &str) {
    let positions = || plies().into_iter().map(|(fen, san)| (parse(&fen), san)).collect::<Vec<_>>();
    let mut text = String::new();
    match job {
        // shakmaty counts by listing.
        "count" => time_perfts(0, parse, shakmaty::perft),
        "lists" => time_perfts(1, parse, shakmaty::perft),
        "make" | "play" => {
            time_perfts(1, parse, |p, depth| make(p, p.zobrist_hash(EnPassantMode::Legal), depth))
        }
        "batch" => time_each(&positions(), |(position, _)| position.legal_moves().len() as u64),
        "fen-read" => time_each(&plies(), |(fen, _)| black_box(&parse(fen)).board().occupied().0),
        "fen-write" => time_each(&positions(), |(position, _)| {
            text.clear();
            Fen::from_position(position, EnPassantMode::Legal).append_to_string(&mut text);
            text_check(&text)
        }),
        "san-read" => time_each(&positions(), |(p, san)| parse_san(p, san).from().unwrap() as u64),
        "san-write" => {
            let moves: Vec<_> =
                positions().into_iter().map(|(p, san)| (parse_san(&p, &san), p)).collect();
            time_each(&moves, |(mv, position)| {
                text.clear();
                SanPlus::from_move(position.clone(), *mv).append_to_string(&mut text);
                text_check(&text)
            });
        }
        "crazyhouse" => time_variant::<variant::Crazyhouse>(job),
        "antichess" => time_variant::<variant::Antichess>(job),
        "atomic" => time_variant::<variant::Atomic>(job),
        "horde" => time_variant::<variant::Horde>(job),
        "kingofthehill" => time_variant::<variant::KingOfTheHill>(job),
        "racingkings" => time_variant::<variant::RacingKings>(job),
        "threecheck" => time_variant::<variant::ThreeCheck>(job),
        _ => panic!("no job is called {job}"),
    }
}
