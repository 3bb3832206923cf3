"""Seeded: no text makes the name parser or a reader crash, and a printed name parses to itself."""

import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namesakes.cypher.errors import NamesakesError
from namesakes.etl import names
from namesakes.etl.author_lists import split_authors
from namesakes.etl.merging import documents
from namesakes.etl.names import Name, display, fold, parse_name

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

WORDS = "Quill Mira TR J. van de Jr III PhD Dr et al. and others null Group 1922- 曾 Корван ß İ ² 10.5555/a"
PIECES = [
    *WORDS.split(),
    *",;.-'\"(){}[]<>&\\#@|:/ \t\n\0",
    *[" ", ", ", "\\'", "\\frac", "&amp;", "&#xd800;", "a@example.org", "(reprint author)", "0"],
]
text = st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=20)

TEMPLATES = [
    "id,title,year,position,authors,orcid\n$,$,$,$,$,$\n$,$,$,$,$,$",
    "doi;position;given;family;name\n$;$;$;$;$\n$;$;$;$;$",
    'Authors,Author full names,Authors with affiliations,Correspondence Address,EID\n"$","$","$","$",$',
    'Publication ID,PubYear,Authors,Authors Affiliations\n$,$,"$","$"',
    "PT J\nAU $\n   $\nC1 $\nRP $\nEM $\nOI $\nCR $\nER\n",
    "TY  - JOUR\nAU  - $\nAD  - $\nM1  - ($) $\nAI  - $\nPY  - $\nER  - \n",
    "PMID- $\nAD  - $\nFAU - $\nAU  - $\nAUID- $\n",
    "@string{a = $}\n@book{$, author = {$}, title = $, unique-id = {WOS:1}, affiliation = {$}}\n$",
    "<dblp><article key='$'><author>$</author><year>$</year></article></dblp>",
    "<PubmedArticleSet><PubmedArticle><a><PMID Version='$'>$</PMID><AuthorList><Author><LastName>$</LastName>"
    "<Suffix>$</Suffix></Author></AuthorList></a></PubmedArticle></PubmedArticleSet>",
    "$$$",
]
KEYS = (
    "id DOI title type year text mentions author authorships name given family start end issued items message"
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | text,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
    max_leaves=12,
)


@pytest.fixture(scope="module")
def survives(tmp_path_factory, read_files):
    path = tmp_path_factory.mktemp("any") / "export"

    def check(content):
        path.write_bytes(content)
        with suppress(NamesakesError):
            got = read_files(path)
            assert all(record.id for record in got.records)
            assert all(mention.family for mention in got.mentions)
            assert msgspec.json.encode(got.items)  # so there is no lone surrogate
            ids = [each.document.id for each in documents((name, r) for r in got.records for name in "ab")]
            assert len(set(ids)) == len(ids)

    return check


@settings(seeded, max_examples=1500)
@given(text, text, text)
def test_any_text_parses(name, given_name, family):
    for parsed in (
        parse_name(name),
        parse_name(name, given_name, family),
        *map(parse_name, split_authors(name)),
    ):
        assert parsed.family or parsed.kind == "placeholder"
        assert fold(display(parsed.given, parsed.family, parsed.suffix)).isascii()


@settings(seeded, max_examples=500)
@given(
    st.lists(
        st.sampled_from(["Tomas", "Jörg", "Li", "Jean-Luc", "Ilse", "R.", "É.", "K.-D."]),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(["", "van der ", "de la ", "von ", "Di "]),
    st.sampled_from(["Quill", "Ma", "Muñérriz", "O'Halvern", "McQuill", "Ibarrola-Cendra", "Null", "Корван"]),
    st.sampled_from(["", "Jr", "II", "III"]),
)
def test_a_printed_name_parses_to_itself(given_names, particles, surname, suffix):
    name = Name(" ".join(given_names), particles + surname, suffix)
    assert parse_name(display(name.given, name.family, suffix)) == name
    assert parse_name(f"{name.family}, {name.given}, {suffix}") == name
    assert parse_name("", name.given, f"{name.family} {suffix}") == name


@settings(seeded, max_examples=500)
@given(
    st.lists(
        st.sampled_from(["Quill", "Quill,", "Jörg", "Van", "Ben", "Dr", "Jr", "Team", "R", "R.", "O"]),
        max_size=4,
    )
)
def test_the_quick_way_agrees_with_the_full_one(words):
    whole = " ".join(words)
    assert names._ordinary(whole) in (None, names._parse(whole))


@pytest.mark.parametrize("template", TEMPLATES, ids=range(len(TEMPLATES)))
@seeded
@given(st.lists(text, min_size=12, max_size=12))
def test_any_text_in_any_field(survives, template, fillings):
    survives(
        "".join(
            part + filling for part, filling in zip(template.split("$")[:-1], fillings, strict=False)
        ).encode()
        + template.rpartition("$")[2].encode()
    )


@settings(seeded, max_examples=600)
@given(st.dictionaries(st.sampled_from(KEYS.split()), values, max_size=6), st.sampled_from([None, 1]))
def test_any_json(survives, document, indent):
    survives(json.dumps(document, indent=indent).encode())


@seeded
@given(st.sampled_from([b"", b"PK\x03\x04", b"PAR1", b"\x1f\x8b", b"\xff\xfe"]), st.binary())
def test_any_bytes(survives, opening, rest):
    survives(opening + rest)
