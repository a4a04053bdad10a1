"""Which lines run. It needs no package, and no setting of the project's coverage.py affects it."""

import sys
import threading

# The ids of sys.monitoring that no kind of tool has been given.
FREE_TOOL_IDS = (3, 4)


class Tracer:
    def __init__(self, workspace_path):
        self._workspace_path = workspace_path
        self._hits = set()
        monitoring = getattr(sys, "monitoring", None)
        free = [tool for tool in FREE_TOOL_IDS if monitoring and monitoring.get_tool(tool) is None]
        self._renew = self._monitor(monitoring, free[0]) if free else self._trace()

    def take(self):
        """The lines since the last call, by workspace path."""
        hits, self._hits = self._hits, set()
        lines = {}
        for path, line in list(hits):
            if line:
                lines.setdefault(path, []).append(line)
        self._renew()
        return lines

    def _monitor(self, monitoring, tool):
        def on_start(code, _offset):
            if self._workspace_path(code.co_filename):
                monitoring.set_local_events(tool, code, monitoring.events.LINE)
            return monitoring.DISABLE

        def on_line(code, line):
            self._hits.add((self._workspace_path(code.co_filename), line))
            return monitoring.DISABLE

        monitoring.use_tool_id(tool, "farloc")
        monitoring.register_callback(tool, monitoring.events.PY_START, on_start)
        monitoring.register_callback(tool, monitoring.events.LINE, on_line)
        monitoring.set_events(tool, monitoring.events.PY_START)
        return monitoring.restart_events

    def _trace(self):
        tracers = {}

        def tracer_of(path):
            def on_event(frame, event, _value):
                if event == "line":
                    self._hits.add((path, frame.f_lineno))
                return on_event

            return on_event if path else None

        def on_call(frame, _event, _value):
            file = frame.f_code.co_filename
            if file not in tracers:
                tracers[file] = tracer_of(self._workspace_path(file))
            return tracers[file]

        # Python drops a tracer that overflows the stack, so each test gets it anew.
        def renew():
            threading.settrace(on_call)
            sys.settrace(on_call)

        renew()
        return renew
