"""What can be set in an engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from zobrist._native import check_option

ConfigValue = str | int | bool | None
ConfigMapping = Mapping[str, ConfigValue]

MANAGED_OPTIONS = ["uci_chess960", "uci_variant", "multipv", "ponder"]


def as_text(value: ConfigValue) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Option:
    """An option that an engine has declared. Its `type` is check, spin, combo, button or string."""

    name: str
    type: str
    default: ConfigValue
    min: int | None
    max: int | None
    var: list[str] | None

    def parse(self, value: ConfigValue) -> ConfigValue:
        """A value in the type of this option, or raises EngineError if it does not take that."""
        if self.type == "check" and not isinstance(value, str):
            value = bool(value)
        elif self.type == "spin" and isinstance(value, int | float):
            value = int(value)
        fields = self.name, self.type, None, self.min, self.max, self.var or []
        return self._typed(check_option(fields, as_text(value)))

    def _typed(self, text: str | None) -> ConfigValue:
        if text is not None and self.type == "check":
            return text.lower() == "true"
        return int(text) if text and self.type == "spin" and text.lstrip("-").isdecimal() else text

    def is_managed(self) -> bool:
        """Whether each search sets it, so that configure() cannot."""
        return self.name.lower() in MANAGED_OPTIONS


class UciOptionMap(Mapping[str, Option]):
    """Options by their names, in any case."""

    def __init__(self, options: Iterable[Option]) -> None:
        self._options = {option.name.lower(): option for option in options}

    def __getitem__(self, name: str) -> Option:
        return self._options[name.lower()]

    def __iter__(self) -> Iterator[str]:
        return (option.name for option in self._options.values())

    def __len__(self) -> int:
        return len(self._options)

    def __repr__(self) -> str:
        return f"UciOptionMap({dict(self)!r})"


@dataclass
class Opponent:
    """Whom an engine plays, for those that have the option UCI_Opponent."""

    name: str | None
    title: str | None
    rating: int | None
    is_engine: bool | None

    def _text(self) -> str:
        kind = "computer" if self.is_engine else "human"
        return f"{self.title or 'none'} {self.rating or 'none'} {kind} {self.name}"
