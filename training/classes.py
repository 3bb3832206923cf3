"""Lists the Java classes that a run loads, for the class-data archive. Repeat it when the jars change.

python training/classes.py
"""

import gzip
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from namesakes.api import Namesakes, importing
from namesakes.server import class_archive
from namesakes.server.managed import Server

EXAMPLE = Path(__file__).parents[1] / "examples" / "papers.jsonl"
LONGEST_LINE = 4000  # that the JVM reads
# Comments, and what the JVM will not archive: classes made at run time, and those of a signed jar.
UNFIT = re.compile(r"^#| source: |\$Proxy\d|^(@lambda-proxy )?org/eclipse/collections/")


def exercise(workspace: Path) -> None:
    with Namesakes(workspace) as namesakes:
        try:
            namesakes.run(EXAMPLE)
            namesakes.works("Wei Wang")
            namesakes.why("invented-01#0", "invented-07#0")
            namesakes.remove("invented-07")
            namesakes.check()
        finally:
            Server(workspace).stop()


def main() -> None:
    class_archive.make = lambda runtime: None  # the list must not depend on an earlier one
    class_archive.CLASSES.write_bytes(b"")
    with TemporaryDirectory() as folder:
        os.environ["JAVA_TOOL_OPTIONS"] = f"-XX:DumpLoadedClassList={folder}/%p.txt"
        exercise(Path(folder, "by Cypher"))
        importing.LARGE = 1
        exercise(Path(folder, "imported"))
        lists = sorted(Path(folder).glob("*.txt"), key=lambda path: path.stat().st_mtime)
        lines = [line for path in lists for line in path.read_text().splitlines()]
    kept = [line for line in lines if len(line) < LONGEST_LINE and not UNFIT.search(line)]
    classes = dict.fromkeys(re.sub(r" id: \d+$", "", line) + "\n" for line in kept)
    class_archive.CLASSES.write_bytes(gzip.compress("".join(classes).encode(), mtime=0))


if __name__ == "__main__":
    main()
