//! The object that `mistakes --json` prints.

use anyhow::Result;
use serde::Serialize;
use zobrist::{Fen, Key};
use zobrist_analysis::{CLOCK_BANDS, Mistake, Mistakes, Phase, Rates, Repeated, Verdict};

use crate::json::{self, List, Played, Text};

#[derive(Serialize)]
struct MistakesJson<'a> {
    games: u64,
    #[serde(flatten)]
    total: Rates,
    unjudged: u64,
    puzzles: Option<u64>,
    phases: List<'a, Group<Phase>>,
    openings: List<'a, Group<&'a String>>,
    clocks: List<'a, ClockJson>,
    repeated: List<'a, RepeatedJson>,
    errors: List<'a, ErrorJson>,
}

#[derive(Serialize)]
struct Group<T> {
    name: T,
    #[serde(flatten)]
    rates: Rates,
}

#[derive(Serialize)]
struct ClockJson {
    from_seconds: u64,
    #[serde(flatten)]
    rates: Rates,
}

#[derive(Serialize)]
struct MoveJson {
    key: Text<Key>,
    fen: Text<Fen>,
    #[serde(flatten)]
    played: Played,
    #[serde(flatten)]
    verdict: Verdict,
    best: Option<Played>,
}

#[derive(Serialize)]
struct ErrorJson {
    id: u64,
    ply: usize,
    #[serde(flatten)]
    mv: MoveJson,
    clock: Option<f64>,
}

#[derive(Serialize)]
struct RepeatedJson {
    #[serde(flatten)]
    mv: MoveJson,
    games: usize,
    ids: Vec<u64>,
}

fn move_json(&Mistake { position, mv, verdict, best, .. }: &Mistake) -> MoveJson {
    let played = |mv: zobrist::Move| Played::new(&position.into(), mv.into());
    MoveJson {
        key: Text(position.key()),
        fen: Text(position.fen()),
        played: played(mv),
        verdict,
        best: best.map(played),
    }
}

pub fn print(found: &Mistakes, puzzles: Option<u64>) -> Result<()> {
    let error = |error: &Mistake| ErrorJson {
        id: error.id,
        ply: error.ply,
        mv: move_json(error),
        clock: error.clock.map(|clock| clock.as_secs_f64()),
    };
    let repeated =
        |Repeated { first, ids, .. }| RepeatedJson { mv: move_json(first), games: ids.len(), ids };
    let clocks = CLOCK_BANDS.into_iter().zip(found.by_clock);
    json::print(&MistakesJson {
        games: found.games,
        total: found.total,
        unjudged: found.unjudged,
        puzzles,
        phases: List::new(
            Phase::ALL.into_iter().zip(found.by_phase).map(|(name, rates)| Group { name, rates }),
        ),
        openings: List::new(found.by_opening.iter().map(|(name, &rates)| Group { name, rates })),
        clocks: List::new(clocks.map(|(from_seconds, rates)| ClockJson { from_seconds, rates })),
        repeated: List::new(found.repeated().into_iter().map(repeated)),
        errors: List::new(found.errors.iter().map(error)),
    })
}
