use fastrand::Rng;
use zobrist::*;

use crate::{fen, fen960, play, random};

#[test]
fn repetitions_lead_to_a_claim_and_then_to_a_draw() {
    let shuffled = |times| play(Position::START, &"Nc3 Nc6 Nb1 Nb8 ".repeat(times));
    assert_eq!((shuffled(1).repetitions(), shuffled(1).draw_claim()), (2, None));
    assert_eq!(shuffled(2).draw_claim(), Some(DrawClaim::ThreefoldRepetition));
    assert_eq!(shuffled(3).outcome(), None);
    assert_eq!(shuffled(4).outcome(), Some(Outcome::FivefoldRepetition));

    let mut game = shuffled(2);
    let last = game.pop().unwrap();
    assert_eq!(game.draw_claim(), None);
    assert_eq!(game.draw_claim_with(last), Some(DrawClaim::ThreefoldRepetition));
}

#[test]
fn rights_and_legal_en_passant_make_positions_differ() {
    assert_eq!(play(Position::START, "e4 e5 Ke2 Ke7 Ke1 Ke8").repetitions(), 1);
    assert_eq!(play(Position::START, "e4 a6 e5 d5 Nf3 Nc6 Ng1 Nb8").repetitions(), 1);
    let pinned = fen("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -");
    assert_eq!(play(pinned, "d5 Ke2 Kh8 Ke1 Kg8").repetitions(), 2);
}

#[test]
fn the_move_clock_gives_way_to_mate() {
    let at =
        |clock: u32, line| play(fen(&format!("6k1/8/6K1/8/8/8/7p/R7 w - - {clock} 200")), line);
    assert_eq!(at(98, "Rb1").draw_claim(), None);
    assert_eq!(at(99, "Rb1").draw_claim(), Some(DrawClaim::FiftyMoves));
    assert_eq!(at(99, "Ra8").draw_claim(), None);
    assert_eq!(at(149, "Rb1").outcome(), Some(Outcome::SeventyFiveMoves));
    assert_eq!(at(149, "Ra8").outcome(), Some(Outcome::Checkmate { winner: Color::White }));
    assert_eq!(at(u32::MAX, "Rb1").position().halfmove_clock(), u32::MAX);
    let rb1 = at(99, "Rb1").moves()[0];
    assert_eq!(at(99, "").draw_claim_with(rb1), Some(DrawClaim::FiftyMoves));
}

#[test]
fn dead_material_and_stalemate() {
    for (board, outcome) in [
        ("8/2k5/8/8/8/8/5K2/N7", Some(Outcome::InsufficientMaterial)),
        ("8/2k5/8/8/8/8/5K2/1B1B1B2", Some(Outcome::InsufficientMaterial)),
        ("8/2k5/8/8/8/8/5K2/NN6", None),
        ("b7/2k5/8/8/8/8/5K2/B7", None),
        ("7k/5Q2/8/8/8/8/8/K7", Some(Outcome::Stalemate)),
    ] {
        assert_eq!(fen(&format!("{board} b")).outcome(), outcome, "{board}");
    }
}

#[test]
fn upcoming_repetitions_are_exactly_the_moves_that_repeat() {
    let mut rng = Rng::with_seed(20);
    let mut found = 0;
    let inner_rook = fen960("1k6/8/8/8/7R/8/8/3K1R2 w K -");
    let mut games = vec![play(inner_rook, "Rhh1 Ka8 Rh4 Kb8")];
    games.extend((0..300).map(|_| Game::from_position(random::scattered(&mut rng))));
    for mut game in games {
        for _ in 0..30 {
            let mut expected = Vec::new();
            for mv in game.position().legal_moves() {
                game.push(mv).unwrap();
                let (now, earlier) = game.positions().split_last().unwrap();
                let back = earlier.iter().rev().enumerate().filter(|(_, old)| old.repeats(now));
                expected.extend(back.map(|(distance, _)| (mv, distance)));
                game.pop();
            }
            expected.sort_by_key(|&(_, distance)| distance);
            assert_eq!(game.upcoming_repetitions().collect::<Vec<_>>(), expected);
            found += expected.len();

            // Often going back keeps the game among few positions.
            let moves = game.position().legal_moves();
            let back = game.moves().iter().rev().nth(1).filter(|_| rng.bool());
            let back = back.and_then(|mv| game.position().find_move(mv.to(), mv.from(), None));
            let Some(mv) = back.or_else(|| rng.choice(&moves[..]).copied()) else { break };
            game.push(mv).unwrap();
        }
    }
    assert!(found > 1000, "only {found} repetitions were tried");
}

