"""The time from a key to the next frame of the page's board: `python -m benchmarks.page_speed`."""

import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from puzzlelens.cli.launcher import free_port

ROOT = Path(__file__).resolve().parents[1]
STACKS = [[1]] * 50
BOARDS = {
    "9x9 Sudoku, writing": ((ROOT / "samples" / "sudoku" / "morning.toml").read_text(), "Hints & check", "5"),
    "9x9 Sudoku, editing": ((ROOT / "samples" / "sudoku" / "morning.toml").read_text(), "Edit clues", "5"),
    "50x50 nonogram, shading": (
        f'genre = "nonogram"\ntop = {STACKS}\nleft = {STACKS}',
        "Hints & check",
        "Enter",
    ),
}
TIMER = """window.delays = [];
addEventListener("keydown", (event) =>
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - event.timeStamp))), true);"""


def main() -> None:
    port = free_port("127.0.0.1", None)
    command = [sys.executable, "-m", "puzzlelens", "app", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page()
            page.wait_for_timeout(5000)
            for name, (text, view, key) in BOARDS.items():
                page.goto(f"http://127.0.0.1:{port}/?way=paste")
                page.get_by_role("textbox").fill(text)
                page.get_by_role("button", name="Open text").click()
                page.get_by_role("link", name=view).click()
                page.get_by_role("application").focus()
                page.wait_for_timeout(3000)
                page.evaluate(TIMER)
                for each in [key, "ArrowRight", key, "ArrowDown"] * 10:
                    page.keyboard.press(each)
                    page.wait_for_timeout(250)
                delays = page.evaluate("delays")
                print(f"{name}: median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
