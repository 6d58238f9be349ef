//! An offline opening explorer: a web page and the Lichess explorer API over your own games.
//!
//! ```no_run
//! # #[cfg(feature = "server")] {
//! use zobrist_db::Index;
//! use zobrist_server::Server;
//!
//! let server = Server::bind("127.0.0.1", 9002)?;
//! println!("Open http://{}", server.address());
//! server.run(Index::open("games.index")?)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Serve an index or a collection | [`Server`] |
//! | Add a repertoire, or limit the time of a search | [`Server::repertoire`], [`Server::time_limit`] |
//! | Let another website read the answers | [`Origin`] |
//!
//! # Features
//!
//! - `server` (default): everything but [`SvgBoard`], which is re-exported from `zobrist`.

#![forbid(unsafe_code)]

#[cfg(feature = "server")]
mod access;
#[cfg(feature = "server")]
mod assets;
#[cfg(feature = "server")]
mod database;
#[cfg(feature = "server")]
mod lichess;
#[cfg(feature = "server")]
mod page;
#[cfg(feature = "server")]
mod params;
#[cfg(feature = "server")]
mod players;
#[cfg(feature = "server")]
mod refusal;
#[cfg(feature = "server")]
mod rules;
#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
pub use access::{Origin, ParseOriginError};
#[cfg(feature = "server")]
pub use server::{ServeError, Server};
pub use zobrist::SvgBoard;
