import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from puzzlelens.cli.commands import main
from tests.product.browsing import SCREENS
from tests.programs import program

ROOT = Path(__file__).resolve().parents[2]
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A made-up camera, for the camera tab.
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
]
PATIENCE_SECONDS = 60


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def puzzles(self):
        return self.json["puzzles"]


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["puzzlelens", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def git():
    return program("git")


@pytest.fixture(scope="session")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Each visit is by a new visitor. None may meet an error, in the browser or on the server."""
    pages, errors = [], []
    with ExitStack() as stack:

        def open_page(url, **options):
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.set_default_timeout(PATIENCE_SECONDS * 1000)
            page.on("pageerror", errors.append)
            page.goto(url)
            pages.append(page)
            return page

        yield open_page
        assert errors == []
        for page in pages:
            expect(page.get_by_test_id("stException")).to_have_count(0)
            assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.fixture(scope="session")
def serving():
    """Runs a command that serves the page, with a free loopback port after its last argument."""

    @contextmanager
    def serve(*command, cwd, env=None):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        server = subprocess.Popen([*map(str, command), str(port)], cwd=cwd, env=env)
        try:
            for _ in range(PATIENCE_SECONDS * 10):
                assert server.poll() is None
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
            server.wait()

    return serve


@pytest.fixture(scope="session")
def url(serving, browser):
    with serving(
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        "--server.headless=true",
        # So that any disconnection is a long one.
        "--server.disconnectedSessionTTL=0",
        "--server.port",
        cwd=ROOT,
    ) as at:
        yield at


@pytest.fixture
def desktop(visit, url):
    return visit(url, **SCREENS["desktop"])


@pytest.fixture
def phone(visit, url):
    return visit(url, **SCREENS["phone"])


@pytest.fixture(params=SCREENS)
def page(request, visit, url):
    return visit(url, **SCREENS[request.param])
