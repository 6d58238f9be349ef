//! Zobrist keys. They are a stored format: no position's key will ever change.

mod polyglot_numbers;
mod term;

use alloc::vec::Vec;
use core::{error::Error, fmt, hint, ops, str::FromStr};

pub use term::KeyTerm;

use crate::{Bitboard, Color, Move, Piece, Position, Role, Square};

/// Something that is told of each term that comes or goes. Every kind of key is one, so one account
/// of what a move changes serves them all, and a kind that nobody asks for costs nothing.
pub(crate) trait Accumulator: Sized {
    fn add(self, term: KeyTerm) -> Self;

    /// XOR is its own inverse, so most keys need not tell the two apart.
    #[inline(always)]
    fn remove(self, term: KeyTerm) -> Self {
        self.add(term)
    }

    /// Removes a captured piece. A king, which is never captured, stands for none.
    #[inline(always)]
    fn remove_victim(self, piece: Piece, square: Square) -> Self {
        if piece.role == Role::King { self } else { self.remove(KeyTerm::Piece(piece, square)) }
    }
}

/// Defines a key type that displays as fixed-width, lower-case hexadecimal.
macro_rules! key_type {
    ($(#[$doc:meta])* $name:ident($bits:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($bits);

        impl $name {
            const DIGITS: usize = 2 * size_of::<$bits>();

            /// The key with these bits.
            #[inline(always)]
            pub const fn from_bits(bits: $bits) -> $name {
                $name(bits)
            }

            /// The key as a number.
            #[inline(always)]
            pub const fn to_bits(self) -> $bits {
                self.0
            }
        }

        impl From<$name> for $bits {
            #[inline(always)]
            fn from(key: $name) -> $bits {
                key.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:01$x}", self.0, Self::DIGITS)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        impl FromStr for $name {
            type Err = ParseKeyError;

            fn from_str(text: &str) -> Result<$name, ParseKeyError> {
                <$bits>::from_str_radix(text, 16)
                    .ok()
                    .filter(|_| text.len() == Self::DIGITS && !text.starts_with('+'))
                    .map($name)
                    .ok_or(ParseKeyError { digits: Self::DIGITS })
            }
        }
    };
}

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
    fn from_key(key: Key, position: &Position) -> PolyglotKey {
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

/// One step from a position's key to the next.
///
/// ```
/// use zobrist::Position;
///
/// let (start, e4) = (Position::START, Position::START.parse_move("e4")?);
/// let changes = start.key_changes(e4);
/// let key = changes.iter().fold(start.key(), |key, change| key ^ change.term().key());
/// assert_eq!((changes.len(), key), (3, start.play(e4).key()));
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyChange {
    /// The next position has this feature, and this one does not.
    Added(KeyTerm),
    /// This position has this feature, and the next one does not.
    Removed(KeyTerm),
}

impl KeyChange {
    /// The feature that comes or goes.
    pub const fn term(self) -> KeyTerm {
        let (KeyChange::Added(term) | KeyChange::Removed(term)) = self;
        term
    }
}

impl Accumulator for Vec<KeyChange> {
    fn add(mut self, term: KeyTerm) -> Self {
        // In Chess960 a castling king or rook may stay where it is.
        match self.last() {
            Some(&last) if last == KeyChange::Removed(term) => self.truncate(self.len() - 1),
            _ => self.push(KeyChange::Added(term)),
        }
        self
    }

    fn remove(mut self, term: KeyTerm) -> Self {
        self.push(KeyChange::Removed(term));
        self
    }
}

impl Position {
    /// The key for Polyglot books. It follows from [`Position::key`] at almost no cost.
    #[inline]
    pub fn polyglot_key(&self) -> PolyglotKey {
        PolyglotKey::from_key(self.key(), self)
    }

    /// The 128-bit key, from scratch. [`Key128::after`] keeps it up move by move.
    pub fn key128(&self) -> Key128 {
        Key128::from_scratch(self)
    }

    /// The pawn key, from scratch. [`PawnKey::after`] keeps it up move by move.
    pub fn pawn_key(&self) -> PawnKey {
        PawnKey::from_scratch(self)
    }

    /// The material key, from scratch. [`MaterialKey::after`] keeps it up move by move.
    pub fn material_key(&self) -> MaterialKey {
        MaterialKey::from_scratch(self)
    }

    /// The terms that a legal or null move XORs into the key: pieces, rights, en passant, side.
    pub fn key_changes(&self, mv: Move) -> Vec<KeyChange> {
        self.accumulate_move(Vec::new(), mv)
    }

    /// The XOR of the position's [`KeyTerm::InnerCastlingRook`] terms.
    #[inline]
    pub(crate) fn inner_rook_terms(&self) -> Key {
        if (self.castling_rooks() & !Bitboard::CORNERS).is_empty() {
            return Key(0);
        }
        hint::cold_path();
        let terms = self.board().castling_terms(self.turn()).into_iter().flatten();
        terms.filter(|term| matches!(term, KeyTerm::InnerCastlingRook(..))).fold(Key(0), Key::add)
    }

    /// Hands `key` every term of the position.
    #[inline(always)]
    pub(crate) fn accumulate_all<K: Accumulator>(&self, mut key: K) -> K {
        for color in Color::ALL {
            for role in Role::ALL {
                for square in self.pieces(color, role) {
                    key = key.add(KeyTerm::Piece(role.of(color), square));
                }
            }
        }
        let rooks = self.castling_rooks();
        key = match (rooks & !Bitboard::CORNERS).is_empty() {
            true => rooks.into_iter().map(KeyTerm::corner_castling).fold(key, K::add),
            false => {
                self.board().castling_terms(self.turn()).into_iter().flatten().fold(key, K::add)
            }
        };
        if let Some(target) = self.en_passant() {
            key = key.add(KeyTerm::EnPassant(target.file()));
        }
        if self.turn() == Color::White { key.add(KeyTerm::WhiteToMove) } else { key }
    }
}

/// The text is not a key.
///
/// ```
/// let error = "463b".parse::<zobrist::Key>().unwrap_err();
/// assert_eq!(error.to_string(), "expected 16 hexadecimal digits");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseKeyError {
    digits: usize,
}

impl fmt::Display for ParseKeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} hexadecimal digits", self.digits)
    }
}

impl Error for ParseKeyError {}
