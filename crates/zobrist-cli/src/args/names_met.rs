//! Saying which spellings `--player` and `--opponent` matched, so that a wrong one is seen.

use std::sync::OnceLock;

use zobrist_db::{GameFilter, NamesMet};

use crate::output::{escaped, grouped, print_note, print_warning};

const SPELLINGS_SHOWN: usize = 12;

/// The command's filter, and whether the command itself lists what matched.
static WATCHED: OnceLock<(GameFilter, bool)> = OnceLock::new();

/// Has the filter note its names for [`report_names`].
pub fn watched(filter: GameFilter, lists_names: bool) -> GameFilter {
    WATCHED.get_or_init(|| (filter.noting_names(), lists_names)).0.clone()
}

pub fn report_names() {
    let Some((filter, lists_names)) = WATCHED.get() else { return };
    for NamesMet { asked, matched, nearest, .. } in filter.names_met() {
        let is_as_typed = matches!(&matched[..], [only] if only.eq_ignore_ascii_case(&asked));
        let asked = escaped(&asked);
        if !nearest.is_empty() {
            print_warning(format_args!(
                "no name matches \"{asked}\"; the nearest: {}",
                listed(&nearest)
            ));
        } else if !(matched.is_empty() || is_as_typed || *lists_names) {
            print_note(format_args!("\"{asked}\" matched {}", listed(&matched)));
        }
    }
}

fn listed(names: &[String]) -> String {
    let (shown, others) = names.split_at(names.len().min(SPELLINGS_SHOWN));
    let shown =
        shown.iter().map(|name| format!("\"{}\"", escaped(name))).collect::<Vec<_>>().join(", ");
    match others.len() as u64 {
        0 => shown,
        more => format!("{shown} and {} more, which `zobrist players` lists", grouped(more)),
    }
}
