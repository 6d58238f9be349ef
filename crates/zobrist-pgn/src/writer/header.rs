//! Writing a game's tags.

use zobrist::Rules;
use zobrist_variants::{Variant, VariantPosition};

use crate::{GameResult, GameTree, tags::ROSTER, variant};

/// The tags, one a line, and the blank line after them.
pub(super) fn write<P: Rules + Into<VariantPosition>>(tree: &GameTree<P>) -> String {
    let corrected = corrected_tags(tree);
    let correction = |name: &str| {
        corrected.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let is_in_roster =
        |name: &str| ROSTER.iter().any(|(other, _)| other.eq_ignore_ascii_case(name));

    let roster = ROSTER.map(|(name, unknown)| {
        (name, correction(name).map(String::as_str).or(tree.tags.get(name)).unwrap_or(unknown))
    });
    let kept = tree.tags.iter().filter(|(name, _)| correction(name).is_none());
    let all = kept.chain(corrected.iter().map(|(name, value)| (*name, value.as_str())));
    let mut others: Vec<_> = all.filter(|(name, _)| !is_in_roster(name)).collect();
    others.sort_by_key(|&(name, _)| name);

    let mut text = String::with_capacity(typical_length(tree));
    roster.into_iter().chain(others).for_each(|(name, value)| write_tag(&mut text, name, value));
    text + "\n"
}

/// Enough room for most games without comments, so that their text is allocated once.
fn typical_length<P: Rules>(tree: &GameTree<P>) -> usize {
    const BYTES_A_TAG: usize = 32;
    const BYTES_A_PLY: usize = 7;
    BYTES_A_TAG * (ROSTER.len() + tree.tags.iter().len()) + BYTES_A_PLY * tree.main_line.nodes.len()
}

/// The tags whose values follow from the game itself.
fn corrected_tags<P: Rules + Into<VariantPosition>>(
    tree: &GameTree<P>,
) -> Vec<(&'static str, String)> {
    let start: VariantPosition = tree.start.into();
    let (tags, is_chess960, variant) = (&tree.tags, start.is_chess960(), start.variant());
    let mut corrected = Vec::new();
    let is_irregular = tags.get("Result").is_some_and(GameResult::is_irregular);
    if !is_irregular || tags.result().is_some_and(|tagged| tagged != tree.result) {
        corrected.push(("Result", tree.result.as_str().into()));
    }
    if variant != Variant::Standard {
        if tags.variant() != variant {
            corrected.push(("Variant", variant.tag().into()));
        }
    } else if tags.get("Variant").map_or(Some(false), variant::is_chess960) != Some(is_chess960) {
        corrected.push(("Variant", if is_chess960 { "Chess960" } else { "Standard" }.into()));
    }
    if start != variant.start() || is_chess960 || tags.get("FEN").is_some() {
        // A variant's name takes the `Variant` tag, so only its castling rights can show Chess960.
        let fen = if variant == Variant::Standard { start.fen() } else { start.unambiguous_fen() };
        corrected.extend([("FEN", fen), ("SetUp", "1".into())]);
    }
    corrected
}

pub(crate) fn write_tag(text: &mut String, name: &str, value: &str) {
    let can_be_in_name = |c: char| c.is_alphanumeric() || "+#=:-.".contains(c);
    text.push('[');
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        text.push_str(name)
    } else {
        text.extend(name.chars().map(|c| if can_be_in_name(c) { c } else { '_' }))
    }
    text.push_str(" \"");
    let (plain, rest) =
        value.split_at(value.bytes().take_while(|byte| !b"\\\"\n\r".contains(byte)).count());
    text.push_str(plain);
    for c in rest.chars() {
        match c {
            '\\' | '"' => text.extend(['\\', c]),
            '\n' | '\r' => text.push(' '),
            _ => text.push(c),
        }
    }
    text.push_str("\"]\n");
}
