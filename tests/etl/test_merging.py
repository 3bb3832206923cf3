import itertools

import pytest

from namesakes.cypher.errors import NamesakesError
from namesakes.etl import merging
from namesakes.etl.drafts import Author, Draft
from namesakes.etl.finishing import derived_id, finish
from namesakes.etl.merging import documents, keys, same_paper

TITLE = "Salt and sand in the tidal pools of the north"
OTHER = "Sleep among the crews of coastal fishing boats"


def paper(names, title=TITLE, year=2019, **fields):
    record = finish(
        Draft(title=title, year=year, mentions=list(map(Author, names.split("; "))), **fields), print
    )
    record.id = record.id or derived_id(record)
    return record


def merge(*records):
    """Each record from a file of its own, in every order."""
    results = [documents(order) for order in itertools.permutations(zip("abcd", records, strict=False))]
    assert all(result == results[0] for result in results)
    return [merged.document for merged in results[0]]


def byline(document):
    return [(mention.position, mention.name) for mention in document.mentions]


def test_one_paper_from_two_databases_has_the_fullest_names():
    (document,) = merge(
        paper("QUILL, TR; Grunwalt, Jorg; Ibarrola, N.", TITLE.upper(), doi="10.5555/AB12"),
        paper(
            "Quill, Tomas R.; Grünwalt, J.; Nuria Ibarrola Cendra",
            doi="https://doi.org/10.5555/ab12",
            pmid="7",
        ),
        paper("Quill T; Jörg Grünwalt; Ibarrola Cendra N", pmid="7"),
    )
    assert (document.id, document.pmid, document.title) == ("10.5555/ab12", "7", TITLE)
    assert byline(document) == [(0, "Quill, Tomas R."), (1, "Jörg Grünwalt"), (2, "Nuria Ibarrola Cendra")]


def test_title_year_and_authors_suffice():
    (document,) = merge(paper("Quill T", TITLE + "."), paper("Tomas Quill", source_id="wos:1"))
    assert document.id == "wos:1"


@pytest.mark.parametrize(
    "a, b",
    [
        (paper("Tomas Quill", "Editorial"), paper("Mira Halvern", "Editorial")),
        (paper("Tomas Quill", "Editorial"), paper("Mira Quill", "Editorial")),
        (
            paper("Quill T", "Editorial", venue="Dune Letters"),
            paper("Quill T", "Editorial", venue="Port Review"),
        ),
        (paper("Tomas Quill", ""), paper("Quill, Tomas", "")),
        (paper("Tomas Quill"), paper("Tomas Quill", year=2020)),
        (paper("Tomas Quill"), paper("Mira Halvern")),
        (paper("Tomas Quill", doi="10.5555/a"), paper("Tomas Quill", doi="10.5555/b")),
        (paper("Tomas Quill", doi="10.5555/a"), paper("Mira Halvern", OTHER, doi="10.5555/a")),
        (paper("Tomas Quill", id="10.5555/a"), paper("Mira Halvern", OTHER, doi="10.5555/a")),
    ],
)
def test_different_papers_stay_apart_under_different_ids(a, b):
    assert not same_paper(a, b)
    assert len({document.id for document in merge(a, b)}) == 2


def test_a_record_without_a_doi_does_not_bridge_two():
    assert (
        len(merge(paper("Quill T", doi="10.5555/a"), paper("Quill T"), paper("Quill T", doi="10.5555/b")))
        == 2
    )


def test_one_editors_editorials_in_one_file_stay_apart(read_content):
    records = read_content("title,year,authors\n" + "Editorial,2019,Tomas Quill\n" * 3).records
    assert len(documents(("a", record) for record in records)) == 3
    assert len(documents((name, record) for record in records for name in "ab")) == 3


def test_a_list_cut_at_a_hundred_is_completed():
    names = [f"Tester{number:04}, A" for number in range(140)]
    cut = paper("; ".join(names[:100]), doi="10.5555/a", incomplete=True)
    (document,) = merge(cut, paper("; ".join(names), doi="10.5555/a"))
    assert byline(document) == list(enumerate(names))
    assert not document.incomplete


def test_different_user_ids_in_one_file_stay_apart():
    twins = [("a", paper("Quill T", id=name, doi="10.5555/a")) for name in ("p1", "p2")]
    result = documents([*twins, ("b", paper("Tomas Quill", doi="10.5555/a"))])
    assert [merged.document.id for merged in result] == ["p1", "p2"]
    assert sum(len(merged.records) for merged in result) == 3


def test_every_user_id_keeps_its_rows():
    (document,) = merge(
        paper("Quill T; Halvern M", id="p1", doi="10.5555/a"),
        paper("Mira Halvern; Oda Molk; Tomas Quill", id="q9", doi="10.5555/a"),
    )
    assert document.id == "p1"
    assert [(m.position, m.name, m.aliases) for m in document.mentions] == [
        (0, "Tomas Quill", ("q9#2",)),
        (1, "Mira Halvern", ("q9#0",)),
        (2, "Oda Molk", ("q9#1",)),
    ]


def test_an_id_for_two_papers_is_refused():
    with pytest.raises(NamesakesError, match=r"'1' names one document in a and a different one in b: give"):
        merge(paper("Tomas Quill", id="1"), paper("Tomas Quill", OTHER, id="1"))


def test_a_corrected_record_is_the_same_paper_and_a_sequel_is_not():
    original = paper("Quill T", TITLE + " I", id="1")
    assert same_paper(
        original, paper("Tomas Quill; Oda Molk", TITLE.replace("tidal", "tidl") + " I", 2020, id="1")
    )
    assert not same_paper(original, paper("Quill T", TITLE + " II", id="1"))


def test_keys():
    found = keys(paper("Quill T", id="p1", doi="10.5555/a", pmid="7"))
    assert found[:3] == ["id:p1", "doi:10.5555/a", "pmid:7"]
    assert found[3] == keys(paper("Tomas Quill", TITLE.upper()))[1]


def test_comparisons_grow_in_step_with_the_records(monkeypatch):
    compared = []
    monkeypatch.setattr(merging, "same_paper", lambda a, b: compared.append(1) or same_paper(a, b))
    records = [
        (str(n), paper(f"Tester{n:04}, {chr(65 + n % 26)}", f"Editorial {n}", doi="10.5555/a"))
        for n in range(500)
    ]
    records += [(str(n), paper("Quill T", "Editorial", doi=f"10.5555/{n}")) for n in range(500)]
    assert sum(len(merged.records) for merged in documents(records)) == 1000
    assert len(compared) < 20 * len(records)
