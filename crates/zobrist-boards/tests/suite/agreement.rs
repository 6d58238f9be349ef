//! All nine boards must agree at every ply of random games.

use fastrand::Rng;
use zobrist::{Color, Key, KeyTerm, Move, MoveList, Piece, Position, Square};
use zobrist_boards::*;

/// Starts from which the rare moves come soon.
const SHARP_STARTS: [&str; 8] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    // En passant captures that are pinned along the rank, a file or a diagonal.
    "8/2p1p3/8/KP1P3r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "4r1k1/b2p1p2/8/2P1P3/2p1p3/8/B2P1P2/4K3 b - - 0 1",
    // Promotions that capture castling rooks.
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",
    // Castling rooks with others outside them, or about to be.
    "rr2k1rr/8/8/8/8/8/8/RR2K1RR w GBgb - 0 1",
    "1r2kr2/r6r/8/8/8/8/R6R/1R2KR2 w FBfb - 0 1",
    // A castling rook that shields its king, and pieces that castle without moving.
    "5rkr/8/8/8/8/8/8/qRK2R2 w FBhf - 0 1",
    // Far more queens than promotion could give.
    "QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/Q7/8/8/K7 w - - 0 1",
];

/// Everything that can be seen of a board.
#[derive(Debug, PartialEq)]
struct View {
    key: Key,
    turn: Color,
    moves: MoveList,
    pieces: [Option<Piece>; 64],
    attacked: [[bool; 64]; 2],
}

impl View {
    fn of(board: &impl Board) -> View {
        let mut moves = board.legal_moves();
        moves.sort();
        View {
            key: board.key(),
            turn: board.turn(),
            moves,
            pieces: Square::ALL.map(|square| board.piece_at(square)),
            attacked: Color::ALL.map(|by| Square::ALL.map(|square| board.is_attacked(square, by))),
        }
    }
}

/// Each position of a random game, with the move played from it.
fn random_game(seed: u64) -> Vec<(Position, Move)> {
    let mut rng = Rng::with_seed(seed);
    let (mut position, plies) = match seed % 10 {
        0 => (Position::START, 200),
        1 | 2 => (Position::chess960_start(rng.u32(..960)).unwrap(), 200),
        _ => (rng.choice(SHARP_STARTS).unwrap().parse().unwrap(), 12),
    };
    let mut game = Vec::new();
    while game.len() < plies && !position.legal_moves().is_empty() {
        let mut moves = position.legal_moves();
        let is_rare = |mv: Move| mv.is_castling() || mv.is_en_passant();
        if rng.bool() && moves.iter().copied().any(is_rare) {
            moves.retain(is_rare);
        }
        let passes = rng.u8(..30) == 0 && !position.is_check();
        let mv = if passes { Move::NULL } else { moves[rng.usize(..moves.len())] };
        game.push((position, mv));
        position = position.play(mv);
    }
    game
}

fn games() -> impl Iterator<Item = Vec<(Position, Move)>> {
    (0..150).map(random_game)
}

fn follows_every_game<B: Board>() {
    for game in games() {
        let mut board = B::from_position(&game[0].0);
        let mut trail = Vec::new();
        for (position, played) in game {
            let expected = View::of(&position);
            assert_eq!(View::of(&board), expected, "{position}");
            assert_eq!(B::from_position(&position).key(), position.key(), "{position}");
            for &mv in &expected.moves {
                let undo = board.make_unchecked(mv);
                assert_eq!(board.key(), Key::from_scratch(&position.play(mv)), "{position} {mv:?}");
                board.unmake(undo);
            }
            trail.push((board.make_unchecked(played), expected, position));
        }
        while let Some((undo, expected, position)) = trail.pop() {
            board.unmake(undo);
            assert_eq!(View::of(&board), expected, "unmaking to {position}");
        }
    }
}

macro_rules! test_each {
    ($($test:ident: $board:ty,)+) => {$(
        #[test]
        fn $test() {
            follows_every_game::<$board>();
        }
    )+};
}

test_each! {
    the_tuned_position_agrees: Position,
    piece_lists_agree: PieceLists,
    mailbox_8x8_agrees: Mailbox8x8,
    mailbox_12x12_agrees: Mailbox12x12,
    mailbox_10x12_agrees: Mailbox10x12,
    mailbox_16x16_agrees: Mailbox16x16,
    mailbox_0x88_agrees: Mailbox0x88,
    rotated_bitboards_agree: RotatedBitboards,
    magic_bitboards_agree: MagicBitboards,
}

#[test]
fn the_games_reach_the_rare_cases() {
    let plies: Vec<_> = games().flatten().collect();
    let count = |is_case: fn(&Position, Move) -> bool| {
        plies.iter().filter(|(position, mv)| is_case(position, *mv)).count()
    };
    assert!(count(|position, mv| mv.is_castling() && position.is_chess960()) > 20);
    assert!(count(|_, mv| mv.is_en_passant()) > 5);
    assert!(count(|_, mv| mv.promotion().is_some()) > 20);
    assert!(count(|_, mv| mv.is_null()) > 20);
    assert!(count(offers_a_barred_en_passant) > 5);
    assert!(count(changes_an_inner_rook) > 20);
}

fn offers_a_barred_en_passant(position: &Position, _: Move) -> bool {
    let mut children = position.legal_moves().into_iter().map(|mv| position.play(mv));
    !position.is_chess960()
        && children.any(|child| child.key().to_bits() != child.polyglot_key().to_bits())
}

fn changes_an_inner_rook(position: &Position, mv: Move) -> bool {
    let changes = position.key_changes(mv);
    changes.iter().any(|change| matches!(change.term(), KeyTerm::InnerCastlingRook(..)))
}
