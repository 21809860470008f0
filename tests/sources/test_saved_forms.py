"""However a history is saved, it gives the same hands, or a message that names the cause."""

import gzip
import io
import re
import subprocess
import sys
import zipfile

import pytest

from holdem_audit._values.user_text import read_user_text
from tests.support import ROOT, SAMPLES, run, run_jsonl

pytestmark = pytest.mark.slow

CLEAN = sorted((SAMPLES / "clean").iterdir())
ROOM_TEXTS = [
    path for path in CLEAN if path.suffix == ".txt" and path.stem not in ("plain", "ipoker")
]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


ANY_FILE = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 with a stray byte": lambda text: text.encode("utf-16") + b"\n",
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "no final newline": lambda text: text.rstrip().encode(),
    "gz": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"a/b.txt": text, "__MACOSX/a/._b.txt": b"\0\5\26\7"}),
    "gz in a zip": lambda text: zipped({"b.gz": gzip.compress(text.encode())}),
}
ROOM_TEXT = {
    "no blank lines": lambda text: "\n".join(filter(None, text.split("\n"))),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: "\t  " + text.replace("\n", "\n\t  "),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(": ", ":\xa0"),
    "titles": lambda text: (
        "Friday's game\n\n" + text.replace("\n\n\n", "\n\nThe next one\n\n") + "\n\nThanks, Ann"
    ),
    "forum tags": lambda text: f"[code]\n{text.strip()}\n[/code]",
    "quoted in an e-mail": lambda text: "On Friday, Ann wrote:\n> " + text.replace("\n", "\n> "),
    "nul bytes": lambda text: text.replace("\n", "\n\0"),
}


def outcome(*arguments, **options):
    return [(hand["id"], hand["status"], hand["net"]) for hand in run_jsonl(*arguments, **options)]


@pytest.mark.parametrize("sample", CLEAN, ids=lambda path: path.name)
def test_every_form_gives_the_same_result(sample, tmp_path):
    text, expected = sample.read_text("utf-8"), outcome(sample)
    assert {status for _, status, _ in expected} == {"clean"}
    forms = {name: save(text) for name, save in ANY_FILE.items()}
    if sample in ROOM_TEXTS:
        forms |= {name: change(text).encode() for name, change in ROOM_TEXT.items()}
    for name, data in forms.items():
        (tmp_path / "saved").write_bytes(data)
        assert outcome(tmp_path / "saved") == expected, name


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "cp1252"), ("Иван", "cp1251")])
def test_joined_files_of_two_encodings_keep_their_names(tmp_path, name, encoding):
    text = (SAMPLES / "clean/pokerstars.txt").read_text().replace("Ann", name)
    first, rest = text.split("\n\n\n\n", 1)
    (tmp_path / "a.txt").write_bytes(first.encode(encoding) + b"\n\n" + rest.encode("utf-8-sig"))
    assert [(name in net, status) for _, status, net in outcome(tmp_path)] == [(True, "clean")] * 3


def test_a_stray_byte_changes_no_other_line():
    sample = SAMPLES / "clean/pokerstars-ru.txt"
    assert outcome("-", input=b"caf\xe9\n\n" + sample.read_bytes()) == outcome(sample)


@pytest.mark.parametrize(
    ("sample", "name", "encoding"),
    [
        ("pokerstars-ru.txt", "Иван", "cp1251"),
        ("pokerstars.txt", "Иван", "cp1251"),
        ("pokerstars.txt", "Пётр", "cp1251"),
        ("ggpoker.txt", "Оля_77", "cp1251"),
        ("winamax.txt", "Ян", "cp1251"),
        ("pokerstars.txt", "José", "cp1252"),
        ("pokerstars.txt", "Conceição", "cp1252"),
        ("pokerstars.txt", "Zoééé", "cp1252"),
        ("winamax.txt", "Æøå", "cp1252"),
        ("ggpoker.txt", "Jääskeläinen", "cp1252"),
        ("winamax.txt", "Zoë", "cp1252"),
    ],
)
def test_names_in_an_encoding_of_one_byte(sample, name, encoding):
    text = (SAMPLES / "clean" / sample).read_text("utf-8").replace("Ann", name)
    data = text.encode(encoding, "replace")
    assert outcome("-", input=data) == outcome("-", input=data.decode(encoding).encode())
    assert name in outcome("-", input=data)[0][2]


