//! The options that an engine declares.

use std::ops::RangeInclusive;

/// How the protocol writes an empty text.
const EMPTY: &str = "<empty>";

/// An option, from a line such as `option name Hash type spin default 16 min 1 max 1024`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UciOption {
    /// Its name, in which case does not matter.
    pub name: String,
    /// `check`, `spin`, `combo`, `button` or `string`.
    pub kind: String,
    /// Its value at the start.
    pub default: Option<String>,
    /// The least that a `spin` takes.
    pub min: Option<i64>,
    /// The most that a `spin` takes.
    pub max: Option<i64>,
    /// The values of a `combo`.
    pub choices: Vec<String>,
}

impl UciOption {
    /// Reads what follows the word `option`.
    pub fn parse(text: &str) -> Option<UciOption> {
        let mut fields: Vec<(&str, Vec<&str>)> = Vec::new();
        for word in text.split_whitespace() {
            // A name may hold any keyword but the one that ends it.
            let keywords: &[_] = match fields.last() {
                None => &["name"],
                Some(("name", _)) => &["type"],
                Some(_) => &["default", "min", "max", "var"],
            };
            match fields.last_mut() {
                _ if keywords.contains(&word) => fields.push((word, Vec::new())),
                last => last?.1.push(word),
            }
        }
        let mut option = UciOption::default();
        for (keyword, words) in fields {
            let value = words.join(" ");
            match keyword {
                "name" => option.name = value,
                "type" => option.kind = value,
                "default" => {
                    option.default = Some(if value == EMPTY { String::new() } else { value })
                }
                "min" => option.min = value.parse().ok(),
                "max" => option.max = value.parse().ok(),
                _ => option.choices.push(value),
            }
        }
        Some(option).filter(|option| !option.name.is_empty() && !option.kind.is_empty())
    }

    /// A value as the engine spells it. A button has none.
    ///
    /// # Errors
    ///
    /// With what the option takes, if it is not this.
    ///
    /// ```
    /// let elo = zobrist_analysis::uci::UciOption::parse("name UCI_Elo type spin default 1350 min 1350 max 2850").unwrap();
    /// assert_eq!(elo.check("800").unwrap_err(), "takes a number from 1350 to 2850 for UCI_Elo, and not \"800\"");
    /// ```
    pub fn check(&self, value: &str) -> Result<Option<String>, String> {
        let refuse =
            |wanted: String| format!("takes {wanted} for {}, and not {value:?}", self.name);
        let choose = |choices: &[&str]| {
            let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value.trim()));
            choice.map(|&choice| Some(choice.into())).ok_or_else(|| refuse(choices.join(" or ")))
        };
        match &*self.kind {
            "button" => Ok(None),
            "check" => choose(&["true", "false"]),
            "combo" => choose(&Vec::from_iter(self.choices.iter().map(String::as_str))),
            "spin" => {
                let range =
                    RangeInclusive::new(self.min.unwrap_or(i64::MIN), self.max.unwrap_or(i64::MAX));
                let number = value.trim().parse().ok().filter(|number| range.contains(number));
                let wanted = || format!("a number from {} to {}", range.start(), range.end());
                number.map(|number| Some(number.to_string())).ok_or_else(|| refuse(wanted()))
            }
            _ if value.contains(['\n', '\r']) => Err(refuse("one line".into())),
            _ => Ok(Some(value.into())),
        }
    }
}
