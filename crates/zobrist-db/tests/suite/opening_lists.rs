//! Lists of opening names, as people save them.

use zobrist_db::IndexWriter;
use zobrist_pgn::Input;

use crate::support::*;

/// The name that a list gives to 1. e4 e5, or its error.
fn name(list: &str) -> String {
    let mut writer = IndexWriter::in_memory();
    if let Err(error) = writer.add_openings(Input::from_bytes("list", list.to_owned())) {
        return error.to_string();
    }
    writer.commit().unwrap().opening(line("e4 e5").position()).unwrap().unwrap().to_string()
}

#[test]
fn each_way_to_save_a_list_gives_the_same_name() {
    for list in [
        "eco,name,pgn\nC20,\"King's Pawn, Open\",1. e4 e5\n",
        "C20,\"King's Pawn, Open\",1. e4 e5",
        "My openings\n\nECO\tName\tPGN\nC20\tKing's Pawn, Open\t1. e4 e5\n",
        "\u{feff}sep=;\r\nOurs, 2024;;\r\n;;\r\npgn;eco;name\r\n1. e4 e5;C20;King's Pawn, Open\r\n;;\r\n",
        ",\"eco\",\"name\",\"pgn\"\n0,\"C20\",\"King's Pawn,\nOpen\",\"1. e4\ne5\"\n",
        "\teco\tname\tpgn\n0\tC20\tKing's Pawn, Open\t1. e4 e5\n",
        "\t\tpgn\teco\tname\nx\t1\t1. d4\tA40\tClosed\n\t2\t1. e4 e5\tC20\tKing's Pawn, Open\n",
        "\teco\tname\tpgn\n\tC20\tKing's Pawn, Open\t1. e4 e5\n",
        "eco\tname\tpgn\nC20\tKing's Pawn, Open\t1. e4 e5\ta note\n",
        "C20 \t King's Pawn, Open\t1. e4 e5\neco\tname\tpgn\nA40\tQueen's Pawn\t1. d4",
    ] {
        assert_eq!(name(list), "C20 King's Pawn, Open", "{list:?}");
    }
}

#[test]
fn quotation_marks_in_a_name_are_kept() {
    for list in ["C20\t\"Open\" Game\t1. e4 e5", "C20\t\"\"\"Open\"\" Game\"\t1. e4 e5"] {
        assert_eq!(name(list), "C20 \"Open\" Game");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (list, start) in [
        ("Title\n\neco,name,pgn\n\nC20,\"Two\nlines\",1. e4 e5\nA00,Bad,1. e5", "list:7: illegal"),
        ("eco;name;pgn\nC20;Open\nA40;Closed;1. d4", "list:2: expected a code"),
        ("eco,name,pgn\nC20,\"Open,1. e4 e5\nA40,Closed,1. d4", "list:2: expected a code"),
        ("A00,Bad,1. e5\nC20,Open,1. e4 e5", "list:1: illegal"),
        ("Title\neco,name,pgn", "list:1: the list names no opening"),
    ] {
        assert!(name(list).starts_with(start), "{list:?}: {}", name(list));
    }
}
