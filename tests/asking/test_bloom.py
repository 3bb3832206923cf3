import json

import neo4j.graph

from namesakes.cypher.bloom import perspective
from namesakes.cypher.graph import QUERIES


def shapes(value, path=""):
    """Each key's place in the JSON, with the type of its value."""
    yield path, type(value)
    if isinstance(value, dict):
        for key, each in value.items():
            yield from shapes(each, f"{path}.{'*' if path == '.labels' else key}")
    elif isinstance(value, list):
        for each in value:
            yield from shapes(each, f"{path}[]")


def test_the_shape_is_that_of_blooms_own_exports(shared, ask, tmp_path):
    ask("bloom", tmp_path / "perspective.json")
    ours = set(shapes(json.loads((tmp_path / "perspective.json").read_text())))
    exports = [set(shapes(json.loads(path.read_bytes()))) for path in (shared / "bloom").glob("*.json")]
    assert len(exports) > 1 and ours <= set.union(*exports)
    assert {path for path, _ in set.intersection(*exports)} <= {path for path, _ in ours}


def test_it_describes_the_real_graph(asked):
    for category in perspective()["categories"]:
        rows = asked.query(f"MATCH (node:{category['name']}) UNWIND keys(node) AS key RETURN DISTINCT key")
        assert {each["name"] for each in category["properties"]} - {row["key"] for row in rows} <= {"text"}


def test_every_phrase_and_action_draws_something(asked):
    def drawn(cypher, **parameters):
        records = asked.graph.driver.execute_query(cypher, parameters, routing_="r").records
        paths = [value for record in records for value in record if value is not None]
        assert all(isinstance(path, neo4j.graph.Path) for path in paths)
        return {node for path in paths for node in path.nodes}

    def labelled(nodes, label):
        return [node for node in nodes if label in node.labels]

    design = perspective()
    works, namesakes, connection = (template["cypher"] for template in design["templates"])
    assert len(labelled(drawn(works, name="wang, w"), "Document")) == len(asked.works("Wei Wang"))
    assert len(labelled(drawn(namesakes, name="Wei Wang"), "Person")) == 3
    between = labelled(drawn(connection, a="Carberry", b="Ingrid Solvang"), "Person")
    assert {person["name"] for person in between} == {"Josiah Carberry", "Maria Lopez", "Ingrid Solvang"}

    asked.graph.driver.execute_query(
        "MATCH (a:Mention {id: 'more-3#1'}), (b:Mention {id: 'more-4#1'}) MERGE (a)-[:NEAR_MISS]->(b)"
    )
    labels = {category["id"]: category["name"] for category in design["categories"]}
    for action in design["sceneActions"]:
        selected = asked.query(f"MATCH (node:{labels[action['categories'][0]]}) RETURN elementId(node) AS id")
        assert drawn(action["cypher"], nodes=[row["id"] for row in selected]), action["name"]
        assert not drawn(action["cypher"], nodes=[])
    assert len(design["templates"] + design["sceneActions"]) == len(list((QUERIES / "bloom").iterdir()))
