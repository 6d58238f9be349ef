use zobrist::FenParser;
use zobrist_variants::{Variant, Variant::*, VariantPosition};

use crate::fen;

#[test]
fn every_form_of_a_fen_gives_the_same_position() {
    let pockets = [
        "4k3/8/8/8/8/8/8/Q~3K3[PPn] w - - 0 1",
        "4k3/8/8/8/8/8/8/Q~3K3/nPP w - - 0 1",
        "4k3/8/8/8/8/8/8/Q~3K3 [PnP] w",
        "4k3/8/8/8/8/8/8/Q~3K3/[PPn] w",
        "4k3/8/8/8/8/8/8/Q~3K3[PPn]_w_-_-_0_1",
        "\u{feff} 4k3/8/8/8/8/8/8/Q~3K3[PPn]\u{200e}\u{a0}w - - bm N@f3; id \"a_b\";\r\n",
    ];
    let empty = [
        "4k3/8/8/8/8/8/8/4K3[] b - - 0 1",
        "4k3/8/8/8/8/8/8/4K3[-] b",
        "4k3/8/8/8/8/8/8/4K3/ b",
        "4k3/8/8/8/8/8/8/4K3 b",
    ];
    let checks = [
        "4k3/8/8/8/8/8/8/Q3K3 w - - 1+3 4 9",
        "4k3/8/8/8/8/8/8/Q3K3 w - - 4 9 +2+0",
        "4k3/8/8/8/8/8/8/Q3K3 w - - 4 9 1+3",
        "4k3/8/8/8/8/8/8/Q~3K3[] w - - +2+0 4 9",
        "4k3/8/8/8/8/8/8/Q3K3_w_-_-_4_9_+2+0\u{200e}",
        "4k3/8/8/8/8/8/8/Q3K3 w - - 1+3 ce +30; hmvc 4; fmvn 9;",
    ];
    let unchecked =
        ["4k3/8/8/8/8/8/8/Q3K3 w - - 3+3 0 1", "4k3/8/8/8/8/8/8/Q3K3 w - - ce +30; D1 5;"];
    let rights = ["r3k3/8/8/8/8/8/8/4K2R w - - 0 1", "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"];
    let groups: [(_, &[_]); 6] = [
        (Crazyhouse, &pockets),
        (Crazyhouse, &empty),
        (ThreeCheck, &checks),
        (ThreeCheck, &unchecked),
        (Antichess, &rights),
        (RacingKings, &rights),
    ];
    for (variant, forms) in groups {
        for form in forms {
            assert_eq!(fen(variant, form).fen(), forms[0], "{form}");
        }
    }
}

#[test]
fn a_bad_fen_names_its_fault() {
    let kings = "4k3/8/8/8/8/8/8/4K3";
    let cases = [
        (Crazyhouse, String::new(), "the FEN is empty"),
        (Crazyhouse, format!("{kings}[K] w"), "'K' is not a piece that a pocket"),
        (Crazyhouse, format!("{kings}[2P] w"), "'2' is not a piece that a pocket"),
        (Crazyhouse, format!("{kings}[P w"), "do not end with ]"),
        (Crazyhouse, format!("{kings}/8 w"), "the board has 9 ranks"),
        (Crazyhouse, format!("{kings}[{}] w", "P".repeat(63)), "more than 64 pieces"),
        (Crazyhouse, format!("{kings}[{}] w", "P".repeat(256)), "more than 64 pieces"),
        (Crazyhouse, format!("{kings}~ w"), "a ~ must follow"),
        (Crazyhouse, format!("~{kings} w"), "a ~ must follow"),
        (Crazyhouse, "4k3/8/8/8/8/8/8/4K~3 w".into(), "on e1 cannot have been promoted"),
        (Crazyhouse, "4k3/8/8/8/8/8/8/P3K3 w".into(), "back rank, on a1"),
        (Atomic, format!("{kings}/P w"), "only crazyhouse has pockets"),
        (Atomic, format!("{kings} w - - 3+3 0 1"), "only three-check counts"),
        (Atomic, "8/8/8/8/8/8/8/4K3 w".into(), "Black has no king"),
        (Atomic, "4k3/8/8/8/8/8/4R3/4K3 w".into(), "Black is in check, but White is to move"),
        (ThreeCheck, format!("{kings} w - - 4+3 0 1"), "\"4+3\" is not the checks"),
        (ThreeCheck, format!("{kings} w - - 0 1 +1"), "\"+1\" is not the checks"),
        (ThreeCheck, format!("{kings} w - - 0+0 0 1"), "both sides have given"),
        (Antichess, "8/8/8/8/8/8/8/4K3 w".into(), "Black has no pieces"),
        (Horde, format!("{kings} w"), "the horde has none"),
        (Horde, "4k3/8/8/8/8/8/8/8 b".into(), "White has no pieces"),
        (Horde, "P3k3/8/8/8/8/8/8/8 b".into(), "back rank, on a8"),
        (Horde, format!("4k3/8/8{} w", "/PPPPPPPP".repeat(5)), "more than 36 pieces"),
        (KingOfTheHill, "4k3/8/8/8/8/8/8/3KK3 w".into(), "more than one king"),
        (KingOfTheHill, "4k3/8/8/8/8/8/8/4K1RR w GH".into(), "two rights to castle"),
        (RacingKings, "8/8/8/8/8/P7/8/k6K w".into(), "a pawn stands on a3"),
        (RacingKings, "8/8/8/8/8/8/8/k5rK w".into(), "in check, which racing kings forbids"),
    ];
    for (variant, text, message) in cases {
        let error = variant.parse_fen(&text).expect_err(&text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_damaged_fen_is_refused_or_reads_back() {
    let symbols: Vec<_> = "~[]/+ _;-018KkPpQrw\u{200e}\u{ad}é".chars().collect();
    let mut rng = fastrand::Rng::with_seed(3);
    for &variant in Variant::ALL[1..].iter().cycle().take(20_000) {
        let mut text: Vec<_> = variant.start_fen().chars().collect();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..text.len());
            text.splice(place..place + rng.usize(..2), rng.choice(symbols.iter().copied()));
        }
        if let Ok(position) = variant.parse_fen(&String::from_iter(text)) {
            let parser = FenParser::new().chess960(position.is_chess960());
            assert_eq!(VariantPosition::from_fen(variant, &position.fen(), parser), Ok(position));
        }
    }
}

#[test]
fn the_words_of_a_fen_include_its_checks() {
    let count = |rest: &str| {
        let text = format!("4k3/8/8/8/8/8/8/4K3 w {rest}");
        VariantPosition::count_fen_words(&text.split(' ').collect::<Vec<_>>())
    };
    assert_eq!(["- - 3+3 0 1 Kd2", "- - 0 1 +0+0 Kd2", "- Kd2 3+3"].map(count), [7, 7, 3]);
}

#[test]
fn every_name_of_a_variant_reads_back() {
    for &variant in &Variant::ALL[1..] {
        for name in [variant.name(), variant.lichess_name(), variant.tag()] {
            assert_eq!(name.parse(), Ok(variant));
        }
    }
    let tags = ["3-Check", "Three Check", "KOTH", "Atomic Chess", "giveaway", "Racing_Kings"];
    let variants = [ThreeCheck, ThreeCheck, KingOfTheHill, Atomic, Antichess, RacingKings];
    assert_eq!(tags.map(str::parse), variants.map(Ok));
    for tag in ["", "chess", "Chess960", "losers", "bughouse", "crazyhouse960"] {
        assert!(tag.parse::<Variant>().is_err(), "{tag}");
    }
}
