use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use zobrist::{Color, Game, Move, Position};
use zobrist_db::{Collection, Index, IndexError, IndexWriter, LeftBy, Progress, Query, Repertoire};
use zobrist_pgn::{GameFilter, GameTree, Input, format_line};

use crate::support::{explore_pgn, line, random_games, reader, replay, to_pgn};

fn file(pgn: &str) -> Collection {
    let mut games = Collection::new().chunk_size(2000);
    games.add_bytes("file", pgn.as_bytes());
    games
}

fn read(pgn: &str, color: Color) -> Repertoire {
    Repertoire::read(file(pgn), color, Progress::ignore).unwrap()
}

/// The games as PGN, as an index, and as half of each.
fn forms(games: &[GameTree]) -> [Collection; 3] {
    let indexed = |games| Collection::from(Index::from_pgn(reader(&to_pgn(games))).unwrap());
    let (first, second) = games.split_at(games.len() / 2);
    let mut mixed = indexed(first);
    mixed.append(file(&to_pgn(second)));
    [file(&to_pgn(games)), indexed(games), mixed]
}

/// Each gap's line and chance, and the coverage.
fn gaps(repertoire: &Repertoire, games: &str) -> (Vec<(String, f64)>, Option<f64>) {
    let found = repertoire.gaps(&file(games), &GameFilter::new(), Progress::ignore).unwrap();
    let lines = found.gaps().iter().map(|gap| {
        let mut line = repertoire.line_to(&gap.position).unwrap();
        line.push(gap.mv).unwrap();
        (format_line(&line), gap.chance)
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
    let (pgn, mut warnings) =
        ("1. e4 e5\n(1... c5 2. Nf4 d6) (1... e6 2. d4) 2. Nf3 *", Vec::new());
    for games in [file(pgn), Index::from_pgn(reader(pgn)).unwrap().into()] {
        let repertoire = Repertoire::read(games, Color::White, |progress| {
            warnings.extend(progress.warnings.iter().map(ToString::to_string));
            Ok::<_, IndexError>(())
        });
        assert_eq!(repertoire.unwrap().moves(), 6);
    }
    assert_eq!(warnings.len(), 2);
    assert!(
        warnings[0].starts_with("file:2: game 1") && warnings[1].contains("Nf4"),
        "{warnings:?}"
    );
}

#[test]
fn a_chapter_from_a_fen_joins_the_line_that_reaches_it() {
    let set_up = format!("[FEN \"{}\"] 2. Nf3 d6 *\n", line("e4 c5").position());
    let end = *line("e4 c5 Nf3 d6").position();
    let shown = |pgn: &str| format_line(&read(pgn, Color::White).line_to(&end).unwrap());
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
    let pgn = "1. d4 d5 (1... e6 2. c4 Nf6) 2. c4 e6 3. Nc3 Nf6 *";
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
fn a_very_long_line_needs_no_deep_stack() {
    let (mut game, mut random) = (Game::new(), Rng::with_seed(1));
    while game.moves().len() < 40_000 {
        let moves: Vec<_> = game.position().legal_moves().into_iter().collect();
        let mv = random.choice(moves).unwrap();
        let next = game.position().play_unchecked(mv);
        if next.occupied().count() == 32 && !next.is_check() || game.position().is_check() {
            game.push(mv).unwrap();
        }
    }
    let chapter = GameTree::from_game(&game);
    let repertoire = Repertoire::new(Color::White, vec![chapter.clone()]);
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
        let compared = repertoire.compare(&games, &filter, Progress::ignore).unwrap();
        assert_eq!(compared.departures().iter().map(|left| left.game.id).collect::<Vec<_>>(), [id]);
        let found = repertoire.gaps(&games, &filter, Progress::ignore).unwrap();
        assert_eq!(found.gaps().iter().map(|gap| gap.mv.to_string()).collect::<Vec<_>>(), [reply]);
    }
}

#[test]
fn a_line_has_the_last_name_on_its_way_or_else_its_chapters() {
    let repertoire =
        read("[ChapterName \"Open\"] 1. e4 c5 2. Nf3 d6 3. d4 (3. c3) *", Color::White);
    let name = |names: &Collection| {
        let outline = repertoire.outline(names, Progress::ignore).unwrap();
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
    let mut written = String::new();
    let mut keep = |pgn: String| {
        written += &pgn;
        Ok(())
    };
    let compared = repertoire.compare(&games, &all, Progress::ignore).unwrap();
    compared.export(&games, Progress::ignore, &mut keep).unwrap();
    keep(repertoire.gaps(&games, &all, Progress::ignore).unwrap().to_pgn(5).unwrap()).unwrap();
    let new = file("1. e4 e5 2. d4 {Mine} *");
    let novelties = games.novelties(&new, &all, Progress::ignore).unwrap();
    novelties.export(&new, Progress::ignore, &mut keep).unwrap();

    let text = movetext(&written);
    for wanted in [
        "2. Bc4 { Why? } { Leaves the repertoire, which plays 2. Nf3. } (2. Nf3 Nc6) 0-1",
        "c5 { Not in the repertoire, which expects 1... e5. } (1... e5 2. Nf3 Nc6) 1-0",
        "{ Best } 1... e5 (1... c5 { Gap 1: a chance of 50.00%; 1 game, +1 =0 -0 for us. })",
        "2. d4 $146 { Mine } { Novelty: 1 game came to the position before it.",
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
        let repertoire = Repertoire::new(color, chapters);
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
                let is_new = !prepared.contains_key(&identity(&position.play_unchecked(stats.mv)));
                if is_new && stats.mv != Move::NULL {
                    lacking.insert((identity(position), stats.mv, stats.results.games()));
                }
            }
        }
        assert!(departures.len() > 50 && lacking.len() > 10);

        let reports = forms(&games).map(|games| {
            let compared = repertoire.compare(&games, &filter, Progress::ignore).unwrap();
            let found = repertoire.gaps(&games, &filter, Progress::ignore).unwrap();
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
    let (known, new) = (random_games(3, 200), random_games(4, 60));
    let filter = GameFilter::new().since("1960".parse().unwrap());
    let passing = known.iter().filter(|tree| filter.matches(&tree.tags, tree.result));
    let met: BTreeSet<_> = passing
        .flat_map(|tree| replay(tree).positions().iter().map(identity).collect::<Vec<_>>())
        .collect();
    let last_met =
        |tree| replay(tree).positions().iter().rposition(|at| met.contains(&identity(at)));
    let wanted: Vec<_> = new.iter().map(last_met).collect();

    for games in forms(&known) {
        let found = games.novelties(&file(&to_pgn(&new)), &filter, Progress::ignore).unwrap();
        assert_eq!(found.games().iter().map(|novelty| novelty.ply).collect::<Vec<_>>(), wanted);
        for novelty in found.games().iter().filter(|novelty| novelty.ply.is_some()) {
            let query = Query::new(*novelty.position().unwrap()).filter(filter.clone());
            let alone = games.explore(&query.recent_games(5), Progress::ignore).unwrap();
            let surveyed = novelty.known.as_ref().unwrap();
            assert_eq!(
                (surveyed.moves(), surveyed.recent_games()),
                (alone.moves(), alone.recent_games())
            );
        }
    }
}
