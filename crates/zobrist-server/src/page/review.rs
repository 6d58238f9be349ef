//! The evaluations along an open game.

use serde::Serialize;
use zobrist::Game;
use zobrist_analysis::{ReviewedMove, review};
use zobrist_db::{GameTree, MainLineNotes, VariantPosition};
use zobrist_variants::to_standard;

use crate::{database::Settings, http_error::HttpError};

/// What is known after one move of the main line.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reviewed {
    evaluation: String,
    centipawns: i32,
    judgement: Option<String>,
    sign: &'static str,
}

pub(super) fn of(
    tree: &GameTree<VariantPosition>,
    line: &Game<VariantPosition>,
    settings: &Settings,
) -> Result<Vec<Option<Reviewed>>, HttpError> {
    let (Some(line), mut notes) = (to_standard(line), MainLineNotes::new()) else {
        return Ok(Vec::new());
    };
    notes.set(&tree.main_line);
    let describe = |ReviewedMove { evaluation, verdict, .. }| {
        let (evaluation, judgement) = (evaluation?, verdict.map(|verdict| verdict.judgement));
        Some(Reviewed {
            evaluation: format!("{evaluation:+}"),
            centipawns: evaluation.centipawns(),
            judgement: judgement.map(|judgement| judgement.to_string()),
            sign: judgement.map_or("", |judgement| judgement.sign()),
        })
    };
    // The game matters more than a store that is damaged, which the list of moves reports.
    let store = settings.store().ok().flatten();
    let moves = review(&line, &notes, store.as_deref()).or_else(|_| review(&line, &notes, None))?;
    Ok(moves.into_iter().map(describe).collect())
}
