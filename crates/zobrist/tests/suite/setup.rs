use zobrist::{Bitboard, Color, FenParser, Position, Role, Setup, Square, perft};

use crate::random;

#[test]
fn a_setup_reads_and_writes_as_its_position_does() {
    for position in random::positions(1, 48).iter().map(Position::canonical) {
        let parser = FenParser::new().chess960(position.is_chess960());
        let setup = parser.parse_setup(&position.fen()).unwrap();
        assert_eq!(setup, position.to_setup());
        assert_eq!(position.fen(), setup.to_string().as_str());
        assert_eq!(
            Square::ALL.map(|at| setup.piece_at(at)),
            Square::ALL.map(|at| position.piece_at(at))
        );
    }
}

#[test]
fn the_longest_setup_can_be_written() {
    let rook = Role::Rook.of(Color::White);
    let setup =
        (Square::ALL.into_iter().fold(Setup::empty(), |setup, at| setup.with_piece(at, rook)))
            .with_castling_rooks(Bitboard::FULL)
            .with_en_passant(Some(Square::A1))
            .with_halfmove_clock(u32::MAX)
            .with_fullmove_number(u32::MAX);
    let board = ["RRRRRRRR"; 8].join("/");
    assert_eq!(setup.to_string(), format!("{board} w KGFEDCBQkgfedcbq a1 4294967295 4294967295"));
}

#[test]
fn mirrored_and_flipped_positions_have_as_many_lines() {
    for position in random::positions(2, 48) {
        assert_eq!(position.mirror().mirror(), position);
        assert_eq!(perft(&position.mirror(), 2), perft(&position, 2), "{position}");
        let plain = position.to_setup().with_castling_rooks(Bitboard::EMPTY).validate().unwrap();
        assert_eq!(position.flip_horizontal().flip_horizontal(), plain);
        assert_eq!(perft(&position.flip_horizontal(), 2), perft(&plain, 2), "{position}");
    }
}

#[test]
fn each_side_of_a_double_start_has_its_own_number() {
    let start = Position::double_chess960_start(0, 959).unwrap();
    assert_eq!(start.shredder_fen(), "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1");
    assert_eq!(Position::double_chess960_start(0, 960), None);
    assert_eq!(Position::double_chess960_start(960, 0), None);
}
