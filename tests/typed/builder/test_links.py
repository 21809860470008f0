"""Links that the released site gave out. They are frozen: each must open for good."""

import json

import pytest

from holdem_audit._site.router import Router

_SEATS = "No-limit+hold%27em%2C+blinds+10%2F20%0ASeats%3A+Ann+"
_ALL_IN = (
    f"{_SEATS}100+%28button%29%2C+Bo+300%2C+Cy+300%0AAnn+all-in%0ABo+raises+to+300%0ACy+calls%0A"
    "Board+Qc+9d+7s+4h+2c%0AAnn+shows+Qh+Ad%0ABo+shows+Qs+Kd%0ACy+shows+Jc+Jh%0A"
)
_SHORT_RAISE = (
    f"{_SEATS}1000+%28button%29%2C+Bo+1000%2C+Cy+1000%2C+Dee+1000%0A"
    "Dee+raises+to+60%0AAnn+raises+to+70%0A"
)
_FORUM = (
    "1%2F2+NL%2C+%24300+eff.+UTG+limps%2C+Hero+opens+to+12+with+AhKh+in+CO%2C+BTN+calls%2C+blinds+"
    "fold%2C+UTG+calls.%0AFlop+%28%2439%29+Kd+7s+2c.+UTG+x%2C+Hero+b25%2C+BTN+c%2C+UTG+f.%0ATurn+"
    "%28%2489%29+4h.+x%2Fx%0ARiver+%28%2489%29+9d.+Hero+bets+50%2C+BTN+calls+and+mucks.%0A"
)
_ROOM = (
    "PokerStars+Hand+%231%3A+Hold%27em+No+Limit+%2810%2F20%29+-+2024%2F01%2F01+10%3A00%3A00+ET%0A"
    "Table+%27T%27+6-max+Seat+%231+is+the+button%0ASeat+1%3A+Ann+%28500+in+chips%29%0A"
    "Seat+2%3A+Bo+%28500+in+chips%29%0AAnn%3A+posts+small+blind+10%0ABo%3A+posts+big+blind+20%0A"
    "***+HOLE+CARDS+***%0AAnn%3A+folds%0AUncalled+bet+%2810%29+returned+to+Bo%0A"
    "Bo+collected+20+from+pot%0A***+SUMMARY+***%0ATotal+pot+20+%7C+Rake+0%0A"
)
LINKS = {
    f"text={_ALL_IN}": "Bo wins the side pot, 400",
    f"text={_ALL_IN}&house=pokerstars": "House rules: pokerstars",
    f"text={_SHORT_RAISE}&house=tda": "Poker TDA Rules",
    f"text={_ALL_IN}{_SHORT_RAISE}&number=2": "Under-raise",
    f"text={_FORUM}": "Hero wins the pot, 189",
    f"text={_ROOM}": "Bo wins the pot, 20",
}


@pytest.mark.parametrize("fields", LINKS, ids=LINKS.values())
def test_a_released_link_opens_with_its_answer(fields):
    reply = json.loads(Router("samples", "uploads").answer("settle", f"view=settle&{fields}"))
    assert LINKS[fields] in reply["text"]
    assert "refusal" not in reply["text"]
