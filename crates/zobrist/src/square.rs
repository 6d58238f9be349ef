//! Files, ranks and squares.

use core::{error::Error, fmt, str::FromStr};

use crate::Color;

/// Defines an enum of consecutive values, so that indexing by one needs no bounds check.
macro_rules! coordinate {
    ($(#[$doc:meta])* $name:ident[$count:literal]: $($variant:ident)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        #[repr(u8)]
        pub enum $name { $($variant),+ }

        impl $name {
            /// Every value, in the order of its index.
            pub const ALL: [$name; $count] = [$($name::$variant),+];

            /// The value with this index, if there is one.
            #[inline]
            pub const fn from_index(index: usize) -> Option<$name> {
                if index < $count { Some($name::wrapping(index as u8)) } else { None }
            }

            /// The place in [`Self::ALL`].
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            #[inline(always)]
            #[allow(unsafe_code)]
            pub(crate) const fn wrapping(index: u8) -> $name {
                // SAFETY: the enum is `repr(u8)`, and `ALL` shows that it has this many variants.
                unsafe { core::mem::transmute(index % $count) }
            }
        }
    };
}

coordinate! {
    /// A column of the board.
    ///
    /// ```
    /// use zobrist::{File, Square};
    ///
    /// assert_eq!(Square::E4.file(), File::E);
    /// ```
    File[8]: A B C D E F G H
}

coordinate! {
    /// A row of the board.
    ///
    /// ```
    /// use zobrist::{Color, Rank};
    ///
    /// assert_eq!(Rank::Second.relative_to(Color::Black), Rank::Seventh);
    /// ```
    Rank[8]: First Second Third Fourth Fifth Sixth Seventh Eighth
}

coordinate! {
    /// A square, indexed from a1 (0) through h1 (7) to h8 (63).
    ///
    /// ```
    /// use zobrist::{File, Rank, Square};
    ///
    /// assert_eq!("e4".parse(), Ok(Square::new(File::E, Rank::Fourth)));
    /// assert_eq!(Square::E4.offset(1, 2), Some(Square::F6));
    /// ```
    Square[64]:
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl File {
    /// The file that a letter from `a` to `h` names.
    #[inline]
    pub const fn from_char(letter: char) -> Option<File> {
        File::from_index((letter as usize).wrapping_sub('a' as usize))
    }

    /// The lower-case letter.
    #[inline]
    pub const fn to_char(self) -> char {
        (b'a' + self as u8) as char
    }
}

impl Rank {
    /// The rank that a digit from `1` to `8` names.
    #[inline]
    pub const fn from_char(digit: char) -> Option<Rank> {
        Rank::from_index((digit as usize).wrapping_sub('1' as usize))
    }

    /// The digit.
    #[inline]
    pub const fn to_char(self) -> char {
        (b'1' + self as u8) as char
    }

    /// This rank counted from `color`'s side of the board.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Rank {
        Rank::wrapping(self as u8 ^ color.pick(0, 7))
    }
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Square {
        Square::wrapping(8 * rank as u8 + file as u8)
    }

    /// The square's file.
    #[inline]
    pub const fn file(self) -> File {
        File::wrapping(self as u8)
    }

    /// The square's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::wrapping(self as u8 / 8)
    }

    /// This square as `color` sees it: for Black, a1 and a8 trade places.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Square {
        Square::wrapping(self as u8 ^ color.pick(0, Square::A8 as u8))
    }

    /// The square on the same file, as far from the eighth rank as this one is from the first.
    ///
    /// ```
    /// use zobrist::Square;
    ///
    /// assert_eq!(Square::B2.flip_vertical(), Square::B7);
    /// assert_eq!(Square::B2.flip_horizontal(), Square::G2);
    /// ```
    #[inline]
    #[must_use]
    pub const fn flip_vertical(self) -> Square {
        self.relative_to(Color::Black)
    }

    /// The square on the same rank, as far from the h-file as this one is from the a-file.
    #[inline]
    #[must_use]
    pub const fn flip_horizontal(self) -> Square {
        Square::wrapping(self as u8 ^ Square::H1 as u8)
    }

    /// The square so many files to the right and ranks up, if it is on the board.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let file = File::from_index(self.file().index().wrapping_add_signed(files as isize));
        let rank = Rank::from_index(self.rank().index().wrapping_add_signed(ranks as isize));
        match (file, rank) {
            (Some(file), Some(rank)) => Some(Square::new(file, rank)),
            _ => None,
        }
    }

    /// How many moves a king needs from here to `other` on an empty board.
    #[inline]
    pub const fn distance(self, other: Square) -> u8 {
        let files = (self.file() as u8).abs_diff(other.file() as u8);
        let ranks = (self.rank() as u8).abs_diff(other.rank() as u8);
        if files > ranks { files } else { ranks }
    }

    /// Adds to the index, for callers that know the result is on the board.
    #[inline(always)]
    pub(crate) const fn step(self, by: i8) -> Square {
        Square::wrapping((self as u8).wrapping_add_signed(by))
    }

    #[inline(always)]
    pub(crate) const fn from_ascii(file: u8, rank: u8) -> Option<Square> {
        let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        if file | rank < 8 { Some(Square::wrapping(8 * rank + file)) } else { None }
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [self.file().to_char() as u8, self.rank().to_char() as u8];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Square, ParseSquareError> {
        match *name.as_bytes() {
            [file, rank] => Square::from_ascii(file, rank).ok_or(ParseSquareError),
            _ => Err(ParseSquareError),
        }
    }
}

/// The text is not the name of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a square from a1 to h8")
    }
}

impl Error for ParseSquareError {}
