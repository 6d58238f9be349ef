//! `zobrist completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;

/// Print the script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zobrist completions bash > ~/.local/share/bash-completion/completions/zobrist
  zobrist completions fish > ~/.config/fish/completions/zobrist.fish
  zobrist completions zsh > \"${fpath[1]}/_zobrist\"")]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // The generator panics if its output fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "zobrist", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
