"""Counts the shipped tables of family and given names. Uses no label.

    python training/name_counts.py

Only whole corpora are counted: a set that was gathered by name would make its names look common. A name
counts once for each distinct name that it is part of, so that one prolific author does not make it common.
"""

from collections import Counter

from sets import records

from namesakes.resolver.forms import DATA, Form, form

HEADER = "# Distinct names that hold each name, in PubMed (NLM), Crossref and ACL Anthology records.\n"


def forms(*sets: str) -> set[Form]:
    return {
        form(mention.given, mention.family)
        for name in sets
        for record in records(name)
        for mention in record.mentions
    }


def write(file: str, counts: Counter[str]) -> None:
    rows = [f"{name}\t{count}\n" for name, count in sorted(counts.items()) if count > 1 and name.isalpha()]
    (DATA / file).write_text(HEADER + "name\tcount\n" + "".join(rows), "utf-8")


def main() -> None:
    spelled = {name for name in forms("pubmed-update", "acl", "crossref-mra", "joss") if len(name.first) > 1}
    write("family_names.tsv", Counter(name.surname for name in spelled | forms("pubmed-reviews")))
    write("given_names.tsv", Counter(name.first for name in spelled))


if __name__ == "__main__":
    main()
