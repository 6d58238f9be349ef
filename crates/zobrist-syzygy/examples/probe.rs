//! Prints `FEN,WDL,DTZ` for each FEN on standard input. The arguments are directories of tables.

use std::{
    env,
    error::Error,
    io::{self, BufWriter, Write},
};

use zobrist::Position;
use zobrist_syzygy::Tablebase;

fn main() -> Result<(), Box<dyn Error>> {
    let tables = Tablebase::open(env::args_os().skip(1))?;
    let mut output = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let position: Position = line?.parse()?;
        let (wdl, dtz) = (tables.probe_wdl(&position)?, tables.probe_dtz(&position)?);
        writeln!(output, "{position},{},{}", wdl as i8, dtz.plies())?;
    }
    Ok(output.flush()?)
}
