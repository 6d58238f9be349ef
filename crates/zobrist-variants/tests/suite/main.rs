//! Tests of the public API.

mod fen;
mod keys;
mod moves;
mod perft;
mod reference;
mod rules;

use zobrist_variants::{Variant, VariantGame, VariantPosition};

fn fen(variant: Variant, text: &str) -> VariantPosition {
    variant.parse_fen(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn play(start: VariantPosition, line: &str) -> VariantGame {
    let mut game = VariantGame(zobrist::Game::from(start));
    for text in line.split_whitespace() {
        game.push_text(text).unwrap_or_else(|error| panic!("{error} {text} in {line}"));
    }
    game
}

/// Seeded games of every variant, from its start and from a position of Chess960.
fn random_games(count: usize) -> impl Iterator<Item = VariantGame> {
    const SHUFFLED: &str = "rr2k1rr/p2pp2p/8/2P2P2/2p2p2/8/P2PP2P/RR1K2RR w GBgb -";
    let mut rng = fastrand::Rng::with_seed(21);
    Variant::ALL[1..].iter().cycle().take(count).map(move |&variant| {
        let shuffled = variant.parse_fen(SHUFFLED).ok().filter(|_| rng.bool());
        let mut game = VariantGame(zobrist::Game::from(shuffled.unwrap_or(variant.start())));
        while game.moves().len() < 200
            && let Some(&mv) = rng.choice(&*game.position().legal_moves())
        {
            game.push_unchecked(mv);
        }
        game
    })
}
