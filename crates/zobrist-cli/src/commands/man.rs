//! `zobrist man`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use crate::{
    Cli,
    output::{self, counted},
    output_file::OutputPath,
};

/// Write the manual, with a page for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist man ~/.local/share/man/man1 && man zobrist-explore")]
pub struct Manual {
    /// The folder for the pages [default: print only the first, zobrist.1]
    #[arg(value_name = "DIR")]
    folder: Option<OutputPath>,
}

impl Manual {
    pub fn run(self) -> Result<()> {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        let Some(folder) = self.folder else { return Ok(render(&program, &mut io::stdout())?) };
        folder.create_folder()?;
        let pages = counted(save_pages(&program, &folder)?, "page");
        Ok(writeln!(output::stdout(), "Wrote {pages} to {}.", folder.display())?)
    }
}

/// Saves the pages of a command and of those under it, and returns how many.
fn save_pages(command: &Command, folder: &OutputPath) -> Result<u64> {
    let mut page = Vec::new();
    render(command, &mut page)?;
    folder.join(&Man::new(command.clone()).get_filename()).save(&page)?;
    command.get_subcommands().try_fold(1, |pages, inner| Ok(pages + save_pages(inner, folder)?))
}

/// The library would run the lines of the examples together, under the heading EXTRA.
fn render(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let page = Man::new(command.clone().after_help(None::<&str>));
    page.source(concat!("zobrist ", env!("CARGO_PKG_VERSION"))).render(out)?;

    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut section = Roff::new();
    section.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in examples.lines().skip(1) {
        section.text([roman(line.trim_start())]);
    }
    section.control("fi", []).to_writer(out)
}
