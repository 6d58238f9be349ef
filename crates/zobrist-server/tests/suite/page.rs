use std::fs;

use serde_json::json;

use crate::support::{QUEENS_GAMBIT, each, get, json};

#[test]
fn every_file_of_the_page_is_served() {
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap() {
        let file = file.unwrap();
        let path = format!("/page/{}", file.file_name().display()).replace("page/index.html", "");
        assert_eq!(get(&path).body, fs::read_to_string(file.path()).unwrap(), "{path}");
    }
}

#[test]
fn a_position_is_one_ply_of_a_line() {
    let position = json("/page/position?play=f2f3,e7e5,g2g4,d8h4&ply=1");
    assert_eq!(each(&position["steps"], "san"), json!(["f3", "e5", "g4", "Qh4#"]));
    assert_eq!(position["lastMove"], json!(["f2", "f3"]));
    assert_eq!(position["legalMoves"].as_array().unwrap().len(), 20);

    let mate = json("/page/position?play=f2f3,e7e5,g2g4,d8h4");
    assert_eq!([&mate["check"], &mate["pieces"]["h4"]], ["e1", "bQ"]);
    assert_eq!(mate["legalMoves"], json!([]));
}

#[test]
fn typed_moves_start_afresh_if_they_can() {
    assert_eq!(json("/page/read?play=d2d4&text=1. e4 c5")["play"], json!(["e2e4", "c7c5"]));
    assert_eq!(json("/page/read?play=d2d4&text=d5")["play"], json!(["d2d4", "d7d5"]));
    assert!(get("/page/read?text=e4 e5 Ke3").body.contains("Ke3"));
    assert!(get("/page/read?text=8/8/8/8 w").body.contains("bad FEN"));
}

#[test]
fn statistics_list_the_move_orders() {
    let found = json(&format!("/page/statistics?{QUEENS_GAMBIT}"));
    assert_eq!(each(&found["moveOrders"], "games"), json!([2, 1]));
    assert_eq!(found["moveOrders"][1]["text"], "1. d4 Nf6 2. Nf3 e6 3. c4 d5 4. Nc3");
    assert_eq!(found["description"], "After 4. Nc3");
    assert_eq!(each(&json("/page/statistics?rating=2000")["topGames"], "id"), json!(["1"]));
}
