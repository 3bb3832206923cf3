"""Mentions a second through each reader and the name parser, before the database.

    python benchmarks/readers.py [--papers 5000]

The same invented papers are written in each format. No name occurs twice, so the parser's cache never helps.
Times are CPU seconds.
"""

import argparse
import csv
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pyarrow
import pyarrow.parquet

from namesakes.etl.names import parse_name
from namesakes.etl.reading import read, sources
from namesakes.etl.records import Record

AUTHORS = 5
PLACE = "Department of Coastal Studies, Dune Institute, Port Halvern"
ABSTRACT = "Salt and sand were measured in the tidal pools of the north. " * 15


class Paper(NamedTuple):
    doi: str
    title: str
    names: list[tuple[str, str]]  # given, family

    def each(self, template: str, separator: str = "") -> str:
        return separator.join(
            template.format(given=g, family=f, initial=g[0], place=PLACE) for g, f in self.names
        )


def invent(count: int) -> list[Paper]:
    rng = random.Random(0)

    def word() -> str:
        return "".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiouaeiouö") for _ in range(4)).title()

    return [
        Paper(
            f"10.5555/{n}",
            " ".join(word() for _ in range(8)),
            [(f"{word()} R.", word()) for _ in range(AUTHORS)],
        )
        for n in range(count)
    ]


def native(p: Paper) -> object:
    mentions = [{"name": f"{g} {f}", "affiliation": PLACE} for g, f in p.names]
    return {"id": p.doi, "title": p.title, "year": 2019, "abstract": ABSTRACT, "mentions": mentions}


def crossref(p: Paper) -> object:
    authors = [{"given": g, "family": f, "affiliation": [{"name": PLACE}]} for g, f in p.names]
    return {"DOI": p.doi, "title": [p.title], "abstract": ABSTRACT, "author": authors}


def openalex(p: Paper) -> object:
    authors = [{"raw_author_name": f"{g} {f}", "raw_affiliation_strings": [PLACE]} for g, f in p.names]
    index = {f"{word}{at}": [at] for at, word in enumerate(ABSTRACT.split()[:120])}
    return {"doi": p.doi, "title": p.title, "abstract_inverted_index": index, "authorships": authors}


def csl(p: Paper) -> object:
    authors = [{"given": g, "family": f} for g, f in p.names]
    return {"type": "book", "DOI": p.doi, "title": p.title, "abstract": ABSTRACT, "author": authors}


def pubmed(p: Paper) -> str:
    authors = p.each(
        "<Author><LastName>{family}</LastName><ForeName>{given}</ForeName>"
        "<AffiliationInfo><Affiliation>{place}</Affiliation></AffiliationInfo></Author>"
    )
    return (
        f"<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>{p.title}</ArticleTitle>"
        f"<Abstract><AbstractText>{ABSTRACT}</AbstractText></Abstract><AuthorList>{authors}</AuthorList>"
        "</Article></MedlineCitation></PubmedArticle>\n"
    )


def dblp(p: Paper) -> str:
    return f"<article>{p.each('<author>{given} {family}</author>')}<title>{p.title}</title></article>\n"


def medline(p: Paper) -> str:
    authors = p.each("FAU - {family}, {given}\nAU  - {family} {initial}R\nAD  - {place}\n")
    return f"PMID- 1\nTI  - {p.title}\nAB  - {ABSTRACT}\n{authors}\n"


def ris(p: Paper) -> str:
    authors = p.each("AU  - {family}, {given}\n")
    return f"TY  - JOUR\n{authors}TI  - {p.title}\nAB  - {ABSTRACT}\nDO  - {p.doi}\nER  - \n"


def bibtex(p: Paper) -> str:
    authors = p.each("{family}, {given}", " and ").replace("ö", r"{\"o}")
    return f"@article{{k,\n author = {{{authors}}},\n title = {{{p.title}}},\n abstract = {{{ABSTRACT}}}}}\n"


def wos(p: Paper) -> dict[str, str]:
    names = p.each("{family}, {given}", "; ")
    return {"PT": "J", "AU": names, "TI": p.title, "AB": ABSTRACT, "C1": f"[{names}] {PLACE}", "DI": p.doi}