@pytest.mark.parametrize(
    ("one", "other", "encoding"),
    [
        ("ÅÄÖ", "Müller", "cp1252"),
        ("Æøå", "José", "cp1252"),
        ("ÄÄ", "Søren", "cp1252"),
        ("Иван Петров", "PokerЦарь", "cp1251"),
    ],
)
def test_one_odd_name_does_not_change_the_alphabet_of_the_others(one, other, encoding):
    text = (SAMPLES / "clean/pokerstars.txt").read_text().replace("Ann", one).replace("Cy", other)
    assert {one, other} <= outcome("-", input=text.encode(encoding))[0][2].keys()


@pytest.mark.parametrize(("name", "encoding"), [("Я", "cp1251"), ("Æøå", "cp1252")])
def test_a_name_that_may_be_of_either_alphabet_changes_no_figure(name, encoding):
    text = (SAMPLES / "clean/pokerstars.txt").read_text().replace("Ann", name)
    narrow, utf8 = (
        [(status, sorted(net.values())) for _, status, net in outcome("-", input=text.encode(one))]
        for one in (encoding, "utf-8")
    )
    assert narrow == utf8


def test_a_house_profile_may_be_in_any_of_the_encodings(tmp_path):
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1251"):
        (tmp_path / "house.toml").write_bytes("# Пятница\r\nrake-cap = 1\r\n".encode(encoding))
        assert read_user_text(tmp_path / "house.toml") == "# Пятница\nrake-cap = 1\n"


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_the_usual_encodings_load_no_library(encoding):
    data = (SAMPLES / "clean/winamax.txt").read_text("utf-8").encode(encoding)
    command = [sys.executable, "-X", "importtime", "-m", "holdem_audit", "check", "-"]
    done = subprocess.run(command, input=data, capture_output=True, check=True, cwd=ROOT)
    assert b"user_text" in done.stderr
    assert not re.search(b"chardet|mammoth|openpyxl|striprtf", done.stderr)


def test_a_mangled_currency_sign_is_put_back():
    sample = SAMPLES / "clean/winamax.txt"
    assert "€" in sample.read_text("utf-8")
    assert outcome("-", input=sample.read_text("cp1252").encode()) == outcome(sample)


def test_several_rooms_in_one_file(tmp_path):
    (tmp_path / "all.txt").write_text(
        "\n\n".join(path.read_text("utf-8") for path in ROOM_TEXTS), "utf-8"
    )
    assert outcome(tmp_path / "all.txt") == outcome(*ROOM_TEXTS)


@pytest.mark.parametrize("form", ["crlf", "gz", "zip"])
def test_standard_input(form):
    sample = SAMPLES / "clean/pokerstars.txt"
    assert outcome("-", input=ANY_FILE[form](sample.read_text())) == outcome(sample)


@pytest.mark.parametrize("sample", CLEAN, ids=lambda path: path.name)
def test_a_file_still_being_written_never_changes_a_result(sample, tmp_path):
    if sample.stem in ("plain", "pokernow"):
        pytest.skip("its hands may end anywhere, or are written newest first")
    text, whole = sample.read_text("utf-8"), outcome(sample)
    for end in range(300, len(text), 197):
        (tmp_path / "part").write_text(text[:end], "utf-8")
        found = outcome(tmp_path / "part")
        assert found[:-1] == whole[: len(found) - 1], end
        assert "Traceback" not in run("check", tmp_path / "part").output
