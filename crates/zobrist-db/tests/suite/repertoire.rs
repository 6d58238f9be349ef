use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use zobrist::{Color, Game, Move, Position};
use zobrist_db::{Collection, Error, GameFilter, IndexWriter, LeftBy, Query, Repertoire};
use zobrist_pgn::{GameTree, Input};

use crate::support::*;

fn file(pgn: &str) -> Collection {
    let mut games = Collection::new().chunk_size(2000);
    games.add_bytes("file", pgn.as_bytes());
    games
}

fn read(pgn: &str, color: Color) -> Repertoire {
    Repertoire::read(file(pgn), color).unwrap()
}

/// The games as PGN, as an index, and as half of each.
fn forms(games: &[GameTree]) -> [Collection; 3] {
    let indexed = |games| Collection::from(index_of(&to_pgn(games)));
    let (first, second) = games.split_at(games.len() / 2);
    let mut mixed = indexed(first);
    mixed.append(file(&to_pgn(second)));
    [file(&to_pgn(games)), indexed(games), mixed]
}

/// Each gap's line and chance, and the coverage.
fn gaps(repertoire: &Repertoire, games: &str) -> (Vec<(String, f64)>, Option<f64>) {
    let found = repertoire.gaps(&file(games), &GameFilter::new()).unwrap();
    let lines = found.gaps().iter().map(|gap| {
        let mut line = repertoire.line_to(&gap.position).unwrap();
        line.push(gap.mv).unwrap();
        (line.to_movetext(), gap.chance)
    });
    (lines.collect(), found.coverage())
}

