//! Seeded games and positions for property tests.

use fastrand::Rng;
use zobrist::{Bitboard, Color, Game, Move, Position, Role, Setup, Square};

/// Pieces thrown on a board, which finds pins, checks and castling that games rarely reach.
pub fn scattered(rng: &mut Rng) -> Position {
    loop {
        let mut setup = Setup::empty().with_chess960(true).with_turn(Color::ALL[rng.usize(..2)]);
        let mut rights = Bitboard::EMPTY;
        for color in Color::ALL {
            let within = |rng: &mut Rng, count| Square::ALL[rng.usize(..count)].relative_to(color);
            for _ in 0..rng.usize(..13) {
                let role = Role::ALL[rng.usize(..8).saturating_sub(3)];
                setup = setup.with_piece(Square::ALL[rng.usize(8..56)], role.of(color));
            }
            for _ in 0..rng.usize(..4) {
                let (rook, owner) = (within(rng, 8), if rng.u8(..5) == 0 { !color } else { color });
                setup = setup.with_piece(rook, Role::Rook.of(owner));
                rights |= if rng.bool() { rook.into() } else { Bitboard::EMPTY };
            }
            let king_squares = if rng.bool() { 8 } else { 64 };
            setup = setup.with_piece(within(rng, king_squares), Role::King.of(color));
        }
        if let Ok(position) = setup.with_castling_rooks(rights).without_stale_rights().validate() {
            return position;
        }
    }
}

/// Games of standard chess, Chess960 and scattered positions, which favour the rare kinds of move.
pub fn games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |number| {
        let (start, plies) = match number % 8 {
            0 => (Position::START, 150),
            1 => (Position::chess960_start(rng.u32(..960)).unwrap(), 150),
            _ => (scattered(&mut rng), 12),
        };
        let mut game = Game::from_position(start);
        for _ in 0..plies {
            let moves = game.position().legal_moves();
            let rare = moves.iter().find(|mv| mv.is_castling() || mv.is_en_passant());
            let mv = match (rare, rng.u8(..40)) {
                (_, 0) if !game.position().is_check() => Some(&Move::NULL),
                (Some(rare), 20..) => Some(rare),
                _ => rng.choice(&moves[..]),
            };
            let Some(&mv) = mv else { break };
            game.push(mv).unwrap();
        }
        game
    })
}

pub fn positions(seed: u64, games_count: usize) -> Vec<Position> {
    games(seed, games_count).flat_map(|game| game.positions().to_vec()).collect()
}
