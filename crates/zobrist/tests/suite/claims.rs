use zobrist::{DrawClaim, Position};

use crate::{fen, play};

#[test]
fn the_fifty_move_rule_can_be_claimed_a_ply_early() {
    for (text, expected) in [
        ("4k3/8/8/8/8/8/8/R3K3 w - - 98 80", false),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 80", true),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 100 80", true),
        // The only move captures, and then mate stands.
        ("7k/8/8/8/8/8/1q6/K7 w - - 99 80", false),
        ("R5k1/8/6K1/8/8/8/8/8 b - - 100 80", false),
    ] {
        assert_eq!(play(fen(text), "").can_claim_fifty_moves(), expected, "{text}");
    }
}

#[test]
fn a_repetition_can_be_claimed_a_ply_early() {
    let line = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2);
    for plies in 0..=line.len() {
        let game = play(Position::START, &line[..plies].join(" "));
        assert_eq!(game.can_claim_threefold_repetition(), plies >= 7, "{plies}");
    }
}

#[test]
fn the_fifty_move_rule_is_the_first_claimable_draw() {
    let game = play(fen("4k3/8/8/8/8/8/8/R3K3 w - - 95 80"), &"Ra2 Kd8 Ra1 Ke8 ".repeat(2));
    assert!(game.can_claim_threefold_repetition());
    assert_eq!(game.claimable_draw(), Some(DrawClaim::FiftyMoves));
}
