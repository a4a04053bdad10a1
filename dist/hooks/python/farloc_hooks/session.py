"""What a test runner's hooks report to. Each event is a line of JSON, written at once so that a crash loses none."""

import json
import os
import subprocess
import sys
import time

from . import RUNNING_TEST

# Tests may replace these with fakes.
_open, _write, _dumps, _now = os.open, os.write, json.dumps, time.time_ns
MAX_TEXT = 200_000


class Session:
    """Only watches. A re-run is the subclass that also chooses tests and measures them."""

    # The test files of a re-run, or None.
    files = None

    def __init__(self, process):
        self.process = process
        self.is_running = False
        self._file = os.path.join(process.folder, "%d-%d.jsonl" % (_now(), os.getpid()))
        self._descriptor = None

    def emit(self, event, **fields):
        line = (_dumps(dict(fields, event=event)) + "\n").encode()
        try:
            if self._descriptor is None:
                self._descriptor = _open(self._file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
            _write(self._descriptor, line)
        except OSError:
            # A full disk is no reason to fail the user's tests.
            self._descriptor = None

    def begin(self, runner):
        self.is_running = True
        os.environ[RUNNING_TEST] = ""
        process = self.process
        self.emit(
            "launch",
            runner=runner,
            program=sys.executable,
            args=self._arguments(),
            folder=process.cwd,
            env=process.environ,
        )

    def end(self):
        self.is_running = False
        os.environ.pop(RUNNING_TEST, None)
        self.emit("end")

    def start_test(self, test):
        self.emit("start", **test)

    def stop_test(self, test, shares=()):
        """`shares` names the work, done once for several tests, that this one depends on."""

    def share(self, name):
        """Credits what runs from now on to `name`, and returns what it was credited to before."""

    def result(self, test, outcome, message="", trace="", part=""):
        self.emit("result", outcome=outcome, message=_clip(message), trace=_clip(trace), part=part, **test)

    def describe(self, file, inner, class_name, name):
        """A test, as events name it. `inner` is its classes and its name within the file."""
        return {"file": file, "className": class_name, "name": name}

    def _arguments(self):
        """What follows the interpreter in a command that starts this program again, or None if there is none."""
        main = sys.modules.get("__main__")
        # `coverage run` puts the program that it measures in its own place.
        argv = self.process.argv if main is self.process.main and self.process.argv else sys.argv
        spec = getattr(main, "__spec__", None)
        if spec and spec.name != "__main__":
            program = ["-m", spec.name[: -len(".__main__")] if spec.name.endswith(".__main__") else spec.name]
        elif os.path.exists(os.path.join(self.process.cwd, argv[0])) and argv[0]:
            program = argv[:1]
        else:
            return None
        return [*subprocess._args_from_interpreter_flags(), *program, *argv[1:]]


def _clip(text):
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT // 2] + "\n...\n" + text[-MAX_TEXT // 2 :]
