"""Values out of decoded JSON, whatever shape it turns out to have."""

from typing import Any

Json = dict[str, Any]


def dig(value: object, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def string(value: object) -> str:
    """A string or a number as text, or the first of a list of them; "" for anything else."""
    while isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else repr(value).removesuffix(".0")
    return str(value) if type(value) is int else ""


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def objects(value: object) -> list[Json]:
    return [item for item in listed(value) if isinstance(item, dict)]


def strings(value: object, *path: str) -> list[str]:
    """The text at `path` in each item of a list, where there is any."""
    return [text for item in listed(value) if (text := string(dig(item, *path)))]
