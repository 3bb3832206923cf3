"""The result as a table, with a row for each mention."""

import pandas as pd

from namesakes.resolver.corpus import Corpus

COLUMNS = [
    *("document_id", "position", "person", "name", "person_name", "confidence"),
    *("given", "family", "orcid", "vendor_id", "year", "doi", "pmid", "title"),
]


def mention_table(corpus: Corpus, people: pd.DataFrame) -> pd.DataFrame:
    """A document that the user gave several ids has its rows under each of them.

    So `attrs` has the true numbers of `documents` and `mentions`.
    """
    documents = corpus.documents[["id", "year", "doi", "pmid", "title"]].rename(columns={"id": "document_id"})
    documents = documents.astype({"year": "Int64"}).iloc[corpus.document].reset_index(drop=True)
    table = pd.concat([documents, corpus.mentions, people], axis=1)[COLUMNS]
    aliases = corpus.mentions["aliases"][corpus.mentions["aliases"].astype(bool)].explode().astype(str)
    if len(aliases):
        parts = aliases.str.rpartition("#")
        others = table.loc[aliases.index].assign(
            document_id=parts[0].to_numpy(), position=parts[2].to_numpy(int)
        )
        table = pd.concat([table, others]).sort_values(["document_id", "position"], ignore_index=True)
    table.attrs |= {"documents": len(corpus.documents), "mentions": len(corpus)}
    return table
