//! From stored values to true ones.
//!
//! Tables leave out what a short search can find. Where a capture is best, a `.rtbw` file holds
//! whatever compressed well and is no better than the truth. Where a zeroing move wins, a `.rtbz`
//! file holds anything at all, and it holds only one side to move. Neither knows of en passant.

use zobrist::{Position, Role};

use crate::{Dtz, ProbeError, Wdl, catalog::Catalog};

pub(crate) fn wdl(catalog: &Catalog, position: &Position) -> Result<Wdl, ProbeError> {
    Ok(resolve(catalog, position)?.wdl)
}

pub(crate) fn wdl_and_dtz(
    catalog: &Catalog,
    position: &Position,
) -> Result<(Wdl, Dtz), ProbeError> {
    let resolved = resolve(catalog, position)?;
    let dtz = match direct_dtz(catalog, position, resolved)? {
        Some(dtz) => dtz,
        None => dtz_from_replies(catalog, position, resolved.wdl)?,
    };
    Ok((resolved.wdl, dtz))
}

#[derive(Clone, Copy)]
struct Resolved {
    wdl: Wdl,
    /// Best play starts with a capture, so the `.rtbz` file does not apply.
    by_capture: bool,
}

fn resolve(catalog: &Catalog, position: &Position) -> Result<Resolved, ProbeError> {
    if position.is_insufficient_material() {
        return Ok(Resolved { wdl: Wdl::Draw, by_capture: false });
    }
    let captures = position.legal_captures();
    // `None` is below every result, so a forced losing capture is told from no capture.
    let (mut ordinary, mut en_passant) = (None, None);
    for &mv in &captures {
        let ceiling = -ordinary.unwrap_or(Wdl::Loss);
        // If the position's own table is missing too, that is the one to name.
        let wdl = -search(catalog, &position.play_unchecked(mv), Wdl::Loss, ceiling)
            .map_err(|error| catalog.missing_wdl(position).unwrap_or(error))?;
        if wdl == Wdl::Win {
            return Ok(Resolved { wdl, by_capture: true });
        }
        let best = if mv.is_en_passant() { &mut en_passant } else { &mut ordinary };
        *best = Some(wdl).max(*best);
    }
    // The table would take this position for stalemate or mate.
    if let (None, Some(wdl)) = (ordinary, en_passant)
        && captures.len() == position.legal_move_count()
    {
        return Ok(Resolved { wdl, by_capture: true });
    }
    let without_en_passant = catalog.stored_wdl(position)?.max(ordinary.unwrap_or(Wdl::Loss));
    let wdl = without_en_passant.max(en_passant.unwrap_or(Wdl::Loss));
    let capture_wins = wdl > Wdl::Draw && ordinary.max(en_passant) == Some(wdl);
    Ok(Resolved { wdl, by_capture: capture_wins || wdl > without_en_passant })
}

/// Alpha-beta over captures, for a position just after one, which therefore has no en passant.
fn search(
    catalog: &Catalog,
    position: &Position,
    mut alpha: Wdl,
    beta: Wdl,
) -> Result<Wdl, ProbeError> {
    if position.is_insufficient_material() {
        return Ok(Wdl::Draw);
    }
    for &mv in &position.legal_captures() {
        alpha = alpha.max(-search(catalog, &position.play_unchecked(mv), -beta, -alpha)?);
        if alpha >= beta {
            return Ok(alpha);
        }
    }
    Ok(alpha.max(catalog.stored_wdl(position)?))
}

/// The distance, unless it would take the side to move that the `.rtbz` file leaves out.
fn direct_dtz(
    catalog: &Catalog,
    position: &Position,
    Resolved { wdl, by_capture }: Resolved,
) -> Result<Option<Dtz>, ProbeError> {
    if wdl == Wdl::Draw || by_capture || (wdl > Wdl::Draw && push_achieves(catalog, position, wdl)?)
    {
        return Ok(Some(Dtz::zeroing(wdl)));
    }
    catalog.stored_dtz(position, wdl)
}

/// Whether a pawn move that captures nothing leads to the result `target`.
fn push_achieves(catalog: &Catalog, position: &Position, target: Wdl) -> Result<bool, ProbeError> {
    if position.pieces(position.turn(), Role::Pawn).is_empty() {
        return Ok(false);
    }
    for &mv in &position.legal_moves() {
        let is_push = mv.role() == Role::Pawn && !position.is_capture(mv);
        if is_push && -wdl(catalog, &position.play_unchecked(mv))? == target {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Looks one quiet move ahead, to the side that the `.rtbz` file holds. The winner has no zeroing
/// move that keeps `wdl`, or `direct_dtz` would have found it, and for the loser those are the
/// quickest way down.
fn dtz_from_replies(catalog: &Catalog, position: &Position, wdl: Wdl) -> Result<Dtz, ProbeError> {
    let winning = wdl > Wdl::Draw;
    let mut best = (!winning).then(|| Dtz::zeroing(wdl));
    for &mv in position.legal_moves().iter().filter(|&&mv| !position.is_zeroing(mv)) {
        let next = position.play_unchecked(mv);
        if winning && next.is_checkmate() {
            return Ok(Dtz::zeroing(Wdl::Win));
        }
        let reply = resolve(catalog, &next)?;
        if winning && reply.wdl >= Wdl::Draw {
            continue;
        }
        let stored = direct_dtz(catalog, &next, reply)?;
        let dtz = stored.ok_or_else(|| catalog.contradiction(position))?.before_quiet_move();
        let is_better = |best: Dtz| {
            if winning { dtz.length() < best.length() } else { dtz.length() > best.length() }
        };
        if best.is_none_or(is_better) {
            best = Some(dtz);
        }
    }
    best.filter(|dtz| dtz.wdl() == wdl).ok_or_else(|| catalog.contradiction(position))
}
