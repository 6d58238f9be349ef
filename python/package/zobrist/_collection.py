"""Books, indexes and the questions about a collection of games."""

from zobrist._native import Book, Index

__all__ = ["Book", "Index"]
