//! The five kinds of key, and what each makes of a term.

use core::ops;

use super::{Accumulator, KeyTerm, ParseKeyError, key_type::key_type};
use crate::{Bitboard, Move, Piece, Position, Role, Square};

/// Gives each `Accumulator` key its two public ways of being computed.
macro_rules! incremental {
    ($($name:ident),+) => {$(
        impl $name {
            /// Computes the key from the whole position.
            #[inline]
            pub fn from_scratch(position: &Position) -> $name {
                position.accumulate_all($name::default())
            }

            /// Given that this is the key of `position`, the key after a legal or null move.
            #[inline]
            #[must_use]
            pub fn after(self, position: &Position, mv: Move) -> $name {
                position.accumulate_move(self, mv)
            }
        }
    )+};
}

incremental!(Key, Key128, PawnKey, MaterialKey);

key_type! {
    /// The 64-bit key of a position, as the repetition rule sees it: the en passant file counts
    /// only when the capture is legal, and the move counters do not count.
    ///
    /// ```
    /// use zobrist::{Key, Position};
    ///
    /// let e4 = Position::START.parse_move("e4")?;
    /// let next = Position::START.play(e4);
    /// assert_eq!(next.key(), Key::from_scratch(&next));
    /// assert_eq!(next.key(), Position::START.key_after(e4));
    /// # Ok::<(), zobrist::MoveError>(())
    /// ```
    Key(u64)
}

key_type! {
    /// The key under which Polyglot books file a position. It differs from [`Key`] in two rare
    /// cases: it counts the en passant file whenever a pawn stands beside the pushed one, even a
    /// pinned pawn, and it has no [`KeyTerm::InnerCastlingRook`].
    ///
    /// ```
    /// use zobrist::Position;
    ///
    /// let pinned: Position = "4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2".parse()?;
    /// assert_ne!(pinned.polyglot_key().to_bits(), pinned.key().to_bits());
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    PolyglotKey(u64)
}

key_type! {
    /// A 128-bit key, for collections so large that 64 bits might collide. Its low half is [`Key`].
    ///
    /// ```
    /// use zobrist::Position;
    ///
    /// let (start, e4) = (Position::START, Position::START.parse_move("e4")?);
    /// let key = start.key128().after(&start, e4);
    /// assert_eq!(key, start.play(e4).key128());
    /// assert_eq!(key.low(), start.play(e4).key());
    /// # Ok::<(), zobrist::MoveError>(())
    /// ```
    Key128(u128)
}

key_type! {
    /// The key of the pawns alone. It is 0 when there are none.
    ///
    /// ```
    /// use zobrist::Position;
    ///
    /// let (start, nf3) = (Position::START, Position::START.parse_move("Nf3")?);
    /// assert_eq!(start.pawn_key().after(&start, nf3), start.pawn_key());
    /// # Ok::<(), zobrist::MoveError>(())
    /// ```
    PawnKey(u64)
}

key_type! {
    /// The key of how many pieces of each kind there are. Different material never shares one.
    ///
    /// ```
    /// use zobrist::{Color, MaterialKey, Position, Role};
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1".parse()?;
    /// assert_eq!(position.material_key(), MaterialKey::from_iter([Role::Rook.of(Color::White)]));
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    MaterialKey(u64)
}

impl Accumulator for Key {
    #[inline(always)]
    fn add(self, term: KeyTerm) -> Key {
        self ^ term.key()
    }

    /// Captures are too hard to predict, and only a table keeps the compiler from branching.
    #[inline(always)]
    fn remove_victim(self, piece: Piece, square: Square) -> Key {
        const ALL_BUT_KINGS: [u64; 6] = [!0, !0, !0, !0, !0, 0];
        Key(self.0 ^ (KeyTerm::Piece(piece, square).key().0 & ALL_BUT_KINGS[piece.role.index()]))
    }
}

impl ops::BitXor for Key {
    type Output = Key;

    #[inline(always)]
    fn bitxor(self, other: Key) -> Key {
        Key(self.0 ^ other.0)
    }
}

impl ops::BitXorAssign for Key {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Key) {
        self.0 ^= other.0;
    }
}

impl PolyglotKey {
    /// Computes the key from the whole position.
    pub fn from_scratch(position: &Position) -> PolyglotKey {
        PolyglotKey::from_key(Key::from_scratch(position), position)
    }

    #[inline]
    pub(super) fn from_key(key: Key, position: &Position) -> PolyglotKey {
        let is_in_corners = (position.castling_rooks() & !Bitboard::CORNERS).is_empty();
        if is_in_corners & position.attacked_en_passant().is_none() {
            PolyglotKey(key.0)
        } else {
            PolyglotKey::from_rare_key(key, position)
        }
    }

    #[cold]
    fn from_rare_key(key: Key, position: &Position) -> PolyglotKey {
        let key = key ^ position.inner_rook_terms();
        PolyglotKey(match position.attacked_en_passant() {
            Some(target) if position.en_passant().is_none() => {
                key.add(KeyTerm::EnPassant(target.file())).0
            }
            _ => key.0,
        })
    }
}

impl Key128 {
    /// The low half, which is the position's [`Key`].
    #[inline]
    pub const fn low(self) -> Key {
        Key(self.0 as u64)
    }
}

impl Accumulator for Key128 {
    #[inline(always)]
    fn add(self, term: KeyTerm) -> Key128 {
        Key128(self.0 ^ (u128::from(term.high_bits()) << 64 | u128::from(term.key().0)))
    }
}

impl Accumulator for PawnKey {
    #[inline(always)]
    fn add(self, term: KeyTerm) -> PawnKey {
        match term {
            KeyTerm::Piece(Piece { role: Role::Pawn, .. }, _) => PawnKey(self.0 ^ term.key().0),
            _ => self,
        }
    }
}

impl MaterialKey {
    /// The key is the ten counts, four bits each, times an odd number. That multiplication spreads
    /// the bits for a hash table, loses nothing, and still lets a piece be added on its own.
    #[inline(always)]
    fn weight(Piece { color, role }: Piece) -> u64 {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        if role == Role::King { 0 } else { SPREAD << (4 * (2 * role.index() + color.index())) }
    }
}

impl Accumulator for MaterialKey {
    #[inline(always)]
    fn add(self, term: KeyTerm) -> MaterialKey {
        let KeyTerm::Piece(piece, _) = term else { return self };
        MaterialKey(self.0.wrapping_add(MaterialKey::weight(piece)))
    }

    #[inline(always)]
    fn remove(self, term: KeyTerm) -> MaterialKey {
        let KeyTerm::Piece(piece, _) = term else { return self };
        MaterialKey(self.0.wrapping_sub(MaterialKey::weight(piece)))
    }
}

/// The key of any position with these pieces. Kings may be given or left out.
impl FromIterator<Piece> for MaterialKey {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> MaterialKey {
        MaterialKey(pieces.into_iter().map(MaterialKey::weight).fold(0, u64::wrapping_add))
    }
}