/// Every nonempty subset of `vectors` that XORs to zero is a combination of these, as bit masks.
fn null_space(vectors: &[u64]) -> Vec<u128> {
    let (mut basis, mut dependent) = (Vec::<(u64, u128)>::new(), Vec::new());
    for (index, &vector) in vectors.iter().enumerate() {
        let reduce =
            |(v, used): (u64, u128), &(b, by): &(u64, u128)| (v, used).min((v ^ b, used ^ by));
        match basis.iter().fold((vector, 1 << index), reduce) {
            (0, used) => dependent.push(used),
            reduced => basis.push(reduced),
        }
    }
    dependent
}

/// Two placements of the same knights with the same key, by Gaussian elimination. Knights have 96
/// terms here, so 32 dimensions of subsets XOR to zero; a search finds one that is small enough.
fn colliding_knights() -> [Vec<(Piece, Square)>; 2] {
    let knights = Color::ALL.map(|color| Role::Knight.of(color));
    let mut terms: Vec<_> = knights
        .iter()
        .flat_map(|&piece| Square::ALL[8..56].iter().map(move |&s| (piece, s)))
        .collect();
    let mut rng = Rng::with_seed(21);
    loop {
        rng.shuffle(&mut terms);
        let keys: Vec<_> =
            terms.iter().map(|&(p, s)| KeyTerm::Piece(p, s).key().to_bits()).collect();
        for subset in null_space(&keys).into_iter().filter(|subset| subset.count_ones() <= 24) {
            let mut chosen: Vec<_> =
                (0..96).filter(|i| subset >> i & 1 == 1).map(|i| terms[i]).collect();
            chosen.sort();
            let whites = chosen.iter().filter(|(piece, _)| piece.color == Color::White).count();
            let halves =
                [0, 1].map(|half| chosen.iter().copied().skip(half).step_by(2).collect::<Vec<_>>());
            let squares: Bitboard = chosen.iter().map(|&(_, square)| square).collect();
            if whites % 2 == 0 && chosen.len() % 2 == 0 && squares.count() as usize == chosen.len()
            {
                return halves;
            }
        }
    }
}

/// Plays knight moves, and null moves for the other side, until `color`'s stand on `goal`.
fn march(game: &mut Game, color: Color, goal: Bitboard) {
    let steps_to_goal = |from: Square, open: Bitboard, blocked: Bitboard| {
        let mut reached = Bitboard::square(from);
        (0..20).position(|_| {
            let arrived = (reached & open).any();
            reached =
                reached.into_iter().flat_map(attacks::knight).collect::<Bitboard>() & !blocked;
            arrived
        })
    };
    while game.position().pieces(color, Role::Knight) != goal {
        if game.position().turn() != color {
            game.push(Move::NULL).unwrap();
        }
        let position = *game.position();
        let (open, blocked) = (goal & !position.occupied(), position.occupied());
        let moves = position.select_moves(Selection::Quiet).into_iter();
        let useful = moves.filter(|&mv| {
            mv.role() == Role::Knight && !goal.contains(mv.from()) && !position.gives_check(mv)
        });
        let best = useful.min_by_key(|mv| steps_to_goal(mv.to(), open, blocked).unwrap_or(99));
        game.push(best.unwrap()).unwrap();
    }
}

#[test]
fn a_real_key_collision_is_no_repetition() {
    let [first, second] = colliding_knights();
    let place = |setup: Setup, &(piece, square): &(Piece, Square)| setup.with_piece(square, piece);
    let corners = [Square::A1, Square::H1, Square::A8, Square::H8];
    let [start, end] = (corners.iter().flat_map(|&white| corners.map(|black| (white, black))))
        .find_map(|(white, black)| {
            let kings = (Setup::empty().with_piece(white, Role::King.of(Color::White)))
                .with_piece(black, Role::King.of(Color::Black));
            let quiet = |knights: &[_]| {
                knights.iter().fold(kings.clone(), place).validate().ok().filter(|p| !p.is_check())
            };
            Some([quiet(&first)?, quiet(&second)?])
        })
        .unwrap();

    let mut game = Game::from_position(start);
    for color in Color::ALL {
        march(&mut game, color, end.pieces(color, Role::Knight));
    }
    assert!(game.position().repeats(&end) && !end.repeats(&start));
    assert_eq!(game.position().key(), start.key());
    assert_eq!(game.position().halfmove_clock() as usize, game.moves().len());
    assert_eq!(game.repetitions(), 1);
    assert_ne!(end.key128(), start.key128());

    game.pop();
    assert_eq!(game.upcoming_repetitions().find(|&(_, back)| back == game.moves().len()), None);
}

#[test]
fn pushing_text_replays_a_game_and_a_refusal_changes_nothing() {
    for game in random::games(11, 200) {
        let mut replayed = Game::from_position(*game.start());
        for (position, &mv) in game.positions().iter().zip(game.moves()) {
            assert_eq!(replayed.push_text("Ki9"), Err(MoveError::Unreadable));
            assert_eq!(replayed.push_text(position.san(mv).as_str()), Ok(mv));
        }
        assert_eq!(replayed, game);
    }
}
