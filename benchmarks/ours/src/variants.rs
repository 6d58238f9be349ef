//! Games of the variants. No public collection of them is at hand, so they are played at random.

use std::{fs, path::Path};

use harness::games_of_variant;
use zobrist::Game;
use zobrist_pgn::{Input, ReadError, Reader};
use zobrist_variants::Variant;

const GAMES: usize = 20_000;
const MOST_PLIES: usize = 80;

pub fn write_games() {
    for (name, _) in
        harness::VARIANTS.iter().filter(|(name, _)| !Path::new(&games_of_variant(name)).exists())
    {
        let (variant, mut random, mut text) =
            (name.parse::<Variant>().unwrap(), fastrand::Rng::with_seed(37), String::new());
        for round in 0..GAMES {
            let mut game = Game::from(variant.start());
            while let Some(mv) = random
                .choice(game.position().legal_moves())
                .filter(|_| game.moves().len() < MOST_PLIES)
            {
                game.push_unchecked(mv);
            }
            text += &format!(
                "[Event \"Random\"]\n[Round \"{round}\"]\n[Result \"*\"]\n[Variant \"{name}\"]\n\n{} *\n\n",
                game.to_movetext()
            );
        }
        fs::write(games_of_variant(name), text).unwrap();
    }
}

/// The libraries' keys of variants differ, so the check value is of the occupied squares.
pub fn scan(variant: Variant) -> (u64, u64) {
    let (mut plies, mut check) = (0, 0u64);
    let reader = Reader::new([Input::from_path(games_of_variant(variant.name()))])
        .variant(variant)
        .threads(1);
    let summary = reader.run(
        || (0, 0u64),
        |(plies, check), record| {
            *plies += record.game().moves().len() as u64;
            *check = check.wrapping_add(record.game().position().occupied().0);
        },
        |batch| {
            (plies, check) = (plies + batch.output.0, check.wrapping_add(batch.output.1));
            Ok::<_, ReadError>(())
        },
    );
    assert_eq!(summary.unwrap().skipped, 0);
    (plies, check)
}
