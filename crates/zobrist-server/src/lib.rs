//! An offline opening explorer: a web page and the Lichess explorer API over your own games.
//!
//! ```no_run
//! use zobrist_db::Collection;
//! use zobrist_server::Server;
//!
//! let server = Server::bind("127.0.0.1", 9002)?;
//! println!("Open http://{}", server.address());
//! server.serve(Collection::open(["games.index"])?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Serve a collection | [`Server`] |
//! | Add a repertoire, or limit the time of a search | [`Server::repertoire`], [`Server::time_limit`] |
//! | Show evaluations, and choose the engine | [`Server::evaluations`], [`Server::engine`] |
//! | Let another website read the answers | [`Origin`] |

#![forbid(unsafe_code)]

mod access;
mod assets;
mod database;
mod http_error;
mod lichess;
mod page;
mod params;
mod players;
mod server;
mod watched;

pub use access::{Origin, ParseOriginError};
pub use server::{ServeError, Server};
