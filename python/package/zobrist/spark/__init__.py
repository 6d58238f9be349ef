"""PGN on Spark: a data source of positions, and a Polyglot book made from them.

It needs the extra `zobrist[spark]`, on the driver and on every executor.
"""

try:
    from zobrist.spark._book import make_book
    from zobrist.spark._keys import key_order, signed
    from zobrist.spark._source import PgnDataSource
except ModuleNotFoundError as error:
    message = f"{error}; zobrist.spark needs the extra zobrist[spark]"
    raise ModuleNotFoundError(message, name=error.name) from error

__all__ = ["PgnDataSource", "key_order", "make_book", "signed"]
