//! Finding and opening files.

use std::fs;

use tempfile::TempDir;
use zobrist_syzygy::{ProbeError, Tablebase, Wdl};

use crate::position;

const ROOK_ENDING: &str = "4k3/8/8/8/8/8/8/R3K3 w";

/// A KRvK table that gives one result whenever the rook's side is to move, and a draw otherwise.
pub fn constant_table(result: Wdl) -> Vec<u8> {
    let mut file = vec![0x71, 0xe8, 0x23, 0x5d, 0x31, 0x00, 0x66, 0x44, 0xee, 0];
    file.extend([0x80, (result as i8 + 2) as u8, 0x80, 2]);
    file.resize(80, 0);
    file
}

fn directory(files: &[(&str, &[u8])]) -> TempDir {
    let directory = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(directory.path().join(name), bytes).unwrap();
    }
    directory
}

#[test]
fn the_first_directory_with_a_table_is_used() {
    let empty = directory(&[]);
    let first = directory(&[("KRvK.rtbw", &constant_table(Wdl::Win))]);
    let second = directory(&[("KRvK.rtbw", &constant_table(Wdl::CursedWin))]);
    let tables = Tablebase::open([&empty, &first, &second]).unwrap();
    assert_eq!(tables.tables().len(), 1);
    assert_eq!(tables.probe_wdl(&position(ROOK_ENDING)).unwrap(), Wdl::Win);
}

#[test]
fn one_file_serves_both_colours_whatever_the_case_of_its_name() {
    let directory = directory(&[("KRVK.RTBW", &constant_table(Wdl::Win))]);
    let tables = Tablebase::open([&directory]).unwrap();
    assert_eq!(tables.probe_wdl(&position("r3k3/8/8/8/8/8/8/4K3 b")).unwrap(), Wdl::Win);
    assert_eq!(tables.probe_wdl(&position("r3k3/8/8/8/8/8/8/4K3 w")).unwrap(), Wdl::Draw);
    let error = tables.probe_dtz(&position(ROOK_ENDING)).unwrap_err();
    assert_eq!(error.to_string(), "missing table KRvK.rtbz");
}

#[test]
fn only_wdl_files_count_towards_the_most_pieces() {
    let names =
        ["KRPvKR.rtbw", "KQQvKQQ.rtbz", "KQQQvKQQQ.rtbw", "QQQvKQQ.rtbw", "KQQvKQQ.rtbw.part"];
    let directory = directory(&names.map(|name| (name, &[][..])));
    let tables = Tablebase::open([&directory]).unwrap();
    assert_eq!((tables.tables().len(), tables.max_pieces()), (2, 5));
    assert!(tables.may_cover(&position("4k3/pp6/8/8/8/8/8/R3K3 w")));
    assert!(!tables.may_cover(&position("4k3/pp6/8/8/8/8/8/R3K3 w Q")));
    assert!(!tables.may_cover(&position("4k3/ppp5/8/8/8/8/8/R3K3 w")));
}

#[test]
fn a_file_is_opened_on_first_use() {
    let directory = directory(&[("KRvK.rtbw", &constant_table(Wdl::Win))]);
    let tables = Tablebase::open([&directory]).unwrap();
    fs::remove_file(directory.path().join("KRvK.rtbw")).unwrap();
    assert!(matches!(tables.probe_wdl(&position(ROOK_ENDING)), Err(ProbeError::Unreadable { .. })));
}

#[test]
fn a_file_that_is_not_its_table_is_named_with_the_cause() {
    let rook_table = constant_table(Wdl::Win);
    for (bytes, cause) in [
        (&b""[..], "shorter than its header says"),
        (b"<html>404 Not Found</html>", "does not start as a Syzygy file"),
        (&rook_table[..70], "its size is not that of a whole table"),
        (&rook_table, "its pieces are not those of its name"),
    ] {
        let directory = directory(&[("KQvK.rtbw", bytes)]);
        let result =
            Tablebase::open([&directory]).unwrap().probe_wdl(&position("4k3/8/8/8/8/8/8/Q3K3 w"));
        let message = result.unwrap_err().to_string();
        assert!(message.contains("KQvK.rtbw is damaged") && message.contains(cause), "{message}");
    }
}

#[test]
#[cfg(unix)]
fn a_table_in_use_may_be_replaced_by_renaming() {
    let folder = directory(&[("KRvK.rtbw", &constant_table(Wdl::Win)), ("download", &[])]);
    let tables = Tablebase::open([folder.path()]).unwrap();
    assert_eq!(tables.probe_wdl(&position(ROOK_ENDING)).unwrap(), Wdl::Win);
    fs::rename(folder.path().join("download"), folder.path().join("KRvK.rtbw")).unwrap();
    assert_eq!(tables.probe_wdl(&position(ROOK_ENDING)).unwrap(), Wdl::Win);
}
