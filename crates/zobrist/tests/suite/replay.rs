use fastrand::Rng;
use zobrist::{Game, Key, PlainSan, Position, Role, Square, replay_games};

use crate::random;

/// Replays lines in lanes, and compares each game with the same texts pushed one by one. Returns how
/// many lines were played to their end.
fn assert_lanes_agree(lines: &[(Position, Vec<String>)]) -> usize {
    let parse = |texts: &[String]| texts.iter().map_while(PlainSan::parse).collect::<Vec<_>>();
    let parsed: Vec<_> = lines.iter().map(|(_, texts)| parse(texts)).collect();
    let mut games: Vec<_> = lines.iter().map(|(start, _)| Game::from_position(*start)).collect();
    replay_games(games.iter_mut().zip(parsed.iter().map(Vec::as_slice)));

    let mut whole = 0;
    for (((start, texts), parsed), game) in lines.iter().zip(&parsed).zip(&games) {
        let mut wanted = Game::from_position(*start);
        let mut plain = texts[..parsed.len()].iter();
        whole += usize::from(plain.all(|text| wanted.push_text(text).is_ok()));
        assert_eq!(game, &wanted, "{texts:?} from {start}");
        for (position, wanted) in game.positions().iter().zip(wanted.positions()) {
            assert_eq!(position.key(), Key::from_scratch(wanted), "{position}");
            assert_eq!(position.polyglot_key(), wanted.polyglot_key(), "{position}");
        }
    }
    whole
}

#[test]
fn lanes_play_whole_games_as_single_moves_do() {
    let texts = |game: &Game| {
        let plies = game.positions().iter().zip(game.moves());
        plies.map(|(position, &mv)| position.san(mv).to_string()).collect()
    };
    let lines: Vec<_> = random::games(1, 1200).map(|game| (*game.start(), texts(&game))).collect();
    assert_eq!(assert_lanes_agree(&lines), lines.len());
}

/// A move of a piece that is there, to a square that it could reach on an empty board, or nearly.
fn plausible_text(rng: &mut Rng, position: &Position) -> String {
    let from = rng.choice(Vec::from_iter(position.by_color(position.turn()))).unwrap();
    let role = position.role_at(from).unwrap();
    let is_near = |to: &Square| {
        let (distance, is_aligned) = (from.distance(*to), zobrist::attacks::ray(from, *to).any());
        distance <= 2 || (is_aligned && ![Role::Pawn, Role::Knight, Role::King].contains(&role))
    };
    let to = rng.choice(Vec::from_iter(Square::ALL.into_iter().filter(is_near))).unwrap();
    let (file, rank) = (from.file().to_char(), from.rank().to_char());
    match (role, rng.u8(..6)) {
        (Role::King, 0) => rng.choice(["O-O", "O-O-O"]).unwrap().into(),
        (Role::Pawn, 0) => format!("{file}x{to}=N"),
        (Role::Pawn, 1) => format!("{to}=Q"),
        (Role::Pawn, 2 | 3) => format!("{file}x{to}"),
        (Role::Pawn, _) => to.to_string(),
        (_, 0) => format!("{}{file}{to}", role.to_char()),
        (_, 1) => format!("{}{rank}x{to}", role.to_char()),
        _ => format!("{}{to}", role.to_char()),
    }
}

#[test]
fn lanes_refuse_every_illegal_or_ambiguous_move() {
    let mut rng = Rng::with_seed(2);
    let starts = random::positions(2, 300).repeat(6);
    let line = |start: Position| (start, vec![plausible_text(&mut rng, &start)]);
    let lines: Vec<_> = starts.into_iter().map(line).collect();
    let accepted = assert_lanes_agree(&lines);
    assert!((lines.len() / 10..lines.len() / 2).contains(&accepted), "{accepted}");
}
