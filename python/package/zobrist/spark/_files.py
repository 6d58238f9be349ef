"""The files of a job, on any file system of pyarrow's, and their parts."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import unquote

from pyarrow import fs
from pyspark.sql.datasource import InputPartition

from zobrist._errors import PgnError
from zobrist._native import FilePart, is_optional_in_folder

SPLIT_SIZE = 64 << 20


@dataclass
class Part(InputPartition):
    """The share of one task.

    url: The file's name for people, which has no credentials.
    name: Its path from the folder that was given, or else its file name.
    """

    filesystem: fs.FileSystem
    path: str
    url: str
    name: str
    size: int
    is_optional: bool
    part_size: int
    number: int

    @contextlib.contextmanager
    def open(self, name: str) -> Iterator[FilePart]:
        with self.filesystem.open_input_file(self.path) as file:
            if file.size() != self.size:
                raise OSError(f"{self.url} has changed since the job was planned")
            yield FilePart(
                name, file.read_at, self.size, self.part_size, self.number, self.is_optional
            )


def plan_parts(paths: Iterable[str], split_size: int, *, has_encoding: bool) -> list[Part]:
    """It only lists the files. Each task finds the edges of its own part."""
    if split_size <= 0:
        raise ValueError(f"split_size is a number of bytes, not {split_size}")
    parts: list[Part] = []
    for path in paths:
        filesystem, scheme, pattern = _locate(path)
        count = len(parts)
        for file, name, is_optional in _find(filesystem, pattern):
            # In some encodings, half a character looks like a brace.
            size = file.size + 1 if has_encoding else split_size
            fields = filesystem, file.path, scheme + file.path, name, file.size, is_optional, size
            parts += [Part(*fields, number) for number in range(max(1, -(-file.size // size)))]
        if len(parts) == count:
            if filesystem.get_file_info(pattern).type == fs.FileType.Directory:
                raise PgnError(f"{scheme}{pattern} holds no PGN files")
            raise FileNotFoundError(f"there is no file {scheme}{pattern}")
    if not parts:
        raise ValueError("no files were given")
    return parts


def _locate(path: str) -> tuple[fs.FileSystem, str, str]:
    """The file system, what stands before a path in a URL, and the path."""
    found = re.fullmatch(r"(\w\w+)://([^/?]*)([^?]*)(.*)", path, re.DOTALL)
    if not found:
        return fs.LocalFileSystem(), "", os.path.abspath(path).replace(os.sep, "/")
    scheme, host, rest, query = found.groups()
    scheme = "s3" if scheme in ("s3a", "s3n") else scheme
    filesystem, root = fs.FileSystem.from_uri(f"{scheme}://{host}/{query}")
    return (
        filesystem,
        "" if scheme == "file" else f"{scheme}://",
        root.rstrip("/") + unquote(rest).rstrip("/"),
    )


def _find(filesystem: fs.FileSystem, pattern: str) -> Iterator[tuple[fs.FileInfo, str, bool]]:
    """Each file with its name, and whether it may turn out to hold no games."""
    for entry in _expand(filesystem, pattern):
        if entry.type == fs.FileType.File:
            yield entry, entry.base_name, False
        elif entry.type == fs.FileType.Directory:
            files = filesystem.get_file_info(fs.FileSelector(entry.path, recursive=True))
            for file in sorted(files, key=lambda file: file.path.split("/")):
                name = file.path[len(entry.path) + 1 :]
                if file.is_file and (is_optional := is_optional_in_folder(name)) is not None:
                    yield file, name, is_optional


def _expand(filesystem: fs.FileSystem, pattern: str) -> list[fs.FileInfo]:
    """What has this very name, or else all that the wildcards in it match."""
    entry = filesystem.get_file_info(pattern)
    folder, _, last = pattern.rpartition("/")
    if entry.type != fs.FileType.NotFound or not re.search(r"[*?\[]", pattern):
        return [entry]
    matches = (
        child
        for parent in _expand(filesystem, folder or "/")
        if parent.type == fs.FileType.Directory
        for child in filesystem.get_file_info(fs.FileSelector(parent.path))
        if fnmatchcase(child.base_name, last) and (last[:1] == "." or child.base_name[:1] != ".")
    )
    return sorted(matches, key=lambda child: child.path.split("/"))
