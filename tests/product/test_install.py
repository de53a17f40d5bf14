"""Installed outside the checkout, the command and the page solve a sample.

Only the project is installed afresh. Its dependencies are borrowed from this environment, to save a gigabyte.
"""

import json
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet
from playwright.sync_api import expect

from tests.programs import program

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.full
SHIPPED = (
    "puzzlelens",
    "solver",
    "vision",
    "samples",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".gitignore",
)


@pytest.fixture(autouse=True)
def without_the_checkout_on_the_path(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command, cwd):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def wheel(tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT, cwd=tmp_path)
    return next((tmp_path / "dist").glob("*.whl"))


@pytest.fixture
def git_url(tmp_path, git):
    """A repository of the working files, so that the test does not depend on what is committed."""
    repository = tmp_path / "repository"
    repository.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, repository / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), (*author, "commit", "--no-verify", "-m", "Test")):
        run(git, *arguments, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("package", ["wheel", "git_url"])
def test_an_installed_copy_solves_a_sample(package, request, tmp_path, serving, visit):
    home, environment = tmp_path / "home", tmp_path / "environment"
    home.mkdir()
    venv.create(environment)
    paths = sysconfig.get_paths("venv", {"base": str(environment), "platbase": str(environment)})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, command = Path(paths["scripts"], "python"), Path(paths["scripts"], "puzzlelens")
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(python, "-m", "pip", "install", *offline, request.getfixturevalue(package), cwd=home)

    places = run(
        python, "-c", "import puzzlelens, vision; print(puzzlelens.__file__, vision.__file__)", cwd=home
    )
    assert places.count(str(environment)) == 2
    run(command, "samples", cwd=home)
    (solved,) = json.loads(run(command, "solve", "samples/photo.jpg", "--out", "solved", "--json", cwd=home))[
        "puzzles"
    ]
    assert solved["status"] == "unique"
    assert (home / "solved" / "photo-solved.jpg").exists()

    with serving(command, "app", "--no-browser", "--port", cwd=home) as url:
        page = visit(url)
        page.get_by_role("link", name="Sample: Simulated photo").click()
        expect(page.get_by_role("img", name="Solution")).to_be_visible()


@pytest.mark.parametrize(("minor", "accepted"), [(10, False), (11, True), (14, True), (15, False)])
def test_make_checks_the_python_before_it_builds(minor, accepted, tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    python = tmp_path / "python"
    python.write_text(
        "import os, sys\n"
        f"sys.version_info = (3, {minor}, 0)\n"
        "exec(sys.argv[2]) if sys.argv[1] == '-c' else os.mkdir('.venv')\n"
    )
    command = [program("make"), f"PYTHON={sys.executable} {python}", ".venv/bin/python"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode == 0, (tmp_path / ".venv").exists()) == (accepted, accepted)
    assert ("3.11 to 3.14" in done.stderr) != accepted
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert (f"3.{minor}" in SpecifierSet(allowed)) == accepted


@pytest.mark.parametrize(
    ("switch", "outcome"), [("CI", pytest.skip.Exception), ("PUZZLELENS_REQUIRE_ALL", pytest.fail.Exception)]
)
def test_only_our_own_switch_demands_what_a_fork_lacks(switch, outcome, monkeypatch):
    monkeypatch.delenv("PUZZLELENS_REQUIRE_ALL", raising=False)
    monkeypatch.setenv(switch, "1")
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as raised:
        program("no-such-program")
    assert raised.type is outcome
