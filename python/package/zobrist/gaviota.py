"""A script may import this module, as python-chess has it, but cannot use it."""

from typing import NoReturn


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"zobrist has no {name!r}, for it reads no Gaviota tables; use Syzygy's")
