"""What python-chess's programs rely on beyond its answers: hooks, names and imports."""

import io
import subprocess
import sys

import chess.pgn
import chess.polyglot
import chess.syzygy
import pytest

import zobrist
from alike import LIBRARIES, assert_alike


def test_every_way_to_play_goes_through_push():
    class Counting(zobrist.Board):
        pushes = 0

        def push(self, move):
            self.pushes += 1
            super().push(move)

    board = Counting()
    board.push_san("e4"), board.push_uci("e7e5"), board.push_xboard("g1f3")
    assert board.pushes == len(board.move_stack) == 3
    with pytest.warns(RuntimeWarning, match="will not call Lawless's is_legal"):
        type("Lawless", (zobrist.Board,), {"is_legal": lambda *_: True})


@pytest.mark.parametrize(
    "change", ["b.move_stack.pop()", "del b.move_stack[0]", "b.occupied_co[0] = 0"]
)
def test_changing_a_copy_raises(change):
    (board := zobrist.Board()).push_san("e4")
    with pytest.raises(TypeError, match="copy of the board's"):
        exec(change, {"b": board})
    assert board.move_stack + board.move_stack[:] == [board.peek()] * 2


def test_listed_moves_are_never_shared():
    board = zobrist.Board()
    kept = [list(board.legal_moves) for _ in range(60)]
    kept[0][0].to_square = 0
    for _ in range(100):
        list(zobrist.Board("k7/8/8/8/8/8/8/K6R w").legal_moves)
    assert all(
        list(map(str, moves)) == list(map(str, chess.Board().legal_moves)) for moves in kept[1:]
    )


@pytest.mark.parametrize("plies", [0, 2, 99])
def test_begin_parse_san(plies):
    def heard(lib):
        class Visitor(lib.pgn.BaseVisitor):
            def begin_game(self):
                self.heard = []

            def begin_parse_san(self, board, san):
                self.heard.append((board.fen(), san))
                return lib.pgn.SKIP if board.ply() >= plies else None

            def visit_move(self, board, move):
                self.heard.append(move.uci())

            def result(self):
                return self.heard

        return lib.pgn.read_game(io.StringIO("1. e4 f5 2. Qh5+ g6 3. Nf3 *"), Visitor=Visitor)

    assert heard(zobrist) == heard(chess)


def test_names(data):
    checks = [
        "list(chess.pgn.read_game(io.StringIO('1. e4 (1. d4)) e5 2. Nf3 *')).mainline_moves())",
        "chess.Board.from_epd('4k3/8/8/2N5/8/8/8/4K3 w - - test Ne4')",
        *(
            f"chess.BB_{line}_{kind}"
            for line in ("DIAG", "FILE", "RANK")
            for kind in ("MASKS", "ATTACKS")
        ),
        "S.TBPIECES, sorted(S.tablenames()), sorted(S.all_dependencies(['KPvKN'])), sorted(S.dependencies('KPvKN'))",
        "[(S.is_tablename(n), S.normalize_tablename(n, mirror=True)) for n in ['KvK', 'KRvK', 'KNvKB', 'KPQvKRR']]",
        "S.calc_key(chess.Board('k7/p7/8/8/8/8/8/KNQ5 w')), S.Tablebase().add_directory(tables)",
        *(
            f"[t and (str(t), [(p.moves, p.time, p.increment) for p in t.parts]) for t in [chess.pgn.Game({{'TimeControl': {tag!r}}}).time_control()]]"
            for tag in ["300+2", "40/7200:3600+30", "?", "-", "*180"]
        ),
        "[chess.pgn.read_game(io.StringIO('[A \"b\"]\\n\\n1. e4 *'), Visitor=v) for v in (chess.pgn.SkipVisitor, chess.pgn.Headers.builder)]",
        "str(chess.pgn.read_game(io.StringIO('1. e4 *'), Visitor=chess.pgn.Game.builder))",
        "[chess.pgn.Headers(Variant=name).is_wild() for name in ('wild/2', 'wild/fr', 'Standard')]",
    ]
    assert_alike(
        checks,
        [
            {"chess": lib, "S": lib.syzygy, "io": io, "tables": str(data / "syzygy")}
            for lib in LIBRARIES
        ],
    )


def test_an_entry_is_looked_up_by_its_key(sample, tmp_path, monkeypatch):
    zobrist.make_book(sample, path := tmp_path / "book.bin")
    book = zobrist.polyglot.open_reader(path)
    monkeypatch.delattr(type(book), "__iter__")
    assert book[-1] in book
    assert book[-1]._replace(weight=60_000) not in book


def test_a_project_runs_unedited(tmp_path):
    (tmp_path / "helper.py").write_text(
        "import chess.pgn\nfrom chess.engine import Cp\ndef kind(): return chess.pgn.Game().board().__module__"
    )
    (tmp_path / "main.py").write_text(
        "import multiprocessing, sys, chess.gaviota, helper\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(helper.kind(), pool.apply(helper.kind), *sys.argv[1:])"
    )
    for words, folder in [([tmp_path / "main.py"], None), (["-m", "main"], tmp_path)]:
        command = [sys.executable, "-m", "zobrist.as_chess", *words, "--flag"]
        assert subprocess.check_output(command, text=True, cwd=folder) == "zobrist zobrist --flag\n"
