"""Collections, indexes, books, repertoires and the engine, against the command."""

import _thread
import json
import signal
import threading

import pytest

import zobrist

SICILIAN = zobrist.Game(moves="e4 c5")
LONG = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. c4 c6 12. cxb5 axb5 13. Nc3 Bb7 14. Bg5 b4 15. Nb1 h6 16. Bh4 c5"
TAGS = '[White "Fischer, R."] [Black "Spassky, B."] [Date "1992.11.04"] [Result "1-0"]'
COPIES = f"{TAGS} {LONG} 1-0\n{TAGS} {LONG} 17. dxe5 1-0\n1. d4 *\n"
REPERTOIRE = "1. e4 c5 (1... e5 2. Nf3) 2. Nf3 d6 (2... Nc6 3. d4) 3. d4 *"


@pytest.fixture(scope="module")
def index(sample, tmp_path_factory):
    index = zobrist.Index(tmp_path_factory.mktemp("index") / "games", create=True)
    index.add(sample)
    return index


@pytest.fixture(params=["index", "pgn"])
def games(request, index, sample):
    return index if request.param == "index" else zobrist.Collection(sample)


@pytest.fixture
def ask(cli):
    return lambda *arguments: json.loads(cli(*arguments, "--json"))


def test_an_index_is_that_of_the_command(ask, index, sample, tmp_path):
    made, info = ask("index", "add", tmp_path, sample), index.info()
    assert (len(index), info.games, info.plies) == (made["added"], made["games"], made["plies"])
    assert index.explore(SICILIAN) == zobrist.Index(tmp_path).explore(SICILIAN)
    index.check()


def test_find(ask, games, sample):
    query = "material KRPvKR"
    expected = ask("find", query, "--db", sample, "--either-color", "--since", 1950, "--limit", 999)
    found = games.find(query, either_color=True, since=1950)
    assert found
    assert [(g.ply, g.position.fen()) for g in found] == [
        (g["ply"], g["fen"]) for g in expected["matches"]
    ]
    with pytest.raises(zobrist.PatternError, match="bad query"):
        games.find("materiel KK")


def test_a_list_is_sorted_and_written(games, tmp_path):
    found = games.find_games(SICILIAN, sort="date", offset=1, limit=5, output=tmp_path / "out.pgn")
    years = [game.tags["Date"][:4] for game in found]
    assert len(years) == 5
    assert years == sorted(years, reverse=True)
    assert (tmp_path / "out.pgn").read_text("utf-8") == "".join(games.pgn(g.id) for g in found)


def test_players(ask, games, sample):
    expected = ask("players", "botvinnik", "--db", sample)["players"]
    assert (
        games.players(player="botvinnik") == [zobrist.Player(**player) for player in expected] != []
    )


def test_duplicates(tmp_path):
    copies = [zobrist.Duplicate(id=0, kept=1, likeness="cut short")]
    assert zobrist.Collection(COPIES).duplicates(output=tmp_path / "clean.pgn") == copies
    assert len(zobrist.Collection(tmp_path / "clean.pgn").find_games()) == 2

    index = zobrist.Index(tmp_path / "index", create=True)
    assert index.add([COPIES, COPIES]).duplicates >= 2
    assert copies[0] in index.dedupe()
    assert next(game.id for game in index.find_games()) == 1
    with pytest.raises(TypeError, match="no filters"):
        index.dedupe(player="Fischer")


def test_editing_an_index(tmp_path):
    index = zobrist.Index(tmp_path / "index", create=True)
    assert index.add(COPIES) == zobrist.Added(games=3, updated=0, duplicates=0, skipped=0)
    earlier = zobrist.Index(index.path)
    assert index.remove(player="fischer", dry_run=True) == [0, 1]
    assert index.remove([0]) == [0]
    index.set_tags(1, {"White": "Fischer, Robert", "Date": None})
    (tmp_path / "names.tsv").write_text("eco\tname\tpgn\nB00\tKing's Pawn\t1. e4\n")
    assert index.add_openings(tmp_path / "names.tsv") == 1
    index.compact()

    assert (len(earlier), len(index)) == (2, 2)
    found = index.explore(zobrist.Game(moves="e4"))
    assert found.opening.name == "King's Pawn"
    assert (found.top_games[0].tags["White"], "Date" in found.top_games[0].tags) == (
        "Fischer, Robert",
        False,
    )
    with pytest.raises(ValueError, match="say which games"):
        index.remove()
    with pytest.raises(IndexError):
        index.set_tags(0, {"White": "x"})


