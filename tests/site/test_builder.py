"""The hand builder in Chromium, at the size of a small phone."""

import pytest

from tests.reports.cases import PHONE
from tests.typed.builder.test_doubts import PASTED

pytestmark = pytest.mark.slow

OUT_OF_VIEW = """() => [...document.querySelectorAll(".so-far p, :is(.others, .turn) > *")]
  .filter((node) => {
    const { top, right, bottom, left } = node.getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth;
  }).map((node) => node.textContent)"""


class Thumb:
    """Counts its taps, and checks after each that the pots and the answer are in view."""

    def __init__(self, visitor):
        self.visitor, self.taps = visitor, 0

    def tap(self, *names):
        for name in names:
            self.visitor.click(name, "button")
            self._tapped()

    def pick(self, cards):
        for card in cards.split():
            self.visitor.view.locator(f'.picker [value="{card}"]').click()
            self.visitor.wait()
            self._tapped()

    def deal(self, *stacks):
        for row, stack in enumerate(stacks, 1):
            self.visitor.type(f"Player {row}: stack", str(stack))
        self.tap("Deal")

    def _tapped(self):
        self.taps += 1
        assert self.visitor.page.evaluate(OUT_OF_VIEW) == []
        assert self.visitor.page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    @property
    def text(self):
        return self.visitor.view.locator("textarea").input_value()


@pytest.fixture
def thumb(visitor):
    visitor.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    visitor.go("settle")
    return Thumb(visitor)


def test_a_three_way_all_in_takes_fifteen_taps_and_its_link_holds_it(thumb, visitor):
    thumb.deal(100, 300, 300)
    thumb.tap("All-in 100", "All-in 300", "All-in 300")
    assert visitor.texts(".pots-now b") == ["300", "400"]
    thumb.pick("Qc 9d 7s 4h 2c")
    assert visitor.view.get_by_role("checkbox", name="Queen of clubs").is_disabled()
    thumb.pick("Qs Kd Jc Jh Qh Ad")
    answer = ["Ann wins the main pot, 300", "Bo wins the side pot, 400"]
    assert (visitor.texts(".decided"), thumb.taps) == (answer, 15)
    link = visitor.page.evaluate("location.hash")
    visitor.go("settle")
    visitor.follow(link)
    assert visitor.texts(".decided") == answer


def test_undo_and_the_back_button_each_take_back_a_step(thumb, visitor):
    thumb.tap("One player more", "Deal", "Call 2", "Raise", "Pot 9", "Fold")
    assert thumb.text.splitlines()[3:] == ["Dee calls", "Ann raises to 9", "Bo folds"]
    visitor.page.go_back()
    visitor.wait()
    thumb.tap("Undo")
    assert thumb.text.splitlines()[3:] == ["Dee calls"]
    thumb.tap("Undo", "Set-up")
    assert visitor.texts(".setup h2") == ["4 players"]


def test_a_refused_amount_is_explained_and_can_be_put_right(thumb, visitor):
    thumb.tap("Deal", "Raise")
    visitor.type("Raise to", "3")
    visitor.page.keyboard.press("Enter")
    visitor.wait()
    assert "may raise to 4 or more, not 3" in visitor.texts(".refusal")[0]
    visitor.type("Raise to", "6")
    thumb.tap("Done")
    assert thumb.text.endswith("Ann raises to 6\n")


def test_a_slip_is_asked_about_ruled_and_played_on(thumb, visitor):
    thumb.tap("Deal", "Raise", "Pot 7", "Something went wrong", "Too small a bet or raise")
    visitor.type("What did Bo raise to?", "8")
    visitor.view.get_by_text("Yes", exact=True).click()
    thumb.tap("Done")
    assert "It is a raise to 12" in visitor.texts(".so-far")[0]
    thumb.tap("Play on as ruled", "Call 10")
    assert visitor.texts(".pots-now b") == ["31"]


def test_the_builder_follows_the_text(thumb, visitor):
    visitor.type("The hand", "1/2, 300 eff. CO opens to 6, BB calls.\nFlop Kd 7s 2c. BB checks")
    visitor.page.evaluate("document.activeElement.blur()")
    thumb.tap("Check")
    assert visitor.texts(".picker legend") == ["The turn: pick 1"]


def test_at_a_doubt_the_person_picks_the_action_or_calls_it_a_remark(thumb, visitor):
    visitor.go("settle", text=PASTED)
    assert (visitor.texts(".doubt q"), visitor.texts(".headline")) == (["BB gets sticky"], [])
    assert visitor.texts(".steps li")[-1] == "CO bets 8 CO bets 8"
    thumb.tap("Call 8", "It is a remark")
    assert visitor.texts(".decided") == ["BB wins the pot, 29"]
