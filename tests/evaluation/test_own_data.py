"""The people and papers are invented, and the iD is that of ORCID's fictitious researcher."""

import json

import pandas as pd

from namesakes.api import Namesakes


def test_an_audit_against_orcid_hides_the_ids_and_leaves_the_people(workspace, cli, tmp_path):
    # Only her iD shows that Ada Lind became Ada Berg.
    papers = pd.DataFrame(
        {
            "document_id": ["a", "b"],
            "title": ["Firing stoneware", "A grammar of Ingrian"],
            "name": ["Ada Lind", "Ada Berg"],
            "orcid": "0000-0002-1825-0097",
        }
    )
    with Namesakes(workspace) as namesakes:
        people = namesakes.run(papers)
        assert people["person"].nunique() == 1
        result = json.loads(cli("audit", "--json", "--report", tmp_path / "audit.html").stdout)
        assert result["groups"]["overall"][0]["recall"]["mean"] == 0.5 and "hidden" in result["subject"]
        assert "Ada Berg" in (tmp_path / "audit.html").read_text("utf-8")
        pd.testing.assert_frame_equal(namesakes.export(), people, check_dtype=False)

        assert namesakes.audit(people).groups["overall"][0].recall.mean == 1
        assert namesakes.evaluate(people.assign(person=["x", "y"])).scores["b_cubed"].precision == 0.5
    assert "has any vendor_id" in cli("audit", "--vendor").stderr
