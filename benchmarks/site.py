"""Time the site in Chromium, from choosing a file to its answer, and then each of the main views.

    python -m benchmarks.site FOLDER [COUNT...]

FOLDER is one that web/build has written, and each COUNT a number of hands: by default 1 and
100,000. Needs Playwright, Chromium and Linux, whose /proc gives the browser's memory.
"""

import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from tabulate import tabulate

from benchmarks.hands import write_repeated
from tests.site.serving import SiteServer
from tests.site.visitor import PATIENCE_MS, Visitor


def steps(visitor: Visitor, file: Path) -> dict[str, Callable[[], object]]:
    def follow(link: str) -> None:
        visitor.view.locator(link).last.click()
        visitor.wait()

    def save_the_report() -> None:
        follow(".tabs a:text('Reports')")
        with visitor.page.expect_download():
            visitor.view.locator("[data-download][data-format=json]").click()

    return {
        "from choosing the file to the answer": partial(visitor.choose, "Choose files", file),
        "the findings": partial(follow, ".tabs a:text('Findings')"),
        "the list of hands": partial(follow, ".tabs a:text('Hands')"),
        "a search": partial(visitor.type, "Search", "clean"),
        "one hand, opened": partial(follow, ".hand-index a"),
        "the books": partial(follow, ".tabs a:text('Books')"),
        "the books at another rate": partial(visitor.type, "What chips are worth", "2"),
        "every hand saved as JSON": save_the_report,
    }


def usage(browser: Browser) -> tuple[float, int]:
    """The CPU seconds of all the browser's processes, and the peak megabytes of the largest."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = "".join(Path(f"/proc/{each['id']}/status").read_text() for each in processes)
    peak = max(map(int, re.findall(r"VmHWM:\s*([0-9]+) kB", statuses)))
    return sum(each["cpuTime"] for each in processes), peak // 1024


def measure(browser: Browser, url: str, file: Path) -> Iterator[list[str]]:
    page = browser.new_page()
    page.set_default_timeout(PATIENCE_MS)
    visitor = Visitor(page)

    def start() -> None:
        page.goto(f"{url}#view=audit")
        page.wait_for_selector("body[data-python=ready]")

    for name, step in ({"starting Python": start} | steps(visitor, file)).items():
        began, (cpu_before, _) = time.perf_counter(), usage(browser)
        step()
        seconds, (cpu, megabytes) = time.perf_counter() - began, usage(browser)
        if refusals := visitor.texts(".refusal"):
            sys.exit(f"{name}: {refusals[0]}")
        yield [name, f"{seconds:.1f}", f"{cpu - cpu_before:.1f}", f"{megabytes:,}"]


def main(site: Path, counts: list[int]) -> None:
    with SiteServer(site) as server, sync_playwright() as driver, TemporaryDirectory() as scratch:
        for count in counts:
            file = Path(scratch, "hands.txt")
            write_repeated(str(file), count, distinct=min(count, 10_000))
            with driver.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                rows = list(measure(browser, server.url, file))
            headers = (f"Hands: {count:,}", "Seconds", "CPU seconds", "Peak MB so far")
            print(tabulate(rows, headers, "github", disable_numparse=True), end="\n\n", flush=True)
        server.shutdown()


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(count) for count in sys.argv[2:]] or [1, 100_000])
