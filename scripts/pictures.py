"""Regenerate docs/pictures and docs/ready. Needs Chromium, and a Chinese font for page-zh.png."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
READY = PICTURES.parent / "ready"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]


def rivercross(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "rivercross", *arguments], check=True)


def photograph(browser: Browser, lang: str, picture: Path) -> None:
    """The classic, four crossings in, with the next one hinted."""
    with TemporaryDirectory() as folder:
        file = Path(folder) / "page.html"
        rivercross("play", "--lang", lang, "-o", file)
        page = browser.new_page(viewport={"width": 1366, "height": 640}, reduced_motion="reduce")
        page.goto(file.as_uri())
        for button in ["#step"] * 4 + ["#hint"]:
            page.wait_for_selector("body:not(.moving)")
            page.dispatch_event(button, "click")  # unlike a real click, it leaves no button highlighted
        page.wait_for_selector("body:not(.moving)")
        page.screenshot(path=picture, full_page=True)


def photograph_worksheet(browser: Browser, picture: Path) -> None:
    """The top of a pupil's page, beside the key."""
    with TemporaryDirectory() as folder:
        file = Path(folder) / "class.html"
        rivercross("generate", "4", "--family", "weights", "--level", "2", "--lang", "en", "-o", file)
        page = browser.new_page(viewport={"width": 1500, "height": 640})
        page.goto(file.as_uri())
        page.add_style_tag(
            content="body { display: flex; gap: 6mm } aside, .sheet ~ .sheet { display: none }"
        )
        page.add_style_tag(content="section { flex: 1; margin: 0 }")
        page.screenshot(path=picture)


def main() -> None:
    chromium = shutil.which(os.environ.get("RIVERCROSS_CHROMIUM") or "chromium")
    if not chromium:
        sys.exit("put chromium on PATH, or name it in RIVERCROSS_CHROMIUM")
    PICTURES.mkdir(exist_ok=True)
    READY.mkdir(exist_ok=True)
    rivercross("play", "--lang", "en", "-o", READY / "monks.html")
    rivercross("ask", "wolf-goat-cabbage", "--lang", "en", "-o", READY / "worksheet.html")
    rivercross("graph", "--lang", "en", "-o", PICTURES / "graph.svg")
    rivercross("graph", "--lang", "en", "--layout", "grid", "-o", PICTURES / "grid.svg")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        photograph(browser, "en", PICTURES / "page.png")
        photograph(browser, "zh", PICTURES / "page-zh.png")
        photograph_worksheet(browser, PICTURES / "worksheet.png")


if __name__ == "__main__":
    main()
