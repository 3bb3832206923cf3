"""The word lists of data/names.toml."""

import tomllib
from importlib.resources import files

LEXICON = tomllib.loads(files("namesakes.etl").joinpath("data/names.toml").read_text("utf-8"))


def words(key: str) -> frozenset[str]:
    return frozenset(LEXICON[key].split())
