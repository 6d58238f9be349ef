//! The games of variants, in PGN and in an index beside standard ones.

use std::{collections::BTreeMap, path::Path};

use fastrand::Rng;
use zobrist::{Game, Position};
use zobrist_db::{
    Added, Collection, GameFilter, Index, IndexWriter, Matching, Query, Search, Selection, SortBy,
};
use zobrist_pgn::{GameTree, Line};
use zobrist_variants::{Variant, Variant::*, VariantGame, VariantPosition};

use crate::support::*;

const FIXTURE: &str = include_str!("../fixtures/variants.pgn");

fn play_randomly(start: VariantPosition, plies: usize, random: &mut Rng) -> Game<VariantPosition> {
    let mut game = Game::from(start);
    for ply in 0..plies {
        let mut moves: Vec<_> = game.position().legal_moves().into_iter().collect();
        // Few choices at first make games meet, and knights make them transpose and repeat.
        if ply < 6 {
            moves.sort_by_key(|mv| (mv.role() != zobrist::Role::Knight, *mv));
            moves.truncate(3);
        }
        random.choice(moves).into_iter().for_each(|mv| game.push(mv).unwrap());
    }
    game
}

/// Games with the tags and results of [`random_games`], some of them set up and some with notes.
fn variant_games(variant: Variant, count: usize) -> Vec<GameTree<VariantPosition>> {
    let mut random = Rng::with_seed(variant as u64 - 1);
    let convert = |model: GameTree| {
        let unseen = if random.u8(..10) == 0 { random.usize(..30) } else { 0 };
        let start = *play_randomly(variant.start(), unseen, &mut random).position();
        let game = play_randomly(start, random.usize(..50), &mut random);
        let mut tree = GameTree::from_moves(start, game.moves());
        (tree.tags, tree.result) = (model.tags, model.result);
        for (node, &position) in tree.main_line.nodes.iter_mut().zip(game.positions()) {
            if random.u8(..40) == 0 {
                node.comments.push("[%clk 0:01:00]".into());
                node.variations
                    .push(Line::from_moves(play_randomly(position, 3, &mut random).moves()));
            }
        }
        tree
    };
    random_games(variant as u64 - 1, count).into_iter().map(convert).collect()
}

fn pgn_of(games: &[GameTree<VariantPosition>]) -> String {
    games.iter().map(|game| game.to_pgn().unwrap()).collect()
}

fn add_variant(writer: &mut IndexWriter, variant: Variant, pgn: &str) -> Added {
    writer
        .add(&Collection::from_pgn("variants.pgn", pgn).variant(variant), &GameFilter::new())
        .unwrap()
}

/// The ply and the PGN of each game.
fn exported(games: &Collection, search: &Search) -> Vec<(usize, String)> {
    let mut all = Vec::new();
    let found = games.for_each_pgn(search, |game, pgn| {
        all.push((game.ply, pgn));
        Ok(())
    });
    assert_eq!(found.unwrap().given, all.len() as u64);
    all
}

fn export_all(games: &Collection, variant: Variant) -> Vec<(usize, String)> {
    exported(&games.clone().variant(variant), &Search::all(GameFilter::new()))
}

/// How many games play each move last from a position, by the plainest means.
fn count_moves(
    games: &[Game<VariantPosition>],
    position: &VariantPosition,
) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for game in games {
        let mut played = game.positions().iter().zip(game.moves());
        if let Some((_, mv)) = played.rfind(|(from, _)| from.repeats(position)) {
            *counts.entry(mv.to_string()).or_default() += 1;
        }
    }
    counts
}

