//! Lists of games, by a position or by a pattern.

use serde::Serialize;
use zobrist_db::{
    Color, FoundGame, GameFilter, Matching, Pattern, PatternError, Query, Results, Search, Variant,
    VariantMove, VariantPosition,
};

use super::{
    choice::{Choice, Explanation},
    json,
};
use crate::{
    database::{Answer, Job},
    http_error::HttpError,
    lichess::RatedPlayer,
    params::Params,
};

const LONGEST_PAGE: usize = 100;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameList<'a> {
    #[serde(flatten)]
    results: Results,
    games: Vec<ListedGame<'a>>,
    explanation: Explanation<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListedGame<'a> {
    id: String,
    white: RatedPlayer<'a>,
    black: RatedPlayer<'a>,
    result: &'static str,
    date: Option<String>,
    event: Option<&'a str>,
    speed: Option<String>,
    /// The ply at which it first matches.
    ply: usize,
    /// What it played there.
    san: Option<String>,
}

pub(super) fn list(job: &Job<'_>, params: &Params) -> Answer {
    let (choice, (offset, limit)) = (Choice::new(job, params)?, page(params)?);
    let wanted = sorted(search(params, choice.filter())?, params)?;
    let (games, found) = job.games.find(&wanted.offset(offset as u64).limit(limit as u64))?;
    let count_all = || Ok(job.games.find(&search(params, GameFilter::new())?.limit(0))?.1.games);

    let line = params.line()?;
    let position = (matching(params)? == Matching::Position).then(|| line.position());
    json(GameList {
        results: found.results,
        games: games.iter().map(|game| ListedGame::new(game, position)).collect(),
        explanation: choice.explain(found.games, found.missing_tags, &count_all),
    })
}

/// The offset and the limit.
pub(super) fn page(params: &Params) -> Result<(usize, usize), HttpError> {
    let limit = params.number("limit")?.unwrap_or(LONGEST_PAGE).min(LONGEST_PAGE);
    Ok((params.number("offset")?.unwrap_or(0), limit))
}

pub(super) fn search(params: &Params, filter: GameFilter) -> Result<Search, HttpError> {
    let Some(text) = params.text("pattern")? else {
        let query = Query::reaching(&params.line()?).filter(filter);
        return Ok(Search::new(query).matching(matching(params)?));
    };
    let explain = |error: PatternError| {
        HttpError::bad("pattern", error.message()).with_excerpt(error.excerpt())
    };
    let pattern: Pattern = text.parse().map_err(explain)?;
    let is_either_color = params.flag("either")? == Some(true);
    let pattern = if is_either_color { pattern.either_color() } else { pattern };
    if params.start(None)?.variant() != Variant::Standard {
        return Err(HttpError::bad("pattern", "variants have no patterns"));
    }
    Ok(Search::pattern(pattern, filter))
}

pub(super) fn sorted(search: Search, params: &Params) -> Result<Search, HttpError> {
    let search = search.reverse(params.flag("reverse")? == Some(true));
    if params.text("sort")? == Some("id") {
        return Ok(search);
    }
    Ok(match params.parsed("sort")? {
        Some(key) => search.sort(key),
        None => search,
    })
}

fn matching(params: &Params) -> Result<Matching, HttpError> {
    match params.text("match")? {
        None | Some("position") => Ok(Matching::Position),
        Some("pawns") => Ok(Matching::Pawns),
        Some("material") => Ok(Matching::Material),
        Some("any") => Ok(Matching::Any),
        Some(_) => Err(HttpError::bad("match", "expected position, pawns, material or any")),
    }
}

impl<'a> ListedGame<'a> {
    /// `asked` is the position that the game was found by, if any.
    pub fn new(found: &'a FoundGame, asked: Option<&VariantPosition>) -> ListedGame<'a> {
        let tags = &found.tags;
        ListedGame {
            id: found.id.to_string(),
            white: RatedPlayer::of(tags, Color::White),
            black: RatedPlayer::of(tags, Color::Black),
            result: found.result.as_str(),
            date: tags.date().map(|date| date.to_string().replace(".??", "").replace('.', "-")),
            event: tags.known("Event").or_else(|| tags.known("Site")),
            speed: tags.speed().map(|speed| speed.to_string()),
            ply: found.ply,
            san: found.next_move.and_then(|mv| match &found.position {
                Some(matched) => Some(numbered(matched, mv)),
                None => asked.map(|asked| asked.san(mv)),
            }),
        }
    }
}

pub(super) fn numbered(position: &VariantPosition, mv: VariantMove) -> String {
    let dots = position.turn().pick(".", "…");
    format!("{}{dots} {}", position.fullmove_number(), position.san(mv))
}
