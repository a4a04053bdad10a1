"""Python runs this at its start when farloc has put this folder on PYTHONPATH. Any version must be able to parse it."""

import os
import sys


def _start():
    folder = os.path.dirname(os.path.abspath(__file__))
    try:
        if sys.version_info >= (3, 7):
            import farloc_hooks

            farloc_hooks.install(folder)
    finally:
        sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]
        _run_shadowed()


def _run_shadowed():
    """The project or the system may have a sitecustomize of its own."""
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if getattr(error, "name", __name__) != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, own)


_start()
