//! A repertoire beside the games.

use serde::Serialize;
use zobrist::{Move, Position};
use zobrist_db::{GameFilter, Opening, Repertoire, Results};

use super::{
    choice::{Choice, Explanation},
    games, json,
    tree::LineAddress,
};
use crate::{
    database::{Answer, Job},
    http_error::HttpError,
    params::Params,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Mark {
    Prepared,
    Gap,
}

impl Mark {
    pub fn of(repertoire: &Repertoire, position: &Position, mv: Move) -> Option<Mark> {
        if repertoire.has_gap(position, mv) {
            return Some(Mark::Gap);
        }
        let is_reply = position.turn() != repertoire.color();
        let transposes =
            is_reply && !repertoire.moves_from(&position.play_unchecked(mv)).is_empty();
        (transposes || repertoire.moves_from(position).contains(&mv)).then_some(Mark::Prepared)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GapList<'a> {
    count: usize,
    games: u64,
    coverage: Option<f64>,
    /// The share of games in lines that no game follows to their end.
    untested: f64,
    /// Says which chapters were left out.
    warning: Option<String>,
    gaps: Vec<ListedGap<'a>>,
    explanation: Explanation<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListedGap<'a> {
    #[serde(flatten)]
    results: Results,
    line: LineAddress,
    text: String,
    chance: f64,
    opening: Option<&'a Opening>,
}

pub(super) fn gaps(job: &Job<'_>, params: &Params) -> Answer {
    let none = || HttpError::not_found("the server was started without a repertoire");
    let repertoire = job.settings.latest_repertoire()?.ok_or_else(none)?;
    if params.color()?.is_some_and(|color| color != repertoire.color()) {
        let side = repertoire.color();
        return Err(HttpError::bad("color", format_args!("the repertoire is {side}'s")));
    }
    let (choice, (offset, limit)) = (Choice::new(job, params)?, games::page(params)?);
    let find = |filter| repertoire.gaps(&job.games, &filter);
    let found = find(choice.filter())?;
    let count_all = || Ok(find(GameFilter::new())?.games());

    let gaps = found.gaps().iter().skip(offset).take(limit).filter_map(|gap| {
        let mut line = repertoire.line_to(&gap.position)?;
        line.push(gap.mv).ok()?;
        let (line, text) = (LineAddress::of(&line.convert()), line.to_movetext());
        Some(ListedGap {
            results: gap.results,
            line,
            text,
            chance: gap.chance,
            opening: gap.opening.as_ref(),
        })
    });
    json(GapList {
        count: found.gaps().len(),
        games: found.games(),
        coverage: found.coverage(),
        untested: found.untested(),
        warning: repertoire.orientation_warning(),
        gaps: gaps.collect(),
        explanation: choice.explain(found.games(), found.missing_tags(), &count_all),
    })
}
