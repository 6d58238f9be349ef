"""Books, tablebases and indexes."""

import io
import json
import random
import shutil
from collections import Counter
from pathlib import Path

import chess.pgn
import chess.polyglot
import chess.syzygy
import pytest

import zobrist
from random_games import random_move
from zobrist import Game, Position

ROOK_ENDING = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"


@pytest.fixture(scope="module")
def book_path(cli, sample, tmp_path_factory):
    cli("book", "make", sample, "-o", path := tmp_path_factory.mktemp("book") / "book.bin")
    return path


@pytest.fixture(scope="module")
def index_path(cli, pgn, sample, tmp_path_factory):
    cli("index", "add", path := tmp_path_factory.mktemp("index") / "games", pgn, sample)
    return path


def test_a_book_has_the_entries_that_python_chess_finds(book_path):
    book, castlings = zobrist.Book(book_path), 0
    with chess.polyglot.open_reader(book_path) as reference:
        assert len(book) == len(reference)
        for seed in range(30):
            game, board = Game(), chess.Board()
            while move := book.random_move(game, seed=seed):
                expected = [(e.move.uci(), e.weight, e.learn) for e in reference.find_all(board)]
                assert [(e.move.uci(), e.weight, e.learn) for e in book.find_all(game)] == expected
                assert book.best_move(game.position).uci() == reference.find(board).move.uci()
                assert move == book.random_move(game, seed=seed)
                castlings += game.is_castling(move)
                game.push(move)
                board.push_uci(move.uci())
                if game.is_repetition():
                    break
    assert castlings > 0
    assert len({book.random_move(Position()) for _ in range(200)}) > 1
    assert book.best_move(Position(ROOK_ENDING)) is None
    assert book.find_all(Position(), minimum_weight=1 << 16) == []


def test_a_tablebase_agrees_with_python_chess(data):
    tables, rng = zobrist.Tablebase(data / "syzygy"), random.Random(0)
    with chess.syzygy.open_tablebase(data / "syzygy") as reference:
        for fen in [ROOK_ENDING, "8/2p5/8/4k3/8/8/3P4/4K3 w", "8/8/2r5/4k3/8/8/8/Q3K3 b"]:
            board = chess.Board(fen)
            while len(board.move_stack) < 40 and not board.is_game_over():
                position = Position(board.fen())
                assert tables.probe_wdl(position) == reference.probe_wdl(board)
                assert tables.probe_dtz(position) == reference.probe_dtz(board)
                board.push(random_move(rng, board))


def test_the_best_ranked_moves_give_mate(data):
    tables, game = zobrist.Tablebase(data / "syzygy"), Game(ROOK_ENDING)
    best = tables.rank_moves(game.position)[0]
    assert (best.verdict, best.dtz, best.rank) == ("win", 27, 1)
    while ranked := tables.rank_moves(game):
        game.push(ranked[0].move)
    assert (game.result(), len(game.move_stack)) == ("1-0", 27)


def test_a_tablebase_says_why_it_has_no_answer(tmp_path):
    (tmp_path / "KRvK.rtbw").write_bytes(bytes(80))
    tables = zobrist.Tablebase(tmp_path, str(tmp_path))
    assert tables.max_pieces == 3
    with pytest.raises(zobrist.DamagedFileError, match="KRvK"):
        tables.probe_wdl(Position(ROOK_ENDING))
    with pytest.raises(zobrist.MissingTableError, match=r"^missing table KQvK"):
        tables.probe_wdl(Position(ROOK_ENDING.replace("R3K3", "1Q2K3")))
    with pytest.raises(KeyError, match="32 pieces"):
        tables.probe_dtz(Position())


