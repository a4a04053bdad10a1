"""A session that follows plan.json: it runs the chosen tests on the sandbox's code, and measures each."""

import atexit
import json
import os

from . import RUNNING_TEST
from .sandbox import Sandbox
from .session import Session
from .tracer import Tracer

# What runs before and between the tests, such as imports.
EVERY_TEST = "*"


class Rerun(Session):
    def __init__(self, process):
        super().__init__(process)
        with open(os.path.join(process.folder, "plan.json"), encoding="utf-8") as file:
            plan = json.load(file)
        self.sandbox = Sandbox(plan, process.folder)
        self.sandbox.enter()
        self.filters = set(plan["filters"])
        self.finished = set(plan["finished"])
        self.paths = sorted({key.split("::")[0] for key in self.filters})
        self.files = [self.sandbox.file(path) for path in self.paths]
        self.tracer = Tracer(self.sandbox.workspace_path) if plan["measures"] else None
        self.credited = os.environ.get(RUNNING_TEST) or EVERY_TEST
        atexit.register(self._sum_up)

    def wants(self, test):
        key = test["key"]
        path, _, inner = key.partition("::")
        levels = inner.split("[")[0].split("::")
        holders = ["::".join([path, *levels[:depth]]) for depth in range(len(levels) + 1)]
        return key not in self.finished and not self.filters.isdisjoint([key, *holders])

    def describe(self, file, inner, class_name, name):
        path = (file and self.sandbox.workspace_path(file)) or ""
        return dict(super().describe(file, inner, class_name, name), key="::".join([path, *inner]))

    def start_test(self, test):
        super().start_test(test)
        # A variable cannot hold a NUL.
        os.environ[RUNNING_TEST] = test["key"].replace("\0", "")
        self.share(test["key"])

    def stop_test(self, test, shares=()):
        os.environ[RUNNING_TEST] = ""
        self.share(EVERY_TEST)
        if self.tracer:
            self.emit("shares", key=test["key"], names=[EVERY_TEST, *shares])

    def share(self, name):
        before, self.credited = self.credited, name
        lines = self.tracer and self.tracer.take()
        if lines:
            self.emit("lines", key=before, lines=lines)
        return before

    def end(self):
        self._sum_up()
        super().end()

    def _sum_up(self):
        self.share(self.credited)
        self.emit("origins", **self.sandbox.origins())
