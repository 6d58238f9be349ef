//! The limits that keep memory bounded whatever the input. All are far above real use.

/// The most text in one game, or in one line of a list of positions.
pub(crate) const MAX_GAME_BYTES: usize = 16 << 20;

/// The deepest that variations may nest.
pub(crate) const MAX_VARIATION_DEPTH: usize = 1000;

/// The most plies in a main line. The 75-move rule ends every game by 17,697.
pub(crate) const MAX_PLIES: usize = 65_535;

/// The most tags on one game.
pub(crate) const MAX_TAGS: usize = 1000;
