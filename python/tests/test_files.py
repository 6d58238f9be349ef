"""Archives, folders and encodings, and the warnings about them."""

import io
import lzma
import tarfile

import pyarrow as pa
import pytest

import zobrist
import zobrist.pgn

# "Таль" in Windows-1251.
CYRILLIC = b'[White "\xd2\xe0\xeb\xfc"]\n\n1. e4 *\n'


def column(source, name, **arguments):
    return pa.table(zobrist.read_games(source, columns=[name], **arguments))[name].to_pylist()


def test_a_folder_gives_its_archives_and_names_every_other(tmp_path):
    (tmp_path / "a.pgn.xz").write_bytes(lzma.compress(b'[White "A"] 1. e4 *'))
    with tarfile.open(tmp_path / "b.tar.gz", "w:gz") as archive:
        member, game = tarfile.TarInfo("b.pgn"), b'[White "B"] 1. d4 *'
        member.size = len(game)
        archive.addfile(member, io.BytesIO(game))
    for number in range(12):
        (tmp_path / f"c{number}.rar").write_bytes(b"Rar!\x1a\x07\0")
    with pytest.warns(zobrist.PgnWarning, match=r"\.rar is not read") as warned:
        assert column(tmp_path, "white") == ["A", "B"]
    assert len(warned) == 12


def test_text_that_is_not_utf8_is_named_once_with_the_argument():
    with pytest.warns(zobrist.PgnWarning, match="Windows-1252.*encoding=") as warned:
        assert column(CYRILLIC * 3, "white") == ["Òàëü"] * 3
    assert len(warned) == 1
    assert column(CYRILLIC, "white", encoding="windows-1251") == ["Таль"]


def test_a_win_for_the_mated_side_is_named():
    with pytest.warns(zobrist.PgnWarning, match="White is checkmated"):
        column("1. f3 e5 2. g4 Qh4# 1-0\n", "result")


def test_openings_come_from_a_folder(tmp_path):
    lists = tmp_path / "lists"
    lists.mkdir()
    (lists / "a.tsv").write_bytes(b"A04\tR\xe9ti Opening\t1. Nf3\n")
    (lists / "b.tsv").write_bytes(b"B20\tSicilian Defense\t1. e4 c5\n")
    index = zobrist.Index(tmp_path / "db", create=True)
    with pytest.warns(zobrist.PgnWarning, match="a.tsv.*encoding="):
        assert index.add_openings(lists) == 2
    assert index.add_openings(lists, encoding="windows-1252") == 2


def test_a_comment_keeps_its_paragraphs():
    game = zobrist.pgn.read_game(io.StringIO("1. e4 {One\nidea.\n\nAnother.} *"))
    assert "{ One idea.\n\nAnother. }" in str(game)


def test_a_piece_letter_of_another_language_is_named():
    with pytest.raises(zobrist.InvalidMoveError, match="another language"):
        zobrist.Board().push_san("Sf3")
