"""Each format, on small invented files."""

import json

import pytest

A, B = "0000-0002-1825-0097", "0000-0002-1694-233X"


def lines(*documents):
    return "".join(json.dumps(document) + "\n" for document in documents)


def test_native(read_content):
    mentions = [
        {"name": "Tidewater Sleep Group"},
        {"name": "Quill TR", "orcid": f"https://orcid.org/{A}", "email": "Tomas@Example.org"},
        {"given": "Mira", "family": "Halvern", "orcid": "0000-0002-1825-0098"},
    ]
    references = ["https://doi.org/10.5555/AB", "Doc-2"]
    got = read_content(
        lines({"id": "Doc-1", "doi": "DOI:10.5555/X", "references": references, "mentions": mentions})
    )
    (record,) = got.records
    assert (record.id, record.user_id, record.doi, record.line) == ("Doc-1", True, "10.5555/x", 1)
    assert record.references == ("10.5555/ab", "Doc-2")
    assert record.organisations == ("Tidewater Sleep Group",)
    assert [(m.position, m.name, m.orcid) for m in got.mentions] == [
        (1, "Quill TR", A),
        (2, "Mira Halvern", ""),
    ]
    assert got.mentions[0].email == "tomas@example.org"
    assert "0000-0002-1825-0098" in got.notes


@pytest.mark.parametrize(
    "line",
    [
        '{"ID": 7, "Title": "Salt", "Year": "2019", "Mentions": [{"Name": "Tomas Quill"}]}',
        '{"id": 7.0, "title": "Salt", "year": 2019.0, "doi": NaN, "x": null, "mentions": ["Tomas Quill"]}',
        '{"id": "7", "title": "Salt", "date": "2019-03-01", "authors": "Quill, Tomas", "pages": 3}',
    ],
)
def test_native_as_other_programs_write_it(read_content, line):
    got = read_content(line)
    assert [(r.id, r.title, r.year) for r in got.records] == [("7", "Salt", 2019)]
    assert got.names == [["Tomas/Quill"]]


def test_chains(read_content):
    got = read_content(
        lines(
            {
                "id": "a",
                "text": "حدثنا  زيد بن عمرو",
                "mentions": [{"name": "زيد بن عمرو", "start": 7, "end": 18}],
            },
            {"id": "b", "mentions": [{"name": "زيد بن عمرو"}]},
            {"id": "c", "text": "حدثنا زيد"},
            {"id": "d", "kind": "chain", "mentions": [{"name": "Zayd ibn Amr"}]},
            {"id": "e", "title": "Salt", "mentions": [{"name": "زيد عمرو"}]},
        )
    )
    assert [record.kind for record in got.records] == ["chain"] * 4 + ["paper"]
    assert got.names[:4] == [["/زيد بن عمرو"], ["/زيد بن عمرو"], [], ["/Zayd ibn Amr"]]
    assert got.records[0].text[got.mentions[0].start : got.mentions[0].end] == "زيد بن عمرو"


def test_an_author_named_twice_is_flagged_unless_an_identifier_settles_it(read_content):
    assert "twice" in read_content(lines({"mentions": [{"name": "Mira Halvern"}] * 2})).notes
    got = read_content(lines({"mentions": [{"name": "Mira Halvern", "orcid": A}] * 2}))
    assert ([mention.orcid for mention in got.mentions], got.notes) == ([A, A], "")


def test_thousands_of_authors(read_content):
    got = read_content(lines({"mentions": [{"name": f"Tester{n:04}, A"} for n in range(1, 3001)]}))
    assert len({mention.family for mention in got.mentions}) == 3000


