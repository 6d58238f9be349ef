//! An encoding that the user names.

use std::str::FromStr;

use crate::ParseValueError;

/// The encoding of an [`Input`](super::Input) that is not UTF-8, UTF-16 or Windows-1252. It parses
/// from a label of the WHATWG Encoding Standard.
///
/// ```
/// use zobrist_pgn::{Input, Reader};
///
/// let input = Input::from_bytes("club.pgn", b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *");
/// let mut games = Reader::new([input.encoding("windows-1251".parse()?)]).games();
/// assert_eq!(games.next().unwrap()?.tags().get("White"), Some("Таль"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseValueError;

    fn from_str(label: &str) -> Result<Encoding, ParseValueError> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Encoding).ok_or(ParseValueError(
            "a WHATWG label such as windows-1251, iso-8859-2, koi8-r, gbk or shift_jis",
        ))
    }
}
