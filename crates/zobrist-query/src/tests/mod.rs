//! The matcher against a plain one, and the language against games worked out by hand.

mod language;
mod plain;
mod random;

use fastrand::Rng;
use zobrist::{Bitboard, Color, Game, Move, Position, Role, Square};

use crate::{Pattern, Requirement, syntax::all_pieces};

fn mirrored(game: &Game) -> Game {
    let mut mirrored = Game::from_position(game.start().mirror());
    for &mv in game.moves() {
        // This flips the ranks of both squares.
        let flipped = Move::from_bits(mv.to_bits() ^ 0o7070).filter(|_| !mv.is_null());
        mirrored.push(flipped.unwrap_or(Move::NULL)).unwrap();
    }
    mirrored
}

fn meets(game: &Game, required: &Requirement) -> bool {
    let ever = |test: &dyn Fn(&Position) -> bool| game.positions().iter().any(test);
    let has_counts = all_pieces().all(|piece| {
        let count = |position: &Position| position.pieces(piece.color, piece.role).count();
        ever(&|position| count(position) >= required.rises_to(piece))
            && ever(&|position| required.falls_to(piece).is_none_or(|most| count(position) <= most))
    });
    let has_pawn = |color, square| ever(&|p| p.pieces(color, Role::Pawn).contains(square));
    has_counts
        && Color::ALL.into_iter().all(|color| {
            required.pawn_squares(color).into_iter().all(|square| has_pawn(color, square))
        })
}

#[test]
fn the_matcher_agrees_with_the_plain_one_and_requirements_lose_no_game() {
    let mut rng = Rng::with_seed(18);
    let games: Vec<_> = (0..300).map(|_| random::game(&mut rng)).collect();
    let (mut late_matches, mut ruled_out) = (0, 0);
    for round in 0..2500 {
        let model = rng.usize(..games.len() - 4);
        let query = random::query(&mut rng, &games[model], round % 4);
        // A lower bound on the ply tests more than the first position that matches.
        let query = format!("({query}) and ply >= {}", [0, rng.usize(..140)][rng.usize(..2)]);
        let pattern: Pattern = query.parse().unwrap_or_else(|error| panic!("{query}: {error}"));
        let either = pattern.clone().either_color();
        let mut matchers = [pattern.matcher(), either.matcher()];
        for game in &games[model..][..4] {
            let plies = [game, &mirrored(game)].map(|game| plain::find(&pattern.test, game));
            let expected = [plies[0], plies.into_iter().flatten().min()];
            let found = matchers.each_mut().map(|matcher| matcher.find(game));
            assert_eq!(found, expected, "{query} in {} {:?}", game.start(), game.moves());
            for (pattern, ply) in [&pattern, &either].into_iter().zip(expected) {
                let is_possible = pattern.requirements().iter().any(|each| meets(game, each));
                assert!(is_possible || ply.is_none(), "{query}");
                ruled_out += usize::from(!is_possible);
            }
            late_matches += usize::from(expected[0].is_some_and(|ply| ply >= 64));
        }
    }
    assert!(late_matches > 300 && ruled_out > 300, "{late_matches} {ruled_out}");
}

#[test]
fn rare_events_are_found_in_every_game_that_has_them() {
    let mut rng = Rng::with_seed(19);
    let games: Vec<_> = (0..1500).map(|_| random::game(&mut rng)).collect();
    for query in [
        "checkmate",
        "stalemate",
        "move A*#",
        "move ep and captures Pp",
        "move O-O-O",
        "move x*=N",
        "repetitions = 3",
        "halfmoves = 30",
    ] {
        let pattern: Pattern = query.parse().unwrap();
        let (mut matcher, mut matches) = (pattern.matcher(), 0);
        for game in &games {
            let expected = plain::find(&pattern.test, game);
            assert_eq!(matcher.find(game), expected, "{query} {} {:?}", game.start(), game.moves());
            matches += usize::from(expected.is_some());
        }
        assert!(matches >= 3, "{query}: {matches}");
    }
}

#[test]
fn a_position_gives_the_pattern_of_its_material_or_its_pawns() {
    let mut rng = Rng::with_seed(20);
    for _ in 0..200 {
        let game = random::game(&mut rng);
        let wanted = rng.choice(game.positions()).unwrap();
        let first = |key: fn(&Position) -> u64| {
            game.positions().iter().position(|position| key(position) == key(wanted))
        };
        let find = |pattern: Pattern| pattern.matcher().find(&game);
        assert_eq!(find(Pattern::material_of(wanted)), first(|p| p.material_key().to_bits()));
        assert_eq!(find(Pattern::pawns_of(wanted)), first(|p| p.pawn_key().to_bits()));
    }
}

#[test]
fn bits_that_are_no_moves_give_no_panic_and_no_ply_past_the_end() {
    let mut rng = Rng::with_seed(21);
    for _ in 0..2000 {
        let pattern: Pattern = random::query(&mut rng, &Game::new(), 2).parse().unwrap();
        let words: Vec<_> = (0..rng.usize(..140)).map(|_| rng.u16(..)).collect();
        let found = pattern.matcher().find_in_moves(&Position::START, words.iter().copied());
        assert!(found.is_none_or(|ply| ply <= words.len()));
    }
}

#[test]
fn a_damaged_query_is_read_or_blamed_on_a_part_of_it() {
    let mut rng = Rng::with_seed(22);
    let noise: Vec<_> = "()@,-+=<*x/ 09aKé♞\u{1b}".chars().collect();
    for _ in 0..20_000 {
        let mut letters: Vec<_> = random::query(&mut rng, &Game::new(), 1).chars().collect();
        let at = rng.usize(..letters.len());
        letters.splice(at..at + rng.usize(..2), rng.choice(&noise).copied().filter(|_| rng.bool()));
        let query = String::from_iter(letters);
        if let Err(error) = query.parse::<Pattern>() {
            assert!(query.get(error.span()).is_some(), "{query}");
            assert!(!format!("{error}{}", error.excerpt()).contains('\u{1b}'), "{query}");
        }
    }
}

#[test]
fn material_requires_each_count_and_a_structure_its_pawns() {
    let requirements =
        |query: &str| query.parse::<Pattern>().unwrap().either_color().requirements();
    let pawns = |required: &Requirement| Color::ALL.map(|c| required.falls_to(Role::Pawn.of(c)));
    let endings: Vec<_> = requirements("material KRPvKR").iter().map(pawns).collect();
    assert_eq!(endings, [[Some(1), Some(0)], [Some(0), Some(1)]]);
    let structure = requirements("contains 8/8/8/3P4/2P5/8/8/8 for 2")[1];
    assert_eq!(structure.pawn_squares(Color::Black), Bitboard::square(Square::D4) | Square::C5);
}
