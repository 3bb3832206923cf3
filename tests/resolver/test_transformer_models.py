"""Tiny real models, made and trained here on invented names."""

import random
import shutil
from string import ascii_lowercase

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoModelForMaskedLM, BertConfig, BertForMaskedLM, BertTokenizer

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.records import Mention, Record
from namesakes.resolver import training
from namesakes.resolver.corpus import Corpus
from namesakes.resolver.encoder import contextual_vectors, text_vectors
from namesakes.resolver.pretrained import Pretrained
from namesakes.resolver.spans import find_names, train_spans
from namesakes.resolver.tuning import masked_names, tune

WINDOW = 48


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    pieces = [*ascii_lowercase, *(f"##{letter}" for letter in ascii_lowercase), ",", ".", "ann", "lee"]
    tokens = [*BertTokenizer().all_special_tokens, *pieces]
    BertTokenizer({token: index for index, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(tokens), max_position_embeddings=WINDOW, **sizes)
    BertForMaskedLM(config).save_pretrained(folder)
    return str(folder)


def paper(id, *names, **fields):
    return Record(id, mentions=tuple(Mention(*named) for named in enumerate(names)), **fields)


def last_layer(encoder, text):
    inputs = BertTokenizer.from_pretrained(encoder)(text, return_tensors="pt")
    return AutoModel.from_pretrained(encoder)(**inputs).last_hidden_state[0].detach().numpy()


@pytest.mark.parametrize(
    ("text", "heading", "first"),
    [("names", "", 1), ("title", "T. ", 3), ("venue", "Vv. ", 4), ("both", "T. Vv. ", 6)],
)
def test_a_mention_is_the_mean_of_its_subwords(encoder, text, heading, first):
    corpus = Corpus.of([paper("a", "Ann Lee", "Bob", title="T", venue="Vv"), paper("b", "Somebody Longer")])
    states = last_layer(encoder, f"{heading}Ann Lee, Bob")[first:]
    expected = [states[:2].mean(axis=0), states[3:6].mean(axis=0)]
    assert np.allclose(contextual_vectors(corpus, encoder, text)[:2], expected, atol=1e-5)


def test_a_chain_is_read_in_its_own_words(encoder):
    chain = Record("a", kind="chain", text="by Ann", mentions=(Mention(0, "Ann", start=3, end=6),))
    vector = contextual_vectors(Corpus.of([chain]), encoder, "both")[0]
    assert np.allclose(vector, last_layer(encoder, "by Ann")[3], atol=1e-5)


def test_no_mention_is_lost_on_a_long_byline(encoder):
    names = [f"{a}{b}x Lee" for a in ascii_lowercase for b in "abcdef"]
    corpus = Corpus.of([paper("a", *names, title="long " * WINDOW)])
    pretrained = Pretrained.load(encoder, AutoModel)
    examples = masked_names(pretrained, corpus, "title", np.arange(len(corpus)))
    assert [pretrained.tokenizer.decode(labels[labels >= 0]) for _, labels in examples] == [
        name.lower() for name in names
    ]
    assert all(
        ((tokens == pretrained.tokenizer.mask_token_id) == (labels >= 0)).all() for tokens, labels in examples
    )
    vectors = contextual_vectors(corpus, encoder, "title")
    rows = np.array([150, 3, 150])
    assert np.allclose(contextual_vectors(corpus, encoder, "title", rows), vectors[rows], atol=1e-5)


def test_nothing_to_encode_and_a_name_with_no_subwords(encoder):
    assert contextual_vectors(Corpus.of([]), encoder, "both").shape == (0, 32)
    assert text_vectors([], encoder).shape == (0, 32)
    assert np.isfinite(contextual_vectors(Corpus.of([paper("a", "\u200b")]), encoder, "names")).all()


def test_a_text_is_the_mean_of_its_tokens_at_unit_length(encoder):
    vectors = text_vectors(["ann lee", "word " * 100, "", "ann lee"], encoder)
    mean = last_layer(encoder, "ann lee").mean(axis=0)
    assert np.allclose(vectors[[0, 3]], mean / np.linalg.norm(mean), atol=1e-5)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)


@pytest.mark.parametrize("missing", ["*", "tokenizer*", "*.safetensors"])
def test_an_incomplete_model_is_refused(encoder, tmp_path, missing):
    shutil.copytree(encoder, tmp_path / "model", ignore=shutil.ignore_patterns(missing))
    with pytest.raises(NamesakesError, match="Cannot load the model"):
        text_vectors(["a"], str(tmp_path / "model"))


