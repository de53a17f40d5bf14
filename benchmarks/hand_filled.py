"""Reads and checks real photos of Sudokus that were filled in by hand, with no genre given.

python -m benchmarks.hand_filled [PART_OF_NAME...]

The writer made no mistakes. To plant one, a written digit is copied over a different one in the photo.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from random import Random

import cv2
import numpy as np

import puzzlelens
from benchmarks.reading_cases import DATA
from solver.puzzle.board import Cell
from vision.arrays import Picture
from vision.mesh import Mesh

FOLDER = DATA / "hand-filled-sudoku"
_INSIDE = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * 0.45


def digits_in(label: str) -> dict[Cell, str]:
    return {divmod(index, 9): digit for index, digit in enumerate(label) if digit.isdecimal()}


def with_cell_copied(picture: Picture, mesh: Mesh, source: Cell, target: Cell) -> Picture:
    quads = [mesh.to_pixels(cell + _INSIDE).astype(np.float32) for cell in (source, target)]
    moved = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(*quads), picture.shape[1::-1])
    inside = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), quads[1].astype(np.int32), (1,)) > 0
    light = np.median(picture[inside], axis=0) / np.median(moved[inside], axis=0)
    copied = picture.copy()
    copied[inside] = np.clip(moved[inside] * light, 0, 255)
    return copied


def measure(path: Path, label: dict[str, str]) -> Counter[str]:
    printed, written = digits_in(label["printed"]), digits_in(label["written"])
    tally = Counter({"photos": 1, "written digits": len(written)})
    sudokus = [
        found for found in puzzlelens.scan(path) if found.puzzle.genre == "sudoku" and not found.problem
    ]
    if not sudokus:
        return tally + Counter(["refused"])
    found = max(sudokus, key=lambda found: len(found.puzzle.clues.items() & printed.items()))
    read = {(row, column): text for row, column, text in (found.puzzle.answer or puzzlelens.Marks()).written}
    checked = puzzlelens.check(found)
    doubts = len(checked.doubts) + len(checked.work_doubts)
    tally.update(
        {
            "print exact as read": found.puzzle.clues == printed,
            "print exact after repair": checked.puzzle.clues == printed,
            "digits right as read": len(read.items() & written.items()),
            "digits read where none is": len(read.keys() - written.keys()),
            "called wrong": checked.verdict == "wrong",
            "called wrong with no doubt": checked.verdict == "wrong" and not doubts,
            "doubts shown": doubts,
        }
    )
    pairs = [(a, b) for a in written for b in written if written[a] != written[b]]
    if pairs and found.reading and found.origin and found.origin.document:
        source, target = Random(path.name).choice(pairs)
        picture = with_cell_copied(found.origin.document.page(1).picture, found.reading.mesh, source, target)
        data = cv2.imencode(".jpg", picture[..., ::-1])[1].tobytes()
        hints = [
            puzzlelens.hint(each) for each in puzzlelens.scan(data) if not (each.problem or each.drawn_on)
        ]
        tally["planted"] += 1
        tally["located"] += any(hint.kind == "mistake" and hint.where == (target,) for hint in hints)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART_OF_NAME", default=[""])
    parts = parser.parse_args().parts
    cv2.setNumThreads(1)
    labels, total = json.loads((FOLDER / "labels.json").read_text(encoding="utf-8")), Counter[str]()
    for path in sorted(path for path in FOLDER.glob("*.jpg") if any(part in path.name for part in parts)):
        total.update(tally := measure(path, labels[path.name[:5]]))
        is_right = tally["print exact as read"] and tally["digits right as read"] == tally["written digits"]
        if not is_right or tally["called wrong"] or tally["located"] < tally["planted"]:
            print(f"{path.name}: {dict(tally)}", flush=True)
    print(dict(total))


if __name__ == "__main__":
    main()
