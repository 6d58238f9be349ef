//! The corners of the rules that random games seldom reach.

use zobrist::{Color, DrawClaim};
use zobrist_variants::{Variant, Variant::*, VariantOutcome};

use crate::{fen, play};

#[test]
fn the_rare_moves_are_legal_or_not() {
    let cases = [
        // Blowing up the enemy king answers a check, unless one's own goes too.
        (Atomic, "4k3/4p3/8/8/8/8/4R3/r3K3 w", "Rxe7", true),
        (Atomic, "8/8/8/8/8/3k4/R3p3/4K3 w", "Rxe2", false),
        (Atomic, "4k3/8/8/8/8/8/4p3/4K3 w", "Kxe2", false),
        // A blast may remove the checker, or the king's shield.
        (Atomic, "4k3/8/8/8/3pr3/8/8/3RK3 w", "Rxd4", true),
        (Atomic, "k3r3/8/8/8/3pN3/8/8/3RK3 w", "Rxd4", false),
        // En passant blows up around its target, and not around the pawn.
        (Atomic, "7k/8/8/3pP3/3K4/8/8/8 w - d6", "exd6", true),
        (Atomic, "7k/3K4/8/3pP3/8/8/8/8 w - d6", "exd6", false),
        // The enemy king shelters a path that a rook attacks.
        (Atomic, "5r2/8/8/8/8/8/6k1/4K2R w K", "O-O", true),
        (Atomic, "4r3/8/8/8/8/8/6k1/4K2R w K", "O-O", false),
        (Antichess, "7k/8/8/3pP3/8/8/8/K7 w - d6", "Kb1", false),
        (Horde, "4k3/8/8/8/8/8/8/P7 w", "a3", true),
        (Crazyhouse, "4k3/8/8/8/8/8/8/r3K3[PN] w", "N@c1", true),
        (Crazyhouse, "4k3/8/8/8/8/8/8/r3K3[PN] w", "P@c1", false),
        (Crazyhouse, "4k3/8/8/8/8/5n2/8/r3K3[PN] w", "N@c1", false),
        (RacingKings, "8/8/8/8/8/8/k2K3R/8 w", "Kd3", false),
        (RacingKings, "8/8/8/8/8/8/k2K3R/8 w", "Ke2", true),
        (ThreeCheck, "4k3/8/8/8/8/8/8/4K3 w - - 3+0", "--", false),
    ];
    for (variant, text, mv, is_legal) in cases {
        assert_eq!(fen(variant, text).parse_move(mv).is_ok(), is_legal, "{mv} in {text}");
    }
}

#[test]
fn the_rare_moves_have_their_effects() {
    let cases = [
        (Horde, "4k3/8/8/8/8/1p6/8/P7 w", "a3", "4k3/8/8/8/8/Pp6/8/8 b - - 0 1"),
        (Atomic, "r3k2r/7p/8/8/8/8/8/4K2R w Kkq", "Rxh7", "r3k3/8/8/8/8/8/8/4K3 b q - 0 1"),
        (Atomic, "r3k2r/5p2/8/8/8/8/8/4KR2 w kq", "Rxf7", "r6r/8/8/8/8/8/8/4K3 b - - 0 1"),
        (
            Crazyhouse,
            "7k/P6r/8/8/8/8/8/4K3 w",
            "a8=N Ra7 Nc7 Rxc7",
            "7k/2r5/8/8/8/8/8/4K3[p] w - - 0 3",
        ),
        (ThreeCheck, "4k3/8/8/8/4N3/8/8/K3R3 w", "Nf6", "4k3/8/5N2/8/8/8/8/K3R3 b - - 2+3 1 1"),
    ];
    for (variant, text, line, expected) in cases {
        assert_eq!(play(fen(variant, text), line).position().fen(), expected);
    }
}

#[test]
fn games_end_as_their_rules_say() {
    let ending = |variant: Variant, text, line| {
        play(fen(variant, text), line).outcome().map(|outcome| outcome.to_string())
    };
    let cases = [
        (RacingKings, "8/k6K/8/8/8/8/8/8 w", "Kh8", None),
        (
            RacingKings,
            "8/k6K/8/8/8/8/8/8 w",
            "Kh8 Ka8",
            Some("draw by both kings on the eighth rank"),
        ),
        (
            RacingKings,
            "8/k6K/8/8/8/8/8/8 w",
            "Kh8 Ka6",
            Some("king on the eighth rank, White wins"),
        ),
        (RacingKings, "6R1/k6K/8/8/8/8/8/8 w", "Kh8", Some("king on the eighth rank, White wins")),
        (Antichess, "8/8/8/p7/P7/8/8/8 b", "", Some("no move left, Black wins")),
        (Antichess, "b7/8/8/8/8/8/8/B7 w", "", Some("draw by insufficient material")),
        (Horde, "4k3/8/8/p7/P7/8/8/8 w", "", Some("draw by stalemate")),
        (Horde, "4k3/4P3/8/8/8/8/8/8 b", "Kxe7", Some("horde captured, Black wins")),
        (KingOfTheHill, "4k3/8/8/8/8/8/8/4K3 w", "", None),
        (ThreeCheck, "4k3/8/8/8/8/8/8/4KN2 w", "", None),
        (ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 1+3", "Ra8", Some("third check, White wins")),
        (Atomic, "4k3/8/8/8/8/8/8/R3K3 w", "", Some("draw by insufficient material")),
        (Atomic, "b3k3/8/8/8/8/8/8/B3K3 w", "", Some("draw by insufficient material")),
        (Atomic, "b3k3/8/8/8/8/8/8/1B2K3 w", "", None),
        (Atomic, "n3k3/8/8/8/8/8/8/N3K3 w", "", None),
        (Atomic, "4k3/8/8/8/8/8/8/Q3K3 w - - 150 99", "", Some("draw by the 75-move rule")),
        (Crazyhouse, "4k3/8/8/8/8/8/8/Q3K3 w - - 150 99", "", None),
        (Crazyhouse, "6rk/6pp/8/8/8/8/8/4K3[N] w", "N@f7", Some("checkmate, White wins")),
    ];
    for (variant, text, line, expected) in cases {
        assert_eq!(ending(variant, text, line).as_deref(), expected, "{line} from {text}");
    }
}

#[test]
fn crazyhouse_repeats_across_captures_and_three_check_not_across_checks() {
    let start = fen(Crazyhouse, "4k3/8/8/8/8/8/8/4K3[Nn] w");
    let cycle = "N@d7 N@d2 Kxd2 Kxd7 Ke1 Ke8 ";
    assert_eq!(play(start, &cycle.repeat(2)).draw_claim(), Some(DrawClaim::ThreefoldRepetition));
    let outcome = play(start, &cycle.repeat(4)).outcome();
    assert_eq!(outcome.map(VariantOutcome::name), Some("fivefold_repetition"));

    let game = play(fen(ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w"), "Ra8 Ke7 Ra1 Ke8");
    assert_eq!((game.repetitions(), game.position().checks_given(Color::White)), (1, 1));
}
