use zobrist::{Color, Game, Position, SvgBoard};

#[test]
fn every_piece_is_drawn_and_defined() {
    let svg = SvgBoard::new(Position::START).to_string();
    let ids = svg.lines().filter_map(|line| line.strip_prefix("<use href=\"#")?.get(..2));
    assert_eq!(ids.filter(|id| svg.contains(&format!("id=\"{id}\""))).count(), 32);
    assert!(!svg.contains("fill-opacity"), "nothing is marked");
}

#[test]
fn the_last_move_and_the_check_are_marked_from_either_side() {
    let mate = play("f3 e5 g4 Qh4");
    let board = SvgBoard::new(*mate.position()).last_move(mate.moves().last().copied());
    for (viewer, h4, d8, e1) in [
        (Color::White, r#"x="700" y="400""#, r#"x="300" y="0""#, r#"cx="450" cy="750""#),
        (Color::Black, r#"x="0" y="300""#, r#"x="400" y="700""#, r#"cx="350" cy="50""#),
    ] {
        let svg = board.clone().seen_by(viewer).to_string();
        let marks = Vec::from_iter(svg.lines().filter(|line| line.contains("fill-opacity")));
        assert_eq!(marks.len(), 3);
        assert!(marks.iter().zip([d8, h4, e1]).all(|(mark, at)| mark.contains(at)), "{marks:?}");
        assert!(svg.contains(&format!("\"#bQ\" {h4}")));
    }
}

fn play(moves: &str) -> Game {
    let mut game = Game::new();
    for text in moves.split(' ') {
        game.push_text(text).unwrap();
    }
    game
}
