"""Names and records that trouble other tools, all in one `run`. Every name and paper is invented."""

import json
from collections import defaultdict

import pytest

from namesakes.api import Namesakes
from namesakes.cypher.errors import NamesakesError

A, B = "0000-0002-1825-0097", "0000-0002-1694-233X"


def orcid(number):
    """A valid iD from outside the ranges that ORCID issues."""
    digits = f"{9 * 10**14 + number}"
    total = sum(int(digit) * 2**power for power, digit in enumerate(reversed(digits), 1))
    return digits + "0123456789X"[(12 - total) % 11]


def parts(given, family):
    return {"given": given, "family": family}


def claim(name, number):
    return {"name": name, "orcid": orcid(number)}


# Each name is on a paper of its own, with the case's coauthors, address and subject. A letter is a person.
WHO = {
    "swapped": ("aa", parts("Qiu", "Lanfen"), parts("Lanfen", "Qiu")),
    "wrong split": ("aa", parts("Tomas", "R. Wexcombe"), "Wexcombe, Tomas R."),
    "two surnames": ("aaa", "Ibarrola Cendra, Nuria", "Cendra, Nuria Ibarrola", "Ibarrola, N."),
    "particles": ("aaa", "van der Molk, Sanne", "Molk, Sanne van der", "Molk, S."),
    "suffixes": ("aab", "Pellow TR Jr", "Pellow, Jr., Tomas", parts("Tomas Pellow", "III")),
    "mononyms": ("aa", {"family": "Wirantini"}, {"given": "Wirantini"}),
    "capitals": ("aa", "MUÑÉRRIZ, ILSE", "Muñérriz, Ilse"),
    "umlauts": ("aaa", "Grünwalt, Jörg", "Gruenwalt, Joerg", "Grunwalt, Jorg"),
    "look-alikes": ("aa", "C\u043ervane, P.", "Corvane, P."),
    "cyrillic": ("aa", "Беспалин, Олег", "Bespalin, Oleg"),
    "chinese": ("aab", "曾岚芬", "Zeng, Lanfen", "欧阳岚芬"),
    "marks": ("aaa", "Dravenor1,*, Mira", "Dravenorb, Mira", "Dravenor, Mira"),
    "life dates": ("ab", "Thornwick, Edwin, 1801-1866, ed.", "Thornwick, Edwin, 1922-"),
    "name change": ("aa", claim("Oda Brenning", 1), claim("Oda Falkrath", 1)),
    "two iDs": ("ab", claim("Mira Ostrell", 2), claim("Mira Ostrell", 3)),
    "iD spellings": (
        "aa",
        {"name": "Una Skarrow", "orcid": f"http://orcid.org/{B}"},
        {"name": "U. Skarrow", "orcid": "000000021694233x"},
    ),
    "bridge": ("ab", "Xun, Meiling", "Xun, Mingzhu", "Xun M"),
}
BYLINES = {
    "not titles": ["Ma, Orrin", "Van Telford"],
    "placeholders": ["[Anonymous]", "Unknown", "[No author name available]", "null Halvern", "Mira Null"],
    "et al": ["Quill T", "et al."],
    "thousands": [f"Tester{number:04}, A" for number in range(1, 3001)],
    "repeated": [claim("Ivo Marrable", 4), "Pia Lunde", claim("Ivo Marrable", 4)],
    "namesakes": ["Bo Tennick", "Bo Tennick"],
    **{f"rightly {n}": [claim("Mira Yarwell", 5), "Tomas Zerbin"] for n in range(4)},
    "wrongly": ["Mira Yarwell", claim("Tomas Zerbin", 5)],
    "both": [claim("Eli Varrow", 6), claim("Noa Istrel", 6)],
    "bogus": [
        {"name": "Ada Korl", "orcid": "0000-0000-0000-0000"},
        {"name": "Bea Jurn", "orcid": A[:-1] + "8"},
    ],
}
MANY = [parts("Ana", f"Member{number:03}") for number in range(140)]


def pubmed(kind, pmid, version, inside):
    wrapper = {"PubmedArticle": "MedlineCitation", "PubmedBookArticle": "BookDocument"}[kind]
    return f'<{kind}><{wrapper}><PMID Version="{version}">{pmid}</PMID>{inside}</{wrapper}></{kind}>'


def authors(*inside):
    return f"<AuthorList>{''.join(f'<Author>{each}</Author>' for each in inside)}</AuthorList>"


