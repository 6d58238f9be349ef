use zobrist::{MoveError, Position};
use zobrist_variants::{Variant::*, VariantMove};

use crate::{fen, random_games};

#[test]
fn each_legal_move_reads_back_from_san_uci_and_bits() {
    for game in random_games(28) {
        for position in game.positions() {
            for mv in position.legal_moves() {
                assert_eq!(position.parse_move(position.san(mv)), Ok(mv), "{position:?}");
                assert_eq!(position.parse_move(position.uci(mv).to_string()), Ok(mv));
                assert_eq!(VariantMove::from_bits(mv.to_bits()), Some(mv));
            }
        }
    }
}

#[test]
fn no_other_bits_can_be_played() {
    for game in random_games(7) {
        let position = &game.positions()[game.moves().len() / 2];
        let all = (1..=u16::MAX).filter_map(VariantMove::from_bits);
        let playable: Vec<_> = all.filter(|&mv| position.try_play(mv).is_ok()).collect();
        let mut legal = position.legal_moves().to_vec();
        legal.sort();
        assert_eq!(playable, legal);
    }
}

#[test]
fn the_bits_of_a_move_never_change() {
    let position = fen(Crazyhouse, "4k3/P7/8/3pP3/8/8/8/4K2R[N] w K d6");
    let bits = |text| position.parse_move(text).unwrap().to_bits();
    // In octal, the digits are the kind, then the rank and file of the target and of the origin.
    assert_eq!(
        ["e6", "Rh2", "Kd1", "exd6", "O-O", "N@f3", "a8=N", "a8=Q", "--"].map(bits),
        [0o005444, 0o031707, 0o050304, 0o065344, 0o070704, 0o102501, 0o117060, 0o147060, 0]
    );
    let king = fen(Antichess, "7k/P7/8/8/8/8/8/8 w").parse_move("a8=K");
    assert_eq!(king.map(VariantMove::to_bits), Ok(0o157060));
}

#[test]
fn drops_read_as_people_write_them() {
    let position = fen(Crazyhouse, "4k3/8/8/8/8/8/8/4K3[PBNr] w");
    let read = |text| position.parse_move(text).map(|mv| position.san(mv));
    for (text, san) in [
        ("@e4", "P@e4"),
        ("p@e4!?", "P@e4"),
        ("b@b5", "B@b5+"),
        ("♘@f6+", "N@f6+"),
        ("♟@a2", "P@a2"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(san));
    }
    for text in ["R@a1", "K@a1", "P@a8", "N@e8", "Nf3", "e4"] {
        assert_eq!(read(text), Err(MoveError::Illegal), "{text}");
    }
    for text in ["@", "N@", "X@e4", "NN@e4", "N@Be4", "P@dxe4", "P@e8=Q", "N@@e4", "N@O-O"] {
        assert_eq!(read(text), Err(MoveError::Unreadable), "{text}");
    }
}

#[test]
fn other_moves_read_as_in_standard_chess() {
    let texts = "e1g1 e1h1 Kg1 Kxh1 Ke1-c1 0-0 o-o-o f1g1 f1c1 e8 exd8 ed8Q e8=K ed xd6 ed6 e5d6 d6 \
        Rd1 Rad1 R1a2 ♖a2 ♙e6 null Kf2 a1a1";
    for text in ["3r2k1/4P3/8/3pP3/8/8/8/R3K2R w KQ d6", "7k/8/8/8/8/8/8/1R3KR1 w GB -"] {
        let (ours, standard) = (fen(ThreeCheck, text), text.parse::<Position>().unwrap());
        for text in texts.split(' ') {
            let expected = standard.parse_move(text).map(|mv| standard.uci_move(mv));
            assert_eq!(ours.parse_move(text).map(|mv| ours.uci(mv)), expected, "{text}");
        }
    }
}

#[test]
fn the_fullest_pockets_and_boards_fit_a_move_list() {
    let position = fen(Crazyhouse, &format!("4k3/8/8/8/8/8/8/4K3[{}] w", "PNBRQ".repeat(12)));
    assert_eq!(position.legal_moves().len(), 5 + 48 + 4 * 62);
    let queens = "kbQQQQQQ/pp5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK[PNBRQ] w";
    assert!(fen(Crazyhouse, queens).legal_moves().len() > 400);
}
