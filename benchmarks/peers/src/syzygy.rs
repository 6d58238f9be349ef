//! shakmaty-syzygy with memory maps, which are faster than its default of reading files.

use harness::{endgames, time_each};
use shakmaty::{CastlingMode, Chess, fen::Fen};
use shakmaty_syzygy::Tablebase;

pub fn run(job: &str) {
    // SAFETY: nothing writes to the test data.
    let mut tables: Tablebase<Chess> = unsafe { Tablebase::with_mmap_filesystem() };
    tables.add_directory(harness::syzygy().unwrap()).unwrap();
    let positions: Vec<Chess> =
        endgames(|fen| fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap());
    match job {
        "wdl" => time_each(&positions, |p| tables.probe_wdl_after_zeroing(p).unwrap() as u64),
        "dtz" => time_each(&positions, |p| tables.probe_dtz(p).unwrap().ignore_rounding().0 as u64),
        _ => panic!("no job is called {job}"),
    }
}
