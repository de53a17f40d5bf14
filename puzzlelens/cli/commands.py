"""The commands and their options. Each imports its work late, so that `--help` is quick."""

import atexit
import errno
import gc
import io
import os
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from puzzlelens.cli import screen
from puzzlelens.defaults import TIME_LIMIT, Sparseness
from solver.errors import PuzzleLensError

if TYPE_CHECKING:
    from puzzlelens.actions.scanning import Wanted

INTERRUPTED = 130

app = typer.Typer(
    help="Photograph a paper puzzle and see the solution drawn on it.",
    epilog="Exit status: 0 all done; 1 no puzzle found, or one unsolved or wrong; 2 bad usage or file.",
    no_args_is_help=True,
    add_completion=False,
    # Rich's tables show each flag as if it took a value.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        screen.show(f"puzzlelens {version('puzzlelens')}")
        raise typer.Exit


@app.callback()
def _before_a_command(
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass


def _positive(seconds: float) -> float:
    if not 0 < seconds < 1e6:
        raise typer.BadParameter("give a number of seconds above 0 and below a million")
    return seconds


Files = Annotated[
    list[str], Argument(metavar="FILE", help="Images, PDFs, puzzle files or links.", show_default=False)
]
Genre = Annotated[
    str | None, Option(metavar="ID", help="A genre, or a family of them. Worked out if not given.")
]
Pieces = Annotated[
    str | None, Option(metavar="SET", help='For tangram or hullgrams, such as "3 squares, 2 triangles".')
]
Step = Annotated[
    str | None,
    Option(
        metavar="DEGREES", help="For hullgrams: pieces turn by multiples of this. Give any for all angles."
    ),
]
Options = Annotated[
    list[str] | None,
    Option(
        metavar="KEY=VALUE",
        help="What the print does not say; `puzzlelens genres` lists the keys. KEY=@FILE reads a text file.",
    ),
]
Pages = Annotated[str | None, Option(metavar="RANGE", help="Such as 3, 10-16 or 1,4-6.")]
TimeLimit = Annotated[float, Option(metavar="S", help="Seconds for each puzzle.", callback=_positive)]
AsJson = Annotated[bool, Option("--json", help="Print the results as JSON.")]
Debug = Annotated[Path | None, Option(metavar="DIR", help="Save a picture of each stage of reading here.")]
Key = Annotated[bool, Option("--key/--no-key", help="Add the solutions to a PDF or PNG.")]


def _wanted(
    genre: str | None,
    pieces: str | None,
    step: str | None,
    options: list[str] | None,
    time_limit: float = TIME_LIMIT,
) -> "Wanted":
    from puzzlelens.actions.scanning import Wanted
    from puzzlelens.cli.typed_options import typed_options

    return replace(Wanted.of(genre, pieces, step, typed_options(options or ())), time_limit=time_limit)


@app.command()
def solve(
    files: Files,
    genre: Genre = None,
    pieces: Pieces = None,
    step: Step = None,
    option: Options = None,
    pages: Pages = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Save the pages here with the solutions drawn on.")
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: AsJson = False,
    debug: Debug = None,
) -> None:
    """Solve every puzzle in the files."""
    from puzzlelens.cli.run import Run
    from puzzlelens.cli.solve import solve_files

    with Run(
        files, _wanted(genre, pieces, step, option, time_limit), pages, as_json=as_json, debug=debug
    ) as run:
        solve_files(run, out, time_limit)


@app.command()
def scan(
    files: Files,
    genre: Genre = None,
    pieces: Pieces = None,
    step: Step = None,
    option: Options = None,
    pages: Pages = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Save each puzzle here as a .toml file.")] = None,
    as_json: AsJson = False,
    debug: Debug = None,
) -> None:
    """Read the puzzles without solving them."""
    from puzzlelens.cli.run import Run
    from puzzlelens.cli.scan import scan_files

    with Run(files, _wanted(genre, pieces, step, option), pages, as_json=as_json, debug=debug) as run:
        scan_files(run, out)


@app.command()
def check(
    files: Files,
    puzzle: Annotated[
        str | None,
        Option(metavar="BLANK", help="The blank booklet or puzzle file, for when ink hides the clues."),
    ] = None,
    genre: Genre = None,
    pieces: Pieces = None,
    step: Step = None,
    option: Options = None,
    pages: Pages = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a table of the verdicts.")] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Save the sheets here with mistakes marked.")
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: AsJson = False,
    debug: Debug = None,
) -> None:
    """Judge answers, drawn on a sheet or typed, by the rules."""
    from puzzlelens.cli.check import check_files
    from puzzlelens.cli.run import Run

    with Run(
        files,
        _wanted(genre, pieces, step, option, time_limit),
        pages,
        as_json=as_json,
        debug=debug,
        other_inputs=[puzzle] if puzzle else [],
    ) as run:
        check_files(run, puzzle, csv, out, time_limit)


@app.command()
def hint(
    file: Annotated[
        str, Argument(metavar="FILE", help="An image, a PDF or a puzzle file, with any work so far.")
    ],
    where: Annotated[bool, Option("--where", help="Only say where to look.")] = False,
    count: Annotated[int, Option(metavar="N", min=1, help="Give this many hints, each after the last.")] = 1,
    every_step: Annotated[bool, Option("--every-step", help="Do not sum up a long working.")] = False,
    genre: Genre = None,
    pieces: Pieces = None,
    step: Step = None,
    option: Options = None,
    pages: Pages = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: AsJson = False,
) -> None:
    """Point out a mistake, or give the next step and explain it."""
    from puzzlelens.cli.hint import hint_files
    from puzzlelens.cli.run import Run

    with Run([file], _wanted(genre, pieces, step, option, time_limit), pages, as_json=as_json) as run:
        hint_files(run, count, time_limit, where_only=where, every_step=every_step)


@app.command()
def generate(
    genre: Annotated[
        str, Argument(metavar="GENRE", help="sudoku, shapelink, hullgrams, or one of their variants.")
    ],
    size: Annotated[str, Option(metavar="RxC", help="Rows by columns. A usual Sudoku is 9x9.")] = "8x8",
    seed: Annotated[
        int | None, Option(metavar="N", min=0, help="The same seed gives the same puzzle.")
    ] = None,
    count: Annotated[
        int, Option(metavar="N", min=1, max=200, help="Make this many, from successive seeds.")
    ] = 1,
    ragged: Annotated[bool, Option("--ragged", help="Give the board an uneven outline.")] = False,
    voids: Annotated[int, Option(metavar="N", min=0, help="Black out this many cells.")] = 0,
    sparseness: Annotated[Sparseness, Option(help="How few clues. At sparse, none is needless.")] = "sparse",
    out: Annotated[Path | None, Option(metavar="FILE", help="A name ending in .toml, .png or .pdf.")] = None,
    key: Key = True,
    pieces: Pieces = None,
    step: Step = None,
    sliding: Annotated[
        bool, Option("--sliding", help="Harder HullGrams: pieces may meet anywhere along an edge.")
    ] = False,
) -> None:
    """Make new Shapelink, Sudoku or HullGrams puzzles."""
    from puzzlelens.actions.scanning import Wanted
    from puzzlelens.cli.make import generate_puzzles

    generate_puzzles(
        Wanted.of(genre, pieces, step),
        size,
        seed,
        count,
        out,
        key=key,
        ragged=ragged,
        voids=voids,
        sparseness=sparseness,
        sliding=sliding,
    )


@app.command("print")
def print_(
    files: Files,
    out: Annotated[Path, Option(metavar="FILE", help="A name ending in .toml, .png or .pdf.")],
    genre: Genre = None,
    pieces: Pieces = None,
    step: Step = None,
    option: Options = None,
    pages: Pages = None,
    key: Key = False,
    time_limit: TimeLimit = TIME_LIMIT,
) -> None:
    """Print typed or scanned puzzles cleanly."""
    from puzzlelens.cli.make import print_files
    from puzzlelens.cli.run import Run

    with Run(files, _wanted(genre, pieces, step, option, time_limit), pages) as run:
        print_files(run, out, time_limit, key=key)


@app.command()
def genres(
    genre: Annotated[
        str | None, Argument(metavar="ID", help="Show the rules and options of this one.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the genres, or show the rules of one."""
    from puzzlelens.cli.listing import list_genres

    list_genres(genre, as_json=as_json)


@app.command()
def samples(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to copy them to.")] = Path("samples"),
) -> None:
    """Copy the sample puzzles to a folder."""
    from puzzlelens.cli.listing import copy_samples

    copy_samples(out)


@app.command("app")
def app_(
    port: Annotated[
        int | None, Option(metavar="N", min=1, max=65535, help="By default the first free from 8501.")
    ] = None,
    host: Annotated[
        str, Option(metavar="H", help="0.0.0.0 lets a phone on your network in. There is no login.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the page in a browser."""
    from puzzlelens.cli import launcher

    port = launcher.free_port(host, port)
    for line in launcher.announcement(host, port):
        screen.tell(line)
    launcher.launch(host, port, browser=not no_browser)


def main() -> None:
    # Our arrays are small and our own threads fill the cores, so OpenBLAS's threads only spin. NumPy reads
    # this when it is first imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A thread that makes many short NumPy calls waits this long after each one while another builds a model.
    sys.setswitchinterval(0.0005)
    # Imports and models make many objects and few cycles, so the usual frequent collections find nothing.
    gc.set_threshold(100_000)
    # Nor is there any use in the last one.
    atexit.register(gc.freeze)
    # Pillow warns of sizes that our own limit allows, and of odd metadata that we do not use.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output would otherwise take a Windows code page, which has no box drawing.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="puzzlelens")
    except PuzzleLensError as error:
        screen.complain(str(error))
        sys.exit(2)
    except OSError as error:
        # Files are complained of by name where they are written, so this is standard output.
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        screen.complain(f"cannot print the results: {os.strerror(error.errno).lower()}")
        # A normal exit would try the write again.
        os._exit(2)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            # A page being read cannot be interrupted, and a normal exit would wait for its thread.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
