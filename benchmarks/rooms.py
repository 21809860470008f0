"""Many hands in each room's format: copies of its sample, or of real files."""

import csv
import io
import random
import re
import shutil
import string
from collections import Counter
from math import ceil
from pathlib import Path

from holdem_audit import audit_path

SAMPLES = Path(__file__).parent.parent / "samples" / "clean"
_NAME = re.compile(r"\b(?:Ann|Bo|Cy|Dee|Eli|Fay|Gus)\b")
_CARD = re.compile(r"(?<=[-\[ (,])(10|[2-9TJQKA])([shdc])(?=[-\], )])")
_COPIES_PER_FILE = 100


def varied(text: str, rng: random.Random) -> str:
    suits = dict(zip("shdc", rng.sample("shdc", 4), strict=True))
    names = {
        name: "".join(rng.choices(string.ascii_lowercase, k=7)) for name in _NAME.findall(text)
    }
    text = _NAME.sub(lambda match: names[match[0]], text)
    return _CARD.sub(lambda match: match[1] + suits[match[2]], text)


def copy_sample(room: str, total: int, folder: Path) -> None:
    """Files the size of a long session, with new names and suits. The hand numbers repeat."""
    (sample,) = SAMPLES.glob(f"{room}.*")
    rng, text = random.Random(1), sample.read_text("utf-8")
    heading = ""
    if sample.suffix == ".csv":
        heading, text = "entry\n", "".join(_first_cells(text)[1:])
    folder.mkdir()
    for number in range(ceil(total / len([*audit_path(sample)]) / _COPIES_PER_FILE)):
        body = "\n\n".join(varied(text, rng) for _ in range(_COPIES_PER_FILE))
        (folder / f"{number}{sample.suffix}").write_text(heading + body, "utf-8")


def copy_real_files(sources: tuple[Path, ...], room: str, total: int, folder: Path) -> None:
    """That room's files among `sources`, unchanged, as many times as make `total` hands."""
    hands = Counter(Path(hand.file) for hand in audit_path(*sources) if hand.site == room)
    files = [file for file in hands if file.is_file()]  # not those inside archives
    if not files:
        raise SystemExit(f"there are no real {room} files")
    folder.mkdir()
    for number, file in enumerate(files * ceil(total / sum(hands[file] for file in files))):
        shutil.copyfile(file, folder / f"{number}-{file.name}")


def _first_cells(text: str) -> list[str]:
    """A PokerNow log's entries alone, since copies cannot share its times and row numbers."""
    return [
        '"{}"\n'.format(row[0].replace('"', '""')) for row in csv.reader(io.StringIO(text)) if row
    ]
