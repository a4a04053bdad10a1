"""Records what pytest, unittest and Django's runner do, in files beside this package.

With a plan.json there, this is a re-run: only the plan's tests run, on the sandbox's code. Without one it is the user's
own command, which must behave as ever. Every Python process of that command loads this module, so it imports little.
"""

import os
import sys

# Set while tests run, for the processes that they start. Its value is the running test.
RUNNING_TEST = "FARLOC_PYTHON_TEST"


def install(folder):
    process = Process(folder)
    watcher = ImportWatcher()
    if os.path.exists(os.path.join(folder, "plan.json")):
        # Until the sandbox is set up, bytecode would be written beside the standard library.
        sys.dont_write_bytecode = True
        from .rerun import Rerun

        process.session = Rerun(process)
        watcher.after("_pytest.assertion.rewrite", process.session.sandbox.confine_pytest)
        watcher.after("subprocess", process.pass_on_hooks)
    else:
        # Both may drop PYTHONPATH, or set their own.
        watcher.after("tox", process.pass_on_hooks)
        watcher.after("nox", process.pass_on_hooks)
    if RUNNING_TEST not in os.environ:
        watcher.after("_pytest.config", process.attach_to_pytest)
        watcher.after("unittest.suite", process.attach_to_unittest)
        if process.session:
            watcher.after("django.test.runner", process.calm_django)
    sys.meta_path.insert(0, watcher)


class Process:
    """This process as it started, before a script could change its folder, arguments or variables."""

    def __init__(self, folder):
        self.folder = folder
        self.cwd = os.getcwd()
        self.environ = dict(os.environ)
        self.argv = list(getattr(sys, "argv", []))
        self.main = sys.modules.get("__main__")
        self.session = None

    def open_session(self):
        if not self.session:
            from .session import Session

            self.session = Session(self)
        return self.session

    def attach_to_pytest(self, module):
        from . import for_pytest

        for_pytest.attach(module, self.open_session())

    def attach_to_unittest(self, module):
        run = module.BaseTestSuite.__call__

        # Many programs import unittest and run no test.
        def run_suite(suite, *args, **options):
            from . import for_unittest

            return for_unittest.run_suite(run, suite, args, options, self.open_session())

        module.BaseTestSuite.__call__ = run_suite
        if self.session:
            from . import for_unittest

            for_unittest.narrow_discovery(self.session)

    def calm_django(self, module):
        from . import for_unittest

        for_unittest.calm_django(module.DiscoverRunner)

    def pass_on_hooks(self, _module):
        """Keeps this folder on the PYTHONPATH of child processes that are given variables of their own."""
        import subprocess

        start = subprocess.Popen.__init__

        def start_with_hooks(child, *args, **options):
            if options.get("env") is not None:
                env = options["env"] = dict(options["env"])
                env["PYTHONPATH"] = os.pathsep.join([self.folder, *self.others_in(env.get("PYTHONPATH"))])
                if RUNNING_TEST in os.environ:
                    env[RUNNING_TEST] = os.environ[RUNNING_TEST]
            start(child, *args, **options)

        subprocess.Popen.__init__ = start_with_hooks

    def others_in(self, search_path):
        entries = os.fsdecode(search_path).split(os.pathsep) if search_path else []
        return [entry for entry in entries if entry != self.folder]


class ImportWatcher:
    """A finder that finds nothing of its own, and calls back once a module has loaded."""

    def __init__(self):
        self.callbacks = {}

    def after(self, name, callback):
        if name in sys.modules:
            callback(sys.modules[name])
        else:
            self.callbacks[name] = callback

    def find_spec(self, name, path=None, target=None):
        if name not in self.callbacks:
            return None
        spec = find_after(self, name, path, target)
        if spec and hasattr(spec.loader, "exec_module") and not isinstance(spec.loader, type):
            loader, load = spec.loader, spec.loader.exec_module

            def load_and_call(module):
                loader.exec_module = load
                load(module)
                if module.__name__ in self.callbacks:
                    self.callbacks.pop(module.__name__)(module)

            loader.exec_module = load_and_call
        return spec


def find_after(finder, name, path, target):
    """What the finders that come after `finder` find."""
    finders = list(sys.meta_path)
    for other in finders[finders.index(finder) + 1 :] if finder in finders else []:
        spec = other.find_spec(name, path, target) if hasattr(other, "find_spec") else None
        if spec:
            return spec
    return None
