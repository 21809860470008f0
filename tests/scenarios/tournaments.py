"""The sample tournaments, copied with changes."""

from tests.support import SAMPLES, run_jsonl

FOLDER = SAMPLES / "tournaments"


def sample(name):
    (path,) = FOLDER.glob(f"{name}.*")
    return path.read_text(encoding="utf-8")


def edited(name, *changes):
    text = sample(name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def saved(folder, *texts):
    """As files that are read in this order."""
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return folder


def records(folder, *texts):
    return run_jsonl(saved(folder, *texts))


def faults(folder, *texts):
    return [
        (found["rule"], found["severity"], found["expected"], found["recorded"])
        for record in records(folder, *texts)
        for found in record["findings"]
    ]


def unverified(folder, *texts):
    return " ".join(what for record in records(folder, *texts) for what in record["unverified"])
