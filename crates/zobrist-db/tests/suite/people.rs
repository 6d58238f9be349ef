//! Telling people apart, alike in PGN and in an index.

use std::io::Cursor;

use fastrand::Rng;
use zobrist_db::{
    Collection, Exclusion, GameFilter, IndexWriter, Input, NamesMet, Search, Selection, Spellings,
};

use crate::support::*;

/// Games that are given as `White|Date|WhiteElo|WhiteFideId|Black`, with `;` between them.
fn pgn(games: &str) -> String {
    let game = |game: &str| {
        let tags = ["White", "Date", "WhiteElo", "WhiteFideId", "Black"]
            .into_iter()
            .zip(game.trim().split('|'));
        String::from_iter(tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")))
            + "1. e4 1-0\n"
    };
    games.split(';').map(game).collect()
}

fn player(name: &str) -> GameFilter {
    GameFilter::new().player(name, None)
}

fn ids(games: &Collection, filter: GameFilter) -> Vec<u64> {
    games.find(&Search::all(filter)).unwrap().0.iter().map(|game| game.id).collect()
}

/// What a name means, which must be the same in PGN, in a stream and in an index.
#[track_caller]
fn meaning(games: &str, name: &str) -> NamesMet {
    let pgn = pgn(games);
    let [in_pgn, in_index] = [collection(&pgn), index_of(&pgn).into()]
        .map(|games| games.resolve_names(player(name)).unwrap().names_met().remove(0));
    assert_eq!(in_pgn, in_index);
    let mut stream = Collection::new();
    stream.add_input(Input::from_reader("pipe", Cursor::new(pgn.clone())));
    assert_eq!(ids(&stream, player(name)), ids(&collection(&pgn), player(name)));
    in_pgn
}

#[test]
fn a_full_name_takes_the_spellings_that_nothing_shows_to_be_another_s() {
    use Exclusion::*;
    #[rustfmt::skip]
    let cases: [(&str, &str, &[&str], &[Exclusion]); 17] = [
        ("Lee, Ann|2020|2400; Lee,A|2020|2151", "Ann Lee", &["Lee, Ann", "Lee,A"], &[]),
        ("Lee, Ann|2020|2400; Lee,A|2020|2150", "Ann Lee", &["Lee, Ann"], &[Ratings]),
        ("Lee, Ann|2020|2400; Lee,A|2020|2150", "Lee,A", &["Lee,A"], &[Ratings]),
        ("Lee, Ann|2010|1700; Lee,A|2020|2400", "Ann Lee", &["Lee, Ann", "Lee,A"], &[]),
        ("Lee, Ann|2020.01.01|2400; Lee,A|2020.01.01|2400; Lee,A|2020.02.01|1400; Lee,A|2020.03.01|2410", "Ann Lee", &["Lee,A", "Lee, Ann"], &[]),
        ("Lee, Ann|1960; Lee, Ann|1961; Lee|1890; Lee|1891", "Ann Lee", &["Lee", "Lee, Ann"], &[]),
        ("Lee, Ann|1960; Lee, Ann|1961; Lee|1889; Lee|1890", "Ann Lee", &["Lee, Ann"], &[Years]),
        ("Lee, Ann|1960; Lee, Ann|1961; Lee|1885; Lee|1885; Lee|1959", "Ann Lee", &["Lee, Ann"], &[Years]),
        ("Lee, Ann|1860; Lee|1960; Lee|1961", "Ann Lee", &["Lee", "Lee, Ann"], &[]),
        ("Lee, Ann||||Lee,A", "Ann Lee", &["Lee, Ann"], &[Opponent]),
        ("Lee, Ann|2020|2400|7; Lee,A|2020|1500|7", "Ann Lee", &["Lee, Ann", "Lee,A"], &[]),
        ("Lee, Ann|||7; Lee,A|||8", "Ann Lee", &["Lee, Ann"], &[FideId]),
        ("Lee, Ann|||7; Lee,A|||0; Wed, Ann|||7", "Ann Lee", &["Lee, Ann", "Lee,A", "Wed, Ann"], &[]),
        ("Lee, Ann|||7; Poe, Bo|||7; Poe, Bo|||9; Poe, Bo|||9", "Ann Lee", &["Lee, Ann"], &[]),
        ("Lee, Ann|2000|2400; Lee,A|2020|2400; Lee,A|2020|2400; Lee,An|2020|1500", "Ann Lee", &["Lee,A", "Lee, Ann"], &[Ratings]),
        ("Lee,A; Lee,A2", "Lee,A", &["Lee,A"], &[Number]),
        ("Van Wely, Loek|2020|2650; Van Wely, Mia|2020|1500", "Van Wely", &["Van Wely, Loek", "Van Wely, Mia"], &[]),
    ];
    for (games, name, taken, reasons) in cases {
        let met = meaning(games, name);
        assert!(met.matched.iter().map(|spelling| &spelling.name).eq(taken), "{games}: {met:?}");
        assert!(met.left_out.iter().map(|(_, reason)| reason).eq(reasons), "{games}: {met:?}");
    }
}

#[test]
fn transliterations_are_hinted_at_and_other_names_are_not() {
    for (asked, other, is_hinted) in [
        ("Korchnoi, Viktor", "Kortschnoj, Victor", true),
        ("Korchnoi", "Корчной", true),
        ("Yusupov, Artur", "Jussupow,A", true),
        ("Alekhine, Alexander", "Aljechin, Aleksander", true),
        ("Nepomniachtchi,I", "Nepomnyashchy, Yan", true),
        ("Chigorin", "Tschigorin, M", true),
        ("Gligoric, S", "Gligorich, S", true),
        ("Tal, Mikhail", "Tal, Mihail", true),
        ("Kasparov, Garry", "Kasparov, Gary", true),
        ("Kasparov, Garry", "Kasparov, Sergey", false),
        ("Karpov, A", "Kasparov, A", false),
        ("Short", "Hort", false),
        ("Wang, Hao", "Wong, Hao", false),
        ("user_1", "usar_1", false),
    ] {
        let met = meaning(&format!("{asked};{other}"), asked);
        let is_met = met.left_out.iter().any(|(spelling, _)| spelling.name == other)
            || met.matched.len() == 2;
        assert_eq!(is_met, is_hinted, "{asked}, {other}");
    }
}

#[test]
fn the_tables_of_an_index_miss_no_spelling() {
    const PIECES: [&str; 18] = [
        "Tal", "Hue", "bner", "M", "Mi", "de", "RJ", "GM", "ö", "7", " ", " ", ", ", "-", ".", "(",
        "_", "'",
    ];
    let mut random = Rng::with_seed(1);
    let mut name =
        || String::from_iter((0..random.usize(1..5)).map(|_| random.choice(PIECES).unwrap()));
    let pgn = pgn(&Vec::from_iter((0..2100).map(|_| name())).join(";"));
    let (games, index, mut found) = (collection(&pgn), Collection::from(index_of(&pgn)), 0);
    for asked in (0..150).map(|_| name()) {
        for filter in [player(&asked), GameFilter::new().exact_player(&asked, None)] {
            let expected = ids(&games, filter.clone());
            assert_eq!(ids(&index, filter), expected, "{asked:?}");
            found += expected.len();
        }
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn an_index_keeps_its_aliases_until_they_are_undone() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &pgn("Korchnoi,V; Kortschnoj, Viktor; Yusupov,A; Jussupow, Artur"));
    for list in ["Korchnoi, Viktor\n= Kortschnoj, Viktor", "Yusupov, Artur\n= Jussupow, Artur"] {
        let mut writer = IndexWriter::open(&folder).unwrap();
        writer.add_spellings(&Spellings::read(Input::from_bytes("list", list)).unwrap()).unwrap();
        writer.commit().unwrap().check().unwrap();
    }
    let found = |name| ids(&Collection::open([&folder]).unwrap(), player(name));
    assert_eq!([found("Korchnoi"), found("Artur Yusupov")], [[0, 1], [2, 3]]);
    let (players, _) = Collection::open([&folder]).unwrap().players(&GameFilter::new()).unwrap();
    assert_eq!(players.iter().filter(|one| one.person == "Kortschnoj, Viktor").count(), 2);
    IndexWriter::undo(&folder).unwrap();
    assert_eq!([found("Korchnoi"), found("Yusupov")], [vec![0, 1], vec![2]]);
}

#[test]
fn a_removed_game_is_no_evidence() {
    let mut writer = IndexWriter::in_memory();
    add_to(&mut writer, &pgn("Lee, Ann; Lee,A; Lee, Ann||||Lee,A"));
    writer.remove(&Selection::new().ids([2])).unwrap();
    assert_eq!(ids(&writer.commit().unwrap().into(), player("Ann Lee")), [0, 1]);
}

#[test]
fn a_short_spelling_joins_one_person_and_never_two() {
    let people = |games: &str| {
        let (players, _) = collection(&pgn(games)).players(&GameFilter::new()).unwrap();
        assert_eq!(
            players,
            Collection::from(index_of(&pgn(games))).players(&GameFilter::new()).unwrap().0
        );
        Vec::from_iter(players.into_iter().map(|one| one.person))
    };
    assert_eq!(people("Lee, Ann; Lee,A"), ["Lee, Ann"; 2]);
    assert_eq!(people("Lee, Abe; Lee, Ann; Lee,A"), ["Lee, Abe", "Lee, Ann", "Lee,A"]);
    assert_eq!(
        people("Lee, Abe|2020|1500; Lee, Ann|2020|2400; Lee,A|2020|2410"),
        ["Lee, Abe", "Lee, Ann", "Lee, Ann"]
    );
    assert_eq!(people("Lee, Ann|||7; Wedlock, Ann|||7"), ["Wedlock, Ann"; 2]);
}

#[test]
fn an_opening_goes_by_its_tag_and_else_by_the_last_named_position() {
    let pgn = "[Opening \"Sicilian\"] 1. d4 *\n[Opening \"French\"] 1. e4 c5 *\n1. e4 c5 2. a3 *\n1. e4 c5 2. c3 *\n1. d4 *";
    for mut games in [collection(pgn), index_of(pgn).into()] {
        let filter = GameFilter::new().opening("SICIL");
        assert!(games.find(&Search::all(filter.clone())).unwrap().1.missing_tags.lacks_openings());
        games
            .add_openings(Input::from_bytes("list", "B20\tSicilian\te4 c5\nB22\tAlapin\te4 c5 c3"))
            .unwrap();
        assert_eq!(ids(&games, filter), [0, 2]);
    }
}
