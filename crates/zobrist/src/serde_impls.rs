//! Serde support. Values are their usual text in formats for people, and bits in the others.

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Bitboard, Color, Key, Key128, MaterialKey, Move, PackedPosition, PawnKey, Piece, PolyglotKey,
    Position, Role, Square,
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
    ($($type:ident: $text:expr, $stored:ty, $encode:expr, $decode:expr;)+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match serializer.is_human_readable() {
                    true => serializer.collect_str(&$text(*self)),
                    false => $encode(*self).serialize(serializer),
                }
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                if deserializer.is_human_readable() {
                    return deserializer.deserialize_str(TextVisitor(PhantomData));
                }
                $decode(<$stored>::deserialize(deserializer)?)
                    .ok_or_else(|| de::Error::custom(concat!("invalid ", stringify!($type))))
            }
        }
    )+};
}

macro_rules! keys {
    ($($key:ident: $bits:ty),+) => {
        text_or! { $($key: |key| key, $bits, $key::to_bits, |bits| Some($key::from_bits(bits));)+ }
    };
}

keys!(Key: u64, PolyglotKey: u64, PawnKey: u64, MaterialKey: u64, Key128: u128);

text_or! {
    Square: |square| square, u8, |square| square as u8, |index: u8| Square::from_index(index.into());
    // Castling files tell a reader that the position is one of Chess960.
    Position: |p: Position| if p.is_chess960() { p.shredder_fen() } else { p.fen() },
        PackedPosition, |p: Position| p.pack(), |packed: PackedPosition| packed.unpack().ok();
}
