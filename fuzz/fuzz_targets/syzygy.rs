//! The input is a `.rtbw` or `.rtbz` file, so real tables serve as seeds. It is given the name that
//! its header calls for, and positions of that endgame are probed.

#![no_main]

use std::fs;

use fastrand::Rng;
use libfuzzer_sys::fuzz_target;
use zobrist::{Color, Game, Piece, Position, Role, Setup, Square};
use zobrist_syzygy::Tablebase;

const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
/// After the magic number and a byte of flags, whose high half counts the pieces.
const DESCRIPTION: usize = 5;

fuzz_target!(|file: &[u8]| {
    let Some(pieces) = declared_pieces(file) else { return };
    let folder = tempfile::tempdir().unwrap();
    let stem = folder.path().join(endgame_name(&pieces));
    if file.starts_with(&WDL_MAGIC) {
        fs::write(stem.with_extension("rtbw"), file).unwrap();
    } else {
        let Some(results) = decisive_results(file, &pieces) else { return };
        fs::write(stem.with_extension("rtbz"), file).unwrap();
        fs::write(stem.with_extension("rtbw"), results).unwrap();
    }

    let tables = Tablebase::open([folder.path()]).unwrap();
    let mut rng = Rng::with_seed(0);
    let positions: Vec<_> = (0..32).filter_map(|_| scatter(&pieces, &mut rng)).collect();
    for position in &positions {
        if let (Ok(wdl), Ok(dtz)) = (tables.probe_wdl(position), tables.probe_dtz(position)) {
            assert_eq!(dtz.wdl(), wdl);
        }
    }
    if let Some(&position) = positions.first() {
        drop(tables.best_line(&Game::from_position(position)));
    }
});

/// The pieces follow one byte, or two if both sides have pawns.
fn declared_pieces(file: &[u8]) -> Option<Vec<Piece>> {
    let count = usize::from(file.get(DESCRIPTION - 1)? >> 4);
    let piece = |code: &u8| {
        let role = Role::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
        Some(role.of(Color::ALL[usize::from(code >> 3 & 1)]))
    };
    let after = |skipped: usize| -> Option<Vec<Piece>> {
        file.get(DESCRIPTION + skipped..)?.get(..count)?.iter().map(piece).collect()
    };
    after(2).filter(|pieces| sides_with_pawns(pieces) == 2).or_else(|| after(1))
}

fn sides_with_pawns(pieces: &[Piece]) -> usize {
    Color::ALL.iter().filter(|&&color| pieces.contains(&Role::Pawn.of(color))).count()
}

fn endgame_name(pieces: &[Piece]) -> String {
    let letters = |color| -> String {
        pieces.iter().filter(|piece| piece.color == color).map(|p| p.role.to_char()).collect()
    };
    Color::ALL.map(letters).join("v")
}

/// A `.rtbw` file of constant wins and losses, without which no probe would reach the `.rtbz` file.
fn decisive_results(dtz_file: &[u8], pieces: &[Piece]) -> Option<Vec<u8>> {
    let pawn_sides = sides_with_pawns(pieces);
    let description = dtz_file[DESCRIPTION..].get(..pawn_sides.max(1) + pieces.len())?;
    let for_both_sides: Vec<u8> = description.iter().map(|byte| (byte & 0xf) * 0x11).collect();
    let mut file = [&WDL_MAGIC[..], &[0]].concat();
    file.extend(for_both_sides.repeat(if pawn_sides > 0 { 4 } else { 1 }));
    file.resize(file.len().next_multiple_of(2), 0);
    file.extend([4, 0, 3, 1, 0, 4, 1, 3].into_iter().flat_map(|result| [0x80, result]));
    file.resize(144, 0);
    Some(file)
}

fn scatter(pieces: &[Piece], rng: &mut Rng) -> Option<Position> {
    let place = |setup: Setup, &piece| setup.with_piece(Square::ALL[rng.usize(..64)], piece);
    let setup = pieces.iter().fold(Setup::empty(), place);
    setup.with_turn(Color::ALL[rng.usize(..2)]).validate().ok()
}