QUILL, HALVERN = "<LastName>Quill</LastName>", "<LastName>Halvern</LastName>"
GROUP = "<CollectiveName>Tidewater Sleep Group</CollectiveName>"
FILES = {
    "a.bib": r"""
@article{a, doi = {10.5555/latex}, author = {K{\r u}{\v z}elka, Mat{\v e}j}}
@article{b, doi = {10.5555/and}, author = {{Ports and Dunes Office} and Brandel, Sandra}}
@article{c, doi = {10.5555/others}, author = {Quill, Tomas and {others}}}
@article{d, doi = {10.5555/wrap}, Author = {Quill, Tomas and Halvern,
   Mira},}
""",
    "a.nbib": "PMID- 7\nAU  - de la Brena JA\n\nPMID- 8\nFAU - de la Brena, Juan A\nAU  - de la Brena JA\n",
    "a.ris": "\ufeffTY  - CHAP\nDO  - 10.5555/chapter\nA1  - Quill, Tomas\nA2  - Halvern, Mira\nER  - \n",
    "pubmed.xml": "<PubmedArticleSet>"
    + pubmed("PubmedArticle", 1, 1, f"<Article><ArticleTitle>Salt</ArticleTitle>{authors(QUILL)}</Article>")
    + pubmed("PubmedBookArticle", 2, 1, authors(HALVERN))
    + pubmed(
        "PubmedArticle", 1, 2, f"<Article><ArticleTitle>Salt</ArticleTitle>{authors(GROUP, QUILL)}</Article>"
    )
    + pubmed(
        "PubmedArticle", 3, 1, f"<InvestigatorList><Investigator>{QUILL}</Investigator></InvestigatorList>"
    )
    + "</PubmedArticleSet>",
    "dblp.xml": '<!DOCTYPE dblp SYSTEM "dblp.dtd"><dblp><article key="j/1">'
    "<author>J&ouml;rg Halvern 0002</author><author>J&ouml;rg Halvern 0001</author></article></dblp>",
    "scopus.csv": 'Authors,Title,DOI,EID\n"Quill, T.R., Halvern, M.",A,10.5555/s1,2-s2.0-1\n'
    '"Quill T.R., Halvern M.",B,10.5555/s2,2-s2.0-2\n"Quill T.R.; Halvern M.",C,10.5555/s3,2-s2.0-3\n'
    '"Quill, TR",,10.5555/AB12,2-s2.0-4\n"Brandel S.",Editorial,,2-s2.0-5\n',
    "few.csv": "Authors,Title,Year\nLunde P.,Editorial,2019\n",
    "crossref.json": json.dumps(
        {
            "items": [
                {"DOI": "10.5555/many", "type": "journal-article", "title": ["Many"], "author": MANY},
                {
                    "DOI": "https://doi.org/10.5555/ab12",
                    "type": "journal-article",
                    "title": ["Growth of <i>Vibrio</i> in CO<sub>2</sub> &amp; brine at pH < 5"],
                    "author": [parts("Tomas R.", "Quill"), {"name": "Tidewater Sleep Group"}],
                },
            ]
        }
    ),
    "openalex.json": json.dumps(
        {
            "id": "https://openalex.org/W1",
            "doi": "https://doi.org/10.5555/many",
            "title": "Many",
            "is_authors_truncated": True,
            "authorships": [{"raw_author_name": f"A. {each['family']}"} for each in MANY[:100]],
        }
    ),
}

# What each document's rows hold: position, given, family.
ROWS = {
    "wrong split 0": "0 Tomas R./Wexcombe",
    "not titles": "0 Orrin/Ma, 1 Van/Telford",
    "placeholders": "3 /Halvern, 4 Mira/Null",
    "et al": "0 T./Quill",
    "10.5555/latex": "0 Matěj/Kůželka",
    "10.5555/and": "1 Sandra/Brandel",
    "10.5555/others": "0 Tomas/Quill",
    "10.5555/wrap": "0 Tomas/Quill, 1 Mira/Halvern",
    "10.5555/chapter": "0 Tomas/Quill",
    "10.5555/ab12": "0 Tomas R./Quill",
    **{f"10.5555/s{number}": "0 T. R./Quill, 1 M./Halvern" for number in (1, 2, 3)},
    "pmid:1": "1 /Quill",
    "pmid:2": "0 /Halvern",
    "pmid:7": "0 J. A./de la Brena",
    "pmid:8": "0 Juan A./de la Brena",
    "dblp:j/1": "0 Jörg/Halvern, 1 Jörg/Halvern",
}


def papers():
    for (case, (_, *names)), letter in zip(WHO.items(), "BCDFGHJKLMNPRSTVW", strict=True):
        place = f"Institute of {letter}elmar Studies, {letter}orwick"
        for number, name in enumerate(names):
            first = ({"name": name} if isinstance(name, str) else name) | {"affiliation": place}
            yield {
                "id": f"{case} {number}",
                "title": f"{['Growth', 'Decay', 'Ecology'][number]} of {letter}antolith colonies",
                "venue": f"{letter}antolith Letters",
                "year": 2015 + number,
                "mentions": [first, f"Runa {letter}estergill", f"Osk {letter}ulvaney"],
            }
    yield from ({"id": id, "mentions": byline} for id, byline in BYLINES.items())


