"""A list of works as CSL-JSON or BibTeX, for a reference manager."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from namesakes.etl.folding import letters
from namesakes.etl.names import display, parse_name

Item = dict[str, Any]

# Letters stay UTF-8, which BibTeX and Biber both pass on. A lone \{ would still unbalance an entry.
LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
)


def csl_item(work: Mapping[str, Any], byline: Mapping[str, Any]) -> Item:
    """The graph does not know a journal from a conference, so a work with a venue is an article."""
    authors = [_author(**parts) for parts in byline["authors"]]
    return _filled(
        {
            "id": work["document_id"],
            "type": "article-journal" if work["venue"] else "document",
            "title": work["title"],
            "author": authors + [{"literal": name} for name in byline["organisations"] or ()],
            "container-title": work["venue"],
            "issued": work["year"] and {"date-parts": [[work["year"]]]},
            "DOI": work["doi"],
        }
    )


def bibtex(items: Iterable[Item]) -> str:
    entries = []
    used: Counter[str] = Counter()
    for item in items:
        authors, year = (
            item.get("author", []),
            str(item["issued"]["date-parts"][0][0] if "issued" in item else ""),
        )
        key = "".join(letters(authors[0].get("family", "") if authors else "")) + year or "work"
        used[key] += 1
        fields = {
            "author": " and ".join(map(_bibtex_name, authors)),
            "title": "title" in item and f"{{{_latex(item['title'])}}}",  # the braces keep its capitals
            "journal": _latex(item.get("container-title", "")),
            "year": year,
            "doi": re.sub(r"[{}\\\s]", "", item.get("DOI", "")),
        }
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in _filled(fields).items())
        kind = "article" if fields["journal"] else "misc"
        entries.append(f"@{kind}{{{key}{f'-{used[key]}' * (used[key] > 1)},\n{lines}}}\n")
    return "\n".join(entries)


def _author(given: str, family: str, suffix: str, names: list[str] | None) -> dict[str, Any]:
    """As printed, unless that is a name which a curator hid: then the person's present one."""
    if names and display(given, family, suffix) not in names and family not in names:
        present = parse_name(names[0])
        given, family, suffix = present.given, present.family, present.suffix
    return _filled({"given": given, "family": family, "suffix": suffix})


def _bibtex_name(author: Mapping[str, str]) -> str:
    parts = [_latex(author[part]) for part in ("literal", "family", "suffix", "given") if part in author]
    whole = len(parts) == 1
    return ", ".join(f"{{{part}}}" if whole or re.search(r"(?i),|\band\b", part) else part for part in parts)


def _latex(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()).translate(LATEX)


def _filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
