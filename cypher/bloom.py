"""data/perspective.toml as the JSON that Neo4j Bloom imports. Neo4j publishes no schema for it."""

import re
import tomllib
import uuid
from typing import Any

from namesakes.cypher.graph import QUERIES, text

Json = dict[str, Any]

VERSION = "2.21.0"  # of the Bloom whose exports this follows
CREATED = {"createdAt": 1_798_761_600_000}  # fixed, so that the file is the same each time
EDITED = CREATED | {"lastEditedAt": CREATED["createdAt"]}
LETTERING = {"textSize": 1, "textAlign": "top"}
READING = {"isUpdateQuery": False, "isWriteTransactionChecked": False, "hasCypherErrors": False}
PARAMETER = re.compile(r"\$\w+")


def perspective() -> Json:
    design = tomllib.loads((QUERIES / "data" / "perspective.toml").read_text("utf-8"))
    nodes, edges = design["nodes"], design["edges"]
    numbers = {label: number for number, label in enumerate(nodes, 1)}
    return EDITED | {
        "name": "namesakes",
        "id": _id("perspective"),
        "type": "STANDARD_PERSPECTIVE",
        "version": VERSION,
        "parentPerspectiveId": None,
        "categories": [_category(numbers[label], label, node) for label, node in nodes.items()],
        "labels": {label: _keys(label, node) for label, node in nodes.items()},
        "relationshipTypes": [_relationship(kind, edge) for kind, edge in edges.items()],
        "hiddenRelationshipTypes": design["hidden"],
        "hideUncategorisedData": True,
        "palette": {"colors": [node["color"] for node in nodes.values()], "currentIndex": 0},
        "templates": [_phrase(query, words) for query, words in design["phrases"].items()],
        "sceneActions": [
            _action(query, action["name"], numbers[action["on"]])
            for query, action in design["actions"].items()
        ],
        "metadata": {
            "pathSegments": [
                {"source": edge["ends"][0], "relationshipType": kind, "target": edge["ends"][1]}
                for kind, edge in edges.items()
            ],
            "indexes": [
                {
                    "label": label,
                    "type": "native",
                    "propertyKeys": [{"key": key, "metadataProp": False} for key in node["indexed"]],
                }
                for label, node in nodes.items()
            ],
        },
    }


def _category(number: int, label: str, node: Json) -> Json:
    caption = next(iter(node["properties"]))
    return (EDITED | LETTERING) | {
        "id": number,
        "name": label,
        "labels": [label],
        "properties": [
            {"name": name, "exclude": False, "dataType": kind} for name, kind in node["properties"].items()
        ],
        "color": node["color"],
        "size": node["size"],
        "icon": "no-icon",
        "captions": [_caption(caption, "property") | {"isGdsData": False}],
        "captionKeys": [caption],
        "styleRules": [_size_rule(node["color"], *rule) for rule in node.get("larger", ())],
    }


def _size_rule(color: str, key: str, least: int, size: int) -> Json:
    unused = ("minColorValue", "maxColorValue", "minSizeValue", "maxSizeValue")
    return (
        LETTERING
        | dict.fromkeys(unused, "")
        | dict.fromkeys(("color", "minColor", "midColor", "maxColor"), color)
        | {"id": f"rule:{key}{least}", "type": "single", "basedOn": f"{key}_bigint", "size": size}
        | {"condition": "greater-than-or-equal-to", "conditionValue": str(least), "rangeValue": None}
        | {"applySize": True, "applyColor": False, "applyCaption": False, "minSize": 1, "maxSize": 2}
        | {"minPoint": "unprocessed", "maxPoint": "unprocessed", "captions": []}
        | {
            "valuesMapper": [],
            "existingValues": [],
            "isTimeZoneConvertEnabled": False,
            "selectedTimeZone": "Z",
        }
    )


def _relationship(kind: str, edge: Json) -> Json:
    return LETTERING | {
        "id": kind,
        "name": kind,
        "properties": _keys(kind, edge),
        "color": edge.get("color", "#959AA1"),
        "size": edge.get("size", 1),
        "captions": [_caption(kind, "relationship")],
        "captionKeys": [],
        "styleRules": [],
    }


def _keys(owner: str, design: Json) -> list[Json]:
    properties = design.get("properties", {})
    return [{"propertyKey": name, "type": owner, "dataType": kind} for name, kind in properties.items()]


def _caption(key: str, kind: str) -> Json:
    return {"key": key, "type": kind, "isCaption": True, "inTooltip": True, "styles": []}


def _phrase(query: str, words: str) -> Json:
    """A query takes ids and a user types a name, so library/named stands in for each parameter."""

    def named(parameter: re.Match[str]) -> str:
        lookup = _cypher("library/named").replace("$name", parameter[0])
        return f"COLLECT {{ CALL () {{\n{lookup}\n}} RETURN person }}"

    plain = {"dataType": "String", "suggestions": "none", "suggestionBoolean": False, "collapsed": False}
    plain |= dict.fromkeys(("cypher", "suggestionLabel", "suggestionProp"))
    return (CREATED | READING) | {
        "name": text(f"bloom/{query}").removeprefix("// ").partition(". $")[0],
        "id": f"tmpl:{query}",
        "text": words,
        "cypher": PARAMETER.sub(named, _cypher(f"bloom/{query}")),
        "params": [plain | {"name": name} for name in PARAMETER.findall(words)],
    }


def _action(query: str, name: str, category: int) -> Json:
    return (CREATED | READING) | {
        "name": name,
        "id": _id(query),
        "cypher": _cypher(f"bloom/{query}"),
        "categories": [category],
        "relationshipTypes": None,
    }


def _cypher(query: str) -> str:
    return re.sub(r"(?m)^ *//.*\n", "", text(query)).strip()


def _id(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"namesakes {name}"))
