//! Prints as many games as are asked for, in the form of a Lichess dump. Usage: generate MASTERS.pgn COUNT
//!
//! Each game leaves a master game between plies 4 and 40, and then follows it wherever its moves are still legal.
//! So the openings are as crowded as real ones, and the rest never repeats. The same arguments give the same games.

use std::{
    env,
    error::Error,
    fmt::{self, Write as _},
    io::{self, Write as _},
};

use fastrand::Rng;
use zobrist::{Color, Move, Position};
use zobrist_pgn::{GameResult, Input, Reader};

const GAMES_A_PLAYER: u64 = 20;
const SECONDS_A_MONTH: u64 = 30 * 86_400;
/// The speed, the starting time and the increment. The common ones come more than once.
const CONTROLS: [(&str, u32, u32); 8] = [
    ("Bullet", 60, 0),
    ("Bullet", 60, 0),
    ("Bullet", 120, 1),
    ("Blitz", 180, 0),
    ("Blitz", 180, 2),
    ("Blitz", 300, 0),
    ("Rapid", 600, 0),
    ("Classical", 1800, 0),
];

struct Master {
    moves: Vec<Move>,
    result: GameResult,
    eco: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, count] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: generate MASTERS.pgn COUNT".into());
    };
    let (count, mut masters) = (count.parse()?, Vec::new());
    for record in Reader::new([Input::from_path(path)]).games().flatten() {
        if *record.game().start() == Position::START && record.result() != GameResult::Unfinished {
            let eco = record.tags().get("ECO").unwrap_or("A00").into();
            masters.push(Master {
                moves: record.game().moves().into(),
                result: record.result(),
                eco,
            });
        }
    }
    let (mut random, mut text, mut out) = (Rng::with_seed(1), String::new(), io::stdout().lock());
    for number in 0..count {
        let (master, control) =
            (&masters[random.usize(..masters.len())], CONTROLS[random.usize(..CONTROLS.len())]);
        write_tags(&mut text, master, control, number, count, &mut random)?;
        write_moves(&mut text, master, control, &mut random)?;
        if text.len() > 1 << 16 || number + 1 == count {
            out.write_all(text.as_bytes())?;
            text.clear();
        }
    }
    Ok(())
}

/// A name and a rating. The square favours the low numbers, as a few players play most of the games.
fn player(players: u64, random: &mut Rng) -> (String, u32) {
    let number = (random.f64().powi(2) * players as f64) as u64;
    let mut own = Rng::with_seed(number);
    let name = String::from_iter((0..own.usize(4..10)).map(|_| own.lowercase()));
    (format!("{name}{number}"), own.u32(400..1300) + own.u32(400..1300) + random.u32(..60))
}

fn write_tags(
    text: &mut String,
    master: &Master,
    (speed, start, increment): (&str, u32, u32),
    number: u64,
    count: u64,
    random: &mut Rng,
) -> fmt::Result {
    let [(white, white_rating), (black, black_rating)] =
        [(); 2].map(|()| player(count / GAMES_A_PLAYER + 1, random));
    let (site, time) = (
        String::from_iter((0..8).map(|_| random.alphanumeric())),
        number * SECONDS_A_MONTH / count,
    );
    let (date, result, change) =
        (format!("2026.06.{:02}", 1 + time / 86_400), master.result, random.i32(-9..10));
    writeln!(
        text,
        "[Event \"Rated {speed} game\"]\n[Site \"https://lichess.org/{site}\"]\n[Date \"{date}\"]\n[Round \"-\"]"
    )?;
    writeln!(
        text,
        "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n[UTCDate \"{date}\"]"
    )?;
    writeln!(text, "[UTCTime \"{:02}:{:02}:{:02}\"]", time / 3600 % 24, time / 60 % 60, time % 60)?;
    writeln!(text, "[WhiteElo \"{white_rating}\"]\n[BlackElo \"{black_rating}\"]")?;
    writeln!(text, "[WhiteRatingDiff \"{change:+}\"]\n[BlackRatingDiff \"{:+}\"]", -change)?;
    writeln!(text, "[ECO \"{0}\"]\n[Opening \"Opening {0}: Main Line\"]", master.eco)?;
    let ending = if random.u8(..4) == 0 { "Time forfeit" } else { "Normal" };
    writeln!(text, "[TimeControl \"{start}+{increment}\"]\n[Termination \"{ending}\"]\n")
}

fn write_moves(
    text: &mut String,
    master: &Master,
    (_, start, increment): (&str, u32, u32),
    random: &mut Rng,
) -> fmt::Result {
    let (mut position, mut clocks, leaves_at) = (Position::START, [start; 2], random.usize(4..=40));
    for (ply, &played) in master.moves.iter().enumerate() {
        let follows = ply != leaves_at && position.is_legal(played);
        let Some(mv) = follows
            .then_some(played)
            .or_else(|| random.choice(position.legal_moves().iter()).copied())
        else {
            break;
        };
        // A mate might contradict the master's result.
        if position.play(mv).is_checkmate() {
            break;
        }
        let clock = &mut clocks[ply % 2];
        *clock = (*clock + increment).saturating_sub(random.u32(..=start / 30)).max(1);
        let dots = if position.turn() == Color::White { "." } else { "..." };
        write!(text, "{}{dots} {} {{ [%clk {}:", ply / 2 + 1, position.san(mv), *clock / 3600)?;
        for (part, after) in [(*clock / 60 % 60, ":"), (*clock % 60, "] } ")] {
            text.extend([part / 10, part % 10].map(|digit| char::from(b'0' + digit as u8)));
            text.push_str(after);
        }
        position = position.play(mv);
    }
    writeln!(text, "{}\n", master.result)
}
