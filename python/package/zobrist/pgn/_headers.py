"""The tags of a game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING

from zobrist._board import Board
from zobrist._native import variant_rules
from zobrist.variant import find_variant

if TYPE_CHECKING:
    from typing_extensions import Self

    from zobrist.pgn._reading import HeadersBuilder

UNKNOWN = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
UNKNOWN |= {"White": "?", "Black": "?", "Result": "*"}
TAG_ROSTER = list(UNKNOWN)

Tags = Mapping[str, str] | Iterable[tuple[str, str]]


class Headers(MutableMapping[str, str]):
    """Tags, with the standard's seven first. Without `data`, it has those seven as unknown."""

    def __init__(self, data: Tags | None = None, **kwargs: str) -> None:
        self._tags = dict(UNKNOWN) if data is None else {}
        if data or kwargs:
            self.update(data or (), **kwargs)

    def is_chess960(self) -> bool:
        """Whether the Variant tag names Chess960."""
        rules = variant_rules(self.get("Variant", ""))
        return rules is not None and rules[1]

    def is_wild(self) -> bool:
        """Whether the Variant tag names one of the wild games of FICS that have standard rules."""
        return re.fullmatch(r"wild/([0-7]|8a?)", self.get("Variant", "").lower()) is not None

    @classmethod
    def builder(cls) -> HeadersBuilder:
        """A visitor for read_game() that gives the tags, in this class."""
        from zobrist.pgn._reading import HeadersBuilder

        return HeadersBuilder(Headers=cls)

    def variant(self) -> type[Board]:
        """The board for the Variant tag, or raises ValueError."""
        return find_variant(self["Variant"]) if "Variant" in self._tags else Board

    def board(self) -> Board:
        """A new board with the start position."""
        kind, chess960 = self.variant(), "Variant" in self._tags and self.is_chess960()
        if not (fen := self._tags.get("FEN")):
            return kind(kind.starting_fen, chess960=chess960)
        board = kind(fen, chess960=True)
        board.chess960 = chess960 or board.has_chess960_castling_rights()
        return board

    def __getitem__(self, name: str) -> str:
        return self._tags[name]

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(value, str):
            raise TypeError(f"the tag {name} takes a str, not {type(value).__name__}")
        if not re.fullmatch(r"[^\W_][\w+#=:-]*", name):
            raise ValueError(f"{name!r} is not the name of a tag")
        if "\n" in value or "\r" in value:
            raise ValueError(f"the tag {name} cannot hold a line break")
        self._tags[name] = value

    def __delitem__(self, name: str) -> None:
        del self._tags[name]

    def __iter__(self) -> Iterator[str]:
        roster = [name for name in UNKNOWN if name in self._tags]
        return iter(roster + [name for name in self._tags if name not in UNKNOWN])

    def __len__(self) -> int:
        return len(self._tags)

    def copy(self) -> Self:
        """Independent tags with the same values."""
        headers = type(self)({})
        headers._tags.update(self._tags)
        return headers

    __copy__ = copy

    def __repr__(self) -> str:
        tags = ", ".join(f"{name}={value!r}" for name, value in self.items())
        return f"{type(self).__name__}({tags})"