@pytest.mark.parametrize("since", [None, 1980])
def test_exploring_agrees_with_the_command(cli, index_path, since):
    flags = ["--since", since] if since else []
    expected = json.loads(cli("explore", "d4 Nf6 c4 e6", "--db", index_path, "--json", *flags))
    found = zobrist.Index(index_path).explore(Game(moves="d4 Nf6 c4 e6"), since=since)

    def counts(results):
        return [getattr(results, name) for name in ["games", "white", "draws", "black"]]

    def expected_counts(results):
        return [results[name] for name in ["games", "white", "draws", "black"]]

    assert counts(found.results) == expected_counts(expected)
    assert found.results.games > 0
    assert [(m.move.uci(), m.san, counts(m.results)) for m in found.moves] == [
        (m["uci"], m["san"], expected_counts(m)) for m in expected["moves"]
    ]
    assert [{"moves": o.line.movetext(), "games": o.games} for o in found.move_orders] == [
        {"moves": o["moves"], "games": o["games"]} for o in expected["move_orders"]
    ]
    assert [game.id for game in found.top_games] == [game["id"] for game in expected["top_games"]]


def test_an_index_gives_its_games_back(games, index_path):
    index, game = zobrist.Index(index_path), max(games, key=lambda game: game.end().ply())
    board = game.end().parent.board()
    [found] = index.find_games(Position(board.fen(), chess960=board.chess960))
    assert (found.id, found.tags) == (games.index(game), dict(game.headers))
    assert found.next_move.uci() == game.end().move.uci()
    stored = chess.pgn.read_game(io.StringIO(index.pgn(found.id)))
    assert list(stored.mainline_moves()) == list(game.mainline_moves())
    with pytest.raises(IndexError, match="no game"):
        index.pgn(len(index))


def test_finding_games_agrees_with_exploring(index_path):
    index = zobrist.Index(index_path)
    found = index.find_games(Position())
    assert len(found) == index.explore(Position()).results.games > 1024
    assert index.find_games(Position(), limit=3) == found[:3]
    draws = index.find_games(Position(), result="1/2-1/2")
    assert len(draws) == Counter(game.result for game in found)["1/2-1/2"]


@pytest.mark.parametrize("kind", [zobrist.Book, zobrist.Tablebase, zobrist.Index])
def test_a_missing_path(kind, tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        kind(tmp_path / "nowhere")


def test_damaged_files(index_path, tmp_path):
    (cut := tmp_path / "cut.bin").write_bytes(bytes(20))
    with pytest.raises(zobrist.DamagedFileError, match="truncated"):
        zobrist.Book(cut)
    with pytest.raises(zobrist.DamagedFileError, match="not an index"):
        zobrist.Index(tmp_path)
    next(shutil.copytree(index_path, tmp_path / "index").glob("*.segment")).write_bytes(b"")
    with pytest.raises(zobrist.DamagedFileError, match="damaged"):
        zobrist.Index(tmp_path / "index")


def test_a_book_that_shrinks_raises(tmp_path: Path) -> None:
    (path := tmp_path / "book.bin").write_bytes(bytes(2 << 20))
    book = zobrist.Book(path)
    path.write_bytes(bytes(16))
    for look_up in [book.find_all, book.best_move, book.random_move]:
        with pytest.raises(OSError, match="it has shrunk"):
            look_up(Position())


def test_a_table_that_shrinks_raises(data: Path, tmp_path: Path) -> None:
    shutil.copyfile(data / "syzygy/KBBvKN.rtbw", path := tmp_path / "KBBvKN.rtbw")
    tables, engine = zobrist.Tablebase(tmp_path), zobrist.Engine(syzygy=tmp_path)
    tables.probe_wdl(Position("7k/7n/8/8/8/8/8/K1BB4 w"))
    path.write_bytes(b"")
    other = Position("8/8/1n6/2k5/8/8/5K2/4BB2 b")
    with pytest.raises(zobrist.DamagedFileError, match="it has shrunk"):
        tables.probe_wdl(other)
    with pytest.raises(zobrist.DamagedFileError, match="KBBvKN"):
        engine.search(other, depth=1)
