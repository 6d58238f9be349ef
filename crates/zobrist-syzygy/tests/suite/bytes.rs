//! Tables in memory.

use std::fs;

use fastrand::Rng;
use zobrist_syzygy::{ProbeError, Tablebase, Wdl};

use crate::{
    directories::constant_table, endgames, position, random_position, real_tables, table_directory,
};

#[test]
fn the_first_table_of_a_name_serves_both_colours() {
    let files =
        [("a/KRvK.rtbw", constant_table(Wdl::Win)), ("KRvK.rtbw", constant_table(Wdl::Draw))];
    let tables = Tablebase::from_bytes(files).unwrap();
    assert_eq!((tables.tables().len(), tables.max_pieces()), (1, 3));
    for fen in ["4k3/8/8/8/8/8/8/R3K3 w", "r3k3/8/8/8/8/8/8/4K3 b"] {
        assert_eq!(tables.probe_wdl(&position(fen)).unwrap(), Wdl::Win);
    }
}

#[test]
fn a_wrong_name_or_a_broken_table_is_refused_at_once() {
    let error = Tablebase::from_bytes([("KRvK", constant_table(Wdl::Win))]).unwrap_err();
    assert!(error.to_string().starts_with("cannot read the table KRvK: its name must"));
    let error = Tablebase::from_bytes([("KRvK.rtbw", b"<html>")]).unwrap_err();
    assert!(matches!(error, ProbeError::Damaged { path, .. } if path.ends_with("KRvK.rtbw")));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn real_tables_give_the_same_results_from_memory() {
    let (on_disk, mut rng) = (real_tables(), Rng::with_seed(1));
    let paths = on_disk.tables().map(|name| table_directory().join(name.to_string()));
    let loaded = Tablebase::from_bytes(paths.map(|path| (path.clone(), fs::read(path).unwrap())));
    let loaded = loaded.unwrap();
    for endgame in endgames(&on_disk) {
        for _ in 0..20 {
            let position = random_position(&endgame, &mut rng);
            assert_eq!(loaded.probe_dtz(&position).unwrap(), on_disk.probe_dtz(&position).unwrap());
        }
    }
}
