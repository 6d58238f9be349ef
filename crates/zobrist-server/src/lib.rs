//! An offline opening explorer: a web page and the Lichess explorer API over your own games.
//!
//! ```no_run
//! use zobrist_db::Index;
//! use zobrist_server::Server;
//!
//! let server = Server::bind("127.0.0.1", 9002)?;
//! println!("Open http://{}", server.address());
//! server.run(Index::open("games.index")?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Serve an index | [`Server`] |
//! | Let another website read the answers | [`Origin`] |
//! | Draw a position with the page's pieces | [`SvgBoard`] |

#![forbid(unsafe_code)]

mod access;
mod assets;
mod database;
mod lichess;
mod page_api;
mod params;
mod refusal;
mod server;
mod svg;

pub use access::{Origin, ParseOriginError};
pub use server::{ServeError, Server};
pub use svg::SvgBoard;