WORK = {
    "DOI": "10.5555/AB12",
    "title": ["Salt"],
    "issued": {"date-parts": [[2019, 3]]},
    "reference": [{"DOI": "10.5555/CD"}, {"key": "r2"}],
    "author": [
        {"name": "Tidewater"},
        {"given": "Tomas", "family": "Quill", "suffix": "Jr.", "ORCID": A, "affiliation": [{"name": "Dune"}]},
    ],
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "wrapped",
    [
        WORK,
        [WORK],
        {"items": [WORK]},
        {"status": "ok", "message": WORK},
        {"message": {"facets": {}, "items": [WORK]}},
    ],
)
def test_crossref_in_every_wrapping(read_content, wrapped, indent):
    got = read_content(json.dumps(wrapped, indent=indent))
    assert [(r.id, r.user_id, r.year, r.references) for r in got.records] == [
        ("10.5555/ab12", False, 2019, ("10.5555/cd",))
    ]
    assert [(m.position, m.suffix, m.orcid, m.affiliation) for m in got.mentions] == [(1, "Jr", A, "Dune")]


def test_lines_of_different_shapes(read_content):
    assert len(read_content(lines({"items": [WORK, WORK]}, WORK, {"message": WORK})).records) == 4


def test_openalex_guesses_are_no_evidence(read_content):
    guess = {"id": "https://openalex.org/A1", "display_name": "Tomas R. Quill", "orcid": A}
    work = {
        "id": "https://openalex.org/W1",
        "abstract_inverted_index": {"sand": [1], "Salt": [0]},
        "is_authors_truncated": True,
        "authorships": [{"raw_author_name": "Quill, T", "author": guess}],
    }
    got = read_content(lines(work))
    assert [(r.id, r.abstract, r.incomplete) for r in got.records] == [("openalex:W1", "Salt sand", True)]
    assert [(m.name, m.orcid, m.vendor_id) for m in got.mentions] == [("Quill, T", "", "openalex:A1")]


def test_csl(read_content):
    authors = [
        {"given": "Sanne", "non-dropping-particle": "van der", "family": "Molk"},
        {"literal": "Mira Halvern"},
    ]
    got = read_content(
        json.dumps([{"id": "molk", "type": "book", "issued": {"raw": "May 2019"}, "author": authors}])
    )
    assert got.names == [["Sanne/van der Molk", "Mira/Halvern"]]
    assert (got.records[0].year, got.records[0].user_id) == (2019, False)


def article(pmid, version, people):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        f"<ArticleTitle>On <i>Vibrio</i></ArticleTitle>{people}</Article></MedlineCitation></PubmedArticle>"
    )


def test_pubmed_articles_books_versions_and_deletions(read_content):
    quill = (
        "<AuthorList><Author><CollectiveName>Tidewater</CollectiveName></Author>"
        "<Author><LastName>Quill</LastName>"
        f'<Initials>TR</Initials><Identifier Source="ORCID">{B}</Identifier></Author></AuthorList>'
    )
    book = (
        "<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>Dunes</BookTitle>"
        '<AuthorList Type="editors">'
        '<Author><LastName>Molk</LastName></Author></AuthorList></Book><AuthorList Type="authors">'
        "<Author><LastName>Halvern</LastName></Author></AuthorList></BookDocument></PubmedBookArticle>"
    )
    investigated = article(3, 1, "<Investigator><LastName>Quill</LastName></Investigator>")
    gone = "<DeleteCitation><PMID>4</PMID></DeleteCitation>"
    entries = [article(1, 1, quill), book, article(1, 2, quill), investigated, gone]
    got = read_content(f"<PubmedArticleSet>{''.join(entries)}</PubmedArticleSet>")
    assert [(r.id, r.version, r.deleted, r.editors) for r in got.records] == [
        ("pmid:1", 1, False, ()),
        ("pmid:2", 1, False, ("Molk",)),
        ("pmid:1", 2, False, ()),
        ("pmid:3", 1, False, ("Quill",)),
        ("pmid:4", 1, True, ()),
    ]
    assert got.names == [["T. R./Quill"], ["/Halvern"], ["T. R./Quill"], [], []]
    assert (got.records[0].title, got.mentions[0].position, got.mentions[0].orcid) == ("On Vibrio", 1, B)


