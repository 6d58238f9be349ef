//! The parameters of a request, read so that each fault is named.

use std::{convert::Infallible, fmt::Display, ops::RangeInclusive, str::FromStr};

use axum::{extract::FromRequestParts, http::request::Parts};
use zobrist::{Color, DroppedRights, FenParser, Game, Position};
use zobrist_db::{Date, FilterError, FilterOptions, GameFilter, RATING_BANDS, Speed};
use zobrist_variants::{Variant, VariantFenError, VariantPosition};

use crate::http_error::HttpError;

/// The parameters whose names differ from those in [`FilterOptions`].
const OPTION_NAMES: [(&str, &str); 7] = [
    ("rating", "min_rating"),
    ("maxRating", "max_rating"),
    ("opponentRating", "min_opponent_rating"),
    ("maxOpponentRating", "max_opponent_rating"),
    ("withoutEvent", "without_event"),
    ("minPlies", "min_plies"),
    ("maxPlies", "max_plies"),
];
/// The parameters that may come several times.
const REPEATED: [&str; 3] = ["player", "opponent", "withoutEvent"];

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

    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.trim())
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>, HttpError> {
        let mut values = self.values(name);
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(HttpError::bad(name, "given more than once")),
        }
    }

    /// The items between commas. Some clients repeat the parameter instead.
    pub fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        let items = self.values(name).flat_map(|value| value.split(','));
        items.map(str::trim).filter(|item| !item.is_empty())
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, HttpError> {
        self.text(name)?.map(|text| parse(name, text)).transpose()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, HttpError> {
        self.text(name)?.map(|text| number(name, text)).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, HttpError> {
        // Python's clients write `True`.
        let read = |text: &str| match &*text.to_ascii_lowercase() {
            "true" | "1" | "yes" | "on" => Ok(true),
            "false" | "0" | "no" | "off" => Ok(false),
            _ => Err(bad_value(name, text, "expected true or false")),
        };
        self.text(name)?.map(read).transpose()
    }

    pub fn color(&self) -> Result<Option<Color>, HttpError> {
        let mut options = FilterOptions::default();
        if let Some(text) = self.text("color")? {
            options.set("color", text).map_err(|error| HttpError::bad("color", error.reason))?;
        }
        Ok(options.color)
    }

    /// The usual start under the rules that `variant` names.
    pub fn start(&self, default: Option<Variant>) -> Result<VariantPosition, HttpError> {
        let Some(text) = self.text("variant")? else {
            return Ok(default.unwrap_or_default().start());
        };
        // Clients send Lichess's keys, such as `fromPosition`, or its names, such as `From Position`.
        match &*text.replace(' ', "").to_ascii_lowercase() {
            "standard" | "chess" | "fromposition" => Ok(Position::START.into()),
            "chess960" => {
                let start = Position::START.to_setup().with_chess960(true).validate();
                start.map(Into::into).map_err(HttpError::internal)
            }
            _ => text.parse().map(Variant::start).map_err(|_| {
                let names =
                    Vec::from_iter(Variant::ALL.iter().map(|variant| variant.lichess_name()))
                        .join(", ");
                bad_value(
                    "variant",
                    text,
                    format_args!("expected {names}, chess960 or fromPosition"),
                )
            }),
        }
    }

    /// What `variant`, `fen` and `play` give on the page, which leaves the first out for standard chess.
    pub fn line(&self) -> Result<Game<VariantPosition>, HttpError> {
        self.line_under(self.start(None)?)
    }

    /// What `fen` gives under the rules of `start`.
    pub fn fen_under(&self, start: VariantPosition) -> Result<VariantPosition, HttpError> {
        let start = self.text("fen")?.map_or(Ok(start), |fen| read_fen(&start, fen));
        start.map_err(|cause| HttpError::bad("fen", cause))
    }

    /// What `fen` and `play` give under the rules of `start`.
    pub fn line_under(&self, start: VariantPosition) -> Result<Game<VariantPosition>, HttpError> {
        let mut line = Game::from(self.fen_under(start)?);
        for (number, text) in (1..).zip(self.list("play")) {
            line.push_text(text).map_err(|cause| {
                HttpError::bad("play", format_args!("{cause} {text:?} at ply {number}"))
            })?;
        }
        Ok(line)
    }

    /// The filter of `options`, of the parameters in `names`, and of Lichess's `since`, `until`, `speeds`
    /// and `ratings`.
    pub fn filter(
        &self,
        options: &mut FilterOptions,
        names: &[&str],
    ) -> Result<GameFilter, HttpError> {
        for &name in names.iter().chain(&["since", "until"]) {
            let option =
                OPTION_NAMES.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
            if !REPEATED.contains(&name) {
                self.text(name)?;
            }
            for text in self.values(name) {
                options.set(option, text).map_err(|error| HttpError::bad(name, error.reason))?;
            }
        }
        // Clients ask for all games by listing every value. That includes games that lack the tag.
        options.speed =
            self.list("speeds").map(|text| parse("speeds", text)).collect::<Result<_, _>>()?;
        if Speed::ALL.iter().all(|speed| options.speed.contains(speed)) {
            options.speed.clear();
        }
        let mut bands = self.list("ratings").map(band).collect::<Result<Vec<_>, _>>()?;
        if RATING_BANDS.iter().all(|lowest| bands.iter().any(|band| band.contains(lowest))) {
            bands.clear();
        }
        Ok(options.to_filter()?.average_ratings(bands))
    }
}

impl From<FilterError> for HttpError {
    fn from(FilterError { option, reason, .. }: FilterError) -> HttpError {
        HttpError::bad(
            OPTION_NAMES.iter().find(|pair| pair.1 == option).map_or(&option, |pair| pair.0),
            reason,
        )
    }
}

/// Reads a FEN under the rules of `start`. Lichess reads `KQkq` as the outermost rooks whatever the
/// variant, so its clients do not say that a position is of Chess960, even in the middle of a game.
pub(crate) fn read_fen(
    start: &VariantPosition,
    fen: &str,
) -> Result<VariantPosition, VariantFenError> {
    let parse = |is_chess960| {
        VariantPosition::from_fen(start.variant(), fen, FenParser::new().chess960(is_chess960))
    };
    let position = parse(start.is_chess960())?;
    match position.dropped_rights(fen) {
        Some(DroppedRights::NeedChess960) => parse(true),
        _ => Ok(position),
    }
}

/// The band that a rating lies in.
fn band(text: &str) -> Result<RangeInclusive<u16>, HttpError> {
    let rating: u16 = number("ratings", text)?;
    let next = RATING_BANDS.partition_point(|&lowest| lowest <= rating);
    Ok(RATING_BANDS[next - 1]..=RATING_BANDS.get(next).map_or(u16::MAX, |lowest| lowest - 1))
}

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, HttpError> {
    text.parse().map_err(|cause| bad_value(name, text, cause))
}

fn number<T: FromStr>(name: &str, text: &str) -> Result<T, HttpError> {
    text.parse().map_err(|_| bad_value(name, text, "expected a whole number in the usual range"))
}

fn bad_value(name: &str, text: &str, expectation: impl Display) -> HttpError {
    HttpError::bad(name, format_args!("{expectation}, not {text:?}"))
}
