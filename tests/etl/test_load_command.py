"""`load`, its options, and frames, through the database."""

import csv
import json
import logging
import sys

import pandas as pd
import pytest

from namesakes.api import Namesakes
from namesakes.commands.progress import STATUS, status_line
from namesakes.cypher.errors import NamesakesError

GOOD = '{"id": "p1", "title": "Salt and sand", "mentions": ["Tomas Quill", "Mira Halvern"]}\n'
COUNTS = (
    "RETURN COUNT { (:Document) } AS documents, COUNT { (:Mention) } AS mentions, COUNT { ()-->() } AS edges"
)


@pytest.fixture
def ask(graph):
    return lambda query: [row.values() for row in graph.driver.execute_query(query).records]


@pytest.fixture
def papers(tmp_path):
    (path := tmp_path / "in" / "papers.jsonl").parent.mkdir()
    path.write_text(GOOD + "=broken\n" + GOOD.replace("p1", "p2").replace("Salt", "Wind"))
    return path


def test_it_says_what_it_read_and_skipped_and_lists_the_skipped(cli, papers, tmp_path):
    said = cli("load", papers, "--skipped", tmp_path / "skipped.jsonl").stderr
    assert "Read 3 records from 1 file: 2 new, 1 skipped.\nSkipped 1: it is not JSON" in said
    skipped = json.loads((tmp_path / "skipped.jsonl").read_text())
    assert (skipped["file"], skipped["line"], skipped["record"]) == (str(papers), 2, "=broken")


def test_strict_stops_at_the_first_bad_record(cli, papers, ask):
    result = cli("load", papers, "--strict")
    assert (result.exit_code, "papers.jsonl, line 2" in result.stderr) == (1, True)
    assert ask("MATCH (document:Document) RETURN document.id") == [["p1"]]


def test_encoding_and_columns(cli, tmp_path, ask):
    (path := tmp_path / "ours.csv").write_text("Nr;Wer\n1;Jörg Grünwalt\n", encoding="cp1252")
    columns = ["--column", "id=Nr", "--column", "authors=Wer"]
    assert "--encoding" in cli("load", path, *columns).stderr
    assert "FIELD=HEADER" in cli("load", path, "--column", "Wer").stderr
    assert "knows no field 'who'" in cli("load", path, "--column", "who=Wer").stderr
    assert cli("load", path, *columns, "--encoding", "cp1252").exit_code == 0
    assert ask("MATCH (mention:Mention) RETURN mention.id, mention.name") == [["1#0", "Jörg Grünwalt"]]


@pytest.mark.parametrize(
    ("option", "output", "message"),
    [
        ("--output", "people.txt", r"end it in .csv"),
        ("--output", "absent/people.csv", "there is no folder"),
        ("--output", "link.jsonl", "one of the inputs"),
        ("--skipped", "in/papers.jsonl", "one of the inputs"),
        ("--output", "in/people.csv", "inside the input folder"),
    ],
)
def test_a_bad_output_is_refused_before_any_work(cli, papers, tmp_path, ask, option, output, message):
    (tmp_path / "link.jsonl").symlink_to(papers)
    before = papers.read_bytes()
    result = cli("run", papers.parent if "inside" in message else papers, option, tmp_path / output)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert (papers.read_bytes(), ask(COUNTS)) == (before, [[0, 0, 0]])


def test_export_spares_a_file_that_was_loaded_earlier(cli, papers):
    before = papers.read_bytes()
    cli("load", papers)
    assert "was loaded as an input" in cli("export", papers).stderr
    assert papers.read_bytes() == before


def test_text_stays_text(cli, tmp_path, ask):
    title = "'}) DETACH DELETE (n) // $title \\u0027"
    (path := tmp_path / "odd.jsonl").write_text(json.dumps({"title": title, "mentions": ["=cmd|Quill"]}))
    cli("load", path)
    assert ask("MATCH (mention:Mention)-->(document) RETURN document.title, mention.name") == [
        [title, "=cmd|Quill"]
    ]


