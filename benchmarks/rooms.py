"""Many hands in each room's format: copies of its sample with new names and suits."""

import csv
import io
import random
import re
import string
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "samples" / "clean"
_NOT_COPIED = ("pokerstars", "ohh", "phh", "plain")
_NAME = re.compile(r"\b(?:Ann|Bo|Cy|Dee|Eli|Fay|Gus)\b")
_CARD = re.compile(r"(?<=[-\[ (,])(10|[2-9TJQKA])([shdc])(?=[-\], )])")
_COPIES_PER_FILE = 100


def room_samples() -> list[Path]:
    return [path for path in sorted(SAMPLES.iterdir()) if path.stem not in _NOT_COPIED]


def varied(text: str, rng: random.Random) -> str:
    suits = dict(zip("shdc", rng.sample("shdc", 4), strict=True))
    names = {
        name: "".join(rng.choices(string.ascii_lowercase, k=7)) for name in _NAME.findall(text)
    }
    text = _NAME.sub(lambda match: names[match[0]], text)
    return _CARD.sub(lambda match: match[1] + suits[match[2]], text)


def copies_of_sample(sample: Path, copies: int, folder: Path) -> Path:
    """A folder of files the size of a long session. The hand numbers repeat."""
    rng, text = random.Random(1), sample.read_text("utf-8")
    heading = ""
    if sample.suffix == ".csv":
        heading, text = "entry\n", "".join(_first_cells(text)[1:])
    target = folder / sample.stem
    target.mkdir()
    for number in range(copies // _COPIES_PER_FILE):
        body = "\n\n".join(varied(text, rng) for _ in range(_COPIES_PER_FILE))
        (target / f"{number}{sample.suffix}").write_text(heading + body, "utf-8")
    return target


def _first_cells(text: str) -> list[str]:
    """A PokerNow log's entries alone, since copies cannot share its times and row numbers."""
    return [
        '"{}"\n'.format(row[0].replace('"', '""')) for row in csv.reader(io.StringIO(text)) if row
    ]
