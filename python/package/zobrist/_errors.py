"""The exceptions. A file that cannot be opened raises Python's own OSError."""


class ZobristError(Exception):
    """The base of this package's exceptions."""


class InvalidPositionError(ZobristError, ValueError):
    """A FEN or a packed position is unreadable, or breaks the rules."""


class InvalidMoveError(ZobristError, ValueError):
    """A text is not a move in any notation."""


class IllegalMoveError(ZobristError, ValueError):
    """A move cannot be played in the position."""


class AmbiguousMoveError(ZobristError, ValueError):
    """A text fits more than one legal move."""


class PgnError(ZobristError, ValueError):
    """A text or a file is not PGN, or holds a bad game."""


class PatternError(ZobristError, ValueError):
    """A text is not a query in the pattern language."""


class DamagedFileError(ZobristError, ValueError):
    """A book, a tablebase file or an index is damaged, or is something else altogether."""


class MissingTableError(ZobristError, KeyError):
    """The tablebase does not cover a position: it lacks a file, or no such file can exist."""

    def __str__(self) -> str:
        # KeyError would put the message in quotes.
        return Exception.__str__(self)


class EngineError(ZobristError, RuntimeError):
    """An engine refuses something, or breaks the protocol."""


class EngineTerminatedError(EngineError):
    """An engine has ended."""


class EngineTimeoutError(EngineError, TimeoutError):
    """An engine has not answered in time, and has been killed."""


class CastlingWarning(UserWarning):
    """A FEN names castling rights that its position lacks."""


class PgnWarning(UserWarning):
    """Something in a file is doubtful, but no reason to skip a game."""


class SkippedGameWarning(UserWarning):
    """A bad game was left out of a table."""
