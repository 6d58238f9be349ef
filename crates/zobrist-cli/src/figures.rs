//! A command's figures, said once for scripts and for people.

use anyhow::Result;
use serde_json::Value;

use crate::{
    json::{self, Fields},
    output::{self, grouped},
};

/// The fields of a flat JSON object, and the rows that people see in their place.
#[derive(Default)]
pub struct Figures {
    json: Vec<(&'static str, Value)>,
    rows: Vec<(&'static str, String)>,
}

impl Figures {
    pub fn field(mut self, name: &'static str, value: impl Into<Value>) -> Figures {
        self.json.push((name, value.into()));
        self
    }

    /// A row without text is left out.
    pub fn row(mut self, label: &'static str, text: impl Into<Option<String>>) -> Figures {
        self.rows.extend(text.into().map(|text| (label, text)));
        self
    }

    pub fn count(self, name: &'static str, label: &'static str, count: u64) -> Figures {
        self.field(name, count).row(label, grouped(count))
    }

    /// A count that people see only if it is not 0.
    pub fn rare_count(self, name: &'static str, label: &'static str, count: u64) -> Figures {
        self.field(name, count).row(label, (count > 0).then(|| grouped(count)))
    }

    pub fn print(self, as_json: bool) -> Result<()> {
        if as_json {
            return json::print(&Fields(self.json));
        }
        Ok(output::write_fields(&mut output::stdout(), &self.rows)?)
    }
}
