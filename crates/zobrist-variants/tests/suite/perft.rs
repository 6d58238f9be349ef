use std::{env, fs, path::Path};

use zobrist::{FenParser, Perft, PerftMode, Position};
use zobrist_variants::{Variant, VariantPerft, VariantPosition};

use crate::random_games;

#[test]
fn the_start_positions_have_their_published_counts() {
    let counts = [4_888_832, 2_732_672, 4_864_979, 265_223, 4_865_609, 9_472_927, 4_865_609];
    for (variant, nodes) in Variant::ALL[1..].iter().zip(counts) {
        assert_eq!(VariantPerft::new().run(&variant.start(), 5).nodes, nodes, "{variant}");
    }
}

#[test]
fn counting_agrees_with_playing_on_any_number_of_threads() {
    for game in random_games(28) {
        let position = &game.positions()[game.moves().len() / 3];
        let played = VariantPerft::new().mode(PerftMode::Make).run(position, 3);
        assert_eq!(VariantPerft::new().run(position, 3).nodes, played.nodes, "{position:?}");
    }
    let start = Variant::Horde.start();
    assert_eq!(
        VariantPerft::new().threads(3).divide(&start, 4),
        VariantPerft::new().divide(&start, 4)
    );
}

#[test]
fn lines_too_short_to_reach_the_hill_have_the_keys_of_standard_chess() {
    let text = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    let position = Variant::KingOfTheHill.parse_fen(text).unwrap();
    assert_eq!(
        VariantPerft::new().mode(PerftMode::Make).run(&position, 3),
        Perft::new().mode(PerftMode::Make).run(&text.parse::<Position>().unwrap(), 3)
    );
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_public_suites_pass_at_full_depth() {
    let folder = Path::new(&env::var_os("ZOBRIST_TEST_DATA").unwrap()).join("perft/variants");
    let mut checked = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let variant = path.file_stem().unwrap().to_str().unwrap().parse().unwrap();
        for line in fs::read_to_string(path).unwrap().lines() {
            let (position, counts) =
                VariantPosition::from_epd(variant, line, FenParser::new()).unwrap();
            for count in counts {
                let depth = count.opcode()[1..].parse().unwrap();
                let nodes = VariantPerft::new().run(&position, depth).nodes;
                assert_eq!(count.operands(), [nodes.to_string()], "depth {depth} of {line}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}
