"""Time and memory to decode and read simulated photos, warm: `python -m benchmarks.reading_speed`."""

import multiprocessing
import time
from pathlib import Path

import cv2
import numpy as np

from benchmarks import reading_cases as cases
from solver.catalogue import all_genres
from tools.simulate.photos import Damage
from vision.input.files import open_document
from vision.pipeline import read_page

SIZES = ((1500, 2000), (3000, 4000), (6000, 8000))


def read_all(files: list[bytes]) -> tuple[list[float], float, int]:
    seconds, boards = [], 0
    for data in [files[0], *files]:
        started = time.perf_counter()
        found = read_page(open_document(data).page(1), all_genres()).boards
        seconds.append(time.perf_counter() - started)
        boards += len(found) * (len(seconds) > 1)
    # getrusage would count the memory of the parent, which made the photos.
    peak = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")
    )
    return seconds[1:], int(peak.split()[1]) / 1024, boards


def main() -> None:
    photos = [cases.simulated(page, page, 112, Damage(blur=1.6)).page.picture for page in cases.CONTEST_PAGES]
    for size in SIZES:
        files = [cv2.imencode(".jpg", cv2.resize(photo[..., ::-1], size))[1].tobytes() for photo in photos]
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            seconds, megabytes, boards = fresh.apply(read_all, (files,))
        print(
            f"{np.prod(size) / 1e6:.0f} MP: median {np.median(seconds):.2f} s, worst {max(seconds):.2f} s, "
            f"{megabytes:.0f} MB, {boards} of 15 boards found"
        )


if __name__ == "__main__":
    main()