PAIRS = Corpus.of(paper(str(number), "Ann", "Lee") for number in range(40))


def test_a_batch_in_pieces_has_the_loss_of_the_whole(encoder, monkeypatch):
    corpus = Corpus.of([paper("a", "Ann", "Bo Lee", "Somebody Longer"), paper("b", "Lee", "Cy")])
    pretrained = Pretrained.load(encoder, AutoModelForMaskedLM)
    batch = masked_names(pretrained, corpus, "names", np.arange(len(corpus)))
    monkeypatch.setattr(training, "PIECE_TOKENS", 50)
    pieces = list(training._pieces(batch))
    assert [len(piece) for piece, _ in pieces] == [2, 2, 1]
    summed = sum(share * training._loss(pretrained, piece) for piece, share in pieces)
    assert summed.item() == pytest.approx(training._loss(pretrained, batch).item())


@pytest.mark.parametrize("half", [False, True])
def test_tuning_teaches_who_writes_with_whom(encoder, tmp_path, monkeypatch, half):
    monkeypatch.setattr(Pretrained, "half", half)
    tune(PAIRS, encoder, tmp_path, 10, learning_rate=1e-2)
    tokenizer, model = BertTokenizer.from_pretrained(tmp_path), AutoModelForMaskedLM.from_pretrained(tmp_path)
    logits = model(**tokenizer(["[MASK], Lee", "Ann, [MASK]"], return_tensors="pt")).logits
    assert tokenizer.decode(logits[[0, 1], [1, 3]].argmax(dim=1)) == "ann lee"
    with pytest.raises(NamesakesError, match="already holds files"):
        tune(PAIRS, encoder, tmp_path)


def test_interrupted_tuning_goes_on_to_the_same_weights(encoder, tmp_path, monkeypatch):
    def interrupt(step, _):
        if step == 7:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    whole, broken, steps = tmp_path / "whole", tmp_path / "broken", []
    tune(PAIRS, encoder, whole, 2)
    with pytest.raises(KeyboardInterrupt):
        tune(PAIRS, encoder, broken, 2, progress=interrupt)
    with pytest.raises(NamesakesError, match="other data or settings"):
        tune(PAIRS, encoder, broken, 3)
    tune(PAIRS, encoder, broken, 2, progress=lambda step, _: steps.append(step))
    assert steps == [8, 9, 10]
    assert {f.name: f.read_bytes() for f in broken.iterdir()} == {
        f.name: f.read_bytes() for f in whole.iterdir()
    }


def chain(id, names):
    text, mentions = "", []
    for position, name in enumerate(names):
        text += " from " if position else "told us "
        mentions.append(Mention(position, name, family=name, start=len(text), end=len(text) + len(name)))
        text += name
    return Record(id, kind="chain", text=text + " who said", mentions=tuple(mentions))


@pytest.fixture(scope="module")
def marked():
    names = ["Salim ibn Nasr", "Abu Zayd", "Thabit", "Bishr ibn Adi al-Warraq", "Jarir ibn Awf", "Mazin"]
    chance = random.Random(0)
    return [chain(str(number), chance.sample(names, chance.randint(2, 4))) for number in range(50)]


@pytest.fixture(scope="module")
def finder(marked, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finder")
    train_spans(marked, folder, epochs=1)
    return str(folder)


@pytest.mark.parametrize("repeats", [1, 100])
def test_unseen_names_are_found_in_a_text_of_any_length(finder, repeats):
    expected = chain("new", ["Harith ibn Rabi", "Abu Tahir", "Hilal al-Misri"] * repeats)
    assert find_names([Record("new", kind="chain", text=expected.text)], finder) == [expected]


def test_only_chains_without_mentions_are_filled(finder):
    records = [paper("a", text="told us Thabit"), chain("b", ["who"]), Record("c", kind="chain")]
    assert find_names(records, finder) == records


def test_a_span_model_can_start_from_an_encoder(marked, encoder, tmp_path):
    train_spans(marked, tmp_path, encoder, epochs=1)
    assert AutoModel.from_pretrained(tmp_path).config.id2label == {0: "O", 1: "B-PER", 2: "I-PER"}


def test_span_errors_name_their_cause(encoder, tmp_path):
    raw = [Record("a", kind="chain", text="told us Thabit")]
    with pytest.raises(NamesakesError, match="no label for persons"):
        find_names(raw, encoder)
    with pytest.raises(NamesakesError, match="No chain has marked names"):
        train_spans(raw, tmp_path)
