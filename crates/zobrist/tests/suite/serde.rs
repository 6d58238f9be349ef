use zobrist::*;

use crate::random;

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
