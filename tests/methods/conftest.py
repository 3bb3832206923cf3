"""An invented corpus with namesakes, and a tiny real encoder."""

import json
import random
from string import ascii_lowercase

import pandas as pd
import pytest

TOPICS = [
    "protein folding enzyme kinetics membrane receptor",
    "galaxy redshift quasar telescope nebula survey",
    "compiler parsing syntax register allocation optimisation",
    "glacier erosion sediment river basin climate",
]
NAMES = ["Wei Wang", "Wei Wang", "Yan Li", "Yan Li"]
TEAMS = [
    ["Ada Okonkwo", "Bruno Salcedo", "Chiara Ventimiglia"],
    ["Dmitri Halloran", "Esra Lindqvist", "Farid Macready"],
    ["Greta Nakashima", "Hugo Petrossian", "Ines Quarrington"],
    ["Jonas Rutherglen", "Kaia Stavropoulos", "Luca Thistlewood"],
]


@pytest.fixture(scope="session")
def invented(tmp_path_factory):
    """The files of documents and of gold labels: four teams of 25 papers, whose leaders share two names."""
    folder, chance = tmp_path_factory.mktemp("invented"), random.Random(0)
    documents, gold = [], []
    for number in range(100):
        team, id = number % 4, f"p{number:03}"
        names = [NAMES[team], *chance.sample(TEAMS[team], 2)]
        mentions = [
            {"name": name, "affiliation": f"Institute of {TOPICS[team].split()[0]}"} for name in names
        ]
        title = " ".join(chance.sample(TOPICS[team].split(), 4))
        documents.append({"id": id, "title": f"{title} {number}", "venue": f"J{team}x", "mentions": mentions})
        gold += [(id, position, f"{name} {team}") for position, name in enumerate(names)]
    (folder / "papers.jsonl").write_text("\n".join(map(json.dumps, documents)))
    pd.DataFrame(gold, columns=["document_id", "position", "person"]).to_csv(folder / "gold.csv", index=False)
    return folder / "papers.jsonl", folder / "gold.csv"


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny")
    words = " ".join([*TOPICS, *NAMES, *(name for team in TEAMS for name in team)]).lower().split()
    pieces = [*ascii_lowercase, *(f"##{letter}" for letter in ascii_lowercase), ",", ".", *words]
    tokens = list(dict.fromkeys([*BertTokenizer().all_special_tokens, *pieces]))
    BertTokenizer({token: index for index, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertForMaskedLM(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(folder)
    return str(folder)