def table(p: Paper) -> dict[str, str]:
    return {
        "DOI": p.doi,
        "Title": p.title,
        "Abstract": ABSTRACT,
        "Authors": p.each("{family}, {given}", "; "),
    }


def scopus(p: Paper) -> dict[str, str]:
    return table(p) | {
        "Authors": p.each("{family} {initial}.R.", "; "),
        "Author full names": p.each("{family}, {given} (1)", "; "),
        "Authors with affiliations": p.each("{family} {initial}.R., {place}", "; "),
    }


def write_csv(path: Path, rows: Iterable[dict[str, str]], delimiter: str = ",") -> None:
    rows = list(rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([list(rows[0]), *(row.values() for row in rows)])


def write_xlsx(path: Path, papers: list[Paper]) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [table(papers[0]), *(table(p).values() for p in papers)]:
        sheet.append(list(row))
    book.save(path)


def text(entry: Callable[[Paper], str], around: str = "{}", between: str = "") -> Callable[..., object]:
    return lambda path, papers: path.write_text(
        around.replace("{}", between.join(map(entry, papers))), "utf-8"
    )


def rows(row: Callable[[Paper], dict[str, str]], delimiter: str = ",") -> Callable[..., object]:
    return lambda path, papers: write_csv(path, map(row, papers), delimiter)


WRITERS: dict[str, Callable[..., object]] = {
    "native JSON Lines": text(lambda p: json.dumps(native(p)) + "\n"),
    "Crossref": text(lambda p: json.dumps(crossref(p)), '{"items": [{}]}', ","),
    "OpenAlex JSON": text(lambda p: json.dumps(openalex(p)) + "\n"),
    "CSL-JSON": text(lambda p: json.dumps(csl(p)), "[{}]", ","),
    "PubMed XML": text(pubmed, "<PubmedArticleSet>{}</PubmedArticleSet>"),
    "DBLP XML": text(dblp, "<dblp>{}</dblp>"),
    "MEDLINE": text(medline),
    "RIS": text(ris),
    "BibTeX": text(bibtex),
    "Web of Science text": text(
        lambda p: "".join(f"{tag} {value}\n" for tag, value in wos(p).items()) + "ER\n"
    ),
    "Web of Science tabs": rows(wos, "\t"),
    "Scopus": rows(scopus),
    "Lens": rows(lambda p: table(p) | {"Lens ID": "1"}),
    "Dimensions": rows(
        lambda p: (
            table(p)
            | {
                "Publication ID": "1",
                "PubYear": "2019",
                "Authors Affiliations": p.each("{family}, {given} ({place})", "; "),
            }
        )
    ),
    "Zotero": rows(lambda p: table(p) | {"Key": "K", "Item Type": "book", "Author": table(p)["Authors"]}),
    "OpenAlex CSV": rows(
        lambda p: table(p) | {"authorships.raw_author_name": p.each("{given} {family}", "|")}
    ),
    "CSV, a row a paper": rows(table),
    "CSV, a row a mention": lambda path, papers: write_csv(
        path,
        (
            {"id": p.doi, "title": p.title, "name": f"{g} {f}", "affiliation": PLACE}
            for p in papers
            for g, f in p.names
        ),
    ),
    "XLSX": write_xlsx,
    "Parquet": lambda path, papers: pyarrow.parquet.write_table(
        pyarrow.Table.from_pylist(list(map(table, papers))), path
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--papers", type=int, default=5000)
    papers = invent(parser.parse_args().papers)
    print(f"{'format':24}{'mentions/s':>12}")
    with tempfile.TemporaryDirectory() as folder:
        for name, write in WRITERS.items():
            write(path := Path(folder, "export"), papers)
            parse_name.cache_clear()
            start = time.process_time()
            items = (item for source in sources([path]) for item in read(source))
            mentions = sum(len(item.mentions) for item in items if isinstance(item, Record))
            seconds = time.process_time() - start
            assert mentions == AUTHORS * len(papers), name
            print(f"{name:24}{mentions / seconds:>12,.0f}")


if __name__ == "__main__":
    main()
