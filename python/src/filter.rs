//! The keyword arguments that choose games.

use std::{fmt::Display, path::PathBuf, str::FromStr};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyMapping},
};
use zobrist::Color;
use zobrist_db::Collection;
use zobrist_pgn::{GameFilter, Input, PlayerOutcome, Spellings};

use crate::{errors::Raise, values};

const NAMES: [&str; 16] = [
    "player",
    "color",
    "opponent",
    "exact_names",
    "spellings",
    "outcome",
    "min_rating",
    "max_rating",
    "since",
    "until",
    "speed",
    "result",
    "event",
    "site",
    "eco",
    "tag",
];

/// The arguments that make sense only together.
#[derive(Default)]
struct Players {
    player: Option<String>,
    color: Option<Color>,
    opponent: Option<String>,
    exact_names: bool,
    spellings: Option<Spellings>,
    outcomes: Vec<PlayerOutcome>,
}

/// Each value may also be the text that the command line takes, since Spark passes only strings.
pub fn game_filter(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<GameFilter> {
    let (mut filter, mut players) = (GameFilter::new(), Players::default());
    for (name, value) in keywords.into_iter().flatten() {
        let name = name.extract::<&str>()?;
        match name {
            _ if value.is_none() && NAMES.contains(&name) => {}
            "player" => players.player = Some(person(name, &value)?),
            "color" => players.color = Some(side(name, &value)?),
            "opponent" => players.opponent = Some(person(name, &value)?),
            "exact_names" => players.exact_names = parse(name, &value.to_string().to_lowercase())?,
            "spellings" => players.spellings = Some(spellings(&value)?),
            "outcome" => players.outcomes = several(name, &value)?,
            "min_rating" => filter = filter.min_rating(one(name, &value)?),
            "max_rating" => filter = filter.max_rating(one(name, &value)?),
            "since" => filter = filter.since(one(name, &value)?),
            "until" => filter = filter.until(one(name, &value)?),
            "speed" => filter = filter.speeds(several(name, &value)?),
            "result" => filter = filter.results(several(name, &value)?),
            "event" => filter = filter.event(value.extract()?),
            "site" => filter = filter.site(value.extract()?),
            "eco" => filter = filter.eco(several(name, &value)?),
            "tag" => filter = with_tags(filter, &value)?,
            _ => {
                let names = NAMES.join(", ");
                let message = format!("unexpected argument '{name}'; the filters are {names}");
                return Err(PyTypeError::new_err(message));
            }
        }
    }
    let spellings = players.spellings.take();
    Ok(spellings.iter().fold(players.apply(filter)?, GameFilter::spellings).noting_names())
}

/// As [`Collection::resolve_names`], without the GIL.
pub fn resolve_names(
    py: Python<'_>,
    games: &Collection,
    filter: GameFilter,
) -> PyResult<GameFilter> {
    py.detach(|| games.resolve_names(filter)).map_err(Raise::raise)
}

impl Players {
    fn apply(self, filter: GameFilter) -> PyResult<GameFilter> {
        let Players { player, color, opponent, exact_names, outcomes, .. } = self;
        let filter = opponent.iter().fold(filter, |filter, name| match exact_names {
            true => filter.exact_opponent(name),
            false => filter.opponent(name),
        });
        let refuse = |what| Err(PyValueError::new_err(format!("{what} of a player; name one")));
        match player {
            Some(name) if exact_names => Ok(filter.exact_player(&name, color).outcomes(outcomes)),
            Some(name) => Ok(filter.player(&name, color).outcomes(outcomes)),
            None if color.is_some() => refuse("color is the side"),
            None if !outcomes.is_empty() => refuse("outcome is the result"),
            None => Ok(filter),
        }
    }
}

fn person(name: &str, value: &Bound<'_, PyAny>) -> PyResult<String> {
    let text: String = value.extract()?;
    let has_word = text.contains(char::is_alphanumeric);
    if has_word { Ok(text) } else { Err(bad_value(name, &text, "expected a name")) }
}

fn spellings(path: &Bound<'_, PyAny>) -> PyResult<Spellings> {
    let input = Input::from_path(path.extract::<PathBuf>()?);
    path.py().detach(|| Spellings::read(input)).map_err(Raise::raise)
}

/// Takes `NAME=VALUE`, or a mapping from each name to a value or to several that will do.
fn with_tags(mut filter: GameFilter, tags: &Bound<'_, PyAny>) -> PyResult<GameFilter> {
    if let Ok(text) = tags.extract::<&str>() {
        let parts = text.split_once('=');
        let (name, value) = parts.ok_or_else(|| bad_value("tag", text, "expected NAME=VALUE"))?;
        return Ok(filter.tag(name.trim(), value));
    }
    for item in tags.cast::<PyMapping>()?.items()? {
        let (name, wanted): (String, Bound<'_, PyAny>) = item.extract()?;
        let values = values::strings(&wanted)?;
        filter = values.iter().fold(filter, |filter, value| filter.tag(&name, value));
    }
    Ok(filter)
}

fn side(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Color> {
    match value.str()?.to_str()?.to_ascii_lowercase().as_str() {
        "white" | "true" => Ok(Color::White),
        "black" | "false" => Ok(Color::Black),
        other => Err(bad_value(name, other, "expected WHITE or BLACK")),
    }
}

fn one<T: FromStr<Err: Display>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    parse(name, value.str()?.to_str()?)
}

fn several<T: FromStr<Err: Display>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<T>> {
    let texts = values::strings(value)?;
    texts.iter().flat_map(|text| text.split(',')).map(|text| parse(name, text)).collect()
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.trim().parse().map_err(|cause| bad_value(name, text, cause))
}

fn bad_value(name: &str, text: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("bad {name} {text:?}: {cause}"))
}
