//! What the commands on an index print.

use anyhow::Result;
use serde_json::{Value, json};
use zobrist_db::Index;

use crate::output::{self, grouped};

/// Figures under their names in JSON, and as people see them.
#[derive(Default)]
pub struct Report {
    json: serde_json::Map<String, Value>,
    fields: Vec<(&'static str, String)>,
}

impl Report {
    pub fn with(
        mut self,
        name: &str,
        value: impl Into<Value>,
        label: &'static str,
        text: String,
    ) -> Report {
        self.json.insert(name.into(), value.into());
        self.fields.push((label, text));
        self
    }

    pub fn with_count(self, name: &str, label: &'static str, count: u64) -> Report {
        self.with(name, count, label, grouped(count))
    }

    pub fn with_contents(self, index: &Index) -> Report {
        let each = index.bytes().checked_div(index.games());
        let each =
            each.map(|bytes| format!(", {} bytes a game", grouped(bytes))).unwrap_or_default();
        let size = format!("{}{each}", indicatif::HumanBytes(index.bytes()));
        self.with_count("games", "Games", index.games())
            .with_variants(index)
            .with_count("plies", "Plies", index.plies())
            .with_count("openings", "Opening names", index.opening_names())
            .with("bytes", index.bytes(), "Size", size)
            .with_count("segments", "Segments", index.segments() as u64)
            .with_count("format", "Format", index.format().into())
    }

    fn with_variants(mut self, index: &Index) -> Report {
        let variants = index.variants();
        let counts = variants.iter().map(|(variant, games)| (variant.name(), json!(games)));
        self.json.insert("variants".into(), counts.collect());
        let words =
            variants.iter().map(|(variant, games)| format!("{} {variant}", grouped(*games)));
        let text = words.collect::<Vec<_>>().join(", ");
        self.fields.extend((!variants.is_empty()).then_some(("Of variants", text)));
        self
    }

    pub fn print(self, as_json: bool) -> Result<()> {
        match as_json {
            true => output::print_json(&self.json.into()),
            false => Ok(output::write_fields(&mut output::stdout(), &self.fields)?),
        }
    }
}
