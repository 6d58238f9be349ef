//! Live analysis of the board. It comes as a line of JSON for each better result, for as long as the client listens.

use std::{
    mem,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use axum::{body::Body, extract::State, http::header::CONTENT_TYPE, response::IntoResponse};
use serde::Serialize;
use tokio::{sync::mpsc, task, time::sleep};
use zobrist::{Game, Position};
use zobrist_analysis::{
    Control, EngineChoice, Limit, ScoredLine, Searcher,
    uci::{EngineError, Failure},
};
use zobrist_variants::to_standard;

use super::stream::Stream;
use crate::{
    database::{Answer, Database},
    http_error::HttpError,
    params::Params,
};

const LINES: usize = 3;
const DEEPEST: u8 = 60;
/// A forgotten tab must not keep a core busy.
const LONGEST: Duration = Duration::from_secs(60);
const PLIES_SHOWN: usize = 12;

/// The one engine of a server. Each search stops the one before, so analysis never takes more cores than it has threads.
#[derive(Debug, Default)]
pub(crate) struct LiveEngine {
    pub choice: EngineChoice,
    latest: Mutex<Control>,
    running: Mutex<Option<Searcher>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Thinking {
    engine: String,
    depth: u8,
    lines: Vec<EngineLine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct EngineLine {
    evaluation: String,
    uci: String,
    text: String,
}

pub(super) async fn analysis(State(database): State<Database>, params: Params) -> Answer {
    let line = to_standard(&params.line()?)
        .ok_or_else(|| HttpError::bad("variant", "the engine plays only standard chess"))?;
    let (control, (sender, chunks)) = (Control::new(), mpsc::channel(LINES * usize::from(DEEPEST)));
    let latest = &database.settings().engine.latest;
    mem::replace(&mut *latest.lock().unwrap_or_else(PoisonError::into_inner), control.clone())
        .stop();

    let (guard, timed) = (control.stop_on_drop(), control.clone());
    task::spawn(async move {
        sleep(LONGEST).await;
        timed.stop();
    });
    task::spawn_blocking(move || {
        // A client that does not read must not hold up the engine.
        let send = |json: serde_json::Result<String>| {
            drop(sender.try_send(json.ok().map(|json| (json + "\n").into())))
        };
        let outcome = database
            .settings()
            .engine
            .search(&line, &control, &|found| send(serde_json::to_string(&found)));
        if let Err(error) = outcome {
            send(serde_json::to_string(&HttpError::internal(error)));
        }
        drop(sender.try_send(None));
    });
    let body = Body::new(Stream { first: None, chunks, _guard: Box::new(guard) });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], body).into_response())
}

impl LiveEngine {
    fn search(
        &self,
        line: &Game,
        control: &Control,
        show: &dyn Fn(Thinking),
    ) -> Result<(), EngineError> {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        if control.is_stopped() {
            return Ok(());
        }
        // The start is not called off, since the next search would only begin it again.
        let mut searcher = running.take().map_or_else(|| self.choice.start(&Control::new()), Ok)?;
        let engine = searcher.name().to_owned();
        let mut report = |lines: &[ScoredLine]| {
            let depth = lines.first().map_or(0, |best| best.depth);
            let lines = lines.iter().map(|found| EngineLine::new(line.position(), found)).collect();
            show(Thinking { engine: engine.clone(), depth, lines });
        };
        match searcher.search(
            line,
            Limit::Depth(DEEPEST),
            searcher.most_lines().min(LINES),
            control,
            &mut report,
        ) {
            Ok(lines) => report(&lines),
            Err(EngineError { failure: Failure::Cancelled, .. }) => {}
            Err(error) => return Err(error),
        }
        *running = Some(searcher);
        Ok(())
    }
}

impl EngineLine {
    fn new(position: &Position, found: &ScoredLine) -> EngineLine {
        let mut line = Game::from(*position);
        found.moves.iter().take(PLIES_SHOWN).for_each(|&mv| line.push_unchecked(mv));
        EngineLine {
            evaluation: format!("{:+}", found.evaluation),
            uci: found.moves[0].to_string(),
            text: line.to_movetext(),
        }
    }
}
