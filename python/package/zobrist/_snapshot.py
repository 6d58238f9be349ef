"""The lists that a board gives out."""

from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


class Snapshot(list[T]):
    """A copy of what a board holds. Changing it would not change the board, so that raises."""

    __slots__ = ()

    def _refuse(self, *_args: object, **_kwargs: object) -> NoReturn:
        raise TypeError(
            "this list is a copy of the board's; change the board with push(), pop(), "
            "clear_stack() or set_piece_at(), or change a list() of it"
        )

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
