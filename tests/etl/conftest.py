"""All names and papers in these tests are invented. The ORCID iDs are those of ORCID's documentation."""

import pytest

from namesakes.etl.reading import Note, ReadOptions, Skipped, read, sources
from namesakes.etl.records import Record


class Reading:
    """All that reading some files gave."""

    def __init__(self, *paths, **options):
        self.items = [item for source in sources(paths) for item in read(source, ReadOptions(**options))]
        self.records = [item for item in self.items if isinstance(item, Record)]
        self.skipped = [item for item in self.items if isinstance(item, Skipped)]
        self.notes = " | ".join(item.message for item in self.items if isinstance(item, Note))
        self.mentions = [mention for record in self.records for mention in record.mentions]
        self.names = [[f"{m.given}/{m.family}" for m in record.mentions] for record in self.records]


@pytest.fixture(scope="session")
def read_files():
    return Reading


@pytest.fixture
def read_content(tmp_path):
    """Reads text or bytes from a file whose name says nothing of its format."""

    def reading(content, **options):
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Reading(path, **options)

    return reading
