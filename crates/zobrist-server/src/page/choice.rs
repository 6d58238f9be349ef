//! The page's filters, and the explanation of what they did.

use serde::Serialize;
use zobrist_db::{Collection, FilterOptions, GameFilter, MissingTags, NamesMet, Search};

use crate::{database::Job, http_error::HttpError, params::Params};

const SPELLINGS_SHOWN: usize = 6;
const FILTERS: [&str; 11] = [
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
pub(super) struct Spelled {
    asked: String,
    names: Vec<String>,
    more: usize,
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
    games: Collection,
    params: &'a Params,
    /// The options that say how a name is matched.
    naming: FilterOptions,
    filter: GameFilter,
}

impl<'a> Choice<'a> {
    pub fn new(job: &Job<'_>, params: &'a Params) -> Result<Choice<'a>, HttpError> {
        let games = job.games.clone().variant(params.start(None)?.variant());
        let (exact_names, spellings) =
            (params.flag("exact")? == Some(true), job.settings.spellings.clone());
        let naming = FilterOptions { exact_names, spellings, ..FilterOptions::default() };
        let filter = games.resolve_names(params.filter(naming.clone(), &FILTERS)?)?.noting_names();
        Ok(Choice { games, params, naming, filter })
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
        let doubted = ["player", "opponent"].into_iter().filter(|_| is_emptied);
        // The answer itself is known, so an explanation that fails or takes too long is left out.
        Explanation {
            spellings: self.filter.names_met().into_iter().filter_map(spelled).collect(),
            unknown_names: doubted.filter_map(|parameter| self.if_unknown(parameter)).collect(),
            missing_tags: (!missing_tags.is_empty()).then(|| missing_tags.to_string()),
            without_filters: is_emptied.then(count_all).and_then(Result::ok),
        }
    }

    /// The names that come nearest to one that no game of the collection has.
    fn if_unknown(&self, parameter: &'static str) -> Option<UnknownName<'a>> {
        let asked = self.params.text(parameter).ok()??;
        let filter =
            FilterOptions { player: Some(asked.into()), ..self.naming.clone() }.to_filter().ok()?;
        let filter = self.games.resolve_names(filter).ok()?.noting_names();
        self.games.find(&Search::all(filter.clone()).limit(1).stop_at_limit(true)).ok()?;
        let met = filter.names_met().pop().filter(|met| met.matched.is_empty())?;
        Some(UnknownName { parameter, asked, nearest: met.nearest })
    }
}

/// What a name matched, unless that is only itself.
fn spelled(NamesMet { asked, matched: mut names, .. }: NamesMet) -> Option<Spelled> {
    let more = names.len().saturating_sub(SPELLINGS_SHOWN);
    names.truncate(SPELLINGS_SHOWN);
    let is_news = names.iter().any(|name| !name.eq_ignore_ascii_case(&asked));
    is_news.then_some(Spelled { asked, names, more })
}
