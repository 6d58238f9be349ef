//! Positions, moves and games. The crate is built twice, for standard chess and for the variants, so
//! that a page which needs only the first downloads only that. Their types name their methods alike,
//! and `kind` has the rest.

mod game;
#[cfg_attr(feature = "variants", path = "variants.rs")]
#[cfg_attr(not(feature = "variants"), path = "standard.rs")]
mod kind;
mod moves;
mod position;
