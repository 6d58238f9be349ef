//! What only six- and seven-piece tables exercise, tested without such tables.

use super::*;

/// A `.rtbw` file with this description of its pieces, whose parts are all constant.
fn constant_file(description: &str) -> Storage {
    let byte = |at| u8::from_str_radix(&description[at..at + 2], 16).unwrap();
    let mut file = vec![0x71, 0xe8, 0x23, 0x5d, 0];
    file.extend((0..description.len()).step_by(2).map(byte));
    file.resize(file.len().next_multiple_of(2), 0);
    file.extend([0x80, 2].repeat(8));
    file.resize((2 * ALIGNMENT + CHECKSUM_BYTES) as usize, 0);
    Storage::Memory(file.into())
}

/// Each line has an endgame, a description with its pieces in a random order, the index that
/// python-chess computes for a position in such a file, and that position.
#[test]
fn indices_of_six_and_seven_pieces_agree_with_python_chess() {
    for line in include_str!("../../tests/indices.txt").lines() {
        let fields: Vec<_> = line.splitn(4, ' ').collect();
        let [endgame, description, index, fen] = fields[..] else { panic!("{line}") };
        let name = TableName::parse(&format!("{endgame}.rtbw")).unwrap();
        assert_eq!(name.to_string(), format!("{endgame}.rtbw"));
        let table = Table::parse(constant_file(description), name).unwrap();
        let position: Position = fen.parse().unwrap();
        let (view, part) = table.locate(&position, position.material_key());
        assert_eq!(part.layout.index(view).to_string(), index, "{line}");
        assert!(part.layout.index(view) < part.layout.len(), "{line}");
    }
}

#[test]
fn like_pieces_must_be_described_side_by_side() {
    let name = TableName::parse("KRRvKNN.rtbw").unwrap();
    assert!(Table::parse(constant_file("0066ee4444aaaa"), name).is_ok());
    assert!(Table::parse(constant_file("0066ee44aa44aa"), name).is_err());
}

#[test]
fn wide_lists_hold_distances_beyond_a_byte() {
    // After an odd byte and its padding: no wins, no losses, two cursed wins, one blessed loss.
    let file = [9, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0xf4, 1, 1, 0, 0, 1];
    let (mut reader, mut scale) = (Reader::new(&file, 16), DtzScale::new(2 | 16));
    reader.u8().unwrap();
    scale.read_lists(&mut reader).unwrap();

    let plies = |value, wdl| scale.distance(value, wdl).ok().map(Dtz::plies);
    assert_eq!(plies(1, Wdl::CursedWin), Some(101 + 2 * 500));
    assert_eq!(plies(0, Wdl::BlessedLoss), Some(-101 - 2 * 256));
    assert_eq!(plies(1, Wdl::BlessedLoss), None);
}
