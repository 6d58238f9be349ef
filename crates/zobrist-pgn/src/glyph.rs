//! The numeric annotation glyphs that have a symbol, by the numbers that `$` gives them.

pub(crate) const GOOD: u8 = 1;
pub(crate) const MISTAKE: u8 = 2;
pub(crate) const BRILLIANT: u8 = 3;
pub(crate) const BLUNDER: u8 = 4;
pub(crate) const INTERESTING: u8 = 5;
pub(crate) const DUBIOUS: u8 = 6;
pub(crate) const FORCED: u8 = 7;
pub(crate) const EQUAL: u8 = 10;
pub(crate) const UNCLEAR: u8 = 13;
pub(crate) const WHITE_SLIGHTLY_BETTER: u8 = 14;
pub(crate) const BLACK_SLIGHTLY_BETTER: u8 = 15;
pub(crate) const WHITE_BETTER: u8 = 16;
pub(crate) const BLACK_BETTER: u8 = 17;
pub(crate) const WHITE_WINNING: u8 = 18;
pub(crate) const BLACK_WINNING: u8 = 19;
pub(crate) const WHITE_CRUSHING: u8 = 20;
pub(crate) const BLACK_CRUSHING: u8 = 21;
pub(crate) const ZUGZWANG: u8 = 22;
pub(crate) const DEVELOPMENT: u8 = 32;
pub(crate) const INITIATIVE: u8 = 36;
pub(crate) const ATTACK: u8 = 40;
pub(crate) const COMPENSATION: u8 = 44;
pub(crate) const COUNTERPLAY: u8 = 132;
pub(crate) const TIME_TROUBLE: u8 = 138;
pub(crate) const WITH_THE_IDEA: u8 = 140;
pub(crate) const BETTER_IS: u8 = 142;
pub(crate) const NOVELTY: u8 = 146;
pub(crate) const DIAGRAM: u8 = 201;

/// The glyph that some `!` and `?` spell.
#[inline]
pub(crate) fn of_signs(signs: &[u8]) -> Option<u8> {
    Some(match signs {
        b"!" => GOOD,
        b"?" => MISTAKE,
        b"!!" => BRILLIANT,
        b"??" => BLUNDER,
        b"!?" => INTERESTING,
        b"?!" => DUBIOUS,
        _ => return None,
    })
}
