"""Redraws the samples from their typed files, and the README's picture from the simulated photo.

python -m tools.draw_samples
"""

from pathlib import Path

from PIL import Image

import puzzlelens
from puzzlelens.sample_files import SAMPLES
from solver.catalogue import layout_of
from solver.clues.at_ends import ColouredRuns
from solver.clues.graphs import Patches
from tools.pictures.sheets import HOUSE_FONT, SAMPLE_SEEDS, SHEETS
from tools.simulate.photos import Damage, photograph
from vision.draw.printing import print_picture

PHOTOGRAPHED = SAMPLES / "shapelink-basic" / "first.toml"
ON_THE_PAGE = [*sorted(SAMPLES.glob("shapelink-*/*.toml")), SAMPLES / "sudoku" / "morning.toml"]
"""As many as one sheet holds."""
README_PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "overlay.jpg"
SEED = 6
GOOD_LIGHT = Damage(
    tilt=16, rotation=-4, curl=0.025, shadow=0.1, glare=0.05, contrast=0.97, show_through=0.015
)


def draw_pictures() -> None:
    """These have no typed form. Flat colours keep their files small."""
    for name, (genre, draw) in SHEETS.items():
        (SAMPLES / genre).mkdir(exist_ok=True)
        draw(SAMPLE_SEEDS[name], HOUSE_FONT).image.quantize(64).save(
            SAMPLES / genre / f"{name}.png", optimize=True
        )


def main() -> None:
    draw_pictures()
    typed = {path: puzzlelens.load(path) for path in sorted(SAMPLES.glob("*/*.toml"))}
    for path, puzzle in typed.items():
        picture = Image.fromarray(print_picture(puzzle).picture)
        is_coloured = layout_of(puzzle).has(ColouredRuns, Patches)
        (picture if is_coloured else picture.convert("L")).save(path.with_suffix(".png"), optimize=True)
    puzzlelens.save([typed[path] for path in ON_THE_PAGE], SAMPLES / "page.pdf")

    sheet = print_picture(typed[PHOTOGRAPHED], cell_size=110, margin=1.1).picture
    photo = Image.fromarray(photograph(sheet, SEED, GOOD_LIGHT).picture)
    photo.save(SAMPLES / "photo.jpg", quality=80)

    solved = puzzlelens.overlay(*map(puzzlelens.solve, puzzlelens.scan(SAMPLES / "photo.jpg")))
    both = Image.new("RGB", (photo.width * 2 + 24, photo.height), "white")
    both.paste(photo, (0, 0))
    both.paste(solved, (photo.width + 24, 0))
    both.thumbnail((1400, 1400))
    README_PICTURE.parent.mkdir(exist_ok=True)
    both.save(README_PICTURE, quality=85)


if __name__ == "__main__":
    main()
