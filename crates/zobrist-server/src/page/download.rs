//! Sending a whole list as PGN, no faster than the client takes it.

use std::{
    io, mem,
    pin::Pin,
    task::{Context, Poll},
};

use axum::{
    body::{Body, Bytes},
    extract::State,
    response::Response,
};
use hyper::body::Frame;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::{choice::Choice, games};
use crate::{
    database::{Answer, Database, Job, Kind, Presence},
    lichess,
    params::Params,
    refusal::Refusal,
    rules::{Rules, by_rules},
};

const PIECE_BYTES: usize = 64 * 1024;

/// A piece of the text, or none at its end.
type Piece = Option<Bytes>;

pub(super) async fn games(State(database): State<Database>, params: Params) -> Answer {
    let (sender, mut pieces) = mpsc::channel(2);
    let work = move |job: &Job<'_>| {
        by_rules!(send, params.usual(None)?, job, &params, &sender).map(|()| Response::default())
    };
    let (presence, task) = database.start(Kind::Download, Box::new(work)).await?;
    // Until the first piece has gone out, a fault can still be told.
    let Some(first) = pieces.recv().await else { return task.await.map_err(Refusal::internal)? };
    Ok(lichess::as_pgn(Body::new(Download { first, pieces, _presence: presence })))
}

fn send(
    usual: impl Rules,
    job: &Job<'_>,
    params: &Params,
    sender: &Sender<Piece>,
) -> Result<(), Refusal> {
    let send = |piece| sender.blocking_send(piece).map_err(|_| Refusal::client_left());
    let search = games::search(usual, params, Choice::new(job, params)?.filter())?;
    let mut text = String::new();
    job.export(&games::sorted(search, params)?, &mut |pgn| {
        text += &pgn;
        if text.len() >= PIECE_BYTES {
            send(Some(mem::take(&mut text).into()))?;
        }
        // The limit is on searching, and not on the length of the list or the speed of the client.
        job.restart_clock();
        Ok(())
    })?;
    send(Some(text.into()))?;
    send(None)
}

struct Download {
    first: Piece,
    pieces: Receiver<Piece>,
    _presence: Presence,
}

impl hyper::body::Body for Download {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let next = match self.first.take() {
            Some(first) => Poll::Ready(Some(Some(first))),
            None => self.pieces.poll_recv(context),
        };
        next.map(|next| match next {
            Some(piece) => piece.map(|piece| Ok(Frame::data(piece))),
            // This breaks the connection, so that a part is never saved as if it were the whole.
            None => Some(Err(io::Error::other("the export has failed"))),
        })
    }
}
