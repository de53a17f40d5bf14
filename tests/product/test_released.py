"""What version 0.1.0 saved and offered still works. That version wrote `released/`: never update it."""

import inspect
import json
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
import typer

import puzzlelens
from puzzlelens.cli.commands import app

RELEASED = Path(__file__).with_name("released")
INTERFACE = tomllib.loads((RELEASED / "interface.toml").read_text(encoding="utf-8"))
FILES = {
    file["name"]: file
    for file in map(json.loads, (RELEASED / "files.jsonl").read_text(encoding="utf-8").splitlines())
}
TEXTS = {name: file["text"] for name, file in FILES.items()} | {
    "clash": 'genre = "sudoku"\ngrid = ["11..", "....", "....", "...."]',
    "wrong": 'genre = "sudoku"\ngrid = ["1...", "....", "....", "...."]\n[answer]\nwritten = [[0, 1, 1]]',
}


def key_paths(value, prefix=""):
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, prefix)}
    if isinstance(value, dict):
        return {path for key in value for path in (prefix + key, *key_paths(value[key], f"{prefix}{key}."))}
    return set()


def spelt(parameter):
    star = "*" if parameter.kind == parameter.KEYWORD_ONLY else ""
    default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
    return f"{star}{parameter.name}{default}".replace(" ", "")


@pytest.mark.parametrize("name", FILES)
def test_a_saved_file_opens_with_its_meaning(name, tmp_path):
    path, table = tmp_path / "saved.toml", tomllib.loads(TEXTS[name])
    path.write_text(TEXTS[name], encoding="utf-8")
    puzzle = puzzlelens.load(path)
    assert puzzlelens.solve(puzzle).status == FILES[name]["status"]
    if "answer" in table:
        assert puzzlelens.check(puzzle).verdict == "correct"
    [again] = puzzlelens.save(puzzle, tmp_path / "again.toml")
    assert puzzlelens.load(again) == puzzle
    assert (puzzle.genre, puzzle.title) == (table["genre"], table.get("title"))


def test_the_genre_ids_stay(cli):
    released = set(INTERFACE["genres"].split())
    assert released <= {genre["id"] for genre in cli("genres", "--json").json["genres"]}
    assert released <= FILES.keys()


def test_the_public_names_stay():
    for name in INTERFACE["names"].split():
        assert name in puzzlelens.__all__
        assert getattr(puzzlelens, name).__name__ == name
    assert issubclass(puzzlelens.InputError, puzzlelens.PuzzleLensError)


@pytest.mark.parametrize("name", INTERFACE["functions"])
def test_a_function_takes_the_same_calls(name):
    released = INTERFACE["functions"][name].split()
    now = list(map(spelt, inspect.signature(getattr(puzzlelens, name)).parameters.values()))
    positional = [parameter for parameter in released if not parameter.startswith("*")]
    assert now[: len(positional)] == positional
    assert set(released) <= set(now)
    assert all("=" in added for added in set(now) - set(released))


@pytest.mark.parametrize("name", INTERFACE["attributes"])
def test_a_type_keeps_its_attributes(name):
    kind = getattr(puzzlelens, name)
    assert set(INTERFACE["attributes"][name].split()) <= {*dir(kind), *(field.name for field in fields(kind))}


@pytest.mark.parametrize("name", INTERFACE["flags"])
def test_a_command_keeps_its_flags(name):
    parameters = typer.main.get_command(app).commands[name].params
    flags = {flag for parameter in parameters for flag in (*parameter.opts, *parameter.secondary_opts)}
    assert set(INTERFACE["flags"][name].split()) <= flags


@pytest.mark.parametrize("command", INTERFACE["json"], ids=lambda command: command[:24])
def test_the_json_keeps_its_keys(command, cli):
    for name, text in TEXTS.items():
        Path(f"{name}.toml").write_text(text, encoding="utf-8")
    assert set(INTERFACE["json"][command].split()) <= key_paths(cli(*command.split(), "--json").json)