@pytest.mark.parametrize("doctype", ["", '<!DOCTYPE dblp SYSTEM "dblp.dtd">'])
def test_dblp_numbers_and_entities(read_content, doctype):
    entry = '<article key="a/{0}"><author>J&ouml;rg Halvern 000{0}</author><title>R&amp;D</title></article>'
    got = read_content(f"{doctype}<dblp>{(entry.format(1) + entry.format(2)) * 1500}</dblp>")  # many chunks
    assert {(m.name, m.vendor_id) for m in got.mentions} == {
        ("Jörg Halvern", "dblp:Jörg Halvern 0001"),
        ("Jörg Halvern", "dblp:Jörg Halvern 0002"),
    }
    assert (got.records[0].id, got.records[0].title) == ("dblp:a/1", "R&D")


def test_medline(read_content):
    got = read_content(
        "PMID- 1\nTI  - Salt and\n      sand\nFAU - Quill, Tomas\nAU  - Quill T\nAD  - Dune\n"
        f"AU  - de la Brena JA\nAUID- ORCID: {A}\nCN  - Tidewater\nFIR - Molk, Sanne\nAD  - Port\n"
        "AID - 10.5555/ab [doi]\n\nPMID- 2\nAD  - Port\nAU  - Halvern M\n"
    )
    assert got.names == [["Tomas/Quill", "J. A./de la Brena"], ["M./Halvern"]]
    assert [(m.affiliation, m.orcid) for m in got.mentions] == [("Dune", ""), ("", A), ("Port", "")]
    assert [(r.id, r.title) for r in got.records] == [("10.5555/ab", "Salt and sand"), ("pmid:2", "")]


def test_bibtex(read_content):
    got = read_content(
        r"""
@string{dl = "Dune " # {Letters}}
% @article{hidden, author = {Nobody, N}}
@article{same, journal = dl, year = 2019, title = {{Salt} \& \emph{sand}},
  author = {K{\r u}{\v z}elka, Mat{\v e}j and Mart\'{\i}n, J\"org and Wei\ss{}, {\L}ucja and
    Quill, Jr., Tomas}}
@article{same, author = {{Ports and Dunes Office} and Brandel, Sandra and others}}
@article{broken, author = {Quill, Tomas, title = {Salt}}
@article{, Author = {Quill, Tomas and Halvern,
   Mira and {others}},}
"""
    )
    assert got.names == [
        ["Matěj/Kůželka", "Jörg/Martín", "Łucja/Weiß", "Tomas/Quill"],
        ["Sandra/Brandel"],
        ["Tomas/Quill", "Mira/Halvern"],
    ]
    assert (got.records[0].title, got.records[0].venue) == ("Salt & sand", "Dune Letters")
    assert got.records[1].organisations == ("Ports and Dunes Office",)
    assert [record.incomplete for record in got.records] == [False, True, True]
    assert [skipped.line for skipped in got.skipped] == [8]


def test_ris(read_content):
    got = read_content(
        "\ufeffTY  - CHAP\nA1  - Quill, Tomas\nA2  - Halvern, Mira\nER  -\nTY  - JOUR\nAU  - Molk S.\n"
    )
    assert got.names == [["Tomas/Quill"], ["S./Molk"]]
    assert got.records[0].editors == ("Halvern, Mira",)
    assert "may be truncated" in got.notes


WOS = {
    "PT": "J",
    "AU": "Quill, T; Halvern, M; Halvern, S",
    "AF": "Quill, Tomas; Halvern, Mira; Halvern, Sanne",
    "TI": '"Salt" and sand',
    "C1": "[Quill, Tomas; Halvern, Sanne] Dune Inst; [Halvern, Sanne] Port Coll",
    "RP": "Halvern, M (corresponding author), Tide Lab",
    "EM": "mh@example.org",
    "OI": f"Halvern, Sanne K./{A}; Molk, Oda/{B}",
    "CR": "Molk O, 2001, DUNE LETT, DOI 10.5555/CD; Quill T, 1999, SALT",
    "UT": "WOS:0001",
}
WOS_PLAIN = (
    "FN Web of Science\nVR 1.0\n" + "".join(f"{tag} {value}\n" for tag, value in WOS.items()) + "ER\n\nEF"
)