fn movetext(pgn: &str) -> String {
    let lines = pgn.lines().filter(|line| !line.starts_with('[') && !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

/// The first plies of random games, which transpose and repeat.
fn random_chapters(seed: u64) -> Vec<GameTree> {
    let (mut chapters, mut random) = (random_games(seed, 30), Rng::with_seed(seed));
    for chapter in &mut chapters {
        let nodes = &mut chapter.main_line.nodes;
        let played = nodes.iter().take_while(|node| node.mv != Move::NULL).count();
        nodes.truncate(played.min(random.usize(2..9)));
    }
    chapters
}

fn identity(position: &Position) -> u64 {
    position.key().to_bits()
}

#[test]
fn only_our_own_mistakes_are_dropped() {
    let pgn = "1. e4 (1. g4?? d5) (1. b3?! e5) e5 (1... f6? 2. d4) 2. f3? (2. Nf3 -- 3. Nxe5) d5 *";
    let white = read(pgn, Color::White);
    for (moves, is_kept) in [("g4", false), ("g4 d5", false), ("b3 e5", true), ("e4 f6 d4", true)] {
        assert_eq!(white.contains(line(moves).position()), is_kept, "{moves}");
    }
    assert_eq!((white.moves(), read(pgn, Color::Black).moves()), (7, 9));
}

#[test]
fn a_bad_move_is_reported_and_costs_its_branch() {
    let pgn = "1. e4 e5\n(1... c5 2. Nf4 d6) (1... e6 2. d4) 2. Nf3 *";
    let (sender, warnings) = std::sync::mpsc::channel();
    for games in [file(pgn), index_of(pgn).into()] {
        let sender = sender.clone();
        let games = games.observer(move |progress| {
            progress
                .warnings
                .iter()
                .try_for_each(|warning| sender.send(warning.to_string()))
                .map_err(Error::stopped)
        });
        assert_eq!(Repertoire::read(games, Color::White).unwrap().moves(), 6);
    }
    let warnings = Vec::from_iter(warnings.try_iter());
    assert_eq!(warnings.len(), 2);
    assert!(
        warnings[0].starts_with("file:2: game 1") && warnings[1].contains("Nf4"),
        "{warnings:?}"
    );
}

#[test]
fn a_chapter_from_a_fen_joins_the_line_that_reaches_it() {
    let set_up = format!("[FEN \"{}\"] 2. Nf3 d6 3. d4 *\n", line("e4 c5").position());
    let end = *line("e4 c5 Nf3 d6").position();
    let shown = |pgn: &str| read(pgn, Color::White).line_to(&end).unwrap().to_movetext();
    assert_eq!(shown(&set_up), "2. Nf3 d6");
    assert_eq!(shown(&format!("{set_up}1. e4 c5 *")), "1. e4 c5 2. Nf3 d6");

    let games = "1. e4 c5 2. Nf3 d6 *\n1. e4 c5 2. Nf3 e6 *\n1. d4 *";
    let wanted = (vec![("2. Nf3 e6".into(), 0.5)], Some(0.5));
    assert_eq!(gaps(&read(&set_up, Color::White), games), wanted);
}

#[test]
fn the_chances_of_move_orders_add_up() {
    // After 1... d5 (1/2) we play 2. c4, and after 1... e6 (1/4) too. No chapter has 2... d5 there,
    // but it transposes. So 3. Nc3 is reached with 1/2 * 1/2 + 1/4, and 3... c5 is one reply of two.
    let pgn = "1. d4 d5 (1... e6 2. c4 Nf6 3. Nf3) 2. c4 e6 3. Nc3 Nf6 4. Bg5 *";
    let games = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 *\n1. d4 d5 2. c4 c6 *\n\
        1. d4 e6 2. c4 d5 3. Nc3 c5 *\n1. d4 f5 *\n1. d4 *";
    let lines = ["1. d4 f5", "1. d4 d5 2. c4 c6", "1. d4 d5 2. c4 e6 3. Nc3 c5"];
    let wanted = lines.map(|line| (line.to_owned(), 0.25)).to_vec();
    assert_eq!(gaps(&read(pgn, Color::White), games), (wanted, Some(0.25)));
    assert_eq!(gaps(&read(pgn, Color::White), ""), (vec![], None));
}

#[test]
fn our_moves_share_the_chance_and_a_cycle_ends() {
    let repertoire = read("1. Nf3 (1. e4 e5) Nf6 2. Ng1 Ng8 3. Nf3 *", Color::White);
    let games = "1. Nf3 Nf6 2. Ng1 Ng8 *\n1. Nf3 Nf6 2. Ng1 e5 *\n1. e4 c5 *";
    let wanted = vec![("1. e4 c5".into(), 0.5), ("1. Nf3 Nf6 2. Ng1 e5".into(), 0.25)];
    assert_eq!(gaps(&repertoire, games), (wanted, Some(0.25)));
}

#[test]
fn a_move_without_an_answer_is_a_gap_unless_it_mates() {
    let games = "1. e4 e5 *\n1. e4 c5 *\n1. e4 c5 *\n1. e4 e6 *";
    let repertoire = read("1. e4 e5 (1... c5) (1... e6 2. d4) 2. f3? *", Color::White);
    let wanted = vec![("1. e4 c5".into(), 0.5), ("1. e4 e5".into(), 0.25)];
    assert_eq!(gaps(&repertoire, games), (wanted, Some(0.25)));

    let mate = "1. f3 e5 2. g4 Qh4# 0-1";
    assert_eq!(gaps(&read(mate, Color::White), mate), (vec![], Some(1.0)));
}

#[test]
fn only_games_that_enter_the_repertoire_are_evidence() {
    let report = |pgn, color, games| {
        let repertoire = read(pgn, color);
        let found = repertoire.gaps(&file(games), &GameFilter::new()).unwrap();
        (found.games(), found.coverage(), found.untested())
    };
    let (white, black) = ("1. e4 (1. c4 e5 2. g3) e5 2. Nf3 *", "1. e4 c5 2. Nf3 d6 *");
    assert_eq!(report(white, Color::White, "1. d4 d5 *"), (0, None, 1.0));
    assert_eq!(report(white, Color::White, "1. d4 d5 *\n1. e4 c5 *"), (1, Some(0.0), 0.0));
    assert_eq!(report(black, Color::Black, "1. e4 e5 2. Nf3 *"), (0, None, 1.0));
    assert_eq!(report(black, Color::Black, "1. e4 e5 *\n1. d4 d5 *"), (2, Some(0.5), 0.5));
}

fn with_gaps(pgn: Collection, games: &str) -> String {
    let repertoire = Repertoire::read(pgn, Color::White).unwrap();
    let found = repertoire.gaps(&file(games), &GameFilter::new()).unwrap();
    found.to_pgn(usize::MAX).unwrap()
}

#[test]
fn the_file_comes_back_whole_and_gets_each_gap_once() {
    let study = "My study\n\n{Intro} 1.e4! e5 (1...c5@ 2.Nf4 {A typo} d6)& 2.Nf3 * {After}\n\n\
        [Event \"Bad\"]\n1. c4 {Notes} e5 2. Ke2 *\n\n\
        [Variant \"Atomic\"]\n1. Nf3 *\n\n\
        [Orientation \"Black\"]\n1. e4 e6 2. d4 *\n\nThe end\n";
    let games = "1. e4 e6 1-0\n1. e4 e6 1-0\n1. e4 c5 0-1\n1. e4 e5 1-0";
    let wanted = study
        .replace("& ", "\n(1... e6 { Gap 1: a chance of 50.00%; 2 games, +2 =0 -0 for us. })\n")
        .replace("@ ", " { Gap 2: a chance of 25.00%; 1 game, +0 =0 -1 for us. }\n");
    for chunk_size in [1, 2000] {
        let own = file(&study.replace(['@', '&'], "")).chunk_size(chunk_size);
        assert_eq!(with_gaps(own, games), wanted);
    }
    assert_eq!(with_gaps(file(&wanted), games), wanted);
    assert_eq!(with_gaps(file(&wanted), "1. e4 c5 *\n1. e4 e6 *"), wanted);
}

#[test]
fn the_files_of_a_repertoire_stay_apart_and_an_index_keeps_its_bad_variations() {
    let mut parts = file("1. d4 ; no line end");
    parts.add_bytes("second", "1. c4 *".as_bytes());
    parts.add_index(index_of("1. e4 e5 (1... c5 2. Nf4 {Typo}) 2. f4 *"));
    let written = with_gaps(parts, "1. e4 e6 *");
    assert!(written.starts_with("1. d4 ; no line end\n\n1. c4 *\n\n1. e4 e5"), "{written}");
    assert!(written.contains("{Typo})\n(1... e6 { Gap 1:"), "{written}");
}

#[test]
fn a_very_long_line_needs_no_deep_stack() {
    let (mut game, mut random) = (Game::new(), Rng::with_seed(1));
    while game.moves().len() < 40_001 {
        let moves: Vec<_> = game.position().legal_moves().into_iter().collect();
        let mv = random.choice(moves).unwrap();
        let next = game.position().play_unchecked(mv);
        if next.occupied().count() == 32 && !next.is_check() || game.position().is_check() {
            game.push(mv).unwrap();
        }
    }
    let chapter = GameTree::from_game(&game);
    let repertoire = read(&chapter.to_pgn().unwrap(), Color::White);
    assert!(repertoire.positions() > 20_000);
    assert_eq!(gaps(&repertoire, &to_pgn(&[chapter])), (vec![], Some(1.0)));
}

#[test]
fn the_player_has_our_colour_and_the_opponent_the_other() {
    let games = file(
        "[White \"Tal\"] [Black \"Euwe\"] 1. e4 c5 *\n[White \"Euwe\"] [Black \"Tal\"] 1. e4 e6 *",
    );
    let repertoire = read("1. e4 e5 *", Color::White);
    let (player, opponent) =
        (GameFilter::new().player("Tal", None), GameFilter::new().opponent("Tal"));
    for (filter, id, reply) in [(player, 0, "c7c5"), (opponent, 1, "e7e6")] {
        let compared = repertoire.compare(&games, &filter).unwrap();
        assert_eq!(compared.departures().iter().map(|left| left.game.id).collect::<Vec<_>>(), [id]);
        let found = repertoire.gaps(&games, &filter).unwrap();
        assert_eq!(found.gaps().iter().map(|gap| gap.mv.to_string()).collect::<Vec<_>>(), [reply]);
    }
}

#[test]
fn a_line_has_the_last_name_on_its_way_or_else_its_chapters() {
    let repertoire =
        read("[ChapterName \"Open\"] 1. e4 c5 2. Nf3 d6 3. d4 (3. c3) *", Color::White);
    let name = |names: &Collection| {
        let outline = repertoire.outline(names).unwrap();
        outline.conflicts()[0].opening.as_ref().unwrap().to_string()
    };
    let mut list = IndexWriter::in_memory();
    list.add_openings(Input::from_bytes("b.tsv", "B20\tSicilian\t1. e4 c5")).unwrap();
    assert_eq!(name(&list.commit().unwrap().into()), "B20 Sicilian");
    assert_eq!(name(&file("[ECO \"B27\"] 1. e4 c5 2. Nf3 g6 *")), "B27");
    assert_eq!(name(&Collection::new()), "Open");
}

#[test]
fn reports_are_annotated_games_that_keep_their_notes() {
    let repertoire = read("1. e4 {Best} e5 2. Nf3 Nc6 *", Color::White);
    let (games, all) = (file("1. e4 e5 2. Bc4 {Why?} 0-1\n1. e4 c5 1-0"), GameFilter::new());
    let mut written = Vec::new();
    let compared = repertoire.compare(&games, &all).unwrap();
    compared.export(&games, &mut written).unwrap();
    written.extend(repertoire.gaps(&games, &all).unwrap().to_pgn(5).unwrap().bytes());
    let new = file("1. e4 e5 2. d4 {Mine} *");
    let novelties = games.novelties(&new, &all).unwrap();
    novelties.export(&new, &mut written).unwrap();

    let text = movetext(str::from_utf8(&written).unwrap());
    for wanted in [
        "2. Bc4 {Why?} { Leaves the repertoire, which plays 2. Nf3. } (2. Nf3 Nc6) 0-1",
        "c5 { Not in the repertoire, which expects 1... e5. } (1... e5 2. Nf3 Nc6) 1-0",
        "{Best} e5 (1... c5 { Gap 1: a chance of 50.00%; 1 game, +1 =0 -0 for us. })",
        "2. d4 $146 {Mine} { Novelty: 1 game came to the position before it.",
        "(2. Bc4 { 1 game; ? - ?, 0-1 })",
    ] {
        assert!(text.contains(wanted), "{wanted} in {text}");
    }
}

#[test]
fn reports_agree_with_plain_ones_on_pgn_and_on_indexes() {
    for (seed, color) in [(1, Color::White), (2, Color::Black)] {
        let (chapters, games) = (random_chapters(seed), random_games(seed + 100, 300));
        let mut prepared = BTreeMap::<_, (Position, BTreeSet<Move>)>::new();
        for chapter in chapters.iter().map(replay) {
            for (ply, position) in chapter.positions().iter().enumerate() {
                let entry =
                    prepared.entry(identity(position)).or_insert((*position, BTreeSet::new()));
                entry.1.extend(chapter.moves().get(ply));
            }
        }
        let repertoire = read(&to_pgn(&chapters), color);
        assert_eq!(repertoire.positions(), prepared.len() as u64);

        let filter = GameFilter::new().min_rating(1500);
        let passes = |tree: &GameTree| filter.matches(&tree.tags, tree.result);
        let departures =
            (0..).zip(&games).filter(|(_, tree)| passes(tree)).filter_map(|(id, tree)| {
                let game = replay(tree);
                let ply =
                    game.positions().iter().rposition(|at| prepared.contains_key(&identity(at)))?;
                let position = game.positions()[ply];
                let left_by = match ply == game.moves().len()
                    || prepared[&identity(&position)].1.is_empty()
                {
                    true => LeftBy::End,
                    false if position.turn() == color => LeftBy::Us,
                    false => LeftBy::Them,
                };
                Some((id, ply, left_by))
            });
        let departures: Vec<_> = departures.collect();

        let (pgn, mut lacking) = (to_pgn(&games), BTreeSet::new());
        for (position, _) in
            prepared.values().filter(|(at, moves)| at.turn() != color && !moves.is_empty())
        {
            for stats in explore_pgn(&pgn, &Query::new(*position).filter(filter.clone())).moves() {
                let mv = stats.mv.to_standard().unwrap();
                let next = prepared.get(&identity(&position.play_unchecked(mv)));
                let is_new = next.is_none_or(|(_, answers)| answers.is_empty());
                if is_new && mv != Move::NULL {
                    lacking.insert((identity(position), mv, stats.results.games()));
                }
            }
        }
        assert!(departures.len() > 50 && lacking.len() > 10);

        let reports = forms(&games).map(|games| {
            let compared = repertoire.compare(&games, &filter).unwrap();
            let found = repertoire.gaps(&games, &filter).unwrap();
            (compared.departures().to_vec(), compared.habits().to_vec(), found.gaps().to_vec())
        });
        let (left, _, gaps) = &reports[0];
        let left = left.iter().map(|left| (left.game.id, left.game.ply, left.left_by));
        assert_eq!(left.collect::<Vec<_>>(), departures);
        let found = gaps.iter().map(|gap| (identity(&gap.position), gap.mv, gap.results.games()));
        assert_eq!(found.collect::<BTreeSet<_>>(), lacking);
        assert!(gaps.is_sorted_by(|a, b| a.chance >= b.chance));
        assert!(gaps.iter().map(|gap| gap.chance).sum::<f64>() <= 1.0 + 1e-9);
        assert!(reports.iter().all(|report| *report == reports[0]));
    }
}

#[test]
fn a_novelty_follows_the_last_known_position() {
    let (known, mut new) = (random_games(3, 200), random_games(4, 60));
    // No new game may pass for a known one.
    new.iter_mut().for_each(|tree| tree.tags.set("Date", "2030.01.01"));
    new.iter_mut().for_each(|tree| tree.tags.set("White", "Somebody"));
    let filter = GameFilter::new().since("1960".parse().unwrap());
    let passing = known.iter().filter(|tree| filter.matches(&tree.tags, tree.result));
    let met: BTreeSet<_> = passing
        .flat_map(|tree| replay(tree).positions().iter().map(identity).collect::<Vec<_>>())
        .collect();
    let last_met = |tree| {
        let (game, mut last, mut unknown) = (replay(tree), None, 0);
        for (ply, position) in game.positions().iter().enumerate() {
            if unknown < 12 && met.contains(&identity(position)) {
                (last, unknown) = (Some(ply), 0);
            } else {
                unknown += 1;
            }
        }
        last
    };
    let wanted: Vec<_> = new.iter().map(last_met).collect();

    for games in forms(&known) {
        let found = games.novelties(&file(&to_pgn(&new)), &filter).unwrap();
        assert_eq!(found.games().iter().map(|novelty| novelty.ply).collect::<Vec<_>>(), wanted);
        for novelty in found.games().iter().filter(|novelty| novelty.ply.is_some()) {
            let query = Query::new(*novelty.position().unwrap()).filter(filter.clone());
            let alone = games.explore(&query.recent_games(5)).unwrap();
            let surveyed = novelty.known.as_ref().unwrap();
            assert_eq!(
                (surveyed.moves(), surveyed.recent_games()),
                (alone.moves(), alone.recent_games())
            );
        }
    }
}

#[test]
fn a_game_has_left_for_good_after_twelve_unknown_positions() {
    // The two move orders share no position until both have made all their moves.
    let moves = ["a3 a6", "b3 b6", "c3 c6", "d3 d6", "e3 e6", "f3 f6"];
    let known = format!("{} g3 *", moves.join(" "));
    let eleven = format!("{} h3 *", moves.iter().rev().copied().collect::<Vec<_>>().join(" "));
    let twelve = "g3 f6 f3 e6 e3 d6 d3 c6 c3 b6 b3 a6 a3 h6 *";
    let index = Collection::from(index_of(&known));
    for games in [file(&known), index] {
        let new = file(&format!("1. {eleven}\n1. {twelve}"));
        let found = games.novelties(&new, &GameFilter::new()).unwrap();
        assert_eq!(
            found.games().iter().map(|game| game.ply).collect::<Vec<_>>(),
            [Some(12), Some(0)]
        );
    }
}

#[test]
fn a_game_in_the_collection_gets_the_novelty_that_it_has_without_itself() {
    let mut games = random_games(5, 60);
    for (number, tree) in games.iter_mut().enumerate() {
        tree.tags.set("Round", &number.to_string());
        tree.tags.set("Event", "Match");
        tree.tags.set("White", "Tal");
        tree.tags.set("Black", "Euwe");
    }
    let summary = |novelty: &zobrist_db::Novelty| {
        let known = novelty.known.as_ref().map(|known| {
            let moves = known.moves().iter().map(|stats| (stats.mv, stats.results, stats.ratings));
            let recent = known.recent_games().iter().map(|game| game.tags.clone());
            let round = |tags: zobrist_pgn::Tags| tags.get("Round").unwrap().to_owned();
            (known.results(), moves.collect::<Vec<_>>(), recent.map(round).collect::<Vec<_>>())
        });
        (novelty.ply, known)
    };
    let novelties = |known: &Collection, new: &[GameTree]| {
        let found = known.novelties(&file(&to_pgn(new)), &GameFilter::new());
        found.unwrap().games().iter().map(summary).collect::<Vec<_>>()
    };
    let alone = (0..games.len()).flat_map(|own| {
        let others = [&games[..own], &games[own + 1..]].concat();
        novelties(&file(&to_pgn(&others)), &games[own..=own])
    });
    let wanted: Vec<_> = alone.collect();
    for known in forms(&games) {
        assert_eq!(novelties(&known, &games), wanted);
    }
}

#[test]
fn a_copy_from_another_source_is_no_predecessor_but_another_game_is() {
    const LONG: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 \
        8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. c4 c6 12. cxb5 axb5 13. Nc3 Bb7 14. Bg5 b4 15. Nb1 h6 \
        16. Bh4 c5 17. dxe5 Nxe4 18. Bxe7 Qxe7 19. exd6 Qf6 20. Nbd2 Nxd6 21. Nc4";
    let game = |white, black, date, moves| {
        format!("[White \"{white}\"] [Black \"{black}\"] [Date \"{date}\"] {moves} 1-0\n")
    };
    let own = |moves| game("Fischer, Robert", "Spassky, Boris", "1992.11.04", moves);
    let cut_short = LONG.strip_suffix(" 21. Nc4").unwrap();
    for (moves, known, is_copy) in [
        (LONG, game("Fischer,R", "Spasski,B", "1992.??.??", LONG), true),
        (LONG, game("Fischer,R", "Spassky,B", "1992.??.??", cut_short), true),
        (LONG, game("Fischer,R", "Somebody", "1993.??.??", LONG), true),
        (LONG, game("Fischer,R", "Somebody", "1992.??.??", cut_short), false),
        (LONG, format!("{LONG} *"), true),
        (LONG, game("Fischer,R", "Spassky,B", "1972.??.??", LONG), false),
        (LONG, game("Tal", "Euwe", "1992.11.04", LONG), false),
        ("1. e4 e5", game("Fischer,R", "Spassky,B", "1992.??.??", "1. e4 e5"), true),
        ("1. e4 e5", game("Fischer,R", "Spassky,B", "1992.11.05", "1. e4 e5"), false),
        ("1. e4 e5", own("1. e4 e5 2. f4"), false),
        ("1. e4 e5", "1. e4 e5 1-0".into(), false),
    ] {
        for games in [file(&known), index_of(&known).into()] {
            let found = games.novelties(&file(&own(moves)), &GameFilter::new());
            assert_eq!(found.unwrap().games()[0].ply.is_none(), is_copy, "{known}");
        }
    }
}