def test_chains_without_names_need_a_model(cli, tmp_path, ask):
    import torch
    from transformers import BertConfig, BertForTokenClassification, BertTokenizer

    (path := tmp_path / "chains.jsonl").write_text('{"id": "c1", "text": "Thabit, Mazin"}\n')
    assert "add --ner MODEL" in cli("load", path).stderr

    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    model = BertForTokenClassification(BertConfig(vocab_size=8, id2label={0: "O", 1: "B-PER"}, **sizes))
    model.classifier.bias.data = torch.tensor([0.0, 9.0])  # to which every word is a name
    model.save_pretrained(tmp_path / "model")
    BertTokenizer(
        {token: at for at, token in enumerate([*BertTokenizer().all_special_tokens, ","])}
    ).save_pretrained(tmp_path / "model")
    assert cli("load", path, "--ner", tmp_path / "model").exit_code == 0
    cli("load", path)
    assert ask("MATCH (each:Mention) RETURN each.name ORDER BY each.position") == [["Thabit"], ["Mazin"]]


def test_a_frame_in_and_a_frame_out(workspace):
    first = pd.DataFrame(
        {
            "Title": ["Salt and sand", None],
            "Year": [2019, None],
            "Authors": [["Quill, Tomas", "Halvern, Mira"], "Lunde, Pia"],
        },
        pd.Index([1, 2], name="paper_id"),
    )
    second = pd.DataFrame([{"title": "Tides", "mentions": [{"name": "Ada Korl"}, "Bea Jurn"]}])
    third = pd.DataFrame({"title": "Brine", "name": ["Ivo Marrable", "Una Skarrow"]}, index=[5, 5])
    with Namesakes(workspace) as namesakes:
        people = namesakes.run(first, method="exact-name")
        assert people[["document_id", "family"]].values.tolist() == [
            ["1", "Quill"],
            ["1", "Halvern"],
            ["2", "Lunde"],
        ]
        assert (people["person"].nunique(), people["year"][0]) == (3, 2019)
        assert namesakes.load(first.copy()).unchanged == 2
        assert [namesakes.load(frame).new for frame in (second, third)] == [1, 1]
        assert len(namesakes.export()) == 7
        with pytest.raises(NamesakesError, match="empty"):
            namesakes.load(first[:0])


def test_a_terminal_gets_a_status_line(workspace, papers, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with status_line(), Namesakes(workspace) as namesakes:
        namesakes.load(papers)
    printed = capsys.readouterr()
    assert "load: 3 records" in printed.err
    assert "line 2: it is not JSON" in printed.err
    assert not printed.out
    assert not logging.getLogger(STATUS).isEnabledFor(logging.DEBUG)


def test_every_real_export_at_once_and_again(cli, shared, ask):
    with (shared / "formats/MANIFEST.csv").open(encoding="utf-8") as manifest:
        entries = {
            shared / "formats" / row["path"]: row for row in csv.DictReader(manifest) if row["records"]
        }
    first = json.loads(cli("load", *entries, "--strict", "--json").stdout)
    stored = dict(ask("MATCH (record:Record) RETURN record.source, count(*)"))
    assert stored == {str(path): int(row["records"]) for path, row in entries.items()}
    counts = ask(COUNTS)
    assert counts[0][0] == first["new"] - first["merged"]

    again = json.loads(cli("load", *entries, "--json").stdout)
    assert (again["new"], again["changed"], again["read"], ask(COUNTS)) == (0, 0, first["read"], counts)


def test_three_databases_one_after_another(cli, shared, ask):
    for name in ("wos_tab/tobler.txt", "scopus_csv/tobler.csv", "lens_csv/tobler.csv"):
        cli("load", shared / "formats" / name)
    shared_by_all = ask("""
        MATCH (record:Record)-[:DESCRIBES]->(document) WHERE record.doi IS NOT NULL
        WITH record.doi AS doi, collect(DISTINCT record.source) AS sources, collect(DISTINCT document) AS all
        WHERE size(sources) = 3
        UNWIND all AS document
        RETURN COUNT { (document)<--(mention:Mention) WHERE toLower(mention.family) = 'tobler' }
    """)
    assert shared_by_all == [[1]] * 30
