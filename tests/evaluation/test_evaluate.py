import doctest
import gzip
import io
import json
from pathlib import Path

import lxml.html
import pandas as pd
import pytest

from namesakes import reports
from namesakes.etl.labels import read_labels
from namesakes.resolver import concordance

HEADER = "document_id,position,person\n"
GOLD = HEADER + "10.1000/a,0,a\n007,0,a\nNA,1,a\nd4,0,ب\nd5,0,ب\nd6,0,c\n"
PREDICTED = HEADER + "10.1000/A,0,x\n007,0,x\nNA,1,y\nd4,0,y\nd5,0,y\nd7,0,y\n"


@pytest.fixture
def evaluate(offline):
    def run(*options, gold=GOLD, predicted=PREDICTED):
        Path("gold.csv").write_bytes(gold if isinstance(gold, bytes) else gold.encode())
        Path("out.csv").write_bytes(predicted.encode())
        return offline("evaluate", "gold.csv", "--predicted", "out.csv", *options)

    return run


@pytest.mark.parametrize("module", [concordance, reports])
def test_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_only_labelled_mentions_count_and_a_missing_one_stands_alone(evaluate):
    result = json.loads(evaluate("--json").stdout)
    assert (result["mentions"], result["missing"], result["predicted_people"]) == (6, 1, 3)
    assert result["scores"]["b_cubed"]["f1"] == pytest.approx((11 / 3 + 1) / 6)
    assert [(case["id"], case["parts"]) for case in result["lumped"]] == [("y", {"ب": 2, "a": 1})]
    assert "0.7333" in evaluate("--no-singletons").stdout


def saved(method):
    file = io.BytesIO()
    getattr(pd.read_csv(io.StringIO(GOLD), keep_default_na=False), method)(file, index=False)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        GOLD.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        GOLD.replace(",", "\t").encode("utf-16"),
        f"Labels, checked\n\n{GOLD.replace(HEADER, 'Document ID, Position ,PERSON' + chr(10))},,\n".encode(),
        (GOLD.replace(",0,", ",0.0,") + "d4,0,ب\nd9,0,\n").encode(),
        gzip.compress(GOLD.encode()),
        saved("to_excel"),
        saved("to_parquet"),
    ],
    ids=["semicolons", "utf-16", "title", "floats-repeats-blanks", "gzip", "xlsx", "parquet"],
)
def test_labels_as_people_save_them(tmp_path, content):
    (tmp_path / "clean").write_bytes(GOLD.encode())
    (tmp_path / "saved").write_bytes(content)
    pd.testing.assert_frame_equal(read_labels(tmp_path / "saved"), read_labels(tmp_path / "clean"))


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ("", "needs a header row"),
        ("document_id,person\nd4,a\n", "needs a header row"),
        (HEADER, "No labelled mention is left"),
        (GOLD + "d4,0,z\n", "d4#0 to two people"),
        (GOLD + "d8,first,z\n", "position 'first'"),
        (GOLD + "d8,0,Wang, Wei\n", "line 8"),
        (HEADER + "other,0,a\n", "same document ids"),
        (HEADER + "d4,1,a\nd5,1,a\nNA,1,b\n", "count from 1"),
        ((HEADER + "d4,0,é\n").encode("cp1252"), "not UTF-8"),
    ],
)
def test_bad_labels_get_their_cause(evaluate, gold, message):
    result = evaluate(gold=gold)
    assert result.exit_code == 1 and message in result.stderr


def test_the_report_stands_alone_and_shows_text_as_text(evaluate):
    evaluate("--report", "scores.html", predicted=PREDICTED.replace("y", "<script>y</script>"))
    page = lxml.html.parse("scores.html").getroot()
    assert "<script>y</script>" in page.text_content() and "77.78%" in page.text_content()
    assert page.xpath("//circle") and not page.xpath("//script | //*[@src or @href]")
    assert "ends in .html" in evaluate("--report", "gold.csv").stderr
