//! The page's filters, and the explanation of what they did.

use serde::Serialize;
use zobrist_db::{FilterOptions, GameFilter, MissingTags, NamesMet, Spelling};

use crate::{database::Job, http_error::HttpError, params::Params};

const SPELLINGS_SHOWN: usize = 6;
const FILTERS: [&str; 17] = [
    "player",
    "opponent",
    "color",
    "outcome",
    "result",
    "rating",
    "maxRating",
    "event",
    "site",
    "eco",
    "tag",
    "opponentRating",
    "maxOpponentRating",
    "withoutEvent",
    "opening",
    "minPlies",
    "maxPlies",
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Explanation<'a> {
    spellings: Vec<Spelled>,
    unknown_names: Vec<UnknownName<'a>>,
    missing_tags: Option<String>,
    /// How many games there are without the filters, if those leave none.
    without_filters: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Spelled {
    asked: String,
    names: Vec<String>,
    more: usize,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LeftOut {
    name: String,
    games: Option<u64>,
    reason: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct UnknownName<'a> {
    parameter: &'static str,
    asked: &'a str,
    nearest: Vec<String>,
}

/// The games that a request chooses.
pub(super) struct Choice<'a> {
    params: &'a Params,
    filter: GameFilter,
}

impl<'a> Choice<'a> {
    pub fn new(job: &Job<'_>, params: &'a Params) -> Result<Choice<'a>, HttpError> {
        let (exact_names, spellings) =
            (params.flag("exact")? == Some(true), job.settings.spellings.clone());
        let naming = FilterOptions { exact_names, spellings, ..FilterOptions::default() };
        Ok(Choice { params, filter: job.games.resolve_names(params.filter(naming, &FILTERS)?)? })
    }

    pub fn filter(&self) -> GameFilter {
        self.filter.clone()
    }

    /// Call it after the filter has been used. `count_all` is asked only if that left no games.
    pub fn explain(
        &self,
        games: u64,
        missing_tags: MissingTags,
        count_all: &dyn Fn() -> Result<u64, HttpError>,
    ) -> Explanation<'a> {
        let is_emptied = games == 0 && !self.filter.is_empty();
        let names = self.filter.names_met();
        let unknown = names.iter().filter(|met| met.matched.is_empty()).filter_map(|met| {
            let find = |parameter| {
                Some((parameter, self.params.values(parameter).find(|&name| name == met.asked)?))
            };
            let (parameter, asked) = find("player").or_else(|| find("opponent"))?;
            Some(UnknownName { parameter, asked, nearest: met.nearest.clone() })
        });
        Explanation {
            unknown_names: unknown.collect(),
            spellings: names.into_iter().filter_map(spelled).collect(),
            missing_tags: (!missing_tags.is_empty()).then(|| missing_tags.to_string()),
            // The answer itself is known, so a count that fails or takes too long is left out.
            without_filters: is_emptied.then(count_all).and_then(Result::ok),
        }
    }
}

/// What a name matched and left out, unless that is only itself.
fn spelled(NamesMet { asked, matched, left_out, .. }: NamesMet) -> Option<Spelled> {
    let more = matched.len().saturating_sub(SPELLINGS_SHOWN);
    let names =
        Vec::from_iter(matched.into_iter().take(SPELLINGS_SHOWN).map(|spelling| spelling.name));
    let left_out = left_out.into_iter().take(SPELLINGS_SHOWN);
    let left_out = Vec::from_iter(left_out.map(|(Spelling { name, games, .. }, reason)| LeftOut {
        name,
        games,
        reason: reason.to_string(),
    }));
    let is_news =
        !left_out.is_empty() || names.iter().any(|name| !name.eq_ignore_ascii_case(&asked));
    is_news.then_some(Spelled { asked, names, more, left_out })
}
