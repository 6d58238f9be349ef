//! The keyword arguments that choose games.

use std::{fmt::Display, path::PathBuf, str::FromStr};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyMapping, PyString},
};
use zobrist_db::{Collection, Error, FilterOptions, GameFilter, Input, Spellings};

use crate::{errors::Raise, values};

/// Each value may also be the text that the command line takes, since Spark passes only strings.
pub fn game_filter(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<GameFilter> {
    let mut options = FilterOptions::default();
    for (name, value) in keywords.into_iter().flatten() {
        let name = name.extract::<&str>()?;
        if name != "spellings" && !FilterOptions::NAMES.contains(&name) {
            let names = FilterOptions::NAMES.join(", ");
            return Err(PyTypeError::new_err(format!(
                "unexpected argument '{name}'; the filters are {names}, spellings"
            )));
        }
        let texts = match name {
            _ if value.is_none() => continue,
            "spellings" => {
                let input = Input::from_path(value.extract::<PathBuf>()?);
                options.spellings = Some(
                    value.py().detach(|| Spellings::read(input)).map_err(Raise::raise)?.into(),
                );
                continue;
            }
            "color" => vec![color_name(&value)?],
            "tag" if !value.is_instance_of::<PyString>() => tags(value.cast()?)?,
            "event" | "site" | "opening" => vec![value.extract()?],
            "player" | "opponent" | "without_event" | "outcome" | "speed" | "result" | "eco" => {
                values::strings(&value)?
            }
            _ => vec![value.str()?.to_string()],
        };
        texts.iter().try_for_each(|text| options.set(name, text)).map_err(Raise::raise)?;
    }
    options.to_filter().map_err(Raise::raise)
}

/// As [`Collection::resolve_names`], without the GIL. Ctrl-C ends it.
pub fn resolve_names(
    py: Python<'_>,
    games: &Collection,
    filter: GameFilter,
) -> PyResult<GameFilter> {
    let games =
        games.clone().observer(|_| Python::attach(|py| py.check_signals()).map_err(Error::stopped));
    py.detach(|| games.resolve_names(filter)).map_err(Raise::raise)
}

/// `NAME=VALUE` for each value of a mapping from names to one value or to several that will do.
fn tags(mapping: &Bound<'_, PyMapping>) -> PyResult<Vec<String>> {
    let mut tags = Vec::new();
    for item in mapping.items()? {
        let (name, wanted): (String, Bound<'_, PyAny>) = item.extract()?;
        tags.extend(values::strings(&wanted)?.iter().map(|value| format!("{name}={value}")));
    }
    Ok(tags)
}

/// `WHITE` and `BLACK` are `True` and `False`.
fn color_name(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = value.str()?.to_string();
    Ok(match &*text.to_ascii_lowercase() {
        "true" => "white".into(),
        "false" => "black".into(),
        _ => text,
    })
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.trim()
        .parse()
        .map_err(|cause| PyValueError::new_err(format!("bad {name} {text:?}: {cause}")))
}
