"""zobrist.pgn and the other submodules against python-chess."""

import copy
import io
import os
import pickle
import random
from xml.etree import ElementTree

import chess.engine
import chess.pgn
import chess.polyglot
import chess.syzygy
import pyarrow as pa
import pytest

import zobrist
from alike import LIBRARIES, assert_alike, plain

ANNOTATED = r"""[Event "The \"Big\" One"]
[Annotator "Tal"]
[Result "1-0"]

{Before} 1. e4! $14 { x [%clk 0:01:02.5] [%eval 0.3,12] [%csl Ga1][%cal Re2e4] y } {Two}
( {Or} 1. d4 d5 (1... Nf6 2. c4 (2. Bg5)) ) (1. c4) e5 2. Nf3 {[%eval #-2] [%emt 0:00:03]} 1-0
"""


def read(lib, text, **arguments):
    return lib.pgn.read_game(io.StringIO(text), **arguments)


def read_all(lib, file):
    return list(iter(lambda: lib.pgn.read_game(file), None))


def exported(lib, game, **arguments):
    return game.accept(lib.pgn.StringExporter(**arguments))


def test_games_are_read_and_written_alike(pgn):
    with pgn.open(encoding="utf-8") as ours, pgn.open(encoding="utf-8") as theirs:
        while game := chess.pgn.read_game(theirs):
            mine = zobrist.pgn.read_game(ours)
            assert plain(list(mine.mainline_moves())) == plain(list(game.mainline_moves()))
            assert (ours.tell(), str(mine)) == (theirs.tell(), str(game))
            assert exported(zobrist, mine) == exported(chess, game)
            assert repr(mine.end().board()) == repr(game.end().board())
        assert zobrist.pgn.read_game(ours) is None


@pytest.mark.parametrize("name", ["lichess-500", "gnuchess-12000"])
def test_real_games(data, name):
    with pa.input_stream(data / f"games/{name}.pgn.zst") as archive:
        text = archive.read(300_000).decode("latin-1").rpartition("[Event ")[0]
    theirs, ours = (read_all(lib, io.StringIO(text)) for lib in LIBRARIES)
    assert len(theirs) > 50
    assert list(map(str, ours)) == list(map(str, theirs))


def test_a_tree_is_asked_and_edited_alike():
    checks = """
        g.headers, g.comments, g.errors, g.ply(), g.turn(), g.is_end(), g.parent, g.move, str(g)
        n.comments, n.nags, n.clock(), n.eval(), n.eval_depth(), [a.pgn() for a in n.arrows()], n.emt()
        g.end().eval(), g.end().emt(), g.end().san(), g.end().uci(), g.end().ply(), g.end().board()
        g[1].starting_comments, g[1].starts_variation(), g[1][0].is_mainline(), g[1][0].is_main_variation()
        str(n), str(g[1]), str(g.mainline()), str(n.mainline_moves()), list(reversed(g.mainline_moves()))
        g.accept(pgn.StringExporter(columns=30, headers=False)), n.accept_subgame(pgn.StringExporter())
        g.accept(pgn.StringExporter(comments=False)), g.accept(pgn.StringExporter(variations=False))
        g.accept(pgn.FileExporter(file := io.StringIO())), file.getvalue()
        M("d2d4") in g, M("a2a3") in g, g[1] in g, g.end().game() is g
        g[M("a2a3")]
        g.variation(7)
        n.set_clock(3661.25), n.set_eval(engine.PovScore(engine.Cp(5), False), 3), n.comments
        n.set_arrows([(1, 2), pgn.Arrow(3, 3, color="red")]), n.set_clock(None), n.comments
        n[0].set_clock(5), n[0].set_eval(engine.PovScore(engine.Mate(5), True)), n[0].set_emt(60), str(n)
        g.promote(2), g.demote(0), g.promote(0), g.promote_to_main(M("d2d4")), str(g)
        g.remove_variation(M("c2c4")), g.add_main_variation(M("a2a3"), comment="a}b", nags=[3, 1]).san(), str(g)
        n.add_line([M("c7c5"), M("g1f3")], comment="c", starting_comment="s", nags=[5]).ply(), str(g)
        str(pgn.Game()), str(pgn.Game.without_tag_roster()), pgn.Headers({"Z": "1"}, Event="x")
        g.headers.update({"a b": "c"})
        g.headers.update(a="b\\n")
        (b := chess.Board("8/8/8/8/8/8/P7/K6k b")).push_san("Kh2"), str(pgn.Game.from_board(b))
        g.setup(chess.Board.from_chess960_pos(3)), g.headers, g.board(), g.setup(chess.STARTING_FEN), g.headers
        pgn.read_headers(io.StringIO(text)), pgn.skip_game(io.StringIO(text)), pgn.skip_game(io.StringIO())
        pgn.read_game(io.StringIO(text), Visitor=pgn.BoardBuilder).move_stack
        str(pgn.read_game(io.StringIO(text), Visitor=pgn.GameBuilder))
        str(pgn.read_game(io.StringIO('[Variant "Crazyhouse"]\\n\\n1. e4 d5 2. exd5 Qxd5 3. @e4 *')))
        [getattr(pgn, name) for name in dir(pgn) if name.startswith(("NAG_", "TAG_ROSTER"))]
    """
    scopes = [
        {"chess": lib, "pgn": lib.pgn, "engine": lib.engine, "M": lib.Move.from_uci, "io": io}
        | {"text": ANNOTATED, "g": (game := read(lib, ANNOTATED)), "n": game.next()}
        for lib in LIBRARIES
    ]
    assert_alike(map(str.strip, checks.strip().splitlines()), scopes)


