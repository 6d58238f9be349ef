"""PGN on Spark: a data source of positions, a Polyglot book made from them, and an index.

It needs the extra `zobrist[spark]`, on the driver and on every executor.
"""

try:
    from zobrist.spark._book import make_book
    from zobrist.spark._index import make_index
    from zobrist.spark._keys import key_order, signed
    from zobrist.spark._source import PgnDataSource, number_games
except ModuleNotFoundError as error:
    message = f"{error}; zobrist.spark needs the extra zobrist[spark]"
    raise ModuleNotFoundError(message, name=error.name) from error

__all__ = ["PgnDataSource", "key_order", "make_book", "make_index", "number_games", "signed"]
