//! Lists of games, by a position or by a pattern.

use serde_json::Value;
use zobrist_db::{FoundGame, Matching, Pattern, PatternError, Query, Search};
use zobrist_pgn::{AnyGame, GameFilter, SortBy};

use super::{choice::Choice, statistics::numbered};
use crate::{database::Job, lichess, params::Params, refusal::Refusal, rules::Rules};

const LONGEST_PAGE: usize = 100;

pub(super) fn list<P: Rules>(usual: P, job: &Job<'_>, params: &Params) -> Result<Value, Refusal> {
    let (choice, (offset, limit)) = (Choice::new(job, params)?, page(params)?);
    let wanted = sorted(search(usual, params, choice.filter())?, params)?;
    let (games, found) = job.find(&wanted.offset(offset as u64).limit(limit as u64))?;
    let count_all = || Ok(job.find(&search(usual, params, GameFilter::new())?.limit(0))?.1.games);

    let line = params.line(usual)?;
    let position = (matching(params)? == Matching::Position).then(|| line.position());
    let mut report = lichess::results(found.results);
    report["games"] = games.iter().map(|game| listed(game, position)).collect();
    report["explanation"] = choice.explain(found.games, found.missing_tags, &count_all);
    Ok(report)
}

/// The offset and the limit.
pub(super) fn page(params: &Params) -> Result<(usize, usize), Refusal> {
    let limit = params.number("limit")?.unwrap_or(LONGEST_PAGE).min(LONGEST_PAGE);
    Ok((params.number("offset")?.unwrap_or(0), limit))
}

pub(super) fn search<P: Rules>(
    usual: P,
    params: &Params,
    filter: GameFilter,
) -> Result<Search<P>, Refusal> {
    let Some(text) = params.text("pattern")? else {
        let query = Query::reaching(&params.line(usual)?).filter(filter);
        return Ok(Search::new(query).matching(matching(params)?));
    };
    let explain = |error: PatternError| {
        Refusal::bad("pattern", error.message()).with("excerpt", error.excerpt())
    };
    let pattern: Pattern = text.parse().map_err(explain)?;
    let is_either_color = params.flag("either")? == Some(true);
    let pattern = if is_either_color { pattern.either_color() } else { pattern };
    P::pattern_search(pattern, filter)
        .ok_or_else(|| Refusal::bad("pattern", "variants have no patterns"))
}

pub(super) fn sorted<P: Rules>(search: Search<P>, params: &Params) -> Result<Search<P>, Refusal> {
    let key: Option<SortBy> = match params.text("sort")? {
        Some("id") => None,
        _ => params.parsed("sort")?,
    };
    let search = search.reverse(params.flag("reverse")? == Some(true));
    Ok(key.into_iter().fold(search, Search::sort))
}

fn matching(params: &Params) -> Result<Matching, Refusal> {
    match params.text("match")? {
        None | Some("position") => Ok(Matching::Position),
        Some("pawns") => Ok(Matching::Pawns),
        Some("material") => Ok(Matching::Material),
        Some("any") => Ok(Matching::Any),
        Some(_) => Err(Refusal::bad("match", "expected position, pawns, material or any")),
    }
}

/// `asked` is the position that the game was found by, if any.
pub(super) fn listed<P: Rules>(found: &FoundGame<P>, asked: Option<&P>) -> Value {
    let san = found.next_move.and_then(|mv| match &found.position {
        Some(matched) => Some(numbered(matched, mv)),
        None => asked.map(|asked| asked.san(mv).to_string()),
    });
    let date = found.tags.date().map(|date| date.to_string().replace(".??", "").replace('.', "-"));
    let known = |tag| found.tags.get(tag).filter(|value| !matches!(value.trim(), "" | "?"));
    let occasion = known("Event").or_else(|| known("Site"));
    let mut game = lichess::game(found);
    game["result"] = found.result.as_str().into();
    game["date"] = date.into();
    game["event"] = occasion.into();
    game["ply"] = found.ply.into();
    game["san"] = san.into();
    game
}
