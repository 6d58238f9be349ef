"""Spark has no unsigned integers, so a key is the `long` with the same 64 bits."""

from pyspark.sql import Column
from pyspark.sql import functions as F

_SIGN = 1 << 63


def signed(key: int) -> int:
    """The value that Spark holds for a key, as in `rows.key == signed(position.key)`."""
    return (key ^ _SIGN) - _SIGN


def key_order(column: Column | str) -> Column:
    """An expression that sorts a column of keys as unsigned numbers, which is how books do."""
    keys = F.col(column) if isinstance(column, str) else column
    return keys.bitwiseXOR(F.lit(-_SIGN))
