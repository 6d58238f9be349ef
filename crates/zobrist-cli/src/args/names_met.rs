//! Saying which spellings `--player` and `--opponent` matched, so that a wrong one is seen.

use std::sync::OnceLock;

use zobrist_db::{Exclusion, GameFilter, NamesMet, Spelling};

use crate::output::{counted, escaped, grouped, print_note, print_warning};

const SPELLINGS_SHOWN: usize = 12;

/// The command's filter, and whether the command itself lists what matched.
static WATCHED: OnceLock<(GameFilter, bool)> = OnceLock::new();

/// Has the filter note its names for [`report_names`].
pub fn watched(filter: GameFilter, lists_names: bool) -> GameFilter {
    WATCHED.get_or_init(|| (filter.noting_names(), lists_names)).0.clone()
}

pub fn report_names() {
    let Some((filter, lists_names)) = WATCHED.get() else { return };
    for NamesMet { asked, matched, left_out, nearest, .. } in filter.names_met() {
        let is_as_typed = matches!(&matched[..], [only] if only.name.eq_ignore_ascii_case(&asked));
        let asked = quoted(&asked);
        if !nearest.is_empty() {
            print_warning(format_args!(
                "no name matches {asked}; the nearest: {}",
                listed(nearest.iter().map(|name| quoted(name)))
            ));
        } else if !(matched.is_empty() || is_as_typed || *lists_names) {
            print_note(format_args!(
                "{asked} matched {}",
                listed(matched.iter().map(|spelling| described(spelling, None)))
            ));
        }
        let (near, others): (Vec<_>, Vec<_>) =
            left_out.iter().partition(|(_, reason)| *reason == Exclusion::Spelling);
        if !others.is_empty() {
            let others = listed(
                others.into_iter().map(|(spelling, reason)| described(spelling, Some(*reason))),
            );
            print_note(format_args!("{asked} left out other people: {others}"));
        }
        if !near.is_empty() {
            let near = listed(near.into_iter().map(|(spelling, _)| described(spelling, None)));
            print_warning(format_args!(
                "{asked} left out {near}, which may be the same person; give the flag again to add a spelling"
            ));
        }
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", escaped(name))
}

fn described(spelling: &Spelling, reason: Option<Exclusion>) -> String {
    let facts = spelling
        .games
        .map(|games| counted(games, "game"))
        .into_iter()
        .chain(reason.map(|reason| reason.to_string()));
    let facts =
        facts.reduce(|all, more| format!("{all}; {more}")).map(|facts| format!(" ({facts})"));
    quoted(&spelling.name) + &facts.unwrap_or_default()
}

fn listed(mut names: impl ExactSizeIterator<Item = String>) -> String {
    let shown = Vec::from_iter(names.by_ref().take(SPELLINGS_SHOWN)).join(", ");
    match names.len() as u64 {
        0 => shown,
        more => format!("{shown} and {} more, which `zobrist players` lists", grouped(more)),
    }
}
