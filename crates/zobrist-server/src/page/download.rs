//! Sending a whole list as PGN, no faster than the client takes it.

use std::{mem, time::Duration};

use axum::{body::Body, extract::State, response::Response};
use tokio::{
    runtime::Handle,
    sync::mpsc::{self, Sender},
    time::timeout,
};
use zobrist_db::{Error, ExportOptions};

use super::{
    choice::Choice,
    games,
    stream::{Chunk, Stream},
};
use crate::{
    database::{Answer, Database, Job, Kind},
    http_error::HttpError,
    lichess,
    params::Params,
};

const CHUNK_BYTES: usize = 64 * 1024;

pub(super) async fn games(State(database): State<Database>, params: Params) -> Answer {
    let (sender, mut chunks) = mpsc::channel(2);
    let shared = database.clone();
    let work = move |job: &Job<'_>| {
        send(job, &params, &|chunk| send_chunk(&sender, chunk, &shared))
            .map(|()| Response::default())
    };
    let (guard, task) = database.start(Kind::Download, Box::new(work)).await?;
    // Until the first chunk has gone out, a fault can still be told.
    let Some(first) = chunks.recv().await else { return task.await.map_err(HttpError::internal)? };
    Ok(lichess::as_pgn(Body::new(Stream { first, chunks, _guard: Box::new(guard) })))
}

/// Waits for as long as the client likes, unless other downloads need its place.
fn send_chunk(sender: &Sender<Chunk>, chunk: Chunk, database: &Database) -> Result<(), Error> {
    const STALLED_AFTER: Duration = Duration::from_secs(1);
    loop {
        match Handle::current().block_on(timeout(STALLED_AFTER, sender.reserve())) {
            Ok(Ok(room)) => {
                room.send(chunk);
                return Ok(());
            }
            Err(_) if !database.is_busy(Kind::Download) => {}
            _ => return Err(Error::stopped(HttpError::client_left())),
        }
    }
}

fn send(
    job: &Job<'_>,
    params: &Params,
    send: &dyn Fn(Chunk) -> Result<(), Error>,
) -> Result<(), HttpError> {
    let search = games::search(params, Choice::new(job, params)?.filter())?;
    let search = search.export_options(ExportOptions {
        strip: Vec::from_iter(params.parsed("strip")?),
        notation: params.parsed("notation")?,
        max_ply: params.number("maxPly")?,
        from_match: params.flag("fromMatch")? == Some(true),
        name_openings: params.flag("nameOpenings")? == Some(true),
    });
    let mut text = String::new();
    job.games.for_each_pgn(&games::sorted(search, params)?, |_, pgn| {
        text += &pgn;
        if text.len() >= CHUNK_BYTES {
            send(Some(mem::take(&mut text).into()))?;
        }
        // The limit is on searching, and not on the length of the list or the speed of the client.
        job.restart_clock();
        Ok(())
    })?;
    send(Some(text.into()))?;
    Ok(send(None)?)
}
