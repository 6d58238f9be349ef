//! Reading FEN. What the variants add is cut out of the text, and the core reads the rest.

use alloc::{string::String, vec::Vec};

use zobrist::{Bitboard, DroppedRights, EpdOperation, FenParser, Piece, Role};

use crate::{
    Variant, VariantFenError, VariantPosition, VariantState,
    rules::three_check::CHECKS_TO_WIN,
    state::{Extras, Pockets},
};

/// The fields of a FEN of standard chess.
const FIELDS: usize = 6;

impl VariantState {
    pub(crate) fn from_epd(
        variant: Variant,
        text: &str,
        parser: FenParser,
    ) -> Result<(VariantState, Vec<EpdOperation>), VariantFenError> {
        let (board, rest) = split_field(text);
        let (board, pockets, rest) = split_pockets(board, rest)?;
        let (checks, rest) = split_checks(rest);
        let standard = board.replace('~', "") + &rest;
        let (setup, operations) = parser.strict(false).parse_epd_setup(&standard)?;

        let (pockets, promoted) = (read_pockets(pockets)?, read_promoted(board)?);
        if variant != Variant::Crazyhouse && pockets != Pockets::default() {
            return Err(VariantFenError::UnexpectedPockets);
        }
        if variant != Variant::ThreeCheck && checks.is_some() {
            return Err(VariantFenError::UnexpectedChecks);
        }
        let extras = Extras {
            pockets,
            // Some programs mark promoted pieces in every variant, though only one tells them apart.
            promoted: promoted.only_if(variant == Variant::Crazyhouse),
            checks_given: checks.map_or(Ok([0; 2]), read_checks)?,
        };
        Ok((VariantState::validate(variant, &setup, extras)?, operations))
    }

    pub(crate) fn dropped_rights(&self, fen: &str) -> Option<DroppedRights> {
        let (board, rest) = split_field(fen);
        let (_, _, fields) = split_pockets(board, rest).ok()?;
        DroppedRights::find(&split_checks(fields).1, self.castling_rooks, || {
            let parser = FenParser::new().chess960(true);
            Some(VariantState::from_epd(self.variant, fen, parser).ok()?.0.castling_rooks)
        })
    }
}

impl VariantPosition {
    /// As [`FenParser::count_fen_words`], where one of the words may be the checks.
    pub fn count_fen_words(words: &[impl AsRef<str>]) -> usize {
        let mut words: Vec<&str> = words.iter().take(FIELDS + 1).map(AsRef::as_ref).collect();
        let checks = words.iter().position(|word| is_checks(word));
        checks.map(|place| words.remove(place));
        let count = FenParser::count_fen_words(&words);
        count + usize::from(checks.is_some_and(|place| (1..=count).contains(&place)))
    }
}

/// Whether a character ends a field. URLs put underscores between them.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '\u{feff}' | '\u{200b}')
}

/// Whether a character is a mark that came along when the text was copied from a page.
fn is_stray(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}

/// The next field, and all that follows it. No field follows a semicolon.
fn split_field(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|c| is_gap(c) || is_stray(c));
    let (field, rest) = text.split_at(text.find(|c| is_gap(c) || c == ';').unwrap_or(text.len()));
    (field.trim_end_matches(is_stray), rest)
}

/// The board, the letters of the pockets, and the fields that follow both.
fn split_pockets<'a>(
    field: &'a str,
    rest: &'a str,
) -> Result<(&'a str, &'a str, &'a str), VariantFenError> {
    let close = |letters: &'a str| letters.strip_suffix(']').ok_or(VariantFenError::UnclosedPocket);
    let (next_field, after_next) = split_field(rest);
    if let Some((board, letters)) = field.split_once('[') {
        Ok((board, close(letters)?, rest))
    } else if let Some(letters) = next_field.strip_prefix('[') {
        Ok((field, close(letters)?, after_next))
    } else if let Some((board, ninth_rank)) = field.rsplit_once('/')
        && board.split('/').count() == 8
        && !ninth_rank.contains(|c: char| c.is_ascii_digit())
    {
        Ok((board, ninth_rank, rest))
    } else {
        Ok((field, "", rest))
    }
}

fn read_pockets(letters: &str) -> Result<Pockets, VariantFenError> {
    let mut pockets = Pockets::default();
    // XBoard writes empty pockets as `[-]`.
    for letter in letters.chars().filter(|&letter| letters != "-" && !is_stray(letter)) {
        let piece = Piece::from_char(letter).filter(|piece| piece.role != Role::King);
        let Piece { color, role } = piece.ok_or(VariantFenError::BadPocket(letter))?;
        let count = &mut pockets[color.index()][role.index()];
        *count = count.checked_add(1).ok_or(VariantFenError::TooMuchMaterial)?;
    }
    Ok(pockets)
}

/// The squares marked `~` on a board that the core has found sound without the marks.
fn read_promoted(board: &str) -> Result<Bitboard, VariantFenError> {
    let (mut marked, mut squares, mut follows_piece) = (0u64, 0, false);
    for symbol in board.chars().filter(char::is_ascii) {
        match symbol {
            '~' if follows_piece => marked |= 1 << (squares - 1),
            '~' => return Err(VariantFenError::StrayPromotionMark),
            '/' => {}
            _ => squares += symbol.to_digit(10).unwrap_or(1),
        }
        follows_piece = symbol.is_ascii_alphabetic();
    }
    // The text starts at the eighth rank, and a bitboard at the first.
    Ok(Bitboard(marked).flip_vertical())
}

fn is_checks(field: &str) -> bool {
    field.contains('+') && field.bytes().all(|byte| byte == b'+' || byte.is_ascii_digit())
}

/// The field of checks among those that follow the board, and the text without it.
fn split_checks(fields: &str) -> (Option<&str>, String) {
    let mut rest = fields;
    for place in 1..=FIELDS {
        let (field, after) = split_field(rest);
        if is_checks(field) {
            return (Some(field), [&fields[..fields.len() - rest.len()], after].concat());
        }
        // After the en passant square, a word starts the EPD operations, such as `ce +30`.
        if place > 3 && field.starts_with(char::is_alphabetic) {
            break;
        }
        rest = after;
    }
    (None, fields.into())
}

/// The checks that White and Black have given.
fn read_checks(field: &str) -> Result<[u8; 2], VariantFenError> {
    match *field.as_bytes() {
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => {
            Ok([white, black].map(|given| given - b'0'))
        }
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => {
            Ok([white, black].map(|remaining| CHECKS_TO_WIN - (remaining - b'0')))
        }
        _ => Err(VariantFenError::BadChecks(field.chars().take(40).collect())),
    }
}
