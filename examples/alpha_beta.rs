//! An alpha-beta search on material, with iterative deepening and a transposition table.
//!
//! `cargo run --release --example alpha_beta -- [FEN] [DEPTH]`

use std::{env, error::Error};

use zobrist::{Game, Move, Payload, Position, Role, TranspositionTable};

const MATE: i16 = 30_000;

/// A position's score lies between `lower` and `upper`, by a search to `depth`.
#[derive(Clone, Copy)]
struct Entry {
    best: Option<Move>,
    lower: i16,
    upper: i16,
    depth: u8,
}

impl Payload for Entry {
    fn to_bits(self) -> u64 {
        let best = self.best.map_or(0, Move::to_bits);
        let fields = [self.depth.into(), self.upper as u16, self.lower as u16, best];
        fields.into_iter().fold(0, |bits, field| bits << 16 | u64::from(field))
    }

    fn from_bits(bits: u64) -> Entry {
        let (lower, upper, depth) = ((bits >> 16) as i16, (bits >> 32) as i16, (bits >> 48) as u8);
        Entry { best: Move::from_bits(bits as u16), lower, upper, depth }
    }

    fn depth(self) -> u8 {
        self.depth
    }
}

type Table = TranspositionTable<Entry>;

/// The score for the side to move, and its best move.
fn search(game: &mut Game, table: &Table, depth: u8, alpha: i16, beta: i16) -> (i16, Option<Move>) {
    let position = *game.position();
    let mut moves = position.legal_moves();
    if moves.is_empty() || game.repetitions() > 1 {
        return (if position.is_checkmate() { -MATE } else { 0 }, None);
    } else if depth == 0 {
        return (material(&position), None);
    }
    let known = table.probe(position.key());
    match known.filter(|entry| entry.depth >= depth) {
        Some(entry) if entry.lower >= beta => return (entry.lower, entry.best),
        Some(entry) if entry.upper <= alpha => return (entry.upper, entry.best),
        _ => {}
    }
    // The table's move goes first, and then the captures.
    let hint = known.and_then(|entry| entry.best);
    moves.sort_by_key(|&mv| (Some(mv) != hint, !position.is_capture(mv)));

    let (mut score, mut best) = (-i16::MAX, None);
    for mv in moves {
        game.push_unchecked(mv);
        let (reply, _) = search(game, table, depth - 1, -beta, -alpha.max(score));
        game.pop();
        if -reply > score {
            (score, best) = (-reply, Some(mv));
        }
        if score >= beta {
            break;
        }
    }
    let lower = if score > alpha { score } else { -i16::MAX };
    let upper = if score < beta { score } else { i16::MAX };
    table.store(position.key(), Entry { best, lower, upper, depth });
    (score, best)
}

fn material(position: &Position) -> i16 {
    let count = |color, role| position.pieces(color, role).count() as i16;
    let lead = |role| count(position.turn(), role) - count(!position.turn(), role);
    Role::ALL.into_iter().zip([100, 300, 300, 500, 900]).map(|(role, cp)| cp * lead(role)).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    // White mates in two, by giving up the rook.
    let fen = env::args().nth(1).unwrap_or("kbK5/pp6/1P6/8/8/8/8/R7 w".into());
    let (mut game, table) = (Game::from_position(fen.parse()?), Table::new(16)?);
    for depth in 1..=env::args().nth(2).map_or(Ok(7), |text| text.parse())? {
        let (score, best) = search(&mut game, &table, depth, -i16::MAX, i16::MAX);
        let best = game.position().san(best.ok_or("the game is over")?);
        // All mates score alike, so only the first iteration to find one is sure of the shortest.
        if score.abs() == MATE {
            println!("depth {depth}: {best}, and mate is forced");
            break;
        }
        println!("depth {depth}: {best}, {score:+} centipawns");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deepen(fen: &str, depth: u8) -> (i16, String) {
        let (mut game, table) = (Game::from_position(fen.parse().unwrap()), Table::new(1).unwrap());
        let iterations = (1..=depth).map(|d| search(&mut game, &table, d, -i16::MAX, i16::MAX));
        let (score, best) = iterations.fold((0, None), |_, deeper| deeper);
        (score, game.position().san(best.unwrap()).to_string())
    }

    #[test]
    fn it_solves_morphys_problem() {
        assert_eq!(deepen("kbK5/pp6/1P6/8/8/8/8/R7 w", 3), (MATE, "Ra6".into()));
    }

    #[test]
    fn it_agrees_with_plain_minimax() {
        fn minimax(position: Position, depth: u8) -> i16 {
            match position.legal_moves() {
                moves if moves.is_empty() => -MATE * i16::from(position.is_check()),
                _ if depth == 0 => material(&position),
                moves => {
                    moves.iter().map(|&mv| -minimax(position.play(mv), depth - 1)).max().unwrap()
                }
            }
        }
        let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
        for fen in [kiwipete, "r3k3/8/8/3N4/8/8/P7/4K3 w"] {
            assert_eq!(deepen(fen, 3).0, minimax(fen.parse().unwrap(), 3), "{fen}");
        }
    }
}
