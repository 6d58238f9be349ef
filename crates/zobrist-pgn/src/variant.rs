//! The names that programs give to standard chess and Chess960 in the `Variant` tag.

/// Whether the name means Chess960, or `None` for a game that is neither.
pub(crate) fn is_chess960(name: &str) -> Option<bool> {
    match folded(name).as_str() {
        "" | "standard" | "standardchess" | "chess" | "normal" | "classical" | "classic"
        | "orthodox" | "fromposition" | "setup" => Some(false),
        "chess960"
        | "960"
        | "fischerandom"
        | "fischerrandom"
        | "fischerrandomchess"
        | "fischerandomchess"
        | "fischer"
        | "frc"
        | "dfrc"
        | "doublefischerrandom"
        | "wildfr"
        | "freestyle"
        | "freestylechess"
        | "chess9lx" => Some(true),
        _ => needs_fen(name).then_some(false),
    }
}

/// Whether the name means standard chess from another start, which only a `FEN` tag can give. The
/// numbers are those of the chess servers' wild games; the others have other rules.
pub(crate) fn needs_fen(name: &str) -> bool {
    let name = folded(name);
    let name = name.strip_suffix("chess").or(name.strip_suffix("game")).unwrap_or(&name);
    let wild = name.strip_prefix("wild").or(name.strip_prefix('w'));
    matches!(wild, Some("0" | "1" | "2" | "3" | "4" | "5" | "8" | "8a" | "castle"))
        || matches!(name, "odds" | "handicap" | "nocastle" | "shuffle" | "upsidedown")
}

fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
