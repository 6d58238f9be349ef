//! A server over the test games, and a client that sends exactly what it is told to.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    sync::LazyLock,
    thread,
};

use serde_json::Value;
use zobrist_db::Collection;
use zobrist_server::Server;

pub const QUEENS_GAMBIT: &str = "play=d2d4,g8f6,c2c4,e7e6,g1f3,d7d5,b1c3";

pub static PLAIN: LazyLock<SocketAddr> = LazyLock::new(|| start(|server| server));

pub fn start(configure: impl FnOnce(Server) -> Server) -> SocketAddr {
    serve(include_str!("../games.pgn"), configure)
}

pub fn serve(pgn: &str, configure: impl FnOnce(Server) -> Server) -> SocketAddr {
    let games = Collection::from_pgn("games.pgn", pgn).indexed().unwrap();
    let server = configure(Server::bind("127.0.0.1", 0).unwrap());
    let address = server.address();
    thread::spawn(|| server.serve(games));
    address
}

pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

/// `request` is a method and a path.
pub fn send(server: SocketAddr, request: &str, headers: &[&str]) -> Reply {
    let lines = [&[&format!("{request} HTTP/1.1"), "Connection: close"], headers, &["", ""]]
        .concat()
        .join("\r\n");
    let (mut stream, mut reply) = (TcpStream::connect(server).unwrap(), Vec::new());
    // A server that refuses a request part-way resets the connection, after its reply.
    drop(stream.write_all(lines.as_bytes()));
    drop(stream.read_to_end(&mut reply));
    let reply = String::from_utf8(reply).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

pub fn get(path: &str) -> Reply {
    get_from(*PLAIN, path)
}

pub fn get_from(server: SocketAddr, path: &str) -> Reply {
    send(server, &format!("GET {}", path.replace(' ', "+")), &["Host: localhost"])
}

#[track_caller]
pub fn json(path: &str) -> Value {
    json_from(*PLAIN, path)
}

#[track_caller]
pub fn json_from(server: SocketAddr, path: &str) -> Value {
    let reply = get_from(server, path);
    assert_eq!(reply.status, 200, "{path}: {}", reply.body);
    serde_json::from_str(&reply.body).unwrap()
}

/// One field of each object in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
