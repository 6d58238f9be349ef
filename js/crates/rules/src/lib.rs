//! Positions, moves and games, of standard chess and of the variants.

mod game;
mod moves;
mod position;
