use std::{env, fs, path::Path};

use zobrist::{Epd, FenParser, PerftCount, PerftMode, Position};
use zobrist_boards::{BoardPerft, Representation};

const PINNED_EN_PASSANT: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
const PROMOTIONS: &str = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";

fn each_board() -> impl Iterator<Item = BoardPerft> {
    Representation::ALL.iter().copied().map(BoardPerft::new)
}

#[test]
fn making_every_leaf_gives_the_known_nodes_and_keys() {
    let expected = PerftCount { nodes: 422_333, key_sum: 0xda77_8dbe_4bf4_1990 };
    for perft in each_board().map(|perft| perft.mode(PerftMode::Make).threads(2)) {
        assert_eq!(perft.run(&PROMOTIONS.parse().unwrap(), 4), expected, "{perft:?}");
    }
}

#[test]
fn a_table_changes_no_count() {
    let position = PINNED_EN_PASSANT.parse().unwrap();
    for perft in each_board().map(|perft| perft.table(1).unwrap()) {
        let nodes = [0, 1, 2, 3, 4, 5].map(|depth| perft.run(&position, depth).nodes);
        assert_eq!(nodes, [1, 14, 191, 2812, 43_238, 674_624], "{perft:?}");
    }
}

#[test]
fn dividing_gives_each_move_its_own_count() {
    let position: Position = PROMOTIONS.parse().unwrap();
    for perft in each_board() {
        let counts = perft.divide(&position, 3);
        assert_eq!(counts.len(), 6);
        for (mv, count) in counts {
            assert_eq!(count.nodes, zobrist::perft(&position.play(mv), 2), "{perft:?} {mv}");
        }
        assert_eq!(perft.divide(&position, 0), []);
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_public_suites_pass_at_depth_2() {
    let folder = Path::new(&env::var_os("ZOBRIST_TEST_DATA").unwrap()).join("perft");
    for (name, chess960) in [("standard.epd", false), ("fischer.epd", true)] {
        for line in fs::read_to_string(folder.join(name)).unwrap().lines() {
            let epd: Epd = FenParser::new().chess960(chess960).parse_epd(line).unwrap();
            let Some([nodes]) = epd.operands("D2") else { continue };
            for perft in each_board() {
                assert_eq!(
                    &perft.run(epd.position(), 2).nodes.to_string(),
                    nodes,
                    "{perft:?} {line}"
                );
            }
        }
    }
}
