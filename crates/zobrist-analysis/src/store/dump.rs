//! A line of Lichess's dump of evaluations.

use std::{borrow::Cow, cmp::Reverse};

use serde::Deserialize;
use zobrist::{DroppedRights, FenParser, Position, UciMove};
use zobrist_pgn::Evaluation;

use super::record::{Record, key_of};
use crate::Analysis;

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    fen: Cow<'a, str>,
    evals: Vec<Search<'a>>,
}

#[derive(Deserialize)]
struct Search<'a> {
    depth: u64,
    #[serde(default)]
    knodes: u64,
    #[serde(borrow)]
    pvs: Vec<Variation<'a>>,
}

#[derive(Deserialize)]
struct Variation<'a> {
    cp: Option<i32>,
    mate: Option<i32>,
    #[serde(borrow)]
    line: Cow<'a, str>,
}

/// Whether a text starts as a line of the dump does. PGN may start with a brace too, but not with a quoted word and a
/// colon after that.
pub(super) fn starts_as_json(text: &[u8]) -> bool {
    let field = text
        .trim_ascii_start()
        .strip_prefix(b"{")
        .and_then(|rest| rest.trim_ascii_start().strip_prefix(b"\""));
    let after = field.and_then(|field| Some(&field[memchr::memchr(b'"', field)? + 1..]));
    after.is_some_and(|after| after.trim_ascii_start().starts_with(b":"))
}

/// The first variation of the deepest search.
pub(super) fn parse(text: &[u8], engine: u16) -> Result<Record, String> {
    let text = str::from_utf8(text).or(Err("it is not UTF-8"))?;
    let line: Line<'_> = serde_json::from_str(text).map_err(|cause| {
        format!(
            "it is no line of Lichess's dump: {}",
            cause.to_string().replace(" at line 1 column", " at column")
        )
    })?;
    let position = position(&line.fen).map_err(|cause| format!("bad FEN: {cause}"))?;
    let searches = line.evals.iter().filter(|search| !search.pvs.is_empty());
    let search = searches
        .min_by_key(|search| Reverse((search.depth, search.knodes)))
        .ok_or("it has no evaluation")?;
    let evaluation = match search.pvs[0] {
        Variation { cp: Some(score), mate: None, .. } => Evaluation::Centipawns(score),
        Variation { cp: None, mate: Some(moves), .. } if moves != 0 => Evaluation::Mate(moves),
        _ => return Err("its variation needs either `cp` or a `mate` other than 0".into()),
    };
    let first = search.pvs[0].line.split_ascii_whitespace().next().unwrap_or_default();
    let best =
        first.parse().and_then(|mv: UciMove| mv.to_move(&position)).ok().filter(|mv| !mv.is_null());
    let best = best.ok_or_else(|| format!("its best move {first:.12?} is illegal"))?;
    let depth = search.depth.min((Analysis::EXACT - 1).into()) as u8;
    Ok(Record::head(
        key_of(&position),
        engine,
        evaluation,
        Some(best),
        depth,
        search.knodes.saturating_mul(1000),
    ))
}

/// The dump does not say which of its positions are of Chess960.
fn position(fen: &str) -> Result<Position, zobrist::FenError> {
    let position: Position = fen.parse()?;
    let named = fen.split(' ').nth(2).map_or(0, |rights| rights.trim_matches('-').len());
    if named != position.castling_rooks().count() as usize
        && position.dropped_rights(fen) == Some(DroppedRights::NeedChess960)
    {
        return FenParser::new().chess960(true).parse(fen);
    }
    Ok(position)
}
