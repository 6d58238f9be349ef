"""Runs the examples in the documentation, in a folder with the files that they name."""

import doctest
import re
import shutil
from pathlib import Path

import pyarrow as pa
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "python/README.md", *sorted(ROOT.glob("docs/python*.md"))]
SECTIONS = {
    f"{page.stem}: {section.splitlines()[0]}": section
    for page in PAGES
    for section in re.split("\n## ", page.read_text(encoding="utf-8"))
    if ">>>" in section
}


@pytest.fixture(scope="module")
def folder(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    shutil.copy(sample, folder / "games.pgn.zst")
    (folder / "games").mkdir()
    shutil.copy(sample, folder / "games")
    (folder / "club.pgn").write_text("1. e4 e5 1-0\n\n1. e4 e5 2. Ke3 *\n")
    with pa.input_stream(sample) as archive:
        (folder / "games.pgn").write_text(archive.read().decode("latin-1"), encoding="utf-8")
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
    if '"lichess.pgn.zst"' in text:
        lichess = request.getfixturevalue("data") / "games/lichess-500.pgn.zst"
        shutil.copyfile(lichess, folder / "lichess.pgn.zst")
    monkeypatch.chdir(folder)
    examples = doctest.DocTestParser().get_doctest(text.replace("```", "\n"), names, title, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.failed == 0
