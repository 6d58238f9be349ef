//! cozy-chess.

use std::{fmt::Write, hint::black_box};

use cozy_chess::{Board, Move, Square, util};
use harness::{plies, text_check, time_each, time_perfts};

fn parse(fen: &str) -> Board {
    Board::from_fen(fen, false).unwrap()
}

/// Calls `leaf` on each position that is `depth` plies down, and adds up its answers.
fn descend(board: &Board, depth: u32, leaf: &mut impl FnMut(&Board) -> u64) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            nodes += if depth == 1 { leaf(&child) } else { descend(&child, depth - 1, leaf) };
        }
        false
    });
    nodes
}

fn count(board: &Board) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        count += moves.len() as u64;
        false
    });
    count
}

fn visit(child: &Board) -> u64 {
    black_box(black_box(child).hash());
    1
}

fn list(board: &Board, list: &mut [Move; 256]) -> u64 {
    let mut length = 0;
    board.generate_moves(|moves| {
        for mv in moves {
            list[length % 256] = mv;
            length += 1;
        }
        false
    });
    black_box(&list[..length]).len() as u64
}

pub fn run(job: &str) {
    let boards = || plies().into_iter().map(|(fen, san)| (parse(&fen), san)).collect::<Vec<_>>();
    match job {
        "count" => time_perfts(0, parse, |board, depth| descend(board, depth - 1, &mut count)),
        "make" | "play" => time_perfts(1, parse, |board, depth| descend(board, depth, &mut visit)),
        "lists" => time_perfts(1, parse, |board, depth| {
            let mut moves = [Move { from: Square::A1, to: Square::A1, promotion: None }; 256];
            descend(board, depth - 1, &mut |leaf| list(leaf, &mut moves))
        }),
        "batch" => time_each(&boards(), |(board, _)| count(board)),
        "fen-read" => time_each(&plies(), |(fen, _)| black_box(&parse(fen)).occupied().0),
        "san-read" => {
            time_each(&boards(), |(b, san)| util::parse_san_move(b, san).unwrap().from as u64)
        }
        "san-write" => {
            let with_move = |(board, san): (Board, String)| {
                (util::parse_san_move(&board, &san).unwrap(), board)
            };
            let mut text = String::new();
            time_each(&boards().into_iter().map(with_move).collect::<Vec<_>>(), |(mv, board)| {
                text.clear();
                write!(text, "{}", util::display_san_move(board, *mv)).unwrap();
                text_check(&text)
            });
        }
        _ => panic!("no job is called {job}"),
    }
}