def recorder(lib):
    def note(name):
        def visit(self, *arguments):
            self.calls.append((name, plain(arguments)))

        return visit

    names = "begin_game visit_header end_headers visit_board visit_move visit_comment visit_nag"
    methods = {
        name: note(name) for name in f"{names} begin_variation end_variation end_game".split()
    }
    methods |= {"__init__": lambda self: setattr(self, "calls", []), "result": lambda s: s.calls}
    return type("Recorder", (lib.pgn.BaseVisitor,), methods)


def test_visitors_are_told_the_same():
    for visit in (
        lambda lib: read(lib, ANNOTATED, Visitor=recorder(lib)),
        lambda lib: read(lib, ANNOTATED).accept(recorder(lib)()),
    ):
        assert visit(zobrist) == visit(chess)


def test_the_single_comment_of_earlier_releases():
    node = read(zobrist, "1. e4 {a} {b} *").next()
    assert node.comment == "a b"
    node.comment += " c"
    assert node.comments == ["a b c"]


def test_a_bad_game_is_kept_up_to_its_fault(caplog):
    first, second = read_all(zobrist, io.StringIO("1. e4 (1. d5) e5 2. Ke3 a6 1-0\n\n1. d4 *"))
    assert (str(first.mainline()), first.headers["Result"]) == ("1. e4 e5", "1-0")
    assert [type(error) for error in first.errors] == [zobrist.IllegalMoveError] * 2
    assert 'illegal move "Ke3"' in caplog.text
    assert not second.errors
    with pytest.raises(zobrist.IllegalMoveError):
        read(zobrist, "1. e5 *", Visitor=zobrist.pgn.BoardBuilder)


@pytest.mark.parametrize("gap", ["\n", "\n\n\n", " ", "\r\n\r\n"])
@pytest.mark.parametrize("can_seek", [True, False])
def test_games_need_no_blank_line_between_them(gap, can_seek):
    text = "\ufeff" + gap.join(f'[White "É{n}"]{gap}1. e4 {{a\n\nb}} e5 1-0' for n in range(300))
    if can_seek:
        file = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    else:
        source, sink = os.pipe()
        os.write(sink, text.encode())
        os.close(sink)
        file = os.fdopen(source, encoding="utf-8")
    with file:
        games = [(game.headers["White"], game.end().ply()) for game in read_all(zobrist, file)]
    assert games == [(f"É{n}", 2) for n in range(300)]


def test_offsets_lead_back_to_games():
    file, offsets = io.StringIO("".join(f'[Round "{n}"]\n1. e4 *\n' for n in range(500))), []
    while (offset := file.tell(), zobrist.pgn.read_headers(file))[1] is not None:
        offsets.append(offset)
    file.seek(offsets[321])
    assert zobrist.pgn.read_game(file).headers["Round"] == "321"


def test_a_long_game_is_copied_and_pickled():
    game = read(zobrist, "Nf3 Nf6 Ng1 {x} Ng8 (Nd5) " * 1000)
    for other in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert str(other) == str(game)
        assert other.end().game() is other


def test_books_are_read_alike(sample, tmp_path):
    zobrist.make_book(sample, path := tmp_path / "book.bin", min_games=2)
    rng, boards = random.Random(4), [lib.Board() for lib in LIBRARIES]
    scopes = [
        {"r": lib.polyglot.open_reader(path), "b": b}
        for lib, b in zip(LIBRARIES, boards, strict=True)
    ]
    assert_alike(["len(r), r[0], r[-1]", "r[10**9]"], scopes)
    for _ in range(150):
        assert_alike(
            ["r.find_all(b), r.get(b), r.find_all(b, minimum_weight=9)", "r.find(b)"], scopes
        )
        entry = scopes[1]["r"].get(boards[1]) and scopes[1]["r"].weighted_choice(
            boards[1], random=rng
        )
        for board in boards:
            board.push_uci(entry.move.uci()) if entry else board.reset()


def test_tables_are_probed_alike(data):
    fens = ["8/8/8/4k3/8/8/8/R3K3 w", "8/8/8/4k3/8/8/4P3/4K3 b", chess.STARTING_FEN]
    checks = [f"t.get_wdl(b := Board({fen!r})), t.get_dtz(b, 7)" for fen in fens]
    scopes = [
        {"t": lib.syzygy.open_tablebase(data / "syzygy"), "Board": lib.Board} for lib in LIBRARIES
    ]
    assert_alike([*checks, "t.probe_wdl(Board())"], scopes)


def test_drawings():
    def parts(svg):
        return [element.tag.rpartition("}")[2] for element in ElementTree.fromstring(svg)]

    board = zobrist.Board()
    bare = parts(zobrist.svg.board(board, coordinates=False))
    color = '"><script>'
    marked = parts(
        zobrist.svg.board(board, arrows=[(1, 18)], fill={3: color}, squares=[4, 5], size=99)
    )
    assert bare.count("use") == 32
    added = {tag: marked.count(tag) - bare.count(tag) for tag in set(marked)}
    assert {tag: count for tag, count in added.items() if count} == {"path": 3, "rect": 1, "g": 1}
    for drawn in (board, zobrist.SquareSet(5), zobrist.Piece(1, True)):
        assert parts(drawn._repr_svg_())
