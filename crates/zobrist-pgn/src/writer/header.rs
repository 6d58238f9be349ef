//! Writing a game's tags.

use zobrist_variants::{Variant, VariantPosition};

use crate::{GameResult, Tags, tags::ROSTER, variant};

/// What the tags must agree with.
pub(super) struct Header<'a> {
    pub tags: &'a Tags,
    pub result: GameResult,
    pub start: VariantPosition,
    /// The plies that are written, if they are not all.
    pub cut_to: Option<usize>,
    /// Whether only the tags are written that a reader needs.
    pub is_short: bool,
}

impl Header<'_> {
    /// The tags, one a line, and the blank line after them.
    pub fn write(&self, text: &mut Vec<u8>) {
        let (mut roster, mut others) = (ROSTER, Vec::with_capacity(self.tags.iter().len()));
        for (name, value) in self.tags.iter() {
            match roster.iter_mut().find(|(other, _)| is(name, other)) {
                Some(tag) => tag.1 = value,
                None if self.is_short
                    && !["FEN", "SetUp", "Variant"].iter().any(|other| is(name, other)) => {}
                None => others.push((name, value)),
            }
        }
        let [.., (_, result)] = &mut roster;
        let stays = |tag| {
            GameResult::is_irregular(tag)
                && GameResult::from_tag(tag).is_none_or(|tagged| tagged == self.result)
        };
        if *result != self.result.as_str() && !stays(result) {
            *result = self.result.as_str();
        }
        let corrected = self.corrected_tags(&others);
        for (name, value) in &corrected {
            others.retain(|(other, _)| !is(name, other));
            others.push((name, value));
        }
        others.sort_by_key(|&(name, _)| name);
        for (name, value) in roster.into_iter().chain(others) {
            write_tag(text, name, value);
        }
        text.push(b'\n');
    }

    /// The tags beyond the seven whose values follow from the game itself.
    fn corrected_tags(&self, tags: &[(&str, &str)]) -> Vec<(&'static str, String)> {
        let get = |name| tags.iter().rfind(|(other, _)| is(name, other)).map(|&(_, value)| value);
        let (start, mut corrected) = (self.start, Vec::new());
        let (is_chess960, variant) = (start.is_chess960(), start.variant());
        if variant != Variant::Standard {
            if self.tags.variant() != variant {
                corrected.push(("Variant", variant.tag().into()));
            }
        } else if get("Variant").map_or(Some(false), variant::is_chess960) != Some(is_chess960) {
            corrected.push(("Variant", if is_chess960 { "Chess960" } else { "Standard" }.into()));
        }
        if start != variant.start() || is_chess960 || get("FEN").is_some() {
            // A variant's name takes the `Variant` tag, so only its castling rights can show Chess960.
            let fen =
                if variant == Variant::Standard { start.fen() } else { start.unambiguous_fen() };
            corrected.extend([("FEN", fen), ("SetUp", "1".into())]);
        }
        if let Some(plies) = self.cut_to.filter(|_| get("PlyCount").is_some()) {
            corrected.push(("PlyCount", plies.to_string()));
        }
        corrected
    }
}

#[inline(always)]
fn is(name: &str, other: &str) -> bool {
    name.len() == other.len()
        && (name.as_bytes().first().map(|byte| byte | 0x20)
            == other.as_bytes().first().map(|byte| byte | 0x20))
        && name.eq_ignore_ascii_case(other)
}

#[inline]
pub(crate) fn write_tag(text: &mut Vec<u8>, name: &str, value: &str) {
    // Without an early exit, these loops do not branch on the text.
    let is_plain = name.bytes().fold(true, |all, byte| all & byte.is_ascii_alphanumeric())
        && value
            .bytes()
            .fold(true, |all, byte| all & !matches!(byte, b'\\' | b'"' | b'\n' | b'\r'));
    let mut write = |name: &str, value: &str| {
        text.push(b'[');
        text.extend_from_slice(name.as_bytes());
        text.extend_from_slice(b" \"");
        text.extend_from_slice(value.as_bytes());
        text.extend_from_slice(b"\"]\n");
    };
    if is_plain {
        return write(name, value);
    }
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"+#=:-.".contains(c), "_");
    write(&name, &value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "));
}
