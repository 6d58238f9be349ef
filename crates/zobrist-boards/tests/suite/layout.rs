use zobrist::Position;
use zobrist_boards::Representation;

fn layout(name: &str, fen: &str) -> String {
    Representation::from_name(name).unwrap().layout(&fen.parse::<Position>().unwrap())
}

#[test]
fn arrays_put_the_first_rank_at_its_textbook_index() {
    for (name, rows, first_rank) in [
        ("8x8", 8, "   0  R . . . K . . ."),
        ("12x12", 12, "  24  # # R . . . K . . . # #"),
        ("10x12", 12, "  20  # R . . . K . . . #"),
        ("16x16", 16, "0x40  # # # # R . . . K . . . # # # #"),
        ("0x88", 8, "0x00  R . . . K . . . # # # # # # # #"),
    ] {
        let drawn = layout(name, "4k3/8/8/8/8/8/8/R3K3 w - -");
        assert!(drawn.lines().any(|line| line == first_rank), "{drawn}");
        assert_eq!(drawn.lines().take_while(|line| !line.is_empty()).count(), rows, "{drawn}");
    }
}

#[test]
fn piece_lists_go_from_largest_to_smallest() {
    let drawn = layout("piece-list", "4k3/Q7/8/8/3K4/8/P7/N6R w - -");
    let roles = drawn.lines().skip(1).take(5).filter_map(|line| line.split_whitespace().nth(1));
    assert_eq!(roles.collect::<Vec<_>>(), ["king", "queen", "rook", "knight", "pawn"]);
}

#[test]
fn a_rotation_makes_its_lines_runs_of_bits() {
    // The a-file becomes the top byte. A long diagonal follows 1 + 2 + ... + 7 = 28 other squares.
    for (fen, occupancy) in [
        ("k7/n7/n7/n7/N7/N7/N7/K7 w - -", 0xffu64 << 56),
        ("7k/6n1/5n2/4n3/3N4/2N5/1N6/K7 w - -", 0xff << 28),
        ("k7/1n6/2n5/3n4/4N3/5N2/6N1/7K w - -", 0xff << 28),
    ] {
        assert!(layout("rotated", fen).contains(&format!("{occupancy:016x}")), "{fen}");
    }
}

#[test]
fn names_are_unique_and_unknown_ones_are_refused() {
    for representation in Representation::ALL {
        let found = Representation::from_name(representation.name()).unwrap();
        assert_eq!(found.layout(&Position::START), representation.layout(&Position::START));
    }
    assert!(Representation::from_name("9x9").is_none());
}
