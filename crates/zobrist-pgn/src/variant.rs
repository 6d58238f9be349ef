//! The names that programs give to standard chess and Chess960 in the `Variant` tag.

/// Whether the name means Chess960, or `None` for a game that is neither.
pub(crate) fn is_chess960(name: &str) -> Option<bool> {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    match letters.flat_map(char::to_lowercase).collect::<String>().as_str() {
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
        _ => None,
    }
}
