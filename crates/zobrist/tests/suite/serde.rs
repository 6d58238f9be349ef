use zobrist::*;

use crate::{fen, random};

#[test]
fn values_round_trip_through_json() {
    for position in random::positions(40, 16) {
        let king = position.king(position.turn());
        let mv = position.legal_moves().first().copied();
        let piece = position.piece_at(king).unwrap();
        let value = (position, position.key(), position.key128(), mv, king, piece, position.turn());
        assert_eq!(value, serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap());
    }
}

#[test]
fn json_holds_the_usual_text_and_is_checked() {
    let json = serde_json::to_string(&(Position::START.key(), Square::E4, Role::Queen)).unwrap();
    assert_eq!(json, r#"["463b96181691fc9c","e4","Q"]"#);
    assert!(serde_json::from_str::<Position>(r#""8/8/8/8/8/8/8/8 w - -""#).is_err());
    assert!(serde_json::from_str::<Move>("0").is_err());
}

/// All that a position holds. `==` ignores the first two.
fn whole(position: &Position) -> (bool, PolyglotKey, Key128, Fen) {
    (position.is_chess960(), position.polyglot_key(), position.key128(), position.shredder_fen())
}

/// A value after a trip through a readable format, and after one through a binary format.
fn round_trips<T: ::serde::Serialize + ::serde::de::DeserializeOwned>(value: &T) -> [T; 2] {
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ]
}

#[test]
fn positions_and_games_read_back_whole() {
    let barred = fen("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6");
    assert_eq!(barred.polyglot_key().to_string(), "7ddd0eefbfc8435a");
    let rare = [barred, Position::chess960_start(518).unwrap()].map(Game::from_position);
    for game in random::games(41, 64).chain(rare) {
        for position in game.positions() {
            assert_eq!(round_trips(position).each_ref().map(whole), [whole(position); 2]);
        }
        for copy in round_trips(&game) {
            assert_eq!(copy.moves(), game.moves());
            assert!(copy.positions().iter().map(whole).eq(game.positions().iter().map(whole)));
        }
        let last = game.position();
        let keys = (last.key128(), last.polyglot_key(), last.pawn_key(), last.material_key());
        let value = (keys, last.pack(), last.occupied(), last.king(Color::White), last.turn());
        assert_eq!(round_trips(&value), [value; 2]);
    }
}

#[test]
fn what_version_0_1_wrote_still_reads() {
    let standard = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    for (text, position) in [
        (format!("{standard} KQkq - 0 1"), Position::START),
        (format!("{standard} HAha - 0 1"), Position::chess960_start(518).unwrap()),
        (
            "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1".into(),
            Position::chess960_start(0).unwrap(),
        ),
    ] {
        let json = format!("{text:?}");
        assert_eq!(whole(&serde_json::from_str(&json).unwrap()), whole(&position));
        assert_eq!(serde_json::to_string(&position).unwrap(), json);
        let binary = position.pack().to_bytes();
        assert_eq!(whole(&postcard::from_bytes(&binary).unwrap()), whole(&position));
    }
}

#[test]
fn a_game_with_an_illegal_move_is_refused() {
    let e4 = Position::START.parse_move("e4").unwrap();
    let json = serde_json::to_string(&(Position::START, [e4, e4])).unwrap();
    assert!(serde_json::from_str::<Game>(&json).unwrap_err().to_string().starts_with("ply 2: "));
}
