"""Small hands that the teaching tests share, and ways to explain them."""

import json
import textwrap

from tests.support import run

SIDE_POT = """\
No-limit hold'em, blinds 10/20
Seats: Ann 100 (button), Bo 300, Cy 300
Ann all-in
Bo raises to 300
Cy calls
Board Qc 9d 7s 4h 2c
Ann shows Qh Ad
Bo shows Qs Kd
Cy shows Jc Jh
"""
SMALL_RAISE = """\
No-limit hold'em, blinds 10/20
Seats: Ann 500 (button), Bo 500, Cy 500
Ann raises to 60
Bo raises to 80
Cy folds
Ann folds
"""
AWKWARD_NAMES = ("</script><img src=x onerror=alert(1)>", "a|b", "*c*\x1b[31m`")


def with_awkward_names(hand):
    for plain, awkward in zip(("Ann", "Bo ", "Cy"), AWKWARD_NAMES, strict=True):
        hand = hand.replace(plain, json.dumps(awkward) + " " * plain.endswith(" "))
    return hand


def explained(text, *options):
    return run("explain", "-", *options, input=textwrap.dedent(text))


def words_of(text, *options):
    """The explanation with its layout taken out."""
    return " ".join(explained(text, *options).stdout.split())
