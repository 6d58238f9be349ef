//! gigachess.

use std::hint::black_box;

use gigachess::{Board, fen::parse_fen, movegen::MoveList, san};
use harness::{plies, text_check, time_each, time_perfts};

fn parse(fen: &str) -> Board {
    parse_fen(fen).unwrap()
}

fn make(board: &Board, depth: u32) -> u64 {
    let mut moves = MoveList::new();
    board.generate_moves_into(&mut moves);
    let mut nodes = 0;
    for &mv in moves.as_slice() {
        let mut child = *board;
        if depth == 1 {
            child.make_move_hashed(mv);
            black_box(black_box(&child).zobrist());
            nodes += 1;
        } else {
            child.make_move_unchecked(mv);
            nodes += make(&child, depth - 1);
        }
    }
    nodes
}

fn lists(board: &Board, depth: u32) -> u64 {
    let mut moves = MoveList::new();
    board.generate_moves_into(&mut moves);
    if depth == 1 {
        return black_box(&moves).as_slice().len() as u64;
    }
    let below = |&mv| {
        let mut child = *board;
        child.make_move_perft(mv);
        lists(&child, depth - 1)
    };
    moves.as_slice().iter().map(below).sum()
}

pub fn run(job: &str) {
    let boards = || plies().into_iter().map(|(fen, san)| (parse(&fen), san)).collect::<Vec<_>>();
    match job {
        "count" => time_perfts(0, parse, Board::perft),
        "make" | "play" => time_perfts(1, parse, make),
        "lists" => time_perfts(1, parse, lists),
        "batch" => time_each(&boards(), |(board, _)| board.count_legal_moves().into()),
        "fen-read" => time_each(&plies(), |(fen, _)| black_box(&parse(fen)).occupied()),
        "fen-write" => time_each(&boards(), |(board, _)| text_check(&board.to_fen())),
        "san-read" => time_each(&boards(), |(board, text)| {
            san::san_to_move(board, text).unwrap().from().index() as u64
        }),
        "san-write" => {
            let moves: Vec<_> =
                boards().iter().map(|(b, text)| (*b, san::san_to_move(b, text).unwrap())).collect();
            time_each(&moves, |(board, mv)| text_check(&san::move_to_san(board, *mv).unwrap()));
        }
        _ => panic!("no job is called {job}"),
    }
}
