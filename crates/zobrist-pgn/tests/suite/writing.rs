//! The writer's options, and the comments of engine matches.

use std::time::Duration;

use zobrist::Color;
use zobrist_pgn::{Evaluation, Notation, PgnWriter};

use crate::record;

fn movetext(writer: PgnWriter<'_>, pgn: &str) -> String {
    let written = writer.record(&record(pgn)).unwrap();
    written.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn each_part_is_stripped_alone() {
    let pgn = "1. e4! {[%eval 0.2] Bold. [%clk 0:03:00] [%cal Ge2e4]} (1. d4 {Calm.}) c5 *";
    for (parts, left) in [
        ("comments", "1. e4 $1 { [%eval 0.2] [%clk 0:03:00] } (1. d4) 1... c5 *"),
        ("clocks,evals,variations", "1. e4 $1 { Bold. [%cal Ge2e4] } 1... c5 *"),
        ("comments,clocks,evals,glyphs", "1. e4 (1. d4) 1... c5 *"),
        ("Comments, clocks,evals,glyphs,variations", "1. e4 c5 *"),
    ] {
        assert_eq!(movetext(PgnWriter::new().strip(parts.parse().unwrap()), pgn), left);
    }
}

#[test]
fn an_engines_figures_count_as_evaluations_and_clocks() {
    let pgn = "1. e4 {+0.31/18 1.2s} e5 {+2.50/20 0.9s, Black wins} *";
    let stripped = |parts: &str| movetext(PgnWriter::new().strip(parts.parse().unwrap()), pgn);
    assert_eq!(stripped("comments"), "1. e4 { [%eval 0.31,18] } 1... e5 { [%eval -2.50,20] } *");
    assert_eq!(stripped("evals"), "1. e4 e5 { Black wins } *");
}

#[test]
fn the_comments_of_engine_matches_are_read() {
    let node = |comment: &str| {
        record(format!("1. e4 e5 {{{comment}}} *")).tree().unwrap().main_line.nodes.remove(1)
    };
    let tcec = "d=18, sd=40, mt=1000, tl=59000, s=1 kN/s, wv=0.31, R50=50,";
    for (comment, wanted) in [
        ("+0.31/18 1.2s", Some((Evaluation::Centipawns(-31), Some(18)))),
        ("0.00/7", Some((Evaluation::Centipawns(0), Some(7)))),
        ("-M6/30 0.1s", Some((Evaluation::Mate(3), Some(30)))),
        (tcec, Some((Evaluation::Centipawns(31), Some(18)))),
        ("1/2", None),
        ("book", None),
    ] {
        assert_eq!(node(comment).deep_evaluation(Color::Black), wanted, "{comment}");
    }
    assert_eq!(node(tcec).clock(), Some(Duration::from_secs(59)));
}

#[test]
fn every_kind_of_move_has_each_notation() {
    let pgn = "[FEN \"r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 1\"] 1. exd6 Kd7 2. bxa8=N Ke6 3. O-O *";
    let spelled = |notation| movetext(PgnWriter::new().notation(notation), pgn);
    assert_eq!(spelled(Notation::Long), "1. e5xd6 Ke8-d7 2. b7xa8=N Kd7-e6 3. O-O *");
    assert_eq!(spelled(Notation::Uci), "1. e5d6 e8d7 2. b7a8n d7e6 3. e1g1 *");
}

#[test]
fn a_cut_game_keeps_its_result_and_says_where_it_starts() {
    let game =
        record("[PlyCount \"5\"] 1. e4 e5 {Here.} 2. Nf3 (2. f4 exf4 3. Nf3) Nc6 3. Bb5 1-0");
    let written = PgnWriter::new().starting_at(2).max_plies(2).record(&game).unwrap();
    assert!(written.ends_with("\n{ Here. } 2. Nf3 (2. f4 exf4) 2... Nc6 1-0\n\n"), "{written}");
    let again = record(&written);
    assert_eq!(again.game().start(), &game.game().positions()[2]);
    assert_eq!(again.tags().get("PlyCount"), Some("2"));
}
