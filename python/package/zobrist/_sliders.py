"""The attacks along lines, as in `BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]`."""

from zobrist import _bitboards, _native, _piece, _square_set


def _tables(piece_type: int, lines: list[int]) -> tuple[list[int], list[dict[int, int]]]:
    masks, attacks = [], []
    for square, line in enumerate(lines):
        reach = _native.attacks_from(piece_type, True, square) & line
        paths = {to: _native.between(square, to) for to in _bitboards.scan_forward(reach)}
        # A piece on the last square of a line blocks nothing.
        masks.append(
            mask := sum(
                {1 << inner for path in paths.values() for inner in _bitboards.scan_forward(path)}
            )
        )
        subsets = _square_set.SquareSet(mask).carry_rippler()
        attacks.append(
            {
                some: sum(1 << to for to, path in paths.items() if not path & some)
                for some in subsets
            }
        )
    return masks, attacks


BB_DIAG_MASKS, BB_DIAG_ATTACKS = _tables(_piece.BISHOP, [_bitboards.BB_ALL] * 64)
BB_FILE_MASKS, BB_FILE_ATTACKS = _tables(_piece.ROOK, _bitboards.BB_FILES * 8)
BB_RANK_MASKS, BB_RANK_ATTACKS = _tables(_piece.ROOK, sorted(_bitboards.BB_RANKS * 8))