def test_corrections_outlast_a_refresh_and_can_be_undone(tmp_path):
    game = '[White "Kortschnoj"] [Black "Tal"] [Event "{}"] 1. e4 c5 1-0\n'
    for name, events in [("a.pgn", "xy"), ("b.pgn", "yz")]:
        (tmp_path / name).write_text("".join(map(game.format, events)))
    index = zobrist.Index(tmp_path / "index", create=True)
    index.add([tmp_path / "a.pgn", tmp_path / "b.pgn"])
    assert [(source.name, source.games) for source in index.sources()] == [
        ("a.pgn", 2),
        ("b.pgn", 2),
    ]

    assert index.rename("kortschnoj", "Korchnoi") == [0, 1, 2]
    assert index.edit({"Result": "0-1"}, event="z") == [2]
    assert index.replace(0, '[White "Korchnoi"] 1. e4 {Best by test.} 1-0')
    assert index.add(tmp_path / "a.pgn").games == 0
    assert "Best by test." in index.pgn(0)
    assert index.explore(zobrist.Game()).results.black == 1

    assert index.remove(source="a.pgn") == [0]
    index.undo()
    assert len(index) == 3
    with pytest.raises(ValueError, match="undo"):
        index.undo()
    with pytest.raises(ValueError, match=r"b\.pgn"):
        index.remove(source="c.pgn")
    with pytest.raises(ValueError, match="FEN"):
        index.edit({"FEN": "8/8/8/8/8/8/8/8 w - -"}, [0])


def test_suspects_are_kept():
    game = '[White "Tal"] [Black "Keres"] [Date "1959.09.07"] [Round "1"] 1. e4 {{{}}} 1-0\n'
    games = zobrist.Collection("".join(map(game.format, ["My own.", "Yours.", "My own."])))
    assert [copy.id for copy in games.duplicates()] == [2]
    assert games.duplicates(keep=[2]) == []
    assert games.suspects() == [zobrist.Suspect((0, 1), "other notes")]


def test_salvage(tmp_path):
    index = zobrist.Index(tmp_path / "index", create=True)
    index.add(COPIES)
    (index.path / "zobrist.manifest").unlink()
    with pytest.raises(zobrist.DamagedFileError, match="salvage"):
        len(index)
    saved = zobrist.Index.salvage(index.path, tmp_path / "saved.pgn")
    assert (saved.games, saved.lost, saved.had_manifest) == (3, 0, False)
    assert len(zobrist.Collection(tmp_path / "saved.pgn").find_games()) == 3


def test_a_failed_addition_changes_nothing(tmp_path):
    index = zobrist.Index(tmp_path, create=True)
    with pytest.raises(zobrist.PgnError, match="game 2: illegal move"):
        index.add("1. e4 *\n1. e5 *", errors="raise")
    with pytest.raises(BlockingIOError):
        index.add("1. e4 *\n", progress=lambda *_: index.add("1. d4 *\n"))
    assert len(zobrist.Index(tmp_path)) == 0


def test_variants(tmp_path):
    index = zobrist.Index(tmp_path, create=True)
    index.add('[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. @e4 *\n1. d4 *')
    board = zobrist.variant.CrazyhouseBoard()
    for san in ["e4", "d5", "exd5", "Qxd5"]:
        board.push_san(san)
    found = index.explore(board)
    assert (found.moves[0].move, found.move_orders[0].line) == (
        zobrist.Move.from_uci("P@e4"),
        board,
    )
    assert "@e4" in index.pgn(index.find_games(board)[0].id, variant="crazyhouse")
    assert index.info().variants == {"crazyhouse": 1}


