"""The operations of an EPD line, as Python's values."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from zobrist._native import Move

if TYPE_CHECKING:
    from zobrist._board import Board

Operand: TypeAlias = str | int | float | Move | list[Move] | None

_TEXTS = re.compile(r"id|eco|nic|[cv][0-9]|tc[gsr].*")


def read_operand(board: Board, opcode: str, words: list[str]) -> Operand:
    """The opcode says what it should be. An unknown one gets a number, a move or else the text."""
    if opcode == "pv":
        line = board.copy(stack=False)
        return [line.push_san(word) for word in words]
    if opcode in ("am", "bm"):
        return [board.parse_san(word) for word in words]
    text = " ".join(words)
    for read in () if _TEXTS.fullmatch(opcode) else (int, float, board.parse_san):
        with contextlib.suppress(ValueError):
            return read(text)
    return text if words else None


def write_operation(board: Board, opcode: str, operand: Operand | Iterable[Move]) -> str:
    """One operation with its semicolon."""
    if not re.fullmatch(r"[A-Za-z]\w*", opcode):
        raise ValueError(f"{opcode!r} is not an opcode of EPD")
    if isinstance(operand, str):
        words = ['"' + " ".join(re.sub(r'(["\\])', r"\\\1", operand).splitlines()) + '"']
    elif isinstance(operand, Move):
        words = [board.san(operand)]
    elif not isinstance(operand, Iterable):
        words = [] if operand is None else [str(operand)]
    elif opcode == "pv":
        words = list(map(board.copy(stack=False).san_and_push, operand))
    else:
        words = sorted(map(board.san, operand))
    return " ".join([opcode, *words]) + ";"
