use fastrand::Rng;
use zobrist::*;

use crate::{fen, play, random};

#[test]
fn every_notation_round_trips() {
    for position in random::positions(50, 400) {
        let strict = FenParser::new().chess960(position.is_chess960()).strict(true);
        assert_eq!(
            strict.parse(&position.fen()).map(|p| (p, p.key())),
            Ok((position, position.key()))
        );
        assert_eq!(position.shredder_fen().parse(), Ok(position));
        let epd = Epd::new(position);
        assert_eq!(strict.parse_epd(&epd.to_string()), Ok(epd));
        let unpacked = position.pack().unpack().unwrap();
        assert_eq!(unpacked.to_setup(), position.to_setup());

        for mv in position.legal_moves() {
            assert_eq!(position.parse_strict_san(&position.san(mv)), Ok(mv), "{position}");
            assert_eq!(position.parse_strict_uci(&position.uci(mv)), Ok(mv), "{position}");
            assert_eq!(position.parse_move(mv.to_string()), Ok(mv), "{position}");
        }
    }
}

/// A mark sends a move down the lenient path, which must agree with the fast one on anything.
#[test]
fn the_fast_and_the_lenient_move_reader_agree() {
    let mut rng = Rng::with_seed(51);
    let parts =
        ["", "", "", "", "", "x", "x", "a", "b", "e", "1", "2", "P", "N", "B", "R", "Q", "K"];
    for position in random::positions(51, 200) {
        for _ in 0..200 {
            let prefix: String = (0..3).map(|_| rng.choice(parts).unwrap()).collect();
            let text = format!("{prefix}{}", rng.choice(Square::ALL).unwrap());
            let lenient = position.parse_move(format!("{text}!"));
            assert_eq!(position.parse_move(&text), lenient, "{text} in {position}");
        }
    }
}

#[test]
fn san_names_only_as_much_of_the_origin_as_is_needed() {
    let queens = fen("8/7k/8/8/Q7/8/8/Q2QK3 w - -");
    let written =
        ["a1d4", "a4d4", "d1d4", "a1b2"].map(|uci| queens.san(queens.parse_move(uci).unwrap()));
    assert_eq!(written, ["Qa1d4", "Q4d4", "Qdd4", "Qb2"]);
    let pinned_twin = fen("4k3/8/8/b7/8/2N5/8/4K1N1 w - -");
    assert_eq!(pinned_twin.san(pinned_twin.parse_move("Nge2").unwrap()), "Ne2");
}

const BUSY: &str = "3r3k/4P3/8/3pP3/2p5/1P6/8/R3KBN1 w Q d6";

#[test]
fn moves_are_read_as_people_write_them() {
    let position = fen(BUSY);
    for (san, spellings) in [
        ("Nf3", "nf3 ♘f3 ♞f3 Ng1f3 Ng1-f3 Ng1–f3 g1f3 G1F3 g1-f3 N1f3 Nxf3 Nf3+!? Nf3#"),
        ("O-O-O", "0-0-0 o-o-o O–O–O 0−0−0 OOO e1c1 e1a1 Ke1-c1 Kxa1"),
        ("exd8=Q+", "exd8Q ed8=Q exd8(Q) exd8/Q e7d8q e7xd8=♕ e:d8=q Pxd8=Q"),
        ("e8=B", "e7e8b e8B"),
        ("exd6", "ed6 exd6e.p. exd6ep exd6+e.p. e5d6 Pexd6 ♙exd6 e5×d6"),
        ("bxc4", "bc4 b3c4"),
        ("Bxc4", "Bc4 B:c4 f1c4"),
        ("--", "Z0 0000 ––"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(
                position.parse_move(text).map(|mv| position.san(mv).to_string()),
                Ok(san.into()),
                "{text}"
            );
            assert_eq!(position.parse_strict_san(text), Err(MoveError::NotStandard));
        }
    }
}

#[test]
fn moves_with_no_meaning_or_two_are_refused() {
    for (error, spellings) in [
        (MoveError::Unreadable, " Xf3 Sf9 Nf9 xe6 bb4 Nf3x O-O-O-O ♘ 0-1 e4e"),
        (MoveError::OtherLanguage, "Sf3 Cf3 Lxb5+ Tad1 e8=D Кf3 Крe2 Фd1-d2"),
        (MoveError::Illegal, "Nf4 O-O Kc1 e8=K e8=P e6=Q d6 c4 Bg1f3 bd3"),
        (MoveError::Ambiguous, "e8 e7d8"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(fen(BUSY).parse_move(text), Err(error), "{text}");
        }
    }
    assert_eq!(fen("4k3/8/8/8/8/8/8/r3K3 w").parse_move("--"), Err(MoveError::Illegal));
}

