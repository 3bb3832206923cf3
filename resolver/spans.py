"""Finding the names in a chain's raw text with a token-classification model, and training such a model."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace
from transformers import AutoModelForTokenClassification, BertTokenizer, ModernBertConfig

from namesakes.cypher.errors import NamesakesError
from namesakes.etl.records import Mention, Record
from namesakes.resolver.pretrained import LONGEST_WINDOW, Pretrained, Window
from namesakes.resolver.training import UNLABELLED, Example, Progress, train

Span = tuple[int, int]
Marked = tuple[str, list[Span]]

FEWEST_COPIES = 3000

OUTSIDE, BEGINS, INSIDE = range(3)
LABELS = {OUTSIDE: "O", BEGINS: "B-PER", INSIDE: "I-PER"}
PERSON = re.compile(r"(?:([A-Z])[-_])?(?:PER|PERS|PERSON)(?:[-_]\w+)?", re.IGNORECASE)
LETTERS = r"[\w\u0300-\u036f\u064b-\u065f\u0670]+"  # with accents and Arabic vowel signs
WORD = re.compile(rf"{LETTERS}(?:[-'’]{LETTERS})*")
SEPARATOR = re.compile("[,;:،؛]")


def find_names(records: Sequence[Record], model: str) -> list[Record]:
    """The records, with mentions filled in for each chain that has text and none."""
    found = list(records)
    raw = [
        at for at, chain in enumerate(records) if chain.kind == "chain" and chain.text and not chain.mentions
    ]
    if not raw:
        return found
    texts = [records[at].text for at in raw]
    tags = _tag_characters(Pretrained.load(model, AutoModelForTokenClassification), texts)
    for at, text, tagged in zip(raw, texts, tags, strict=True):
        mentions = (
            Mention(position, text[start:end], family=text[start:end], start=start, end=end)
            for position, (start, end) in enumerate(_names(text, tagged))
        )
        found[at] = replace(records[at], mentions=tuple(mentions))
    return found


def _tag_characters(pretrained: Pretrained, texts: list[str]) -> list[np.ndarray]:
    """Each token's tag, at its last character. Where windows overlap, the one with more context decides."""
    labels = pretrained.model.config.id2label
    meaning = np.array([_tag(labels[index]) for index in range(len(labels))])
    if not meaning.any():
        raise NamesakesError(
            f"The model {pretrained.model.name_or_path!r} has no label for persons, such as B-PER. "
            "Use a named-entity model, or make one with `namesakes train --spans`."
        )
    tags = [np.zeros(len(text), np.int8) for text in texts]
    context = [np.zeros(len(text), np.int16) for text in texts]
    windows = pretrained.windows(texts)
    for index, logits in pretrained.read(windows, "logits"):
        window = windows[index]
        last, place = window.offsets[:, 1] - 1, np.arange(len(logits))
        margin = np.minimum(place, place[::-1]) + 1
        better = (last >= 0) & (margin > context[window.text][last])
        tags[window.text][last[better]] = meaning[logits[better].argmax(axis=1)]
        context[window.text][last[better]] = margin[better]
    return tags


def _tag(label: str) -> int:
    """What a model's label means here, in any of the schemes IO, BIO, BIOES and BILOU."""
    if not (person := PERSON.fullmatch(label)):
        return OUTSIDE
    return BEGINS if (person[1] or "").upper() in ("B", "S", "U") else INSIDE


def _names(text: str, tags: np.ndarray) -> list[Span]:
    """Runs of whole words. A word such as al-Hasan is in a name if any of its tokens is."""
    spans: list[Span] = []
    open_name = False
    for word in WORD.finditer(text):
        start, end = word.span()
        tagged = [tag for tag in tags[start:end] if tag != OUTSIDE]
        if tagged and open_name and tagged[0] == INSIDE and not SEPARATOR.search(text, spans[-1][1], start):
            spans[-1] = spans[-1][0], end
        elif tagged:
            spans.append((start, end))
        open_name = bool(tagged)
    return spans


