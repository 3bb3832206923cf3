"""Small normalisers for the values that records hold."""

import html
import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from urllib.parse import unquote

_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_INLINE = "i|b|u|em|strong|sub|sup|inf|sc|scp|tt|span|a|font|italic|bold|underline|monospace|ovl|math"
_BLOCK = "p|br|div|title|sec|h[1-6]|li|ul"
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?"""
_BLOCK_TAG = re.compile(rf"</?(?:jats:)?(?:{_BLOCK}){_ATTRIBUTES}>", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}|(?:jats|mml):[\w-]+){_ATTRIBUTES}>", re.IGNORECASE)
_DOI = re.compile(r"(?<![\w.])10\.\d{4,9}(?:\.\d+){0,3}/\S+")
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?!\d)", re.ASCII)
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d|2100)(?:[01]\d[0-3]\d)?(?!\d)", re.ASCII)
_THOUSANDS = re.compile(r"(?<=\d)[,.'\s](?=\d{3}(?!\d))")  # as a spreadsheet may show any number
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")


def storable(text: str) -> str:
    """The text, at the same length, without the lone surrogates that UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def tidy(text: str) -> str:
    """One line, singly spaced, with composed accents and nothing invisible."""
    if not text.isprintable():
        text = storable(_UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def plain(text: str) -> str:
    """Tidy text without markup: "CO<sub>2</sub> &amp; pH < 5" is "CO2 & pH < 5"."""
    if not text:
        return text
    for _ in range(2):  # publishers often escape twice
        if "&" in text:
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return tidy(text)


def find_doi(text: str) -> str:
    """The first DOI in a link or a citation, bare and in lower case; "" if there is none."""
    if "%" in text and "doi.org" in text:
        text = unquote(text)
    found = _DOI.search(text)
    return storable(found[0].rstrip(".,;").lower()) if found else ""


def find_pmid(text: str) -> str:
    text = _THOUSANDS.sub("", text.strip())
    found = re.fullmatch(r"(?:\D*[/:\s])?0*([1-9]\d{0,8})(?:[.,]0+)?/?", text, re.ASCII)
    return found[1] if found else ""


def find_year(text: str) -> int | None:
    """The year in a date of any style; a bare number of three digits is a year too."""
    if found := _YEAR.search(text) or re.fullmatch(r"\s*([1-9][0-9]{2})\s*", text):
        return int(found[1])
    if found := re.fullmatch(r"\s*([1-6][0-9]{4})(?:[.,][0-9]+)?\s*", text):  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(int(found[1]))).year
    return None


@lru_cache(maxsize=1 << 14)
def find_orcid(text: str) -> str:
    """An ORCID iD in its usual spelling; "" unless its ISO 7064 check digit is right."""
    found = _ORCID.search(text.upper())
    if not found:
        return ""
    digits = "".join(found.groups())
    total = 0
    for digit in digits[:-1]:
        total = (total + int(digit)) * 2
    return "-".join(found.groups()) if digits[-1] == "0123456789X"[(12 - total) % 11] else ""
