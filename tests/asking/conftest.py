"""One graph for a whole file of questions: the example papers and a few more, all invented.

Who is who is then set from labels, so that these tests do not depend on the model.
"""

import json
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from namesakes.api import Namesakes
from namesakes.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
ORCID = "0000-0002-1825-0097"  # ORCID's own fictitious researcher
TITLE = '=1+1 <img src=x onerror="window.ran=1"> \\input{x} } 50% & \x1b[31mmore'
MORE = [
    {
        "id": "more-1",
        "title": TITLE,
        "year": 2020,
        "doi": "10.5555/a_b",
        "mentions": [{"name": "Josiah Carberry", "orcid": ORCID}, {"name": "Maria Lopez"}],
    },
    {"id": "more-2", "title": "Pots", "mentions": [{"name": "Maria Lopez"}, {"name": "Ingrid Solvang"}]},
    {"id": "more-3", "title": "Kilns", "mentions": [{"name": "William Quill"}, {"name": "Ada Lind"}]},
    {"id": "more-4", "title": "Glazes", "mentions": [{"name": "W. Quill"}, {"name": "Ada Berg"}]},
    *(
        {"id": f"chain-{number}", "kind": "chain", "mentions": [{"name": name} for name in names]}
        for number, names in enumerate(
            [
                ("بشر بن عدي", "أبو زيد الوراق", "سالم بن نصر"),
                ("خالد بن وهب", "أبو زيد الوراق", "سالم بن نصر"),
            ]
        )
    ),
]


@pytest.fixture(scope="module")
def asked(server, tmp_path_factory):
    more = tmp_path_factory.mktemp("more") / "more.json"
    more.write_text("\n".join(map(json.dumps, MORE)))
    with Namesakes(server.workspace) as namesakes:
        namesakes.graph.driver.execute_query("MATCH (node) DETACH DELETE node")
        found = namesakes.run(EXAMPLES / "papers.jsonl", more, method="exact-name")
        gold = pd.read_csv(EXAMPLES / "gold.csv")
        gold["id"] = gold["document_id"] + "#" + gold["position"].astype(str)
        found["id"] = found["document_id"] + "#" + found["position"].astype(str)
        found["gold"] = found["id"].map(gold.set_index("id")["person"]).astype(object)
        found.loc[found["id"] == "more-2#1", "gold"] = gold.set_index("id")["person"]["invented-01#1"]
        found.loc[found["name"].str.endswith("Quill"), "gold"] = "quill"
        for _, rows in found.groupby("person"):
            for _, part in list(rows.groupby("gold"))[1:]:
                namesakes.split(part["id"].iloc[0], part["id"].tolist())
        for _, rows in found.groupby("gold"):
            if rows["person"].nunique() > 1:
                namesakes.merge(*rows.drop_duplicates("person")["id"])
        namesakes.graph.driver.execute_query("MATCH (decision:Decision) DELETE decision")
        yield namesakes


@pytest.fixture
def ask(asked):
    """Runs a command on that graph."""

    def run(*arguments, **options):
        arguments = ["--workspace", asked.workspace, *arguments]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)

    return run
