"""Serves the page on loopback. Anyone on this machine may read; writing takes a token."""

import errno
import logging
import secrets
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlsplit

import msgspec
from neo4j.exceptions import DriverError

from namesakes.cypher.errors import NamesakesError
from namesakes.explorer.views import CHANGES, VIEWS, Request
from namesakes.server.locks import writing

if TYPE_CHECKING:
    from namesakes.api import Namesakes

log = logging.getLogger(__name__)

PORT = 8642  # a fixed one keeps links alive from one day to the next
LARGEST_BODY = 1 << 22
DATA = Path(__file__).parent / "data"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FILES = {f"/{path.relative_to(DATA).as_posix()}": path for path in DATA.rglob("*") if path.suffix in TYPES}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class RefusalError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Explorer(ThreadingHTTPServer):
    def __init__(self, namesakes: "Namesakes", port: int | None = None) -> None:
        """With no port, it takes the usual one if that is free."""
        self.namesakes = namesakes
        self.token = secrets.token_urlsafe(24)
        self.tickets: set[str] = set()
        self.writer = threading.Lock()
        try:
            super().__init__(("127.0.0.1", PORT if port is None else port), Handler)
        except OSError as error:
            if port is not None or error.errno != errno.EADDRINUSE:
                raise NamesakesError(
                    f"Cannot use port {port or PORT}: {error.strerror}. Try --port 0."
                ) from None
            super().__init__(("127.0.0.1", 0), Handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def link(self, *, once: bool = False) -> str:
        """One that can write. A browser's command line is public, so it is given one that works `once`."""
        if once:
            self.tickets.add(ticket := secrets.token_urlsafe(24))
        return f"{self.url}#token={ticket if once else self.token}"


class Handler(BaseHTTPRequestHandler):
    server: Explorer
    timeout = 30

    def do_GET(self) -> None:
        try:
            self._check_origin()
            path = urlsplit(self.path).path
            if self.command == "GET" and (file := FILES.get("/index.html" if path == "/" else path)):
                return self._send(HTTPStatus.OK, TYPES[file.suffix], file.read_bytes())
            answer = self._view if self.command == "GET" else self._change
            status, result = HTTPStatus.OK, answer(path.removeprefix("/api/"))
        except RefusalError as error:
            status, result = error.status, {"error": str(error)}
        except (NamesakesError, msgspec.DecodeError, UnicodeError) as error:
            if isinstance(error.__cause__, DriverError):
                self.server.namesakes.close()  # the next request connects anew
            status, result = HTTPStatus.BAD_REQUEST, {"error": str(error)}
        except Exception:
            log.exception("The explorer failed on %r.", self.path)
            status, result = (
                HTTPStatus.INTERNAL_SERVER_ERROR,
                {"error": "That failed. The terminal says why."},
            )
        self._send(status, "application/json", msgspec.json.encode(result))

    do_POST = do_GET

    def _check_origin(self) -> None:
        """Another site can point its own name at loopback, or send requests from its pages."""
        hosts = [f"{name}:{self.server.server_port}" for name in ("127.0.0.1", "localhost")]
        host, origin = self.headers["Host"], self.headers["Origin"]
        if host not in hosts or origin not in (None, f"http://{host}"):
            raise RefusalError(HTTPStatus.FORBIDDEN, f"Open {self.server.url} itself.")

    def _view(self, name: str) -> Any:
        given = dict(parse_qsl(urlsplit(self.path).query))
        return msgspec.convert(given, _known(VIEWS, name), strict=False).answer(self.server.namesakes)

    def _change(self, name: str) -> Any:
        length = self.headers.get("Content-Length", "0")
        if not (length.isdecimal() and len(length) < 9 and int(length) <= LARGEST_BODY):
            raise RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "That is too much for one change.")
        body, token = self.rfile.read(int(length)), self.headers.get("X-Token", "")
        if name == "unlock" and token in self.server.tickets:
            self.server.tickets.discard(token)
        elif not secrets.compare_digest(token.encode(), self.server.token.encode()):
            raise RefusalError(HTTPStatus.FORBIDDEN, "To make changes, open the link that `explore` printed.")
        if name == "unlock":
            return {"token": self.server.token}
        change, namesakes = msgspec.json.decode(body, type=_known(CHANGES, name)), self.server.namesakes
        with self.server.writer, writing(namesakes.workspace, wait=False):
            return change.answer(namesakes)

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        with suppress(ConnectionError):  # the user has moved on
            self.send_response(status)
            own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
            for header in (HEADERS | own).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *arguments: Any) -> None:
        log.debug(format, *arguments)


def _known(requests: dict[str, type[Request]], name: str) -> type[Request]:
    if name not in requests:
        raise RefusalError(HTTPStatus.NOT_FOUND, "There is no such page.")
    return requests[name]
