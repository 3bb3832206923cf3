"""On a terminal, a live line on stderr that says which stage is running and how far it has come."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

STATUS = "namesakes.status"


@contextmanager
def status_line() -> Iterator[None]:
    """Takes over the package's log meanwhile, so that its messages are printed above the line."""
    if not sys.stderr.isatty():
        yield
        return
    package, status, handler = logging.getLogger("namesakes"), logging.getLogger(STATUS), _StatusLine()
    package.addHandler(handler)
    package.propagate = False
    status.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        status.setLevel(logging.NOTSET)
        package.propagate = True
        package.removeHandler(handler)


class _StatusLine(logging.Handler):
    def __init__(self) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner

        super().__init__()
        self.spinner = Spinner("dots")
        self.live = Live(self.spinner, console=Console(stderr=True), transient=True, redirect_stdout=False)

    def emit(self, record: logging.LogRecord) -> None:
        from rich.text import Text

        text = Text(record.getMessage())
        if record.name != STATUS:
            self.live.console.print(text, soft_wrap=True)
        elif text:
            self.spinner.update(text=text)
            self.live.start(refresh=True)
        else:
            self.live.stop()
