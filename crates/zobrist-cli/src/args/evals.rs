//! `[--evals DIR]`

use std::{cell::Cell, path::PathBuf};

use anyhow::Result;
use zobrist_analysis::{Error, Store};

use crate::output::print_warning;

#[derive(clap::Args)]
pub struct EvalsArg {
    /// The store of evaluations [default: $ZOBRIST_EVALS, or zobrist/evals in your data folder]
    #[arg(long, value_name = "DIR", global = true)]
    evals: Option<PathBuf>,
}

impl EvalsArg {
    pub fn folder(&self) -> Result<PathBuf, Error> {
        self.evals.clone().map_or_else(Store::default_folder, Ok)
    }

    pub fn open(&self) -> Result<Store> {
        Ok(Store::open(self.folder()?)?)
    }

    /// For a command that has an answer without evaluations too.
    pub fn if_readable(&self) -> KnownEvals {
        let store = self
            .folder()
            .ok()
            .and_then(|folder| Store::open(folder).inspect_err(|error| print_warning(error)).ok());
        KnownEvals { store, has_warned: false.into() }
    }
}

/// A store whose faults are only a warning.
pub struct KnownEvals {
    store: Option<Store>,
    has_warned: Cell<bool>,
}

impl KnownEvals {
    pub fn ask<T>(&self, question: impl FnOnce(&Store) -> Result<Option<T>, Error>) -> Option<T> {
        question(self.store.as_ref()?).unwrap_or_else(|error| {
            if !self.has_warned.replace(true) {
                print_warning(error);
            }
            None
        })
    }
}
