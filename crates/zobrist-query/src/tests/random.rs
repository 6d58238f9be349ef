//! Random games, and random queries that they often match.

use fastrand::Rng;
use zobrist::{Color, Game, Move, Position, Square};

const STARTS: [&str; 5] = [
    "r3k2r/1P4P1/8/2pP4/5p2/8/1p2P1p1/R3K2R w KQkq c6 0 20",
    "r3k2r/pppppppp/8/1P1P1P2/1p1p1p2/8/P1P1P1PP/R3K2R b KQkq - 7 12",
    "7k/8/5K2/8/8/8/8/3Q4 b - - 90 70",
    "4k3/PPP5/8/8/8/8/5ppp/K7 w - - 0 50",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 3 30",
];

pub fn game(rng: &mut Rng) -> Game {
    let mut game = Game::from_position(match rng.usize(..3) {
        0 => Position::START,
        1 => Position::double_chess960_start(rng.u32(..960), rng.u32(..960)).unwrap(),
        _ => pick(rng, &STARTS).parse().unwrap(),
    });
    let plies = [rng.usize(..200), rng.usize(62..66), rng.usize(126..130)][rng.usize(..3)];
    for _ in 0..plies {
        let (position, moves) = (game.position(), game.position().legal_moves());
        let earlier = game.moves().iter().nth_back(1);
        let is_favoured = |mv: &&Move| match rng.usize(..4) {
            0 => earlier.is_some_and(|old| (old.to(), old.from()) == (mv.from(), mv.to())),
            1 => position.is_capture(**mv) && rng.bool(),
            _ => mv.is_castling() || mv.is_en_passant(),
        };
        let favourite = moves.iter().find(is_favoured);
        let mv = favourite.or_else(|| rng.choice(moves.iter())).filter(|_| rng.usize(..40) > 0);
        if game.push(mv.copied().unwrap_or(Move::NULL)).is_err() && moves.is_empty() {
            break;
        }
    }
    game
}

/// Its tests are drawn from the positions of `model`.
pub fn query(rng: &mut Rng, model: &Game, depth: usize) -> String {
    if depth == 0 {
        return test(rng, model);
    }
    let [first, second] = [depth - 1, rng.usize(..depth)].map(|depth| query(rng, model, depth));
    match rng.usize(..6) {
        0 => format!("not ({first})"),
        1 => {
            format!("({first}) for {}", pick(rng, &["1", "2", "3", "10", "63", "64", "65", "130"]))
        }
        _ => format!("({first}) {} ({second})", pick(rng, &["and", "or", "next", "then"])),
    }
}

fn test(rng: &mut Rng, model: &Game) -> String {
    let ply = rng.usize(..model.positions().len());
    let position = &model.positions()[ply];
    let letter = |square| position.piece_at(square).unwrap().to_char();
    match rng.usize(..11) {
        0 => pick(rng, &["check", "checkmate", "stalemate", "turn white", "turn black"]).into(),
        1 => {
            let side = |color| position.by_color(color).into_iter().map(letter).collect::<String>();
            format!("material {}v{}", side(Color::White), side(Color::Black))
        }
        2 => {
            let fen = position.to_string();
            let thinned = |c: char| if c.is_alphabetic() && rng.usize(..4) > 0 { '1' } else { c };
            format!(
                "contains {}",
                fen.chars().take_while(|&c| c != ' ').map(thinned).collect::<String>()
            )
        }
        3 if ply < model.moves().len() && !model.moves()[ply].is_null() => {
            format!("move {}", position.san(model.moves()[ply]))
        }
        3 | 4 => {
            let moves = "A* Ax* * ex* N* K* Kx* R1* Ra* Ad4 *=A *=Q ax*=R ep O-O O-O-O Q*";
            let moves: Vec<_> = moves.split(' ').collect();
            format!("move {}{}", pick(rng, &moves), pick(rng, &["", "", "", "+", "#"]))
        }
        5 => format!("captures {}", group(rng)),
        6 => {
            let square = position
                .occupied()
                .into_iter()
                .nth(rng.usize(..position.occupied().count() as usize));
            format!("{}@{}", letter(square.unwrap()), square.unwrap())
        }
        7 => group(rng),
        _ => {
            let relation = pick(rng, &["=", "!=", "<", "<=", ">", ">="]);
            let right = if rng.usize(..4) == 0 { term(rng) } else { rng.usize(..4).to_string() };
            match rng.usize(..3) {
                0 => format!(
                    "{} {} {} {relation} {right}",
                    term(rng),
                    pick(rng, &["+", "-"]),
                    term(rng)
                ),
                _ => format!("{} {relation} {right}", term(rng)),
            }
        }
    }
}

fn term(rng: &mut Rng) -> String {
    match rng.usize(..4) {
        0 => pick(rng, &["ply", "repetitions", "halfmoves", "open a-h", "open d,e", "2"]).into(),
        1 => pick(rng, &["P", "p", "Q", "q", "N", "r", "Qq", "Aa", "Rb"]).into(),
        _ => group(rng),
    }
}

fn group(rng: &mut Rng) -> String {
    let subject = pieces(rng);
    match rng.usize(..10) {
        0 => format!("{subject} attacks {}", pieces(rng)),
        1 => format!("{subject} attacked by {}", pieces(rng)),
        2 => format!("{subject} attacks @{}", squares(rng)),
        _ => subject,
    }
}

fn pieces(rng: &mut Rng) -> String {
    let letters = pick(rng, &["P", "p", "N", "b", "R", "r", "Q", "K", "k", "A", "a", "Bn", "QRqr"]);
    let pieces = match rng.usize(..8) {
        0 => format!("pinned {letters}"),
        1 | 2 => {
            let adjective = pick(rng, &["passed", "isolated", "doubled", "isolated passed"]);
            format!("{adjective} {}", pick(rng, &["P", "p", "Pp"]))
        }
        _ => letters.into(),
    };
    match rng.usize(..6) {
        0 => format!("{pieces}@{}", pick(rng, &["open", "halfopen"])),
        1..=3 => format!("{pieces}@{}", squares(rng)),
        _ => pieces,
    }
}

fn squares(rng: &mut Rng) -> String {
    let [first, last] = [(); 2].map(|()| Square::ALL[rng.usize(..64)]);
    match rng.usize(..6) {
        0 => first.to_string(),
        1 => format!("{first}-{last}"),
        2 => format!("{},{last}", first.file()),
        3 => format!("{}-{}", first.rank(), last.rank()),
        4 => format!("{first},{last}"),
        _ => pick(rng, &["light", "dark"]).into(),
    }
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}
