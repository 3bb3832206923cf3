"""What the driver's errors mean to a user, and what to do about each."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from neo4j.exceptions import AuthError, Neo4jError, ServiceUnavailable, SessionExpired

from namesakes.cypher.errors import NamesakesError
from namesakes.server.managed import Server
from namesakes.server.settings import own_uri

MEMORY = "Neo4j ran out of memory."
DISK = "Neo4j could not write to its disk, which is probably full."
GONE = "Neo4j stopped answering."
UNAVAILABLE = "Neo4j is running, but its database is not."

# Neo4j's codes are too coarse alone: GDS, for one, reports a lack of memory as a failed procedure.
SIGNS = {
    MEMORY: ("OutOfMemoryError", "MemoryLimit", "exceeds current free memory"),
    DISK: ("No space left on device", "TransactionLogError", "critical error"),
    GONE: ("Transaction.Terminated", "database is not available", "database has been shut"),
    UNAVAILABLE: ("DatabaseUnavailable",),
}
FOR_MANAGED = {
    MEMORY: "Run `namesakes db stop`, set NAMESAKES_HEAP to more (such as 8g), and run this again.",
    DISK: "Free some space, run `namesakes db stop`, and run this again.",
    GONE: "Run this again to restart it: what was committed is kept.",
    UNAVAILABLE: "Check for a full disk, run `namesakes db stop`, and run this again; "
    "neo4j/logs/debug.log in the workspace has the cause.",
}
FOR_OWN = {
    MEMORY: "Raise server.memory.heap.max_size and dbms.memory.transaction.total.max, and restart it.",
    DISK: "Free some space on the server, and restart it.",
    GONE: "Check the server at NEO4J_URI, and run this again: what was committed is kept.",
    UNAVAILABLE: "Look for the cause in the server's debug.log.",
}


@contextmanager
def explained(workspace: Path | None = None) -> Iterator[None]:
    """Turns the failures that a user can put right into NamesakesError, and lets faulty queries through.

    With `workspace`, it can tell that its server went away for want of memory.
    """
    remedies = FOR_OWN if own_uri() else FOR_MANAGED
    try:
        yield
    except (ServiceUnavailable, SessionExpired) as error:
        cause = MEMORY if workspace and remedies is FOR_MANAGED and Server(workspace).starved() else GONE
        raise NamesakesError(f"{cause} {remedies[cause]}") from error
    except AuthError as error:
        raise NamesakesError(
            "Neo4j refused the user name or password. Set NEO4J_USERNAME and NEO4J_PASSWORD to the server's."
            if remedies is FOR_OWN
            else "Neo4j refused the workspace's password. For a new one, run `namesakes db stop` "
            "and delete neo4j/password in the workspace."
        ) from error
    except Neo4jError as error:
        for cause, signs in SIGNS.items():
            if "SyntaxError" not in str(error.code) and any(sign in str(error) for sign in signs):
                raise NamesakesError(f"{cause} {remedies[cause]}") from error
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise NamesakesError("The disk is full. Free some space, and run this again.") from error
        raise
