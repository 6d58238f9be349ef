//! The body of an answer that work on another thread is still writing.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll},
};

use axum::body::Bytes;
use hyper::body::Frame;
use tokio::sync::mpsc::Receiver;

/// A chunk of the text, or none at its end.
pub(super) type Chunk = Option<Bytes>;

pub(super) struct Stream {
    pub first: Chunk,
    pub chunks: Receiver<Chunk>,
    /// Dropping it stops the work.
    pub _guard: Box<dyn Send>,
}

impl hyper::body::Body for Stream {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let next = match self.first.take() {
            Some(first) => Poll::Ready(Some(Some(first))),
            None => self.chunks.poll_recv(context),
        };
        next.map(|next| match next {
            Some(chunk) => chunk.map(|chunk| Ok(Frame::data(chunk))),
            // This breaks the connection, so that a part is never saved as if it were the whole.
            None => Some(Err(io::Error::other("the work has failed"))),
        })
    }
}
