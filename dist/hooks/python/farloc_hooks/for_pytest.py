"""A pytest plugin that names tests and failures as pytest's JUnit XML does."""

import os
import re

# Options of pytest and its plugins that would end a re-run early, retry or leave out its tests, take them to other
# processes, replace the tracer, or write reports.
OPTIONS_OFF = {
    "maxfail": 0,
    "lf": False,
    "failedfirst": False,
    "stepwise": False,
    "usepdb": False,
    "pyargs": False,
    "basetemp": None,
    "xmlpath": None,
    "continue_on_collection_errors": True,
    "numprocesses": 0,
    "dist": "no",
    "distload": False,
    "tx": [],
    "cov_source": [],
    "reruns": 0,
    "splits": None,
    "group": None,
    "htmlpath": None,
    "testmon": False,
}


def attach(config_module, session):
    get_config = config_module.get_config

    def get_config_with_plugin(*args, **options):
        config = get_config(*args, **options)
        # A test may run pytest itself.
        if not session.is_running:
            session.begin("pytest")
            _drop_spare_report(session.process.folder)
            config.add_cleanup(session.end)
            config.pluginmanager.register(Recorder(session, config), "farloc")
            if session.files is not None:
                config.pluginmanager.register(Chooser(session), "farloc-rerun")
        return config

    config_module.get_config = get_config_with_plugin


def _drop_spare_report(folder):
    """farloc asks for it in case these hooks do not load, and pytest would print its name."""
    option = "'--junitxml=%s'" % os.path.join(folder, "spare.xml")
    others = os.environ.pop("PYTEST_ADDOPTS", "").replace(option, "").strip()
    if others:
        os.environ["PYTEST_ADDOPTS"] = others


def _hook(**options):
    """As pytest.hookimpl, which cannot be imported while pytest itself is loading."""

    def mark(method):
        method.pytest_impl = dict(options)
        return method

    return mark


def _describe(session, node_id, file):
    address, bracket, row = node_id.partition("[")
    path, *inner = address.split("::")
    names = [re.sub(r"\.py$", "", path.replace("/", ".")), *inner]
    names[-1] += bracket + row
    return session.describe(file, names[1:], ".".join(names[:-1]), names[-1])


def _describe_item(session, item):
    return _describe(session, item.nodeid, str(getattr(item, "path", None) or item.fspath))


class Recorder:
    def __init__(self, session, config):
        self.session = session
        self.config = config
        self.tests = {}

    def pytest_itemcollected(self, item):
        self.tests[item.nodeid] = _describe_item(self.session, item)

    def pytest_collectreport(self, report):
        if report.failed:
            self.session.result(self._test(report.nodeid), "unloaded", "collection failure", _trace(report))

    def pytest_runtest_logstart(self, nodeid):
        self.session.start_test(self._test(nodeid))

    def pytest_runtest_logreport(self, report):
        test = self._test(report.nodeid)
        if report.failed or report.outcome == "rerun":
            crash = getattr(report.longrepr, "reprcrash", None)
            message = crash.message if crash else str(report.longrepr)
            if report.when in ("setup", "teardown"):
                message = 'failed on %s with "%s"' % (report.when, message)
            self.session.result(test, "failed" if report.failed else "retried", message, _trace(report))
        # The reports of subtests have a context, and do not end their test.
        elif (report.skipped or report.when == "call") and not hasattr(report, "context"):
            self.session.result(test, report.outcome)

    def _test(self, node_id):
        """With pytest-xdist, other processes collect the tests."""
        if node_id not in self.tests:
            root = getattr(self.config, "rootpath", None) or self.config.rootdir
            file = os.path.normpath(os.path.join(str(root), node_id.split("::")[0]))
            self.tests[node_id] = _describe(self.session, node_id, file)
        return self.tests[node_id]


def _trace(report):
    """With --tb=no, only the place of the crash is left."""
    return str(report.longrepr).strip() or str(getattr(report.longrepr, "reprcrash", ""))


class Chooser:
    """Turns the build's own command into a run of the chosen tests."""

    def __init__(self, session):
        self.session = session

    @_hook(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config):
        _turn_off(early_config.known_args_namespace)
        yield

    @_hook(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config):
        _turn_off(config.option)
        # pytest runs nothing if one of its files is missing.
        config.args[:] = [file for file in self.session.files if os.path.exists(file)] or self.session.files
        yield

    @_hook(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        tests = {item: _describe_item(self.session, item) for item in items}
        chosen = [item for item in items if self.session.wants(tests[item])]
        items[:] = chosen
        self.session.emit("collected")
        yield
        # A plugin for shards would deal the few tests out anew.
        items.extend(item for item in chosen if item not in items and tests[item]["key"] in self.session.filters)

    @_hook(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        yield
        shares = ["fixture " + name for name in getattr(item, "fixturenames", ())]
        self.session.stop_test(_describe_item(self.session, item), shares)

    @_hook(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        is_shared = fixturedef.scope != "function"
        before = self.session.share("fixture " + fixturedef.argname) if is_shared else None
        yield
        if is_shared:
            self.session.share(before)


def _turn_off(options):
    for name, value in OPTIONS_OFF.items():
        if hasattr(options, name):
            setattr(options, name, value)
