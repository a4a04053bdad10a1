"""Makes imports load the sandbox's code, wherever the environment has the project from, and checks that they did."""

import importlib.util
import os
import sys
from importlib.machinery import SourceFileLoader

from . import find_after
from .copies import find_copies

# Tests may replace these with fakes.
_realpath, _isfile = os.path.realpath, os.path.isfile


class Sandbox:
    def __init__(self, plan, scratch):
        self.root = _realpath(plan["sandbox"])
        self.checkout = _realpath(plan["checkout"])
        self.patched = plan["patched"]
        self.sources = set(plan["sources"])
        self.is_guess = plan["isGuess"]
        self._plan = plan
        self._scratch = scratch
        self._paths = {}
        self._copies = []

    def file(self, path):
        return os.path.join(self.root, *path.split("/"))

    def enter(self):
        self._keep_bytecode_inside()
        sys.path[:] = [self._moved(entry) for entry in sys.path]
        self._copies = find_copies(self, self._plan["packages"])
        for copy in self._copies:
            copy.replace(self._scratch)
        sys.path.extend(self.file(folder) for folder in self._plan["importRoots"])
        sys.meta_path.insert(0, self)

    def find_spec(self, name, path=None, target=None):
        """An editable install may have a finder that leads to the checkout, with no entry in sys.path."""
        spec = find_after(self, name, path, target)
        source = spec and spec.has_location and _within(self.checkout, _realpath(spec.origin))
        if source not in self.sources:
            return spec
        if not _isfile(self.file(source)):
            raise ModuleNotFoundError("No module named %r" % name, name=name)
        return importlib.util.spec_from_file_location(name, self.file(source))

    def own_path(self, file):
        """The workspace path of a real path in the sandbox or the checkout."""
        return _within(self.root, file) or _within(self.checkout, file)

    def workspace_path(self, file):
        """The source that a file is, or is an installed copy of. None for a library's."""
        if file not in self._paths:
            # Set first, since the tracer asks about the code that runs below.
            self._paths[file] = None
            real = _realpath(file)
            paths = [copy.source_of(real) for copy in self._copies] + [self.own_path(real)]
            is_source = lambda path: path in self.sources or (path and not path.endswith((".py", ">")))
            self._paths[file] = next(filter(is_source, paths), None)
        return self._paths[file]

    def origins(self):
        """`foreign`: loaded files that stand for the workspace's and are not the sandbox's. `stale`: other releases."""
        files = [_file_of(module) for module in list(sys.modules.values())]
        foreign = [file for file in map(_realpath, filter(None, files)) if self._is_foreign(file)]
        return {"foreign": foreign[:1], "stale": [copy.location for copy in self._copies if copy.is_stale]}

    def _keep_bytecode_inside(self):
        """Later runs are quicker for it, but nothing may be written to the user's environment."""
        write = SourceFileLoader.set_data

        def write_inside(loader, file, *args, **options):
            if _within(self.root, _realpath(file)):
                write(loader, file, *args, **options)

        SourceFileLoader.set_data = write_inside
        sys.dont_write_bytecode, sys.pycache_prefix = False, None

    def confine_pytest(self, rewrite):
        """pytest writes the bytecode of tests and plugins by itself, unless it cannot make their folder."""
        make = getattr(rewrite, "try_makedirs", None)
        rewrite.try_makedirs = lambda folder: bool(_within(self.root, _realpath(folder))) and make(folder)
        sys.dont_write_bytecode = make is None

    def _is_foreign(self, file):
        if _within(self.checkout, file) in self.sources:
            return True
        return any(copy.is_outdated and copy.holds(file) for copy in self._copies)

    def _moved(self, entry):
        """The sandbox's folder for one of the checkout. It has none for a virtual environment."""
        real = _realpath(entry)
        path = "" if real == self.checkout else _within(self.checkout, real)
        if path is None or "site-packages" in path.split("/") or not os.path.isdir(self.file(path)):
            return entry
        return os.path.normpath(self.file(path))


def _within(folder, file):
    if not os.path.normcase(file).startswith(os.path.normcase(os.path.join(folder, ""))):
        return None
    return file[len(os.path.join(folder, "")) :].replace(os.sep, "/")


def _file_of(module):
    """Without waking a module that loads lazily."""
    try:
        file = object.__getattribute__(module, "__dict__").get("__file__")
    except AttributeError:
        return None
    return file if isinstance(file, str) else None
