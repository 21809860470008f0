"""axe-core finds nothing on any view of the site or any saved page, in light and in dark.

`npm ci` in web/ fetches it.
"""

import sys

import pytest

from holdem_audit._site.dispute_view import DISPUTES
from holdem_audit._site.messages import link_to
from holdem_audit._site.questions_view import POTS
from tests.exam.conftest import source_with
from tests.exam.test_bugs import WHEEL
from tests.reports.cases import PHONE, TWO_FAULTS
from tests.site.test_whole_site import VIEWS
from tests.support import ROOT, SAMPLES, run

pytestmark = pytest.mark.slow

MORE_VIEWS = {
    "an audited hand": link_to("audit", example="faults", hand="262000001002"),
    "a live game's books": link_to("books", name1="Ann", in1=20, out1=40, name2="Bo", in2=20),
    "a table to set": link_to("settle"),
    "a hand being built": link_to("settle", text="1/2, 300 effective. CO opens to 6"),
    "a faulty hand": link_to("settle", text=TWO_FAULTS),
    "a dispute": link_to("settle", text=next(iter(DISPUTES.values()))),
    "half-filled pots": link_to("pots", **POTS | {"ranking": "", "cards1": "Qh"}),
    "a refusal": link_to("pots", amount1=100, amount2="lots"),
    "omaha": link_to("lesson", name="omaha-3-high-and-low"),
    "a timed question": link_to("quiz", seed=31, seconds=600),
    "a marked answer": link_to("quiz", seed=32, count=1, topic="running-pot", given=1),
    "a score": link_to("quiz", seed=32, count=1, topic="running-pot", given=1, number=2),
}
PAGES = {
    "audit": ("check", SAMPLES / "faulty"),
    "player": ("check", "--hero", SAMPLES / "faulty", SAMPLES / "tournaments"),
    "lesson": ("explain", SAMPLES / "course" / "05-side-pots.txt"),
    "course": ("explain", SAMPLES / "rulings"),
    "books": ("ledger", SAMPLES / "evenings"),
    "prizes": ("ledger", SAMPLES / "host" / "tournament.csv"),
    "luck": ("luck", SAMPLES / "clean" / "pokerstars.txt"),
    "worksheet": ("quiz", "--seed", 1, "--count", 2),
    "scorecard": ("exam", "--only", "ranking", "--", sys.executable, "-c", source_with(WHEEL)),
}
_VIOLATIONS = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] }))
  .violations.flatMap(({ id, nodes }) => nodes.map(
    (node) => `${id}: ${node.target} ${node.any[0]?.message ?? ""}`
  ))"""


@pytest.fixture(scope="module")
def axe(server):
    file = ROOT / "web" / "node_modules" / "axe-core" / "axe.min.js"
    assert file.exists(), "run `npm ci` in web/"
    return file.read_text("utf-8")


def violations(page, axe):
    """In light on the screen as it is, and then in dark on a phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    found = page.evaluate(_VIOLATIONS)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    found += [f"dark: {one}" for one in page.evaluate(_VIOLATIONS)]
    page.emulate_media(color_scheme="light")
    return found


@pytest.mark.parametrize("name", VIEWS | MORE_VIEWS)
def test_a_view_of_the_site(visitor, axe, name):
    visitor.follow((VIEWS | MORE_VIEWS)[name])
    assert bool(visitor.texts(".refusal")) == (name == "a refusal")
    assert violations(visitor.page, axe) == []


@pytest.mark.parametrize("name", PAGES)
def test_a_saved_page(chromium, axe, tmp_path, name):
    command, *arguments = PAGES[name]
    path = tmp_path / "page.html"
    run(command, "--format", "html", "--output", path, *arguments)
    with chromium.new_page() as page:
        page.goto(path.as_uri())
        for row in page.locator(".hand:not([open]) > summary:visible").all()[:1]:
            row.click()
        assert violations(page, axe) == []


def test_axe_would_find_a_fault(chromium, axe):
    with chromium.new_page() as page:
        page.set_content("<main><h1>Title</h1><input></main>")
        assert any(one.startswith("label:") for one in violations(page, axe))
