"""Prints puzz.link addresses with pzpr, a printer that shares nothing with ours. Needs Node.js and Chromium.

python -m tools.pzpr_prints PATH_TO_PZPR OUT_DIR LINK_OR_PUZZLE_FILE... [--cell 40]

Each puzzle becomes <genre>-<n>.png, with the puzzle that the picture shows in <genre>-<n>.toml.
"""

import argparse
import io
import json
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from puzzlelens.files.sources import open_argument
from solver.files.puzzlink import link_to, puzzle_at
from tools.prints import save

Report = dict[str, Any]


def ask_pzpr(pzpr: Path, links: Sequence[str], cell_pixels: int | None = None) -> list[Report | None]:
    """What pzpr makes of each link, or None where it lacks the genre."""
    command = ["node", str(Path(__file__).with_suffix(".js")), str(pzpr), str(cell_pixels or "")]
    ran = subprocess.run(command, input=json.dumps(links), stdout=subprocess.PIPE, text=True, check=True)
    return list(json.loads(ran.stdout))


def _is_cut(theirs: str, ours: str) -> bool:
    kept, whole = (link.split("/", 4)[4] for link in (theirs, ours))
    return kept != whole and whole.startswith(kept)


def main() -> None:
    from playwright.sync_api import sync_playwright

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pzpr", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("puzzles", nargs="+")
    parser.add_argument("--cell", type=int, default=40, help="pixels")
    args = parser.parse_args()
    links = []
    for name in args.puzzles:
        for puzzle in open_argument(name).puzzles:
            if link := link_to(puzzle):
                links.append(link)
            else:
                print(f"{name}: has no link")
    counts: Counter[str] = Counter()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for link, report in zip(links, ask_pzpr(args.pzpr, links, args.cell), strict=True):
            puzzle = puzzle_at(link)
            # An older pzpr drops what it does not know, and the picture would then show another puzzle.
            if report is None or _is_cut(report["address"], link):
                print(f"{link}: this version of pzpr cannot show it")
                continue
            counts[puzzle.genre] += 1
            svg = report["svg"][report["svg"].index("<svg") :]
            page.set_content(f'<div style="display: inline-flex; padding: {args.cell}px">{svg}</div>')
            picture = Image.open(io.BytesIO(page.locator("div").screenshot()))
            save(args.out, counts[puzzle.genre], puzzle, picture)


if __name__ == "__main__":
    main()
