//! The file that `--rejects` names.

use std::{fmt::Display, io::Write};

use anyhow::{Error, Result, anyhow, bail};
use zobrist_pgn::{Encoding, Input, ReadError, Reader};
use zobrist_variants::Variant;

use crate::output_file::{self, OutputFile, OutputPath};

pub struct Rejects(OutputFile);

impl Rejects {
    /// Refuses a file with a good game, which was surely meant as an input or has been repaired. Games
    /// are judged as the run judges its own, so that it may replace what it wrote last time.
    pub fn create(
        path: &OutputPath,
        encoding: Option<Encoding>,
        variations: bool,
        variant: Variant,
    ) -> Result<Rejects> {
        let (file, name) = (path.create()?, path.display());
        let replaced = || file.target().filter(|target| target.exists()).map(Input::from_path);
        // An input is in the named encoding, but rejects are saved in UTF-8, so both are tried.
        let encoded = || replaced().zip(encoding).map(|(input, encoding)| input.encoding(encoding));
        let readers = || {
            replaced()
                .into_iter()
                .chain(encoded())
                .map(|input| Reader::new([input]).variations(variations))
        };
        let standard = readers().flat_map(Reader::games).map(|game| game.map(drop));
        let of_variant =
            readers().filter_map(|reader| Some(reader.variant(variant.nonstandard()?).games()));
        for game in standard.chain(of_variant.flatten().map(|game| game.map(drop))) {
            match game {
                Ok(()) => bail!("{name} holds a good game, so --rejects will not replace it"),
                Err(ReadError::Skipped(_) | ReadError::NotPgn { .. }) => {}
                Err(cause) => {
                    bail!("{name} may hold games, so --rejects will not replace it: {cause}")
                }
            }
        }
        Ok(Rejects(file))
    }

    pub fn add(&mut self, text: &[u8]) -> Result<()> {
        self.0.write_all(text).map_err(failure)
    }

    /// A run that `--strict` fails is the one whose rejects are wanted most.
    pub fn finish(self, fails_strict: bool) -> Result<()> {
        if fails_strict {
            self.0.publish().map_err(Error::from)
        } else {
            output_file::finish(self.0)
        }
        .map_err(failure)
    }
}

/// Hides the cause's type, so that a closed pipe does not end the command as a success.
fn failure(cause: impl Display) -> Error {
    anyhow!("cannot save the skipped games: {cause:#}")
}
