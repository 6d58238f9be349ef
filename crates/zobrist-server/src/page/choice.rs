//! The page's filters, and saying what they did.

use serde_json::{Value, json};
use zobrist_db::Searchable;
use zobrist_pgn::{GameFilter, MissingTags, NamesMet};

use crate::{
    database::{Job, first_game},
    params::Params,
    refusal::Refusal,
    rules::{Usual, by_rules},
};

const SPELLINGS_SHOWN: usize = 6;

/// The games that a request chooses.
pub(super) struct Choice<'a> {
    job: &'a Job<'a>,
    usual: Usual,
    /// Under the parameter that gives each.
    names: Vec<(&'static str, &'a str)>,
    has_exact_names: bool,
    filter: GameFilter,
}

impl<'a> Choice<'a> {
    pub fn new(job: &'a Job<'a>, params: &'a Params) -> Result<Choice<'a>, Refusal> {
        let (player, opponent) = (name(params, "player")?, name(params, "opponent")?);
        for parameter in ["color", "outcome"] {
            if player.is_none() && params.list(parameter).next().is_some() {
                return Err(Refusal::bad(parameter, "this is about a player, so name one too"));
            }
        }
        let (color, has_exact_names) = (params.color()?, params.flag("exact")? == Some(true));
        let mut filter = conditions(params)?;
        filter = player.into_iter().fold(filter, |filter, name| match has_exact_names {
            true => filter.exact_player(name, color),
            false => filter.player(name, color),
        });
        filter = opponent.into_iter().fold(filter, |filter, name| match has_exact_names {
            true => filter.exact_opponent(name),
            false => filter.opponent(name),
        });
        let filter = job.settings.spellings.iter().fold(filter, GameFilter::spellings);
        let filter = job.games.resolve_names(filter)?.noting_names();
        let names = [("player", player), ("opponent", opponent)].into_iter();
        let names = names.filter_map(|(parameter, name)| Some((parameter, name?))).collect();
        Ok(Choice { job, usual: params.usual(None)?, names, has_exact_names, filter })
    }

    pub fn filter(&self) -> GameFilter {
        self.filter.clone()
    }

    /// Call it after the filter has been used. `count_all` is asked only if that left no games.
    pub fn explain(
        &self,
        games: u64,
        missing_tags: MissingTags,
        count_all: &dyn Fn() -> Result<u64, Refusal>,
    ) -> Value {
        let spellings = self.filter.names_met().into_iter().filter_map(spellings);
        let is_emptied = games == 0 && !self.filter.is_empty();
        let doubted = self.names.iter().filter(|_| is_emptied);
        // The answer itself is known, so an explanation that fails or takes too long is left out.
        json!({
            "spellings": Value::from_iter(spellings),
            "unknownNames": Value::from_iter(doubted.filter_map(|&name| self.if_unknown(name))),
            "missingTags": (!missing_tags.is_empty()).then(|| missing_tags.to_string()),
            "withoutFilters": is_emptied.then(count_all).and_then(Result::ok),
        })
    }

    /// The names that come nearest to one that no game of the collection has.
    fn if_unknown(&self, (parameter, name): (&str, &str)) -> Option<Value> {
        let named =
            if self.has_exact_names { GameFilter::exact_player } else { GameFilter::player };
        let filter = named(GameFilter::new(), name, None);
        let filter = self.job.settings.spellings.iter().fold(filter, GameFilter::spellings);
        let filter = self.job.games.resolve_names(filter).ok()?.noting_names();
        by_rules!(try_on_games, self.usual, self.job, filter.clone()).ok()?;
        let met = filter.names_met().pop().filter(|met| met.matched.is_empty())?;
        Some(json!({ "parameter": parameter, "asked": name, "nearest": met.nearest }))
    }
}

/// Shows a filter the games, until one passes.
fn try_on_games(usual: impl Searchable, job: &Job<'_>, filter: GameFilter) -> Result<(), Refusal> {
    job.find(&first_game(usual, filter)).map(drop)
}

/// What a name matched, unless that is only itself.
fn spellings(NamesMet { asked, matched, .. }: NamesMet) -> Option<Value> {
    let (names, others) = matched.split_at(matched.len().min(SPELLINGS_SHOWN));
    let is_news = names.iter().any(|name| !name.eq_ignore_ascii_case(&asked));
    is_news.then(|| json!({ "asked": asked, "names": names, "more": others.len() }))
}

/// A name without a word would match every game.
fn name<'a>(params: &'a Params, parameter: &str) -> Result<Option<&'a str>, Refusal> {
    match params.text(parameter)? {
        Some(name) if !name.contains(|c: char| c.is_alphanumeric() || c == '?') => {
            Err(Refusal::bad(parameter, "a name needs a letter or a digit"))
        }
        name => Ok(name),
    }
}

/// All but the names.
fn conditions(params: &Params) -> Result<GameFilter, Refusal> {
    let (lowest, highest) = (params.number("rating")?, params.number("maxRating")?);
    let mut filter = (params.filter()?.results(params.parsed_list("result")?))
        .outcomes(params.parsed_list("outcome")?)
        .eco(params.parsed_list("eco")?);
    filter = lowest.into_iter().fold(filter, GameFilter::min_rating);
    filter = highest.into_iter().fold(filter, GameFilter::max_rating);
    filter = params.text("event")?.into_iter().fold(filter, GameFilter::event);
    filter = params.text("site")?.into_iter().fold(filter, GameFilter::site);
    let Some(tag) = params.text("tag")? else { return Ok(filter) };
    let parts = tag.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let expected = || Refusal::bad("tag", "expected a name and a value, as in Annotator=Tal");
    let (name, value) = parts.ok_or_else(expected)?;
    Ok(filter.tag(name.trim(), value.trim()))
}
