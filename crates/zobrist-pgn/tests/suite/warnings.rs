//! What the reader says of games and files that it does read.

use zobrist_pgn::{Input, Reader};

use crate::{reader, warnings_of};

/// "Таль" in Windows-1251.
const CYRILLIC: &[u8] = b"[White \"\xd2\xe0\xeb\xfc\"]\n1. e4 *\n";

#[test]
fn each_file_that_is_not_utf8_is_named_once() {
    let expected = ["a", "c"]
        .map(|name| format!("{name} has text that is not UTF-8, which was read as Windows-1252"));
    for chunk_size in [1, 100, 1 << 20] {
        let inputs = [
            Input::from_bytes("a", CYRILLIC.repeat(9)),
            Input::from_bytes("b", "[White \"Таль\"]\n1. e4 *"),
            Input::from_bytes("c", b"1. e4 e5 2. \xcaf3 *"),
            Input::from_bytes("d", CYRILLIC).encoding("windows-1251".parse().unwrap()),
        ];
        assert_eq!(warnings_of(Reader::new(inputs).chunk_size(chunk_size)), expected);
    }
}

#[test]
fn a_result_that_ignores_mate_is_named() {
    let mate = "1. f3 e5 2. g4 Qh4";
    let games = [
        format!("{mate}# 0-1"),
        format!("{mate} 1-0"),
        format!("{mate}# *"),
        format!("{mate}# 1/2-1/2"),
        "1. e4 f5 2. Qh5+ 0-1".into(),
        format!("[Result \"1-0\"] {mate}# *"),
        format!("[Result \"0-1\"] {mate}# 1-0"),
    ];
    for chunk_size in [1, 1 << 20] {
        assert_eq!(
            warnings_of(reader(games.join("\n")).chunk_size(chunk_size)),
            [
                "test:2: game 2: White is checkmated, but the result is 1-0; the result counts",
                "test:4: game 4: White is checkmated, but the result is 1/2-1/2; the result counts",
                "test:6: game 6: White is checkmated, but the result is 1-0; the result counts",
                "test:7: game 7: the Result tag says 0-1, but the moves end with 1-0; the tag counts",
            ]
        );
    }
}
