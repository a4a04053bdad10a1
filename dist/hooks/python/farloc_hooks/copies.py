"""Installed copies of the workspace's packages, such as tox makes. They are told by their content."""

import os
import sys

PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
# A library may share a name with a folder of the workspace, but not most of its lines.
MIN_SHARED_LINES = 0.5


class Copy:
    def __init__(self, sandbox, source, entry, name, is_stale):
        """`source` is a package's folder or a module's file. It is installed as `name` in `entry` of sys.path."""
        self.sandbox, self.source, self.entry, self.name, self.is_stale = sandbox, source, entry, name, is_stale
        self.location = os.path.realpath(os.path.join(entry, name))
        self.patched = [path for path in sandbox.patched if _holds(source, path, "/")]
        self.is_outdated = is_stale or bool(self.patched)
        self.mirror = None

    def holds(self, file):
        return _holds(self.location, file, os.sep)

    def source_of(self, file):
        location = self.mirror or self.location
        if self.is_stale or not _holds(location, file, os.sep):
            return None
        return self.source + file[len(location) :].replace(os.sep, "/")

    def replace(self, scratch):
        """Puts the sandbox's code before this copy. A stale one stays if the build is known to have run with it."""
        if self.is_stale and self.sandbox.is_guess:
            self._put_first(self.sandbox.file(self.source[: -len(self.name)]))
        elif self.patched and not self.is_stale:
            self._put_first(self._make_mirror(os.path.join(os.path.realpath(scratch), "copies")))

    def _put_first(self, folder):
        sys.path.insert(sys.path.index(self.entry), os.path.normpath(folder))

    def _make_mirror(self, folder):
        """A patched copy of the copy, which has what the build generated and lacks what the build left out."""
        import shutil

        self.mirror = os.path.normpath(os.path.join(folder, self.name))
        # The processes that tests start find it made.
        if os.path.exists(self.mirror):
            return folder
        os.makedirs(os.path.dirname(self.mirror), exist_ok=True)
        if os.path.isdir(self.location):
            shutil.copytree(self.location, self.mirror, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(self.location, self.mirror)
        for path in self.patched:
            target = self.mirror + path[len(self.source) :]
            if os.path.exists(target):
                os.remove(target)
            elif os.path.exists(os.path.join(self.sandbox.checkout, path)):
                continue
            if os.path.exists(self.sandbox.file(path)):
                os.makedirs(os.path.dirname(target), exist_ok=True)
                shutil.copy(self.sandbox.file(path), target)
        return folder


def find_copies(sandbox, packages):
    """`packages` are the workspace's outermost packages, and its modules outside any."""
    found = {}
    standard_library = os.path.dirname(os.__file__)
    for entry in sys.path:
        names = set(os.listdir(entry)) if os.path.isdir(entry) and entry != standard_library else ()
        for source in packages:
            parts = source.split("/")
            # Folders above a package may be a namespace.
            for name in ("/".join(parts[start:]) for start in range(len(parts)) if parts[start] in names):
                copy = _as_copy(sandbox, source, entry, name)
                if copy and (copy.location not in found or found[copy.location].is_stale):
                    found[copy.location] = copy
    return list(found.values())


def _as_copy(sandbox, source, entry, name):
    location = os.path.realpath(os.path.join(entry, name))
    is_module = source.endswith(".py")
    first = os.path.realpath(location if is_module else os.path.join(location, "__init__.py"))
    if not os.path.isfile(first) or sandbox.own_path(first) in sandbox.sources:
        return None
    pairs = {
        path: (_lines(os.path.join(sandbox.checkout, path)), _lines(location + path[len(source) :]))
        for path in sandbox.sources
        if _holds(source, path, "/")
    }
    both = {path: pair for path, pair in pairs.items() if None not in pair}
    # A build may write the version into a file.
    if both and all(own == other or _is_version_file(path) for path, (own, other) in both.items()):
        return Copy(sandbox, source, entry, name, is_stale=False)
    lines = [(set(own) - {b""}, set(other or ())) for own, other in pairs.values() if own]
    shared, total = sum(len(own & other) for own, other in lines), sum(len(own) for own, _ in lines)
    is_project = not is_module and _is_import_root(sandbox.checkout, source[: -len(name)])
    if is_project or shared >= MIN_SHARED_LINES * max(total, 1):
        return Copy(sandbox, source, entry, name, is_stale=True)
    return None


def _is_import_root(checkout, folder):
    project = folder[: -len("src/")] if ("/" + folder).endswith("/src/") else folder
    return any(os.path.exists(os.path.join(checkout, project, name)) for name in PROJECT_FILES)


def _is_version_file(path):
    return os.path.basename(path)[: -len(".py")].strip("_") in ("version", "about") and "/_" in path


def _holds(location, path, separator):
    return path == location or path.startswith(location + separator)


def _lines(file):
    try:
        with open(file, "rb") as stream:
            return stream.read().splitlines()
    except OSError:
        return None
