"""Holding the package to python-chess, whose objects are of other classes."""

import enum
from collections.abc import Iterator, Mapping

import chess

import zobrist

LIBRARIES = (chess, zobrist)


def plain(value):
    """A form of a value that compares across the two."""
    if isinstance(value, enum.IntFlag):
        return int(value)
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, Mapping):
        return sorted((key, plain(item)) for key, item in value.items())
    if isinstance(value, list | tuple | Iterator) or "Generator" in type(value).__name__:
        return [plain(item) for item in value]
    if type(value).__name__ == "Outcome":
        return plain(value.termination), value.winner
    return value if isinstance(value, int | float | str | set | None) else repr(value)


def attempt(call, *arguments):
    try:
        return plain(call(*arguments))
    except (ValueError, LookupError) as error:
        moves = ("IllegalMoveError", "InvalidMoveError", "AmbiguousMoveError")
        kind = next(k for k in (ValueError, KeyError, IndexError) if isinstance(error, k))
        return type(error).__name__ if type(error).__name__ in moves else kind


def assert_alike(expressions, scopes, context=""):
    """Evaluates each expression in python-chess's scope, and then in ours."""
    for expression in expressions:
        theirs, ours = (attempt(eval, expression, dict(scope)) for scope in scopes)
        if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
            pairs = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
            ours, theirs = pairs[0] if pairs else (None, None)
        source = getattr(expression, "co_filename", expression)
        assert ours == theirs, f"{ours!r} is not {theirs!r}\n{source} {context}"
