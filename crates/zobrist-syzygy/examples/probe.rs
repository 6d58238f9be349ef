//! Prints the WDL and DTZ of each FEN on standard input, from the directories given as arguments.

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
        writeln!(output, "{} {}", wdl as i8, dtz.plies())?;
    }
    Ok(output.flush()?)
}
