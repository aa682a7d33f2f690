"""A progress bar on standard error, shown only on a terminal and only if the work lasts."""

from __future__ import annotations

import sys
import threading

from dawg_solver.cli.streams import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

    import rich.progress

_PATIENCE = 1.0  # seconds


class ProgressBar:
    """Use as `with ProgressBar("Reading", total) as bar:`, and call `bar.update(done)`."""

    def __init__(self, description: str, total: float | None = None) -> None:
        self._description, self._total, self._done = description, total, 0.0
        self._display: rich.progress.Progress | None = None
        self._timer = threading.Timer(_PATIENCE, self._show)
        self._timer.daemon = True

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._timer.cancel()
        if self._timer.ident is not None:
            self._timer.join()
        if self._display is not None:
            self._display.stop()

    def update(
        self, done: float, total: float | None = None, description: str | None = None
    ) -> None:
        self._done, self._total = done, total or self._total
        self._description = description or self._description
        if display := self._display:
            display.update(
                display.task_ids[0],
                completed=done,
                total=self._total,
                description=printable(self._description),
            )

    def _show(self) -> None:
        from rich import console, progress

        display = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        display.add_task(printable(self._description), total=self._total, completed=int(self._done))
        display.start()
        self._display = display