@pytest.mark.parametrize("content", [WOS_PLAIN, "\t".join(WOS) + "\n" + "\t".join(WOS.values()) + "\t\n"])
def test_web_of_science_ties_details_by_name(read_content, content):
    got = read_content(content)
    assert [(r.id, r.title, r.references) for r in got.records] == [
        ("wos:0001", '"Salt" and sand', ("10.5555/cd",))
    ]
    assert [(m.given, m.affiliation, m.email, m.orcid) for m in got.mentions] == [
        ("Tomas", "Dune Inst", "", ""),
        ("Mira", "Tide Lab", "mh@example.org", ""),
        ("Sanne", "Dune Inst; Port Coll", "", A),
    ]


@pytest.mark.parametrize(
    "authors, places",
    [
        ("Quill, T.R., Halvern, M.", "Quill, T.R.; Halvern, M., Dune, Port"),
        ("Quill T.R., Halvern M.", "Quill, T.R.; Halvern, M., Dune, Port"),
        ("Quill T.R.; Halvern M.", "Quill T.R.; Halvern M., Dune, Port"),
    ],
)
def test_scopus(read_content, authors, places):
    got = read_content(
        f'Authors,Author(s) ID,Authors with affiliations,EID\n"{authors}",11;22;,"{places}",2-s2.0-1\n'
    )
    assert [(m.given, m.family, m.affiliation, m.vendor_id) for m in got.mentions] == [
        ("T. R.", "Quill", "", "scopus:11"),
        ("M.", "Halvern", "Dune, Port", "scopus:22"),
    ]


def test_an_export_with_few_columns_loads_with_a_note(read_content):
    got = read_content('Authors,Title,Year\n"Quill T., et al.",Salt,2019\n')
    assert got.names == [["T./Quill"]]
    assert got.records[0].incomplete
    assert "no affiliations or author ids" in got.notes


def test_an_id_that_the_user_added_to_an_export(read_content):
    (record,) = read_content("ID,Authors,Title,EID\np1,Quill T.,Salt,2-s2.0-1\n").records
    assert (record.id, record.user_id, record.source_ids) == ("p1", True, ("scopus:2-s2.0-1",))


def test_dimensions(read_content):
    got = read_content(
        '"About the data: Exported on May 01, 2020. Criteria: salt."\n'
        "Rank,Publication ID,Title,PubYear,Authors,Authors (Raw Affiliation)\n"
        '1,pub.1,Salt,2019,"Quill, Tomas; Halvern, Mira","Quill, Tomas (Dune (DI); Port); Halvern, Mira ()"\n'
    )
    assert (got.records[0].id, got.records[0].user_id) == ("dimensions:pub.1", False)
    assert [mention.affiliation for mention in got.mentions] == ["Dune (DI); Port", ""]


def test_lens_and_zotero(read_content):
    lens = read_content("Lens ID,Title,Author/s,PMID,References\n0-1,Salt,null Halvern; Mira Null,NA,0-2\n")
    assert lens.names == [["/Halvern", "Mira/Null"]]
    assert (lens.records[0].id, lens.records[0].references) == ("lens:0-1", ("lens:0-2",))
    zotero = read_content('Key,Item Type,Author,Title\nK1,book,"DUNE; Ibarrola Cendra, Nuria Maria",Salt\n')
    assert zotero.names == [["Nuria Maria/Ibarrola Cendra"]]


def test_tags_that_went_through_a_word_processor(read_content):
    got = read_content("TY  - JOUR\nTI\xa0\xa0- Salt\nAU  – Quill, Tomas\nER  - \n")
    assert (got.records[0].title, got.names) == ("Salt", [["Tomas/Quill"]])