def test_a_book_has_the_bytes_of_the_command(cli, games, sample, tmp_path):
    cli(
        "book",
        "make",
        sample,
        "-o",
        tmp_path / "cli.bin",
        "--max-ply",
        12,
        "--only-black",
        "--since",
        1960,
    )
    entries = zobrist.make_book(
        games, tmp_path / "book.bin", max_ply=12, only=zobrist.BLACK, since=1960
    )
    assert (tmp_path / "book.bin").read_bytes() == (tmp_path / "cli.bin").read_bytes()
    assert entries == len(zobrist.Book(tmp_path / "book.bin")) > 0


def test_no_output_destroys_anything(index, tmp_path):
    (path := tmp_path / "club.pgn").write_text(COPIES)
    with pytest.raises(OSError, match="is also an input"):
        zobrist.make_book(tmp_path, path, min_games=1)
    with pytest.raises(OSError, match="inside an index"):
        index.find_games(output=index.path / "out.pgn")
    with pytest.raises(ValueError, match="try min_games=1"):
        zobrist.make_book(COPIES, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (COPIES, [path])


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: zobrist.Repertoire(REPERTOIRE, "white"), TypeError, "WHITE or BLACK, not 'white'"),
        (lambda: zobrist.Engine(hash=1).search(SICILIAN, moves=[]), ValueError, "moves is empty"),
        (lambda: zobrist.Collection(COPIES).explore("e4"), TypeError, "Game or Board, not str"),
        (
            lambda: zobrist.Collection('[Variant "Atomic"] e4').players(errors="raise"),
            zobrist.PgnError,
            'variant="atomic" reads it',
        ),
    ],
)
def test_mistakes_are_named_in_the_words_of_python(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


def test_novelties():
    [novelty] = zobrist.Collection(COPIES).novelties("1. Nf3 Nc6 2. e4 e5 3. Bc4 *")
    assert (novelty.played.uci(), len(novelty.line.move_stack)) == ("f1c4", 4)
    assert novelty.known.moves[0].san == "Bb5"


def test_novelties_of_a_variant():
    start = '[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. '
    known = zobrist.Collection(start + "Nc3 *")
    [novelty] = known.novelties(start + "P@e4 *", variant="crazyhouse")
    assert (novelty.played.uci(), novelty.known.moves[0].san) == ("P@e4", "Nc3")


def test_a_game_is_not_its_own_predecessor():
    games = "1. e4 e5 *\n1. e4 c5 *"
    novelties = zobrist.Collection(games).novelties(games)
    assert [novelty.played.uci() for novelty in novelties] == ["e7e5", "c7c5"]


def test_gaps_need_an_answer_and_evidence():
    study = '1. e4 c5 *\n[Orientation "black"] 1. e4 c5 2. c3 *'
    with pytest.warns(zobrist.PgnWarning, match="left out 1 chapter .*Orientation"):
        repertoire = zobrist.Repertoire(study, zobrist.WHITE)
    found = repertoire.gaps("1. e4 c5 *\n1. d4 d5 *")
    assert (found.games, found.coverage, found.untested, found.gaps[0].san) == (1, 0, 0, "c5")
    assert repertoire.gaps("1. d4 d5 *").coverage is None


def test_a_repertoire():
    repertoire = zobrist.Repertoire(REPERTOIRE, zobrist.WHITE)
    assert (repertoire.info().moves, SICILIAN in repertoire) == (9, True)
    assert repertoire.moves_from(SICILIAN) == [zobrist.Move.from_uci("g1f3")]

    played = '[White "Me"] 1. e4 c5 2. c3 *\n' * 2 + '[White "Me"] 1. e4 e6 *\n[Black "Me"] 1. d4 *'
    comparison = repertoire.compare(played, player="Me")
    assert [departure.left_by for departure in comparison.departures] == ["us", "us", "them"]
    assert (comparison.habits[0].ids, comparison.habits[0].line) == ([0, 1], SICILIAN)
    [gap] = repertoire.gaps(played).gaps
    assert (gap.san, gap.chance) == ("e6", pytest.approx(1 / 3))


def test_the_engine(ask):
    expected = ask("search", SICILIAN.fen(), "--depth", 6, "--hash", 8, "--threads", 1)
    depths = []
    found = zobrist.Engine(hash=8).search(SICILIAN.position, depth=6, progress=depths.append)
    assert (found.best_move.uci(), found.nodes) == (expected["bestmove"], expected["nodes"])
    assert [analysis.depth for analysis in depths] == [1, 2, 3, 4, 5, 6]

    board = zobrist.Board("k7/8/1K6/8/8/8/8/7R w")
    mate = zobrist.Engine(hash=1).search(board, depth=3, lines=2, moves=["Rh8", "Rh7", "Rh6"])
    assert (board.san(mate.best_move), mate.mate, mate.score, len(mate.lines)) == (
        "Rh8#",
        1,
        None,
        2,
    )


@pytest.mark.parametrize(
    "work",
    [
        lambda files, folder: zobrist.Engine(hash=1).search(SICILIAN, depth=99),
        lambda files, folder: zobrist.Index(folder / "index", create=True).add(files),
        lambda files, folder: zobrist.make_book(files, folder / "book.bin"),
        lambda files, folder: zobrist.Collection(files).find("material KvK"),
        lambda files, folder: zobrist.Collection(files).duplicates(),
    ],
    ids=["search", "add", "make_book", "find", "duplicates"],
)
def test_another_thread_can_interrupt(work, sample, tmp_path, request):
    """The timer runs only if the GIL is released, and the work would go on for minutes."""

    # A job in the background starts with Ctrl-C ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))

    def interrupted():
        threading.Timer(0.5, _thread.interrupt_main).start()
        work([sample] * 20_000, tmp_path)

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert not (tmp_path / "book.bin").exists()


def test_a_report_is_that_of_the_command(ask, cli, games, sample, tmp_path):
    expected = ask("report", "--player", "botvinnik", "--db", sample)
    report = games.report(player="botvinnik", output=tmp_path / "own.html")
    assert (report.score.games, report.white.wins) == (expected["games"], expected["white"]["wins"])
    assert [line.line.movetext() for line in report.openings] == [
        line["line"] for line in expected["openings"]
    ]
    assert games.explore(zobrist.Game(), player="botvinnik").player == report.score
    cli("report", "--player", "botvinnik", "--db", sample, "-o", tmp_path / "cli.html")
    assert (tmp_path / "own.html").read_bytes() == (tmp_path / "cli.html").read_bytes()
    with pytest.raises(TypeError, match="player"):
        games.report()


def test_people_are_told_apart(tmp_path):
    game = '[White "{}"] [WhiteElo "{}"] [Date "2020.01.01"] 1. e4 *\n'
    rows = [("Korchnoi, Viktor", 2600), ("Korchnoi,V", 1500), ("Kortschnoj, Viktor", 2600)]
    pgn = "".join(game.format(*row) for row in rows)
    with pytest.warns(zobrist.PgnWarning, match="Kortschnoj"):
        assert len(zobrist.Collection(pgn).find_games(player="Viktor Korchnoi")) == 1
    both = zobrist.Collection(pgn).find_games(player=["Viktor Korchnoi", "Kortschnoj"])
    assert [found.id for found in both] == [0, 2]

    (tmp_path / "list.ssp").write_text("Korchnoi, Viktor\n= Kortschnoj, Viktor\n")
    index = zobrist.Index(tmp_path / "index", create=True)
    index.add(pgn)
    index.add_spellings(tmp_path / "list.ssp")
    assert index.find_games(player="Viktor Korchnoi") == both


def test_games_are_written_as_the_command_writes_them(cli, games, sample, tmp_path):
    options = {"strip": ["tags"], "notation": "long", "max_ply": 4, "from_match": True}
    games.find("P@d6", mirror=True, output=tmp_path / "ours.pgn", **options)
    flags = "--mirror --strip tags --notation long --max-ply 4 --from-match"
    cli("find", "P@d6", "--db", sample, "-o", tmp_path / "its.pgn", *flags.split())
    assert (tmp_path / "ours.pgn").read_text() == (tmp_path / "its.pgn").read_text()

    others = games.find_games(SICILIAN, invert=True, output=tmp_path / "parts", split_by=1000)
    assert len(others) == 3036 - len(games.find_games(SICILIAN))
    assert len(list((tmp_path / "parts").iterdir())) == 3
    with pytest.raises(ValueError, match="need an output"):
        games.find_games(SICILIAN, strip="comments")
