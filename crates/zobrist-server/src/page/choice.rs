//! The page's filters, and the explanation of what they did.

use serde::Serialize;
use zobrist_db::{FilterOptions, GameFilter, MissingTags, NamesMet, Spelling};

use crate::{database::Job, http_error::HttpError, params::Params};

const SPELLINGS_SHOWN: usize = 16;
/// Each parameter for a name, and the one that holds the spellings chosen for it, a line each.
const NAMES: [(&str, &str); 2] = [("player", "playerOnly"), ("opponent", "opponentOnly")];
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
    parameter: &'static str,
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
    /// The filter before any spellings were chosen.
    typed: GameFilter,
}

impl<'a> Choice<'a> {
    pub fn new(job: &Job<'_>, params: &'a Params) -> Result<Choice<'a>, HttpError> {
        let (exact_names, spellings) =
            (params.flag("exact")? == Some(true), job.settings.spellings.clone());
        let mut options = FilterOptions { exact_names, spellings, ..FilterOptions::default() };
        let filter = params.filter(&mut options, &FILTERS)?;
        if let Some(fault) = options.contradiction() {
            return Err(fault.into());
        }
        let typed = job.games_of(params)?.resolve_names(filter)?;
        let mut filter = typed.clone();
        for (parameter, only) in NAMES {
            if let Some((name, spellings)) = params.values(parameter).next().zip(params.text(only)?)
            {
                filter = filter.only_spellings(name, &Vec::from_iter(spellings.lines()));
            }
        }
        Ok(Choice { params, filter, typed })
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
        let (mut spellings, mut unknown_names, usual) =
            (Vec::new(), Vec::new(), self.typed.names_met());
        for mut met in self.filter.names_met() {
            let find = |(parameter, _)| {
                Some((parameter, self.params.values(parameter).find(|&name| name == met.asked)?))
            };
            let Some((parameter, asked)) = NAMES.into_iter().find_map(find) else { continue };
            if met.matched.is_empty() {
                unknown_names.push(UnknownName {
                    parameter,
                    asked,
                    nearest: std::mem::take(&mut met.nearest),
                });
            }
            spellings.extend(spelled(
                parameter,
                met,
                usual.iter().find(|usual| usual.asked == asked),
            ));
        }
        Explanation {
            unknown_names,
            spellings,
            missing_tags: (!missing_tags.is_empty()).then(|| missing_tags.to_string()),
            // The answer itself is known, so a count that fails or takes too long is left out.
            without_filters: is_emptied.then(count_all).and_then(Result::ok),
        }
    }
}

/// What a name matched and left out, unless that is only itself. `usual` is what it means if no spellings are chosen.
fn spelled(parameter: &'static str, met: NamesMet, usual: Option<&NamesMet>) -> Option<Spelled> {
    let (NamesMet { asked, matched, .. }, usual) = (met, usual?);
    let switched_off = usual.matched.iter().map(|spelling| (spelling, "switched off".to_owned()));
    let unlike = usual.left_out.iter().map(|(spelling, reason)| (spelling, reason.to_string()));
    let left_out = (switched_off.chain(unlike))
        .filter(|(spelling, _)| matched.iter().all(|taken| taken.name != spelling.name))
        .map(|(Spelling { name, games, .. }, reason)| LeftOut {
            name: name.clone(),
            games: *games,
            reason,
        });
    let left_out = Vec::from_iter(left_out.take(SPELLINGS_SHOWN));
    let more = matched.len().saturating_sub(SPELLINGS_SHOWN);
    let names =
        Vec::from_iter(matched.into_iter().take(SPELLINGS_SHOWN).map(|spelling| spelling.name));
    let is_news =
        !left_out.is_empty() || names.iter().any(|name| !name.eq_ignore_ascii_case(&asked));
    is_news.then_some(Spelled { parameter, asked, names, more, left_out })
}
