//! `show --variant`

use anyhow::Result;
use serde_json::{Value, json};
use zobrist::{Color, DrawClaim, Role, SvgBoard};
use zobrist_variants::{Variant, VariantGame, VariantOutcome, VariantPosition};

use super::{Shown, Trace, color_name, ongoing, print_fields, sorted};
use crate::output::{self, counted};

impl Shown for VariantGame {
    fn drawing(&self) -> SvgBoard {
        self.svg()
    }

    fn trace(&self) -> Trace {
        Trace::of_variant(self)
    }

    fn to_json(&self) -> Value {
        let position = self.position();
        json!({
            "variant": self.variant().name(),
            "fen": position.fen(),
            "shredder_fen": position.shredder_fen(),
            "key": position.key().to_string(),
            // A variant has only the one key.
            "key128": null,
            "polyglot": null,
            "legal_moves": sorted(position.legal_moves().iter().map(|&mv| position.uci(mv))),
            "check": position.is_check(),
            "repetitions": self.repetitions(),
            "status": self.outcome().map_or("ongoing", VariantOutcome::name),
            "winner": position.winner().map(color_name),
            "draw_claim": self.draw_claim().map(DrawClaim::name),
        })
    }

    fn print(&self) -> Result<()> {
        let position = self.position();
        let status = match self.outcome() {
            Some(outcome) => outcome.to_string(),
            None => ongoing(position.turn(), position.is_check(), self.draw_claim()),
        };
        let mut fields = vec![
            ("Variant", self.variant().tag().to_owned()),
            ("FEN", position.fen()),
            ("Key", position.key().to_string()),
        ];
        for color in Color::ALL {
            fields
                .extend(holdings(position, color).map(|text| (color.pick("White", "Black"), text)));
        }
        fields.push(("Status", status));
        let moves = sorted(position.legal_moves().iter().map(|&mv| position.san(mv)));
        output::write_variant_board(&mut output::stdout(), self)?;
        print_fields(fields, self.repetitions(), &moves)
    }
}

/// What a side has that the board does not show.
fn holdings(position: &VariantPosition, color: Color) -> Option<String> {
    match position.variant() {
        Variant::Crazyhouse => {
            let held = Role::ALL.into_iter().rev().filter_map(|role| {
                let count = position.pocket(role.of(color));
                (count > 0).then(|| counted(count.into(), &role.to_string()))
            });
            let held = held.reduce(|all, more| format!("{all}, {more}"));
            Some(format!("{} in hand", held.as_deref().unwrap_or("nothing")))
        }
        Variant::ThreeCheck => {
            Some(format!("{} given", counted(position.checks_given(color).into(), "check")))
        }
        _ => None,
    }
}
