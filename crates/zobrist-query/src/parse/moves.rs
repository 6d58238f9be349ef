//! Move patterns: SAN with wildcards.

use zobrist::{CastlingSide, Role};

use super::{Cursor, Parsed, groups::any_place};
use crate::syntax::{MovePattern, MoveShape, Place, Promotion};

impl Cursor<'_> {
    pub(super) fn move_pattern(&mut self) -> Parsed<MovePattern> {
        let (text, what) = (self.argument(), "a move such as `Nf3`, `Ax*` or `O-O`");
        let signed = text.trim_end_matches(['!', '?']);
        let bare = signed.strip_suffix(['+', '#']).unwrap_or(signed);
        let shape = shape(bare).ok_or_else(|| self.unexpected(text, what, ""))?;
        if !is_possible(shape) {
            return Err(self.unexpected(text, what, "; without a capital letter it is a pawn's"));
        }
        let glyph = match &text[signed.len()..] {
            "" => None,
            signs => {
                let place =
                    ["!", "?", "!!", "??", "!?", "?!"].iter().position(|&glyph| glyph == signs);
                Some(
                    1 + place
                        .ok_or_else(|| self.unexpected(signs, "a glyph such as `?` or `!?`", ""))?
                        as u8,
                )
            }
        };
        self.skip(text);
        Ok(MovePattern {
            shape,
            must_capture: bare.contains('x'),
            must_check: signed.ends_with('+'),
            must_mate: signed.ends_with('#'),
            glyph,
        })
    }
}

fn shape(text: &str) -> Option<MoveShape> {
    match text.replace(['0', 'o'], "O").as_str() {
        "O-O" => return Some(MoveShape::Castling(CastlingSide::Kingside)),
        "O-O-O" => return Some(MoveShape::Castling(CastlingSide::Queenside)),
        "ep" | "e.p." => return Some(MoveShape::EnPassant),
        _ => {}
    }
    let (role, text) = match text.strip_prefix(|c: char| c.is_ascii_uppercase()) {
        Some(rest) if text.starts_with('A') => (None, rest),
        Some(rest) => (Some(Role::from_char(text.chars().next()?)?), rest),
        None => (Some(Role::Pawn), text),
    };
    let (squares, promotion) = text.split_at(text.rfind(|c| matches!(c, '1'..='8' | '*'))? + 1);
    let promotion = match (promotion, promotion.strip_prefix('=').unwrap_or(promotion).as_bytes()) {
        ("", _) => Promotion::Free,
        (_, b"A") => Promotion::Any,
        (_, &[letter]) => Promotion::To(Role::from_char(letter.into())?),
        _ => return None,
    };
    let (origin, to) = match squares.strip_suffix('*') {
        Some(origin) => (origin, Place::default()),
        None => {
            let (origin, target) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
            (origin, any_place(target)?)
        }
    };
    let origin = origin.strip_suffix(['x', '-']).unwrap_or(origin);
    let from = any_place(origin.strip_prefix('*').unwrap_or(origin))?;
    let can_promote =
        |new| matches!(role, None | Some(Role::Pawn)) && Role::PROMOTIONS.contains(&new);
    let is_sound = match promotion {
        Promotion::Free => true,
        Promotion::Any => can_promote(Role::Queen),
        Promotion::To(new) => can_promote(new),
    };
    is_sound.then_some(MoveShape::Piece { role, from, to, promotion })
}

/// Refuses `g1f3`, which would be a pawn's move and so find nothing.
fn is_possible(shape: MoveShape) -> bool {
    let MoveShape::Piece { role: Some(Role::Pawn), from, to, .. } = shape else { return true };
    let origins = from.squares().into_iter().filter(|from| (1..7).contains(&from.rank().index()));
    let mut moves = origins.flat_map(|from| to.squares().into_iter().map(move |to| (from, to)));
    moves.any(|(from, to)| {
        let longest = if from.file() == to.file() { 2 } else { 1 };
        from.rank() != to.rank() && from.distance(to) <= longest
    })
}
