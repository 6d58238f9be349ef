"""Runs the examples in the documentation, in a folder with the files that they name."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/python.md").read_text(encoding="utf-8")
SECTIONS = {
    section.partition("\n")[0]: section
    for section in [(ROOT / "python/README.md").read_text(), *re.split("\n## ", MANUAL)]
    if ">>>" in section
}


@pytest.fixture(scope="module")
def folder(cli, sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    shutil.copy(sample, folder / "games.pgn.zst")
    (folder / "games").mkdir()
    shutil.copy(sample, folder / "games")
    (folder / "club.pgn").write_text("1. e4 e5 1-0\n\n1. e4 e5 2. Ke3 *\n")
    cli("book", "make", sample, "-o", folder / "book.bin")
    cli("index", "add", folder / "games.index", sample)
    return folder


@pytest.mark.parametrize("title", SECTIONS)
def test_examples(title, folder, monkeypatch, request):
    """Each section stands alone, but for `import zobrist`."""
    text, names = SECTIONS[title], {"zobrist": __import__("zobrist")}
    if "SparkSession" in text:
        request.getfixturevalue("spark")
        # Spark stays in the folder where it started.
        text = text.replace('"games/"', repr(str(folder / "games")))
    if '"syzygy/"' in text:
        (folder / "syzygy").symlink_to(request.getfixturevalue("data") / "syzygy")
    monkeypatch.chdir(folder)
    examples = doctest.DocTestParser().get_doctest(text.replace("```", "\n"), names, title, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.failed == 0