def train_spans(
    records: Sequence[Record],
    output: Path,
    encoder: str | None = None,
    *,
    epochs: int = 6,
    progress: Progress | None = None,
) -> None:
    """Fits a model for `find_names` to the chains whose names are all marked, and saves it in `output`.

    It starts from `encoder` or, with none, from a small new BERT whose vocabulary is that of the chains.
    """
    marked = [
        (chain.text, spans)
        for chain in sorted(records, key=lambda record: record.id)
        if chain.text and (spans := _marked(chain))
    ]
    if not marked:
        raise NamesakesError(
            "No chain has marked names. Give each a `text`, and its mentions `start` and `end`."
        )
    torch.manual_seed(0)
    if encoder:
        options = {"id2label": LABELS, "label2id": {label: tag for tag, label in LABELS.items()}}
        pretrained = Pretrained.load(
            encoder, AutoModelForTokenClassification, training=True, ignore_mismatched_sizes=True, **options
        )
    else:
        pretrained = _new_model([text for text, _ in marked])
    marked += _with_new_names(marked)
    windows = pretrained.windows([text for text, _ in marked])
    examples = [_example(window, marked[window.text][1]) for window in windows]
    train(pretrained, examples, output, epochs, 5e-5 if encoder else 2e-3, progress)


def _marked(chain: Record) -> list[Span]:
    spans = [(m.start, m.end) for m in chain.mentions if m.start is not None and m.end is not None]
    return spans if len(spans) == len(chain.mentions) else []


def _with_new_names(marked: list[Marked]) -> list[Marked]:
    """Copies with made-up names, so that a model learns where names stand and not only which it has seen."""
    chance = random.Random(0)
    names = [text[start:end] for text, spans in marked for start, end in spans]
    alphabet = [letter for name in names for letter in name if not letter.isspace()]
    copies = []
    for text, spans in marked * max(1, FEWEST_COPIES // len(marked)):
        copy, moved, done = "", [], 0
        for start, end in spans:
            words = " ".join(chance.choices(names, k=2)).split()[chance.randrange(2) :][
                : chance.randint(1, 7)
            ]
            name = " ".join(
                word if chance.random() < 0.6 else "".join(chance.choices(alphabet, k=len(word)))
                for word in words
            )
            copy += text[done:start] + name
            moved.append((len(copy) - len(name), len(copy)))
            done = end
        copies.append((copy + text[done:], moved))
    return copies


def _example(window: Window, spans: list[Span]) -> Example:
    labels = np.where(window.offsets[:, 1] > 0, OUTSIDE, UNLABELLED)
    for start, end in spans:
        tokens = window.within(start, end)
        labels[tokens] = np.where(window.offsets[tokens, 0] <= start, BEGINS, INSIDE)
    return Example(window.tokens, labels)


def _new_model(texts: list[str]) -> Pretrained:
    """An untrained BERT that knows the texts' common words, and spells out the others."""
    blank = BertTokenizer()
    backend = blank.backend_tokenizer
    split = (backend.pre_tokenizer.pre_tokenize_str(backend.normalizer.normalize_str(text)) for text in texts)
    counts = Counter(word for words in split for word, _ in words)
    letters = sorted(set("".join(counts)))
    common = [word for word, count in counts.most_common(8000) if count > 1]
    tokens = dict.fromkeys(
        [*blank.all_special_tokens, *letters, *(f"##{letter}" for letter in letters), *common]
    )
    tokenizer = BertTokenizer(
        {token: index for index, token in enumerate(tokens)}, model_max_length=LONGEST_WINDOW
    )
    config = ModernBertConfig(
        vocab_size=len(tokens),
        hidden_size=64,
        intermediate_size=64,
        num_attention_heads=4,
        num_hidden_layers=2,
        layer_types=["sliding_attention"] * 2,  # only nearby words count, so any length of text reads alike
        local_attention=12,
        pad_token_id=tokenizer.pad_token_id,
        cls_token_id=tokenizer.cls_token_id,
        sep_token_id=tokenizer.sep_token_id,
        bos_token_id=None,
        eos_token_id=None,
        id2label=LABELS,
    )
    return Pretrained(tokenizer, AutoModelForTokenClassification.from_config(config))
