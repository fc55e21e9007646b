"""The second process, as the first one sees it."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from logreg_app.core.progress import checkpoint

COMMAND = (sys.executable, "-P", "-m", "logreg_app.ui.sprinter.server")  # -P: a student's own numpy.py is not imported


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def environment() -> dict[str, str]:
    """The process must find this very package, even in a checkout that was never installed."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}


class Gone(Exception):
    """The process did not start, or has ended."""


class Line:
    """The process, and the pipes to it. It answers once when it has started, and then once for each request."""

    def __init__(self) -> None:
        try:
            self.process = subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment()
            )
        except OSError as error:
            raise Gone from error
        self._owed = 1
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self.process.stdout
        with suppress(Exception), self.process.stdout as answers:  # whatever is not an answer ends the line
            while True:
                self._answers.put(pickle.load(answers))
        self._answers.put(Gone)

    def ask(self, *request: object) -> None:
        assert self.process.stdin
        self._owed += 1
        with suppress(OSError):  # its end is reported in place of the answer
            send(request, self.process.stdin)

    def answer(self) -> Any:
        while True:
            with suppress(Empty):
                answer = self._answers.get(timeout=0.005)
                break
            checkpoint()
        if answer is Gone:
            raise Gone
        self._owed -= 1
        return answer

    @property
    def has_answer(self) -> bool:
        return not self._answers.empty()

    def is_idle(self) -> bool:
        """Drops the answers that have come, without waiting for any."""
        while self.has_answer:
            self.answer()
        return not self._owed

    def close(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        self._listener.join()
        with suppress(OSError):
            self.process.stdin.close()
