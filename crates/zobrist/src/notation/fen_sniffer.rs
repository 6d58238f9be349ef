//! Telling a FEN from moves, where a user may type either.

use crate::{FenParser, Square};

/// No move or result has as many: `1/2-1/2` has two. A board has seven, but one that has lost a few
/// should still get an error about FEN.
const FEWEST_SLASHES: usize = 3;

impl FenParser {
    /// Whether a text starts with what is meant as a FEN, sound or not, rather than with a move.
    ///
    /// ```
    /// use zobrist::FenParser;
    ///
    /// assert!(FenParser::looks_like_fen("4k3/8/8/8/8/8/8/4K3 w"));
    /// assert!(FenParser::looks_like_fen("4k3/8/8/4K3"));
    /// assert!(!FenParser::looks_like_fen("1. e4 e5 1/2-1/2"));
    /// ```
    pub fn looks_like_fen(text: &str) -> bool {
        let first_word = text.split_whitespace().next();
        first_word.is_some_and(|word| word.matches('/').count() >= FEWEST_SLASHES)
    }

    /// How many of the leading `words` are a FEN, where moves may follow it: none, one that holds
    /// all its fields, or up to six that hold a field each.
    ///
    /// ```
    /// use zobrist::FenParser;
    ///
    /// assert_eq!(FenParser::count_fen_words(&["e4", "e5"]), 0);
    /// assert_eq!(FenParser::count_fen_words(&["4k3/8/8/8/8/8/8/4K3 w", "Kd2"]), 1);
    /// assert_eq!(FenParser::count_fen_words(&["4k3/8/8/8/8/8/8/4K3", "w", "-", "Kd2"]), 3);
    /// ```
    #[doc(hidden)]
    pub fn count_fen_words(words: &[impl AsRef<str>]) -> usize {
        let mut words = words.iter().map(AsRef::as_ref);
        let Some(first) = words.next().filter(|first| Self::looks_like_fen(first)) else {
            return 0;
        };
        if first.split_whitespace().nth(1).is_some() || first.contains('_') {
            return 1;
        }
        // The side to move is required, so whatever stands in its place is meant as that.
        let turn = |_: &str| true;
        let castling = |word: &str| word.chars().all(|c| "KQkq-ABCDEFGHabcdefgh".contains(c));
        let en_passant = |word: &str| word == "-" || word.parse::<Square>().is_ok();
        let counter = |word: &str| word.chars().all(|c| c.is_ascii_digit());
        let fields: [fn(&str) -> bool; 5] = [turn, castling, en_passant, counter, counter];
        1 + words.zip(fields).take_while(|(word, fits)| fits(word)).count()
    }
}
