"""Follows unittest's suites, whichever runner starts them: its own, Django's, or a script's."""

import fnmatch
import os
import re
import sys
import traceback

# "setUpClass (tests.test_cart.CartTest)"
FIXTURE_ERROR = re.compile(r"(\w+) \((\S+)\)$")
TRACEBACK = "Traceback (most recent call last):"


def run_suite(run, suite, args, options, session):
    result = args[0] if args else options.get("result")
    if session.is_running or not hasattr(result, "__dict__"):
        return run(suite, *args, **options)
    session.begin("django" if "django.test.runner" in sys.modules else "unittest")
    if session.files is not None:
        _prune(suite, session)
        session.emit("collected")
        result.failfast = False
    listener = Listener(session, result)
    try:
        return run(suite, *args, **options)
    finally:
        listener.leave()
        session.end()


def narrow_discovery(session):
    """Spares a re-run the import of other test modules, unless one of them may bring in a chosen test."""
    from unittest.loader import TestLoader

    matches = TestLoader._match_path

    def matches_and_is_chosen(loader, name, file, pattern):
        can_narrow = all(fnmatch.fnmatch(os.path.basename(path), pattern) for path in session.paths)
        is_chosen = session.is_running or not can_narrow or session.sandbox.workspace_path(file) in session.paths
        return is_chosen and matches(loader, name, file, pattern)

    TestLoader._match_path = matches_and_is_chosen


def calm_django(runner_class):
    """A re-run stays in one process, and asks no question."""
    start = runner_class.__init__

    def start_calmly(runner, *args, **options):
        start(runner, *args, **options)
        runner.parallel, runner.interactive, runner.pdb = 1, False, False

    runner_class.__init__ = start_calmly


def _prune(suite, session):
    kept = []
    for test in suite:
        if hasattr(test, "_tests"):
            _prune(test, session)
            kept.append(test)
        elif _is_load_error(test) or session.wants(_describe(session, test)):
            kept.append(test)
    suite._tests = kept


def _is_load_error(test):
    return type(test).__name__ == "_FailedTest"


def _describe(session, test):
    """Under the names that a JUnit XML report would give it."""
    if _is_load_error(test):
        name = test._testMethodName
        ending = os.sep + name.replace(".", os.sep) + ".py"
        file = next((file for file in session.files or () if file.endswith(ending)), "")
        return session.describe(file, [], "unittest.loader._FailedTest", name)
    example = getattr(test, "_dt_test", None)
    if example:
        file = example.filename or ""
        owner = example.globs.get("__name__") if file.endswith(".py") else None
        return session.describe(file, [example.name], owner or os.path.basename(file), example.name)
    fixture = FIXTURE_ERROR.match(test.id()) if not hasattr(test, "_testMethodName") else None
    if fixture:
        name, owner = fixture.groups()
        parts = owner.split(".")
        size = next((size for size in range(len(parts), 0, -1) if ".".join(parts[:size]) in sys.modules), 0)
        return _in_module(session, ".".join(parts[:size]), parts[size:], name, [])
    kind = type(test)
    owner = "%s.%s." % (kind.__module__, kind.__qualname__)
    name = test.id()[len(owner) :] if test.id().startswith(owner) else getattr(test, "_testMethodName", test.id())
    return _in_module(session, kind.__module__, kind.__qualname__.split("."), name, [name])


def _in_module(session, module, classes, name, own):
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    if module == "__main__":
        module = os.path.splitext(os.path.basename(file))[0]
    file = file and os.path.join(session.process.cwd, file)
    return session.describe(file, [*classes, *own], ".".join([module, *classes]), name)


class Listener:
    """Hears what a TestResult is told. That object stays the runner's own, so its output does not change."""

    def __init__(self, session, result):
        self.session, self.result = session, result
        self.handlers = {
            "startTest": self._start,
            "stopTest": self._stop,
            "addSuccess": lambda test: self._say(test, "passed"),
            "addSkip": lambda test, _reason: self._say(test, "skipped"),
            "addExpectedFailure": lambda test, _error: self._say(test, "skipped"),
            "addUnexpectedSuccess": lambda test: self._say(test, "failed", "Unexpected success"),
            "addFailure": self._fail,
            "addError": self._fail,
            "addSubTest": self._end_subtest,
        }
        self.heard = [name for name in self.handlers if hasattr(result, name) and name not in vars(result)]
        for name in self.heard:
            setattr(result, name, self._relay(getattr(result, name), self.handlers[name]))
        self.between = 0
        self.shares = {}
        self._share_next()

    def leave(self):
        for name in self.heard:
            vars(self.result).pop(name, None)

    def _relay(self, method, handler):
        def relay(*args, **options):
            try:
                handler(*args, **options)
            except Exception:
                # A test of an unknown make goes unrecorded, and must still run.
                pass
            return method(*args, **options)

        return relay

    def _share_next(self):
        self.between += 1
        self.session.share("between %d" % self.between)

    def _start(self, test):
        # What ran just before a class's first test is its setUpClass, and before a module's first its setUpModule.
        for owner in (type(test), type(test).__module__):
            self.shares.setdefault(owner, "between %d" % self.between)
        if not _is_load_error(test):
            self.session.start_test(_describe(self.session, test))

    def _stop(self, test):
        shares = [self.shares.get(owner, "") for owner in (type(test), type(test).__module__)]
        self.session.stop_test(_describe(self.session, test), shares)
        self._share_next()

    def _say(self, test, *details):
        # A subtest that is skipped says nothing of its test.
        if not hasattr(test, "test_case"):
            self.session.result(_describe(self.session, test), *details)

    def _end_subtest(self, test, subtest, error):
        if error:
            self._fail(test, error, subtest.id()[len(test.id()) :].strip())

    def _fail(self, test, error, part=""):
        kind, value, frames = error
        while frames and "__unittest" in frames.tb_frame.f_globals:
            frames = frames.tb_next
        message = "".join(traceback.format_exception_only(kind, value)).strip()
        trace = "".join(traceback.format_exception(kind, value, frames))
        if _is_load_error(test) and TRACEBACK in message:
            # unittest raises an error of its own, whose text is the real one's traceback.
            trace = message[message.index(TRACEBACK) :]
            message = trace.splitlines()[-1]
        self._say(test, "unloaded" if _is_load_error(test) else "failed", message, trace, part)
        if not hasattr(test, "_testMethodName"):
            self.session.stop_test(_describe(self.session, test), ["between %d" % self.between])
            self._share_next()
