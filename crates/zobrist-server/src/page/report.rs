//! A report on the player of the filters.

use axum::response::{Html, IntoResponse};
use serde::Serialize;
use zobrist_db::{Opening, Report, ReportLine, Score};

use super::{
    choice::{Choice, Explanation},
    json,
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
pub(super) struct PlayerReport<'a> {
    name: Option<&'a String>,
    white: Scored,
    black: Scored,
    years: Vec<(u16, Scored)>,
    main_lines: Vec<ReportedLine<'a>>,
    new_since: Option<u16>,
    new_lines: Vec<ReportedLine<'a>>,
    weak_lines: Vec<ReportedLine<'a>>,
    explanation: Explanation<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scored {
    games: u64,
    share: Option<f64>,
    performance: Option<i32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReportedLine<'a> {
    color: &'static str,
    depth: usize,
    line: LineAddress,
    text: String,
    opening: Option<&'a Opening>,
    score: Scored,
    expected: Option<f64>,
}

pub(super) fn report(job: &Job<'_>, params: &Params) -> Answer {
    let (choice, report) = find(job, params)?;
    let [main_lines, new_lines, weak_lines] =
        [&report.openings, &report.new_lines, &report.weak_lines]
            .map(|lines| lines.iter().map(reported).collect());
    let count_all = || Err(HttpError::not_found("a report has a filter"));
    json(PlayerReport {
        name: report.names.first(),
        white: scored(report.white),
        black: scored(report.black),
        years: report.years.iter().map(|year| (year.year, scored(year.score))).collect(),
        main_lines,
        new_since: report.new_since,
        new_lines,
        weak_lines,
        explanation: choice.explain(report.score.games(), report.missing_tags, &count_all),
    })
}

pub(super) fn to_print(job: &Job<'_>, params: &Params) -> Answer {
    Ok(Html(find(job, params)?.1.to_html()).into_response())
}

fn find<'a>(job: &Job<'_>, params: &'a Params) -> Result<(Choice<'a>, Report), HttpError> {
    let choice = Choice::new(job, params)?;
    if !choice.filter().has_player() {
        return Err(HttpError::bad("player", "a report needs one"));
    }
    let report = job.games_of(params)?.report(&choice.filter())?;
    Ok((choice, report))
}

fn scored(score: Score) -> Scored {
    Scored { games: score.games(), share: score.share(), performance: score.performance() }
}

fn reported(line: &ReportLine) -> ReportedLine<'_> {
    ReportedLine {
        color: line.color.pick("white", "black"),
        depth: line.depth,
        line: LineAddress::of(&line.line),
        text: line.own_moves(),
        opening: line.opening.as_ref(),
        score: scored(line.score),
        expected: line.expected,
    }
}
