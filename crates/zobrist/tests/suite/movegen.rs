use std::panic;

use fastrand::Rng;
use zobrist::*;

use crate::{fen, fen960, random};

/// Published counts: the six usual positions, then two of Chess960.
const PERFTS: [(&str, u32, u64); 8] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
    ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4, 326_672),
    ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe -", 4, 667_366),
];

#[test]
fn perft_gives_the_published_counts_with_any_settings() {
    let settings = [
        Perft::new(),
        Perft::new().threads(3).table(1).unwrap(),
        Perft::new().threads(2).mode(PerftMode::Make),
    ];
    for (text, depth, nodes) in PERFTS {
        for perft in &settings {
            assert_eq!(perft.run(&fen(text), depth).nodes, nodes, "{text} {perft:?}");
        }
    }
}

#[test]
fn make_mode_sums_the_leaf_keys() {
    let count = Perft::new().mode(PerftMode::Make).run(&fen(PERFTS[2].0), 5);
    assert_eq!(count.key_sum, 0x10f8_f716_be3d_5845);
}

#[test]
fn divide_pairs_each_move_with_its_own_count() {
    let position = fen(PERFTS[1].0);
    for (mv, count) in Perft::new().threads(2).divide(&position, 4) {
        assert_eq!(count.nodes, perft(&position.play(mv), 3));
    }
    assert_eq!(Perft::new().divide(&position, 0), []);
}

fn sorted(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort();
    moves
}

#[test]
fn the_generator_and_the_legality_test_agree_on_every_possible_move() {
    for position in random::positions(1, 200).iter().step_by(7) {
        let every_move = (0..=u16::MAX).filter_map(Move::from_bits);
        let judged: Vec<_> = every_move.filter(|&mv| position.is_legal(mv)).collect();
        assert_eq!(sorted(&position.legal_moves()), judged, "{position}");
    }
}

#[test]
fn every_way_of_counting_agrees() {
    let positions = random::positions(2, 2000);
    let mut counts = vec![0; positions.len()];
    count_legal_moves(&positions, &mut counts);
    for (position, count) in positions.iter().zip(counts) {
        let moves = position.legal_moves();
        assert_eq!(usize::from(count), moves.len(), "{position}");
        assert_eq!(position.legal_move_count(), moves.len(), "{position}");

        let mut sunk = Vec::new();
        position.generate(Selection::All, |set| sunk.extend(set));
        assert_eq!(sunk, *moves, "{position}");
    }
}

/// Perft does not play the moves that it judges unable to change the number of replies.
#[test]
fn two_plies_counted_at_once_equal_two_plies_played() {
    for position in random::positions(7, 2000) {
        let replies = |&mv| position.play_unchecked(mv).legal_move_count() as u64;
        assert_eq!(
            perft(&position, 2),
            position.legal_moves().iter().map(replies).sum::<u64>(),
            "{position}"
        );
    }
}

/// Here the lanes of a vector hold different parents, which one parent alone never shows.
#[test]
fn three_plies_counted_equal_three_plies_played() {
    let most_moves = fen("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1");
    let most_replies = fen("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 b - - 0 1");
    let most_pawns = fen("7k/8/8/PPPPPPP1/8/8/PPPPPPPP/K7 w - - 0 1");
    let extremes = [most_moves, most_replies, most_pawns];
    for position in random::positions(8, 40).into_iter().step_by(3).chain(extremes) {
        let played = Perft::new().mode(PerftMode::Make).run(&position, 3).nodes;
        assert_eq!(perft(&position, 3), played, "{position}");
    }
}

#[test]
fn selections_split_the_moves_as_they_say() {
    for position in random::positions(3, 400) {
        let those = |keep: &dyn Fn(Move) -> bool| {
            sorted(&position.legal_moves().into_iter().filter(|&mv| keep(mv)).collect::<Vec<_>>())
        };
        let captures = |mv| position.play(mv).occupied().count() < position.occupied().count();
        let tactical = |mv: Move| captures(mv) || mv.promotion().is_some();
        assert_eq!(sorted(&position.legal_captures()), those(&captures));
        assert_eq!(those(&|mv| position.captured_role(mv).is_some()), those(&captures));
        assert_eq!(sorted(&position.select_moves(Selection::Tactical)), those(&tactical));
        assert_eq!(sorted(&position.select_moves(Selection::Quiet)), those(&|mv| !tactical(mv)));
    }
}

