//! Serde support. Values are their usual text in formats for people, and bits in the others.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Bitboard, Color, Epd, FenError, Game, Key, Key128, MaterialKey, Move, PackedPosition, PawnKey,
    Piece, PolyglotKey, Position, Role, Square,
};

struct TextVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// Stores a type as a simpler one. `$decode` returns an `Option`.
macro_rules! stored_as {
    ($($type:ident: $stored:ty, $encode:expr, $decode:expr;)+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $encode(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                $decode(<$stored>::deserialize(deserializer)?)
                    .ok_or_else(|| de::Error::custom(concat!("invalid ", stringify!($type))))
            }
        }
    )+};
}

stored_as! {
    Bitboard: u64, |set: Bitboard| set.0, |bits| Some(Bitboard(bits));
    Color: char, |color: Color| color.pick('w', 'b'),
        |letter| Color::ALL.into_iter().find(|color| color.pick('w', 'b') == letter);
    Role: char, Role::to_char, Role::from_char;
    Piece: char, Piece::to_char, Piece::from_char;
    // Text would not do: no notation can be read back without the position.
    Move: u16, Move::to_bits, Move::from_bits;
    PackedPosition: [u8; 32], PackedPosition::to_bytes,
        |bytes| Some(PackedPosition::from_bytes(bytes));
}

/// Stores a type as text where people may read it, and as `stored_as` would elsewhere.
macro_rules! text_or {
    ($($type:ident: $text:ty, $stored:ty, $encode:expr, $decode:expr;)+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() { serializer.collect_str(&<$text>::from(*self)) } else { $encode(*self).serialize(serializer) }
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                if deserializer.is_human_readable() {
                    return deserializer.deserialize_str(TextVisitor::<$text>(PhantomData)).map($type::from);
                }
                $decode(<$stored>::deserialize(deserializer)?)
                    .ok_or_else(|| de::Error::custom(concat!("invalid ", stringify!($type))))
            }
        }
    )+};
}

macro_rules! keys {
    ($($key:ident: $bits:ty),+) => {
        text_or! { $($key: $key, $bits, $key::to_bits, |bits| Some($key::from_bits(bits));)+ }
    };
}

keys!(Key: u64, PolyglotKey: u64, PawnKey: u64, MaterialKey: u64, Key128: u128);

text_or! {
    Square: Square, u8, |square| square as u8, |index: u8| Square::from_index(index.into());
    Position: PositionText,
        PackedPosition, |p: Position| p.pack(), |packed: PackedPosition| packed.unpack().ok();
}

/// A FEN that keeps all that a position holds.
///
/// It names the en passant square whenever a pawn attacks it, as the Polyglot key needs. Castling
/// rights written as files mean Chess960. Where none are left, the EPD operation `chess960;` does.
struct PositionText(Position);

const CHESS960_OPCODE: &str = "chess960";

impl fmt::Display for PositionText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.0;
        f.write_str(&position.write_fen(position.is_chess960(), position.attacked_en_passant()))?;
        if position.is_chess960() && position.castling_rooks().is_empty() {
            write!(f, " {CHESS960_OPCODE};")?;
        }
        Ok(())
    }
}

impl FromStr for PositionText {
    type Err = FenError;

    fn from_str(text: &str) -> Result<PositionText, FenError> {
        let epd: Epd = text.parse()?;
        let position = epd.position();
        let rights = text.split(' ').nth(2).unwrap_or_default();
        let has_files = position.castling_rooks().any()
            && rights.bytes().all(|letter| matches!(letter, b'A'..=b'H' | b'a'..=b'h'));
        let chess960 =
            position.is_chess960() || has_files || epd.operands(CHESS960_OPCODE).is_some();
        Ok(PositionText(position.to_setup().with_chess960(chess960).validate()?))
    }
}

impl From<Position> for PositionText {
    fn from(position: Position) -> PositionText {
        PositionText(position)
    }
}

impl From<PositionText> for Position {
    fn from(text: PositionText) -> Position {
        text.0
    }
}

/// A game is the pair of its start and its moves.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.start(), self.moves()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let (start, moves) = <(Position, Vec<Move>)>::deserialize(deserializer)?;
        let mut game = Game::from_position(start);
        for (ply, mv) in (1usize..).zip(moves) {
            game.push(mv).map_err(|cause| de::Error::custom(format_args!("ply {ply}: {cause}")))?;
        }
        Ok(game)
    }
}