#[test]
fn pgn_and_an_index_give_the_same_answers() {
    let mut random = Rng::with_seed(1);
    let filters = [
        GameFilter::new(),
        GameFilter::new().player("tal", None),
        GameFilter::new().min_rating(2000).since("1960".parse().unwrap()),
    ];
    for &variant in &Variant::ALL[1..] {
        // So many games give the first positions precomputed totals.
        let trees = variant_games(variant, if variant == Crazyhouse { 1000 } else { 300 });
        let lines: Vec<_> = trees.iter().map(|tree| tree.to_game().unwrap()).collect();
        let bad_variation = format!("[Variant \"{variant}\"] 1. {} (1. Ka5) *\n", {
            variant.start().san(variant.start().legal_moves()[0])
        });
        let pgn = format!("1. e4 *\n\n{}", pgn_of(&trees));
        let from_pgn = collection(&(pgn.clone() + &bad_variation));
        let mut writer = IndexWriter::in_memory().keep_duplicates(true);
        add_variant(&mut writer, variant, &(pgn.clone() + &bad_variation));
        add_to(&mut writer, "1. Nf3 Nf6 *");
        let index = writer.commit().unwrap();
        index.check().unwrap();
        let from_index = Collection::from(index);
        assert!(export_all(&from_index, variant) == export_all(&from_pgn, variant));

        for round in 0..9 {
            let line = random.choice(&lines).unwrap();
            let ply = [round / 3, random.usize(..9), random.usize(..50)][round % 3];
            let position = line.positions()[ply.min(line.moves().len())];
            let query = Query::reaching(&Game::from(position))
                .filter(filters[if round == 0 { 0 } else { random.usize(..3) }].clone())
                .recent_games(3)
                .history(round == 4)
                .variations(round % 2 == 1);
            let [found, expected] =
                [&from_index, &from_pgn].map(|games| games.explore(&query).unwrap());
            assert_eq!(found, expected, "{position:?}");
            if round == 2 {
                let plain = query.clone().filter(GameFilter::new());
                let found = collection(&pgn).explore(&plain).unwrap();
                let moves = found.moves().iter().map(|m| (m.mv.to_string(), m.results.games()));
                assert_eq!(BTreeMap::from_iter(moves), count_moves(&lines, &position));
            }

            let matching = [Matching::Position, Matching::Pawns, Matching::Material][round / 3];
            let sort = random.choice([SortBy::Date, SortBy::Rating, SortBy::Length]).unwrap();
            let search = Search::new(query).matching(matching).sort(sort).limit(10);
            assert!(exported(&from_index, &search) == exported(&from_pgn, &search), "{position:?}");
        }
    }
}

#[test]
fn two_variants_never_mix_even_with_the_same_tags_and_moves() {
    let game = |name| format!("[White \"Tal\"] [Round \"1\"] [Variant \"{name}\"] 1. e4 e5 1-0\n");
    let pgn = ["Atomic", "Standard", "KOTH"].map(game).concat();
    let mut writer = IndexWriter::in_memory();
    assert_eq!(add_variant(&mut writer, KingOfTheHill, &pgn).games, 1);
    let standard = collection(&pgn).variant(Standard);
    assert_eq!(writer.add(&standard, &GameFilter::new()).unwrap().games, 1);
    assert_eq!(add_variant(&mut writer, Atomic, &pgn).games, 1);
    assert_eq!(add_variant(&mut writer, KingOfTheHill, &game("King of the Hill")).duplicates, 1);
    let index = writer.commit().unwrap();

    let chosen = |removal: Selection| removal.ids_in(&index).unwrap();
    assert_eq!(chosen(Selection::new().filter(GameFilter::new().player("tal", None))), [1]);
    assert_eq!(chosen(Selection::new().variant(Atomic)), [2]);
    assert_eq!(chosen(Selection::new().ids([0, 1])), [0, 1]);
    assert_eq!(chosen(Selection::new().source("games").source("variants.pgn")), [0, 1, 2]);
    assert_eq!(chosen(Selection::new().source("variants.pgn").variant(KingOfTheHill)), [0]);
    assert_eq!(
        index.stored_game(0).unwrap().unwrap().tree().unwrap().start.variant(),
        KingOfTheHill
    );

    let (games, all) = (Collection::from(index), GameFilter::new());
    assert_eq!(games.games(), Some(3));
    assert_eq!(games.variants(), [(Atomic, 1), (KingOfTheHill, 1)]);
    let found = games.explore(&Query::new(Position::START)).unwrap();
    assert_eq!((found.results().games(), found.top_games()[0].id), (1, 1));
    for (variant, ids) in [(Atomic, &[2][..]), (ThreeCheck, &[])] {
        let query = Query::reaching(&VariantGame::new(variant));
        let found = games.explore(&query).unwrap();
        assert!(found.top_games().iter().map(|game| &game.id).eq(ids));
        assert_eq!(
            exported(&games.clone().variant(variant), &Search::all(all.clone()).ids(0..3)).len(),
            ids.len()
        );
        let replayed = games.clone().variant(variant).replay(&all, || (), |_, _| {}, |()| Ok(()));
        assert_eq!(replayed.unwrap().games, ids.len() as u64);
    }
    let pattern = Search::pattern("move Pe4".parse().unwrap(), all.clone());
    assert_eq!(games.for_each_found(&pattern, |_| Ok(())).unwrap().games, 1);
    assert_eq!(games.players(&all).unwrap().0[0].games, 1);
    assert!(games.duplicates(1 << 20).unwrap().copies().is_empty());
    assert!(
        games.game(0).unwrap().is_none()
            && games.clone().variant(Atomic).game(0).unwrap().is_none()
    );
    assert!(games.clone().variant(KingOfTheHill).game(0).unwrap().is_some());
}