@pytest.fixture(scope="module")
def namesakes(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("troubles")
    for name, content in (FILES | {"a.jsonl": "\n".join(map(json.dumps, papers()))}).items():
        (folder / name).write_text(content, encoding="utf-8")
    with Namesakes(server.workspace) as namesakes:
        namesakes.graph.driver.execute_query("MATCH (node) DETACH DELETE node")
        assert namesakes.load(folder, strict=True).merged == 2
        namesakes.resolve()
        yield namesakes


@pytest.fixture(scope="module")
def rows(namesakes):
    found = defaultdict(list)
    for row in namesakes.export().itertuples():
        found[row.document_id].append(row)
    return dict(found)


@pytest.fixture(scope="module")
def ask(namesakes):
    return lambda query: [row.values() for row in namesakes.graph.driver.execute_query(query).records]


@pytest.mark.parametrize("case", WHO)
def test_who_is_who(rows, case):
    expected = WHO[case][0]
    people = [rows[f"{case} {number}"][0].person for number in range(len(expected))]
    assert [people.index(person) for person in people] == [expected.index(letter) for letter in expected]


@pytest.mark.parametrize("document", ROWS)
def test_rows(rows, document):
    own = rows[document][: 1 if document.endswith(" 0") else None]
    assert ", ".join(f"{row.position} {row.given}/{row.family}" for row in own) == ROWS[document]


def test_the_source_spelling_is_kept_and_a_good_one_shown(rows):
    assert rows["swapped 0"][0].name == "Qiu Lanfen"
    assert (rows["capitals 0"][0].name, rows["capitals 0"][0].person_name) == (
        "MUÑÉRRIZ, ILSE",
        "Ilse Muñérriz",
    )
    assert rows["particles 2"][0].person_name == "Sanne van der Molk"


def test_what_is_no_author_stays_on_the_document(ask):
    documents = {document["id"]: document for (document,) in ask("MATCH (each:Document) RETURN each")}
    assert documents["pmid:1"]["organisations"] == ["Tidewater Sleep Group"]
    assert documents["10.5555/ab12"]["organisations"] == ["Tidewater Sleep Group"]
    assert documents["10.5555/and"]["organisations"] == ["Ports and Dunes Office"]
    assert documents["10.5555/chapter"]["editors"] == ["Halvern, Mira"]
    assert documents["pmid:3"]["editors"] == ["Quill"]
    assert {id for id, each in documents.items() if each.get("incomplete")} == {"et al", "10.5555/others"}
    assert documents["10.5555/ab12"]["title"] == "Growth of Vibrio in CO2 & brine at pH < 5"
    assert sum(each.get("title") == "Editorial" for each in documents.values()) == 2


def test_long_bylines(rows, ask):
    assert len({row.person for row in rows["thousands"]}) == 3000
    assert ask("MATCH ()-[edge:CO_OCCURS]->() RETURN count(edge)")[0][0] < 3000 * 50
    assert [(row.position, row.given) for row in rows["10.5555/many"]] == [(at, "Ana") for at in range(140)]


def test_a_name_twice_on_a_byline_is_one_person_only_by_its_orcid(rows):
    assert rows["repeated"][0].person == rows["repeated"][2].person
    assert rows["namesakes"][0].person != rows["namesakes"][1].person


def test_a_misplaced_orcid_merges_nobody(rows):
    papers = [rows[id] for id in BYLINES if id.startswith(("rightly", "wrongly"))]
    yarwell, zerbin = ({paper[place].person for paper in papers} for place in (0, 1))
    assert yarwell.isdisjoint(zerbin)
    assert len({paper[0].person for paper in papers[:4]}) == 1
    assert rows["both"][0].person != rows["both"][1].person


def test_identifiers(rows):
    assert [rows[f"iD spellings {number}"][0].orcid for number in (0, 1)] == [B, B]
    assert [row.orcid for row in rows["bogus"]] == ["", ""]
    assert [row.vendor_id[-4:] for row in rows["dblp:j/1"]] == ["0002", "0001"]


def test_a_format_that_is_not_read_is_named(namesakes, tmp_path):
    (path := tmp_path / "library.ris").write_text("%0 Journal Article\n%A Quill, Tomas\n")
    with pytest.raises(NamesakesError, match="EndNote's tagged format"):
        namesakes.load(path)
