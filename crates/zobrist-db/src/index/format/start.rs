//! Positions as an index stores them.

use std::sync::LazyLock;

use zobrist::{FenParser, PackedPosition, Position};
use zobrist_variants::{Variant, VariantPosition};

use super::{
    Cursor, Decoded, Fault,
    bytes::{put_blob, text},
};

/// Most games start from it, and [`Variant::start`] reads a FEN each time.
fn usual_start(variant: Variant) -> VariantPosition {
    static STARTS: LazyLock<Vec<VariantPosition>> =
        LazyLock::new(|| Variant::ALL.iter().map(|variant| variant.start()).collect());
    STARTS[variant as usize]
}

/// Nothing for the usual start. Otherwise a packed position, or for a variant a byte that tells
/// Chess960 and then the FEN.
pub(crate) fn encode(start: &VariantPosition) -> Vec<u8> {
    match start.as_standard() {
        Some(start) if *start == Position::START && !start.is_chess960() => Vec::new(),
        Some(start) => start.pack().to_bytes().into(),
        None if *start == usual_start(start.variant()) => Vec::new(),
        None => [&[start.is_chess960().into()], start.shredder_fen().as_bytes()].concat(),
    }
}

pub(crate) fn decode(variant: Variant, bytes: &[u8]) -> Decoded<VariantPosition> {
    match bytes.split_first() {
        _ if variant == Variant::Standard => decode_standard(bytes).map(Into::into),
        None => Ok(usual_start(variant)),
        Some((&is_chess960, fen)) => {
            let parser = FenParser::new().chess960(is_chess960 == 1);
            VariantPosition::from_fen(variant, text(fen)?, parser).map_err(|_| Fault::Malformed)
        }
    }
}

#[inline]
pub(crate) fn decode_standard(bytes: &[u8]) -> Decoded<Position> {
    if bytes.is_empty() {
        return Ok(Position::START);
    }
    PackedPosition::from_bytes(Cursor(bytes).array()?).unpack().map_err(|_| Fault::Malformed)
}

/// What tells a position from another with the same hash: its packed form, or for a variant a blob of
/// its FEN. Neither has the move counters.
pub(crate) fn canonical(position: &VariantPosition) -> Vec<u8> {
    if let Some(position) = position.as_standard() {
        return position.canonical().pack().to_bytes().into();
    }
    let (fen, mut out) = (position.shredder_fen(), Vec::new());
    put_blob(&mut out, fen.rsplitn(3, ' ').last().unwrap_or_default().as_bytes());
    out
}
