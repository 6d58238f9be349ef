//! The flags that choose an engine, and say how far it searches.

use std::{
    env,
    num::NonZero,
    path::PathBuf,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use anyhow::Result;
use zobrist_analysis::{Analyser, EngineChoice, Error, Limit, Progress};
use zobrist_syzygy::Tablebase;

use crate::{interrupt, progress::Bar};

#[derive(clap::Args)]
#[command(next_help_heading = "The engine")]
pub struct EngineArgs {
    /// The program of a UCI engine, such as stockfish [default: the built-in engine]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,

    /// Set one of its options, as in Hash=256; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,

    /// Take it to hang if it is silent for so long
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    engine_timeout: NonZero<u32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The engine")]
pub struct LimitArgs {
    /// Search each position to this depth, in plies
    #[arg(long, value_name = "N", default_value_t = Analyser::DEFAULT_DEPTH, value_parser = clap::value_parser!(u8).range(1..=126))]
    depth: u8,

    /// Search so many nodes instead
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    nodes: Option<NonZero<u64>>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.into(), value.into()))
}

impl EngineArgs {
    pub fn choice(&self) -> EngineChoice {
        let timeout = Duration::from_secs(self.engine_timeout.get().into());
        EngineChoice { program: self.engine.clone(), options: self.options.clone(), timeout }
    }

    /// One that shows its progress, and ends at Ctrl-C. `before_bar` makes room for that.
    pub fn analyser(
        &self,
        limit: &LimitArgs,
        threads: usize,
        before_bar: impl Fn() + Send + Sync + 'static,
    ) -> Analyser {
        let limit =
            limit.nodes.map_or(Limit::Depth(limit.depth), |nodes| Limit::Nodes(nodes.get()));
        let bar = Mutex::new(None);
        interrupt::expect_polling();
        Analyser::new().engine(self.choice()).limit(limit).threads(threads).observer(
            move |Progress { done, total, .. }| {
                let mut bar = bar.lock().unwrap_or_else(PoisonError::into_inner);
                if done < total && !interrupt::has_come() {
                    bar.get_or_insert_with(|| {
                        before_bar();
                        Bar::of_searches(total)
                    })
                    .reach(done);
                } else {
                    *bar = None;
                }
                if interrupt::has_come() { Err(Error::stopped("interrupted")) } else { Ok(()) }
            },
        )
    }
}

/// Takes lists as an engine's `SyzygyPath` does, unless a folder really has that name.
pub fn open_tablebase(paths: &[PathBuf]) -> Result<Tablebase> {
    let split = |path: &PathBuf| {
        if path.is_dir() { vec![path.clone()] } else { env::split_paths(path).collect() }
    };
    Ok(Tablebase::open(paths.iter().flat_map(split).filter(|path| !path.as_os_str().is_empty()))?)
}