#[test]
fn moves_lead_to_valid_positions_and_unmake_restores_everything() {
    for mut position in random::positions(4, 200) {
        let before = position;
        for mv in before.legal_moves() {
            let undo = position.make(mv).unwrap();
            assert_eq!(position.to_setup().validate(), Ok(position));
            assert_eq!(before.gives_check(mv), position.is_check());
            position.unmake(undo);
            assert_eq!((position.pack(), position.key()), (before.pack(), before.key()));
        }
    }
}

#[test]
fn slider_tables_match_a_walk_along_each_ray() {
    let mut rng = Rng::with_seed(5);
    for square in Square::ALL.into_iter().cycle().take(6400) {
        let occupied = Bitboard(rng.u64(..) & rng.u64(..));
        let walk = |steps: [(i8, i8); 4]| {
            let mut attacked = Bitboard::EMPTY;
            for (files, ranks) in steps {
                for next in (1..8).map_while(|n| square.offset(n * files, n * ranks)) {
                    attacked |= next;
                    if occupied.contains(next) {
                        break;
                    }
                }
            }
            attacked
        };
        assert_eq!(attacks::rook(square, occupied), walk([(0, 1), (1, 0), (0, -1), (-1, 0)]));
        assert_eq!(attacks::bishop(square, occupied), walk([(1, 1), (1, -1), (-1, 1), (-1, -1)]));
    }
}

#[test]
fn attackers_checkers_and_pins() {
    use Square::*;
    let position = fen("4r1k1/8/8/b7/8/2N2n2/4B3/r1NRK3 w - -");
    assert_eq!(position.checkers(), Bitboard::square(F3));
    assert_eq!(position.pinned(Color::White), Bitboard::from_iter([E2, C3]));
    assert_eq!(position.attackers(Color::White, E2), Bitboard::from_iter([C1, E1, C3]));
    let behind_the_knight = position.attackers_through(D1, position.occupied() ^ C1);
    assert_eq!(behind_the_knight, Bitboard::from_iter([A1, E1, E2, C3]));
}

#[test]
fn chess960_castling_minds_what_the_rook_shields() {
    let shielded = fen960("6k1/8/8/8/8/8/8/qR3K2 w B -");
    assert_eq!(shielded.parse_move("O-O-O"), Err(MoveError::Illegal));
    assert!(!shielded.legal_moves().iter().any(|mv| mv.is_castling()));
}

#[test]
fn chess960_starts_follow_the_standard_numbering() {
    let back_rank = |number| Position::chess960_start(number).unwrap().fen()[..8].to_string();
    assert_eq!([0, 518, 959].map(back_rank), ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
    let all: std::collections::HashSet<_> = (0..960).map(back_rank).collect();
    assert_eq!(all.len(), 960);
    assert_eq!(Position::chess960_start(960), None);
}

#[test]
fn the_position_with_the_most_known_moves_fits_the_list() {
    let position = fen("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -");
    assert_eq!(position.legal_moves().len(), 218);
    assert_eq!(size_of::<Position>(), 80);
}

#[test]
fn illegal_moves_are_refused_and_unchecked_ones_stay_memory_safe() {
    let mut rng = Rng::with_seed(6);
    for start in random::positions(6, 16) {
        let mut wrecked = start;
        for mv in (0..20).filter_map(|_| Move::from_bits(rng.u16(..))) {
            assert_eq!(start.try_play(mv).is_ok(), start.legal_moves().contains(&mv));
            wrecked = wrecked.play_unchecked(mv);
        }
        // A panic is allowed. Debug builds would abort on an unchecked read out of bounds.
        drop(panic::catch_unwind(|| (perft(&wrecked, 2), wrecked.legal_moves().len())));
    }
}

#[test]
fn the_children_are_the_legal_moves_played() {
    let describe =
        |mv: Move, child: &Position| (mv, child.fen(), child.key(), child.polyglot_key());
    for position in random::positions(9, 800) {
        let mut children = Vec::new();
        position.for_each_child(|mv, child| children.push(describe(mv, child)));
        children.sort_by_key(|child| child.0);
        let moves = sorted(&position.legal_moves());
        let played: Vec<_> = moves.iter().map(|&mv| describe(mv, &position.play(mv))).collect();
        assert_eq!(children, played, "{position}");
    }
}
