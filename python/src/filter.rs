//! The keyword arguments that choose games.

use std::{fmt::Display, str::FromStr};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};
use zobrist::Color;
use zobrist_pgn::GameFilter;

use crate::values;

const NAMES: &str = "player, color, min_rating, max_rating, since, until, speed and result";

/// Each value may also be the text that the command line takes, since Spark passes only strings.
pub fn game_filter(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<GameFilter> {
    let (mut filter, mut player, mut color) = (GameFilter::new(), None, None);
    for (name, value) in keywords.into_iter().flatten() {
        match name.extract::<&str>()? {
            "player" | "color" | "min_rating" | "max_rating" | "since" | "until" | "speed"
            | "result"
                if value.is_none() => {}
            "player" => player = Some(value.extract::<String>()?),
            "color" => color = Some(side("color", &value)?),
            name @ "min_rating" => filter = filter.min_rating(one(name, &value)?),
            name @ "max_rating" => filter = filter.max_rating(one(name, &value)?),
            name @ "since" => filter = filter.since(one(name, &value)?),
            name @ "until" => filter = filter.until(one(name, &value)?),
            name @ "speed" => filter = filter.speeds(several(name, &value)?),
            name @ "result" => filter = filter.results(several(name, &value)?),
            other => {
                let message = format!("unexpected argument '{other}'; the filters are {NAMES}");
                return Err(PyTypeError::new_err(message));
            }
        }
    }
    match (player, color) {
        (Some(name), _) if !name.contains(char::is_alphanumeric) => {
            Err(PyValueError::new_err(format!("bad player {name:?}: expected a name")))
        }
        (Some(name), color) => Ok(filter.player(&name, color)),
        (None, Some(_)) => Err(PyValueError::new_err("color is the side of a player; name one")),
        (None, None) => Ok(filter),
    }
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

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.trim().parse().map_err(|cause| bad_value(name, text, cause))
}

fn bad_value(name: &str, text: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("bad {name} {text:?}: {cause}"))
}
