//! What all kinds of key share: their bits, and their text.

use core::{error::Error, fmt};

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

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{:01$x}", self.0, Self::DIGITS)
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        impl core::str::FromStr for $name {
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

pub(super) use key_type;

/// The text is not a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseKeyError {
    pub(super) digits: usize,
}

impl fmt::Display for ParseKeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} hexadecimal digits", self.digits)
    }
}

impl Error for ParseKeyError {}