#[test]
fn interleaved_ids_survive_updates_removal_and_merging() {
    let folder = tempfile::tempdir().unwrap();
    let (house, horde) = (variant_games(Crazyhouse, 50), variant_games(Horde, 50));
    let bare = |tree: &GameTree<VariantPosition>| {
        let mut bare = GameTree::from_moves(tree.start, tree.to_game().unwrap().moves());
        (bare.tags, bare.result) = (tree.tags.clone(), tree.result);
        bare.to_pgn().unwrap()
    };
    let standard = random_games(1, 50);
    for first in (0..50).step_by(10) {
        let mut writer = IndexWriter::open_or_create(&folder).unwrap();
        for (variant, games) in [(Horde, &horde), (Crazyhouse, &house)] {
            add_variant(
                &mut writer,
                variant,
                &String::from_iter(games[first..][..10].iter().map(bare)),
            );
        }
        add_to(&mut writer, &to_pgn(&standard[first..][..10]));
        writer.commit().unwrap();
    }

    let mut writer = IndexWriter::open(&folder).unwrap();
    for (variant, games) in [(Crazyhouse, &house), (Horde, &horde)] {
        let added = add_variant(&mut writer, variant, &pgn_of(games));
        assert!(added.games == 0 && added.updated > 5, "{added:?}");
    }
    writer.commit().unwrap();
    let mut writer = IndexWriter::open(&folder).unwrap();
    assert_eq!(writer.remove(&Selection::new().ids([0, 10, 20])).unwrap(), [0, 10, 20]);
    writer.compact().unwrap();

    let index = Index::open(&folder).unwrap();
    index.check().unwrap();
    assert_eq!((index.segments(), index.games()), (3, 147));
    for id in (1..150).filter(|id| ![10, 20].contains(id)) {
        let place = id / 30 * 10 + id % 10;
        let expected = match id / 10 % 3 {
            0 => horde[place].to_pgn().unwrap(),
            1 => house[place].to_pgn().unwrap(),
            _ => standard[place].to_pgn().unwrap(),
        };
        assert_eq!(index.stored_game(id as u64).unwrap().unwrap().to_pgn().unwrap(), expected);
    }
}

#[test]
fn the_fixture_gives_back_its_games_and_answers_as_their_pgn() {
    let index = Index::open(Path::new(FIXTURES).join("version-2-variants")).unwrap();
    index.check().unwrap();
    assert_eq!(index.variants().len(), 7);
    let (stored, pgn) = (Collection::from(index), collection(FIXTURE));
    for &variant in &Variant::ALL[1..] {
        assert!(export_all(&stored, variant) == export_all(&pgn, variant), "{variant}");
        for record in reader(FIXTURE).variant(variant).games().take(3) {
            for &position in record.unwrap().game().positions().iter().step_by(20) {
                let query = Query::reaching(&Game::from(position));
                let [found, expected] = [&stored, &pgn].map(|games| games.explore(&query).unwrap());
                assert_eq!(found.results(), expected.results());
                assert_eq!(found.move_orders(), expected.move_orders());
            }
        }
        let copy = copy_of_fixture("version-2-variants");
        assert_eq!(add_variant(&mut IndexWriter::open(&copy).unwrap(), variant, FIXTURE).games, 0);
    }
}
