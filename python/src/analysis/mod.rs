//! Other engines, the store of evaluations, and the mistakes in games.

pub mod client;
pub mod games;
pub mod store;
