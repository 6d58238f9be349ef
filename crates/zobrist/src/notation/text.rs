//! Short ASCII strings on the stack.

/// Up to `N` ASCII characters, followed by zeros.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ascii<const N: usize> {
    bytes: [u8; N],
    len: u8,
}

impl<const N: usize> Ascii<N> {
    pub const EMPTY: Self = Ascii { bytes: [0; N], len: 0 };

    /// Appends the lowest `count` bytes of a word whose other bytes are zero.
    #[inline(always)]
    pub fn push_packed(&mut self, bytes: u64, count: u8) {
        debug_assert!(count == 8 || bytes >> (8 * count) == 0);
        let ascii = bytes & u64::from_le_bytes([0x7f; 8]);
        self.bytes[usize::from(self.len)..][..8].copy_from_slice(&ascii.to_le_bytes());
        self.len += count;
    }

    #[inline(always)]
    pub fn push(&mut self, c: char) {
        self.push_if(true, c);
    }

    /// Whether a character is there is often unpredictable, so this decides without a branch.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, c: char) {
        self.bytes[usize::from(self.len)] = c as u8 & (0x7f * u8::from(condition));
        self.len += u8::from(condition);
    }

    #[inline(always)]
    pub fn push_str(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.push(byte.into()));
    }

    #[inline(always)]
    pub fn push_square(&mut self, square: crate::Square) {
        self.push(square.file().to_char());
        self.push(square.rank().to_char());
    }

    #[inline]
    pub fn push_number(&mut self, mut number: u32) {
        let start = usize::from(self.len);
        self.len += number.checked_ilog10().unwrap_or(0) as u8 + 1;
        for digit in self.bytes[start..usize::from(self.len)].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn as_str(&self) -> &str {
        // SAFETY: every byte written is below 0x80.
        unsafe { str::from_utf8_unchecked(&self.bytes[..usize::from(self.len)]) }
    }
}

/// Defines a public string type around an `Ascii`.
macro_rules! text_type {
    ($(#[$doc:meta])* $name:ident[$capacity:tt]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name($crate::notation::text::Ascii<$capacity>);

        impl $name {
            /// The text.
            #[inline]
            pub fn as_str(&self) -> &str {
                self.0.as_str()
            }
        }

        impl core::ops::Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                self.as_str()
            }
        }

        impl AsRef<str> for $name {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        impl core::hash::Hash for $name {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.as_str().hash(state);
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self)
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Debug::fmt(self.as_str(), f)
            }
        }
    };
}

pub(super) use text_type;
