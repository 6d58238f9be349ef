//! What each form of the language means, and what a bad one is told.

use zobrist::Game;

use crate::Pattern;

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 \
                     Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#";

fn find(query: &str, moves: &str) -> Option<usize> {
    let mut game = Game::new();
    moves.split(' ').for_each(|text| _ = game.push_text(text).unwrap());
    let pattern: Pattern = query.parse().unwrap_or_else(|error| panic!("{query}: {error}"));
    pattern.matcher().find(&game)
}

#[test]
fn each_form_finds_its_ply_in_the_opera_game() {
    for (query, ply) in [
        ("P@e4", 1),
        ("P@c-e@4 = 2", 5),
        ("P@e5-d4, h3 >= 2", 5),
        ("Bb@light < 2", 9),
        ("P-p=1", 7),
        ("P@d-p@d = -1", 7),
        ("8 > p", 7),
        ("a - (p + k) <= 6", 9),
        ("(A + a) != 32", 7),
        ("ply > 3", 4),
        ("halfmoves = 2", 12),
        ("turn black", 1),
        ("CHECK", 21),
        ("checkmate", 33),
        ("material KRBPPPPPPPvKQRBNPPPPP", 32),
        ("contains 8/8/8/6B1/2B5/8/8/8", 17),
        ("move Nbd7", 21),
        ("move Nf6-d7", 29),
        ("move dxe5 and turn black", 9),
        ("move Bb5", 20),
        ("move Ax*+", 20),
        ("move Q*+", 30),
        ("move R*#", 32),
        ("move Rd8+", 32),
        ("move 0-0-0", 22),
        ("captures Q", 31),
        ("captures b", 8),
        ("open d", 10),
        ("R@open", 23),
        ("Q@halfopen", 7),
        ("isolated p@a", 19),
        ("doubled P", 7),
        ("passed Pp", 21),
        ("pinned n@d7", 22),
        ("B attacks f7", 11),
        ("RB attacks n@d7 = 2", 23),
        ("Q attacks p@b7 attacks B", 13),
        ("p attacked by N", 3),
        ("q attacked by A", 25),
        ("not Q and q or ply = 40", 32),
        ("not (Q or ply = 32)", 33),
        ("P@e4 and p@e5 for 3", 4),
        ("captures n next captures R next move Rd1", 26),
        ("check then check", 29),
        ("P@e4 then P@e4 for 2 next turn white", 4),
    ] {
        assert_eq!(find(query, OPERA), Some(ply), "{query}");
    }
    for query in ["move K*", "move O-O", "move Nxf3", "passed p", "stalemate or repetitions > 1"] {
        assert_eq!(find(query, OPERA), None, "{query}");
    }
}

#[test]
fn pawns_pass_promote_and_take_in_passing() {
    let moves = "e4 Nf6 e5 d5 exd6 Ng8 dxc7 Nf6 cxb8=N";
    for (query, ply) in [
        ("move ep", 4),
        ("move exd6", 4),
        ("captures p@d5", 4),
        ("passed P", 7),
        ("move *=N", 8),
        ("move cxb8", 8),
        ("move b8N", 8),
        ("move A*=A", 8),
    ] {
        assert_eq!(find(query, moves), Some(ply), "{query}");
    }
    assert_eq!(find("move *=Q or move Nb8", moves), None);
}

#[test]
fn a_lost_castling_right_makes_a_new_position() {
    assert_eq!(find("repetitions = 2", "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Rg1"), Some(7));
}

#[test]
fn an_error_points_at_the_token_and_names_the_cause() {
    for (query, token, cause) in [
        ("", "", "expected a test, but the query ends"),
        ("check and", "", "expected a test"),
        ("P@d9", "d9", "a square"),
        ("P@d4-5", "d4-5", "a range"),
        ("P@a1-h9", "a1-h9", "a range"),
        ("B@ligth", "ligth", "did you mean `light`?"),
        ("mate", "mate", "did you mean `checkmate`?"),
        ("check adn Q", "adn", "did you mean `and`?"),
        ("turn whte", "whte", "did you mean `white`?"),
        ("Bxh7+", "Bxh7+", "did you mean `move Bxh7+`?"),
        ("move g1f3", "g1f3", "a pawn's"),
        ("move Ne8=Q", "Ne8=Q", "a move"),
        ("check for 0", "0", "at least 1"),
        ("check for 2 and Q", "and", "(A for N)"),
        ("ply = 99999999999", "99999999999", "too large"),
        ("ply and Q", "and", "a comparison"),
        ("RR", "RR", "`R = 2`"),
        ("passed N", "N", "only `P` and `p`"),
        ("open d4", "d4", "files"),
        ("material KKvK", "KKvK", "KRPvKR"),
        ("contains 8/8", "8/8", "eight ranks"),
        ("contains 8/8/8/4P4/8/8/8/8", "4P4", "rank 5"),
        ("(check", "(", "never closed"),
        ("check)", ")", "expected `and`"),
    ] {
        let error = query.parse::<Pattern>().unwrap_err();
        assert_eq!(&query[error.span()], token, "{query}: {error}");
        assert!(error.message().contains(cause), "{query}: {error}");
    }
}

#[test]
fn queries_work_up_to_the_limits_and_are_refused_past_them() {
    let nested = |depth| format!("{}check{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(find(&nested(Pattern::MAX_NESTING), OPERA), Some(21));
    let longest = format!("check{}", " for 1".repeat((Pattern::MAX_LENGTH - 5) / 6));
    assert_eq!(find(&longest, OPERA), Some(21));
    for (query, cause) in [
        (nested(Pattern::MAX_NESTING + 1), "64 deep"),
        ("not ".repeat(1000), "64 deep"),
        (longest + " for 1", "4096 bytes"),
    ] {
        let error = query.parse::<Pattern>().unwrap_err();
        assert!(error.message().contains(cause) && error.excerpt().len() < 200, "{error}");
    }
}