#[test]
fn suggestions_name_what_was_probably_meant() {
    let position = *play(Position::START, "d4 d5 Nf3 e6").position();
    let suggest = |text| {
        position
            .suggest_moves(text)
            .iter()
            .map(|&mv| position.san(mv).to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(suggest("Nd2"), ["Nbd2", "Nfd2"]);
    assert_eq!(suggest("bf4")[0], "Bf4");
    assert_eq!(suggest("Se5")[0], "Ne5");
    assert!(suggest("resigns").is_empty());
}

#[test]
fn fens_are_read_as_people_write_them() {
    for (fields, standard) in [
        ("b", "b - - 0 1"),
        ("B\u{a0}qkQK\t–  7\r\n", "b KQkq - 7 1"),
        ("w_HAha_-_0_0", "w KQkq - 0 1"),
        ("w Kq e3 300 100000", "w Kq - 300 100000"),
        ("w KQkq - bm O-O; hmvc 4; fmvn 9;", "w KQkq - 4 9"),
        ("w KQkq - 5 6;D1 26", "w KQkq - 5 6"),
        ("w KQC -", "w KQ - 0 1"),
    ] {
        let [text, standard] =
            [fields, standard].map(|rest| format!("r3k2r/8/8/8/8/8/8/R3K2R {rest}"));
        assert_eq!(fen(&text).fen(), standard.as_str());
        assert!(!fen(&text).is_chess960());
        assert!(FenParser::new().strict(true).parse(&text).is_err(), "{text}");
    }
    assert!(fen("1r2k3/8/8/8/8/8/8/4K3 w b").is_chess960());
    let classic = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    assert!(FenParser::new().strict(true).parse(classic).is_ok());
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (text, cause) in [
        (" ", "the FEN is empty"),
        ("4k3/8/8/8/8/8/8/4K3", "the side to move is missing"),
        ("4k3//8/8/8/8/8/8/4K3 w", "9 ranks"),
        ("4k4/7/8/8/8/8/8/4K3 w", "rank 8 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4K2é w", "'é' is neither"),
        ("4k3/8/8/8/8/8/8/4K3 white", "\"white\", not w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w X", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 99999999999", "move counter"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "neither a move counter"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "neither a move counter"),
        ("4k3/8/8/8/8/8/8/4K3 w - - id \"open;", "EPD operation"),
        ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "White has more than one king"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "on a8"),
        ("R3k3/8/8/8/8/8/8/4K3 w", "Black is in check"),
        ("8/8/8/8/8/8/8/3kK3 w", "Black is in check"),
        ("4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w", "more than 16 pieces"),
        ("4k3/8/8/8/8/8/8/4K1RR w GH", "two rights"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn epd_operations_keep_their_operands() {
    let text =
        r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra7 O-O-O; c0 "a; \"b\""; noop; dm -3; hmvc 2; fmvn 8;"#;
    let epd: Epd = text.parse().unwrap();
    assert_eq!(epd.moves("bm").unwrap().len(), 2);
    assert_eq!(epd.operands("c0").unwrap(), ["a; \"b\""]);
    assert_eq!(epd.moves("dm"), Err(MoveError::Unreadable));
    assert_eq!(epd.to_string(), text);
}

#[test]
fn a_damaged_packed_position_is_refused_or_is_another_position() {
    for position in random::positions(52, 8).iter().step_by(5) {
        for bit in 0..256 {
            let mut bytes = position.pack().to_bytes();
            bytes[bit / 8] ^= 1 << (bit % 8);
            if let Ok(other) = PackedPosition::from_bytes(bytes).unpack() {
                assert_eq!(other.pack().to_bytes(), bytes);
            }
        }
    }
}

#[test]
fn a_check_mark_may_stand_inside_a_promotion() {
    let position = fen(BUSY);
    for text in ["exd8+Q", "exd8+=Q", "exd8#=Q", "exd8=+Q", "exd8++(Q)", "exd8†Q", "e7d8+q"] {
        assert_eq!(position.san(position.parse_move(text).unwrap()), "exd8=Q+", "{text}");
    }
    assert_eq!(position.parse_move("e6+Q"), Err(MoveError::Unreadable));
}

#[test]
fn a_null_move_may_be_a_word() {
    for text in ["<>", "null", "NULL", "Null", "pass", "Pass", "PASS!"] {
        assert_eq!(Position::START.parse_move(text), Ok(Move::NULL), "{text}");
    }
    assert_eq!(Position::START.parse_move("passed"), Err(MoveError::Unreadable));
}

#[test]
fn an_invisible_character_anywhere_changes_nothing() {
    let with_one = |text: &'static str| {
        let invisible = "\u{ad}\u{200b}\u{200d}\u{200e}\u{202c}\u{2060}\u{2069}\u{feff}".chars();
        invisible.flat_map(move |c| {
            (0..=text.len()).map(move |at| format!("{}{c}{}", &text[..at], &text[at..]))
        })
    };
    for clean in ["Nf3+", "O-O-O", "exd8=Q+"] {
        let mv = fen(BUSY).parse_move(clean).unwrap();
        with_one(clean)
            .for_each(|text| assert_eq!(fen(BUSY).parse_move(&text), Ok(mv), "{text:?}"));
    }
    let clean = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 25";
    for text in with_one(clean) {
        assert_eq!(fen(&text).fen(), clean, "{text:?}");
        assert!(FenParser::new().strict(true).parse(&text).is_err(), "{text:?}");
    }
}

#[test]
fn a_surplus_dash_is_passed_over_unless_it_may_be_the_clock() {
    let board = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    for (rest, clean) in
        [("- bm e4;", "bm e4;"), ("– - 3 9", "3 9"), ("-", ""), ("-;D1 6", ";D1 6")]
    {
        let text = format!("{board} {rest}");
        assert_eq!(text.parse(), Ok(format!("{board} {clean}").parse::<Epd>().unwrap()), "{text}");
        assert!(FenParser::new().strict(true).parse_epd(&text).is_err(), "{text}");
    }
    assert_eq!(format!("{board} - 40").parse::<Epd>(), Err(FenError::BadCounter("-".into())));
}

#[test]
fn a_full_starting_array_keeps_its_rights_as_chess960() {
    let parser = FenParser::new();
    for start in (0..).map_while(Position::chess960_start) {
        let text = start.fen();
        let castles_as_usual = [0, 4, 7].map(|file| text.as_bytes()[file]) == *b"rkr";
        let read = parser.parse(&text).unwrap();
        assert_eq!((read.key(), read.is_chess960()), (start.key(), !castles_as_usual), "{text}");
        assert_eq!(read.dropped_rights(&text), None, "{text}");
        assert_eq!(parser.parse_epd(&text).unwrap().position().key(), start.key(), "{text}");
        assert_eq!(parser.parse_setup(&text).unwrap().castling_rooks().count(), 4, "{text}");
    }
    for text in [
        "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w - -",
        "1r2k1r1/pp4pp/8/8/8/8/PP4PP/1R2K1R1 w KQkq -",
    ] {
        assert!(!parser.parse(text).unwrap().is_chess960(), "{text}");
    }
}

#[test]
fn a_shuffled_array_of_standard_chess_reads_back_as_written() {
    for (array, rights) in [("rbnqkrbn", "Qq"), ("nrbqkbnr", "Kk"), ("bqnbrkrn", "-")] {
        let white = array.to_uppercase();
        let text = format!("{array}/pppppppp/8/8/8/8/PPPPPPPP/{white} w {rights} - 0 1");
        assert_eq!((fen(&text).is_chess960(), fen(&text).to_string()), (false, text));
    }
}

#[test]
fn dropped_rights_are_told_with_their_cause() {
    use zobrist::DroppedRights::{Impossible, NeedChess960};
    for (text, expected) in [
        ("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq -", Some(NeedChess960)),
        ("\u{200e} 1r2k1r1/8/8/8/8/8/8/1R2K1R1_w_Kq_-", Some(NeedChess960)),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -", Some(Impossible)),
        ("r3k3/8/8/8/8/8/8/R3K2R w KQkq -", Some(Impossible)),
        ("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w Gb -", None),
        ("r3k3/8/8/8/8/8/8/R3K2R w KKq -", None),
        ("r3k3/8/8/8/8/8/8/R3K2R w - - bm Kd1;", None),
        ("r3k3/8/8/8/8/8/8/R3K2R w", None),
    ] {
        assert_eq!(fen(text).dropped_rights(text), expected, "{text}");
    }
}

#[test]
fn shredder_fen_and_epd_keep_the_key_without_any_setting() {
    for position in random::positions(53, 64) {
        for text in [position.shredder_fen().to_string(), Epd::new(position).to_string()] {
            assert_eq!(fen(&text).key128(), position.key128(), "{text}");
        }
    }
}

#[test]
fn the_fens_of_a_game_are_those_of_its_positions() {
    for game in crate::random::games(34, 200) {
        let one_by_one = game.positions().iter().map(|position| position.fen().to_string());
        assert!(game.fens().map(|fen| fen.to_string()).eq(one_by_one));
    }
}

#[test]
fn the_sans_of_a_game_are_those_of_its_moves() {
    for game in crate::random::games(35, 300) {
        let mut sans = Vec::new();
        zobrist::Rules::write_sans(game.positions(), game.moves(), &mut sans);
        assert_eq!(sans.len(), game.moves().len());
        for ((position, &mv), san) in game.positions().iter().zip(game.moves()).zip(sans) {
            assert_eq!(position.san(mv), str::from_utf8(&san).unwrap().trim_end_matches('\0'));
        }
    }
}
