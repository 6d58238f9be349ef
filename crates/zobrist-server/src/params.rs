//! The parameters of a request, read so that each fault is named.

use std::{convert::Infallible, fmt::Display, ops::RangeInclusive, str::FromStr};

use axum::{extract::FromRequestParts, http::request::Parts};
use zobrist::{Color, Position};
use zobrist_pgn::{AnyGame, Date, GameFilter, Speed};
use zobrist_variants::Variant;

use crate::{
    refusal::Refusal,
    rules::{Rules, Usual},
};

/// Where each of Lichess's rating bands begins.
const BANDS: [u16; 9] = [0, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2500];

/// One with an empty value counts as not given.
pub(crate) struct Params(Vec<(String, String)>);

impl<S: Sync> FromRequestParts<S> for Params {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Params, Infallible> {
        let pairs = form_urlencoded::parse(request.uri.query().unwrap_or_default().as_bytes());
        Ok(Params(pairs.into_owned().filter(|(_, value)| !value.trim().is_empty()).collect()))
    }
}

impl Params {
    pub fn remove(&mut self, names: &[&str]) {
        self.0.retain(|(name, _)| !names.contains(&name.as_str()));
    }

    /// Removes `since` and `until` where they are the defaults of Lichess's specification. Generated
    /// clients send those to ask for all games, which here include undated and older ones.
    pub fn remove_default_dates(&mut self) {
        self.0.retain(|(name, value)| {
            let Ok(date) = value.trim().parse::<Date>() else { return true };
            !matches!(
                (name.as_str(), date.year(), date.month(), date.day()),
                ("since", 1952, None | Some(1), None) | ("until", 3000, None | Some(12), None)
            )
        });
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.trim())
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>, Refusal> {
        let mut values = self.values(name);
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(Refusal::bad(name, "given more than once")),
        }
    }

    /// The items between commas. Some clients repeat the parameter instead.
    pub fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        let items = self.values(name).flat_map(|value| value.split(','));
        items.map(str::trim).filter(|item| !item.is_empty())
    }

    pub fn parsed_list<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>, Refusal> {
        self.list(name).map(|text| parse(name, text)).collect()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.text(name)?.map(|text| parse(name, text)).transpose()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.text(name)?.map(|text| number(name, text)).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Refusal> {
        // Python's clients write `True`.
        let read = |text: &str| match &*text.to_ascii_lowercase() {
            "true" | "1" | "yes" | "on" => Ok(true),
            "false" | "0" | "no" | "off" => Ok(false),
            _ => Err(bad_value(name, text, "expected true or false")),
        };
        self.text(name)?.map(read).transpose()
    }

    pub fn color(&self) -> Result<Option<Color>, Refusal> {
        match self.text("color")? {
            None => Ok(None),
            Some("white") => Ok(Some(Color::White)),
            Some("black") => Ok(Some(Color::Black)),
            Some(text) => Err(bad_value("color", text, "expected white or black")),
        }
    }

    /// What `variant` gives.
    pub fn usual(&self, default: Option<Variant>) -> Result<Usual, Refusal> {
        let Some(text) = self.text("variant")? else { return Ok(Usual::of(default)) };
        // Clients send Lichess's keys, such as `fromPosition`, or its names, such as `From Position`.
        match &*text.replace(' ', "").to_ascii_lowercase() {
            "standard" | "chess" | "fromposition" => Ok(Usual::of(None)),
            "chess960" => {
                let start = Position::START.to_setup().with_chess960(true).validate();
                start.map(Usual::Chess).map_err(Refusal::internal)
            }
            _ => text.parse().map(Some).map(Usual::of).map_err(|_| {
                let names =
                    Vec::from_iter(Variant::ALL.iter().map(|variant| variant.lichess_name()));
                let names = names.join(", ");
                bad_value(
                    "variant",
                    text,
                    format_args!("expected {names}, standard, chess960 or fromPosition"),
                )
            }),
        }
    }

    /// What `fen` and `play` give.
    pub fn line<P: Rules>(&self, usual: P) -> Result<P::Game, Refusal> {
        let start = self.text("fen")?.map_or(Ok(usual), |fen| usual.read_fen(fen));
        let mut line = P::Game::from_position(start.map_err(|cause| Refusal::bad("fen", cause))?);
        for (number, text) in (1..).zip(self.list("play")) {
            let mv = line.position().parse_move(text.as_bytes()).map_err(|cause| {
                Refusal::bad("play", format_args!("{cause} {text:?} at ply {number}"))
            })?;
            line.push(mv).map_err(Refusal::internal)?;
        }
        Ok(line)
    }

    /// What `since`, `until`, `speeds` and `ratings` give.
    pub fn filter(&self) -> Result<GameFilter, Refusal> {
        let speeds = self.parsed_list::<Speed>("speeds")?;
        let bands = self.list("ratings").map(band).collect::<Result<Vec<_>, _>>()?;

        // Clients ask for all games by listing every value. That includes games that lack the tag.
        let mut filter = GameFilter::new();
        if !Speed::ALL.iter().all(|speed| speeds.contains(speed)) {
            filter = filter.speeds(speeds);
        }
        if !BANDS.iter().all(|lowest| bands.iter().any(|band| band.contains(lowest))) {
            filter = filter.average_ratings(bands);
        }
        if let Some(date) = self.parsed("since")? {
            filter = filter.since(date);
        }
        if let Some(date) = self.parsed("until")? {
            filter = filter.until(date);
        }
        Ok(filter)
    }
}

/// The band that a rating lies in.
fn band(text: &str) -> Result<RangeInclusive<u16>, Refusal> {
    let rating: u16 = number("ratings", text)?;
    let next = BANDS.partition_point(|&lowest| lowest <= rating);
    Ok(BANDS[next - 1]..=BANDS.get(next).map_or(u16::MAX, |lowest| lowest - 1))
}

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|cause| bad_value(name, text, cause))
}

fn number<T: FromStr>(name: &str, text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|_| bad_value(name, text, "expected a whole number in the usual range"))
}

fn bad_value(name: &str, text: &str, expectation: impl Display) -> Refusal {
    Refusal::bad(name, format_args!("{expectation}, not {text:?}"))
}
