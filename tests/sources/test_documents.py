"""What else lies in a folder of histories, and what mail and word processors do to one."""

import re
import textwrap
import zipfile

import pytest

from tests.support import ROOT, SAMPLES, run, run_jsonl

HISTORY = (SAMPLES / "clean" / "ggpoker.txt").read_text(encoding="utf-8")
DOCUMENTS = {
    "changelog": "Changes\n\n* More bounds checks\n* Faster syntax checks.\n* Fewer checks\n",
    "log of calls": "Monday\nthe parser calls 3 helpers\nthe lexer calls 2 more\n",
    "seating plan": "Dinner\nSeat 1: Ann\nSeat 2: Bo\n",
    "note": "Total pot of the office lottery: 40\n",
    "spreadsheet": "item,task\n1,run the checks\n2,more checks\n",
    "settings": '# Our house\nlimit-cap = 4\nreopens = "a full raise"\n',
    "program": "from random import choice\n\nplayers: list[str] = ['Ann'] * 2\nbutton = 0\n",
    "release notes": "2022-07: ported to 3 languages, C, C++, C#, by Smith & Co\n",
    "remarks in JSON": '{"why": "At 1/2 the BB calls 20, and Ann is all-in with AK."}\n',
    "manual": "# Logs\n\nA hand:\n\n```\nvariant = 'NT'\nstarting_stacks = [...]\n```\nEnd.\n",
    "our page on open formats": (ROOT / "docs" / "open-formats.md").read_text(encoding="utf-8"),
}


def check_beside_a_history(folder, text):
    (folder / "hands.txt").write_text(HISTORY, encoding="utf-8")
    (folder / "other.txt").write_text(text, encoding="utf-8")
    return run("check", folder)


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_document_in_a_folder_is_skipped(tmp_path, kind):
    result = check_beside_a_history(tmp_path, DOCUMENTS[kind])
    assert result.exit_code == 0, result.output
    assert "1 file skipped (not a hand history)" in result.output


@pytest.mark.parametrize(
    "text",
    [
        "Ann: raises 20 to 40\nBo: folds\n",
        "*** SUMMARY ***\nTotal pot 40\n",
        "Platz 1: Ann (100 Chips)\nPlatz 2: Bo (90 Chips)\nAnn: passt\n",
        HISTORY + "\n\nAnn: folds\n",
    ],
    ids=["play", "summary", "seats in another language", "one line beside hands"],
)
def test_the_remains_of_a_hand_are_still_reported(tmp_path, text):
    assert "error[" in check_beside_a_history(tmp_path, text).output


@pytest.mark.parametrize(
    "text",
    [
        "75-150 nl, utg is allin for 260, hijack then says 370. is that even allowed?",
        "NL100\nCO R2.5, SB(me, AdQc) R10, CO C\nQs8d6d B7 C",
        "At 1/2 the lowjack flats, and the cut off jams for 40.",
    ],
)
def test_a_typed_hand_is_known_by_any_word_of_the_vocabulary(tmp_path, text):
    (tmp_path / "hand.txt").write_text(text)
    assert [hand["site"] for hand in run_jsonl(tmp_path)] == ["plain"]


def test_a_spreadsheet_that_cannot_be_opened_is_an_error_only_if_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "costs.ods", "w") as archive:
        for name in ("mimetype", "META-INF/manifest.xml", "content.xml"):
            archive.writestr(name, "")
    result = check_beside_a_history(tmp_path, "")
    assert (result.exit_code, "OpenDocument" in result.output) == (0, True)
    assert "error[unreadable-file]" in run("check", tmp_path / "costs.ods").output


def verdicts(path):
    return [(hand["status"], hand["net"]) for hand in run_jsonl(path)]


@pytest.mark.parametrize("quotes", ["", "> "])
@pytest.mark.parametrize(("parameter", "soft"), [("", " "), (";\n delsp=yes", "  ")])
def test_a_flowed_mail_gives_the_clean_result(tmp_path, quotes, parameter, soft):
    lines = [
        f"{soft}\n{quotes}".join(textwrap.wrap(line, 64, break_on_hyphens=False))
        for line in HISTORY.splitlines()
    ]
    body = "".join(f"{quotes}{line}\n" for line in lines).replace(": folds\n", ": folds \n")
    assert body.count("\n") > len(lines)
    head = f"From: a@example.org\nContent-Type: text/plain; format=flowed{parameter}\n\n"
    (tmp_path / "mail.eml").write_text(head + body, encoding="utf-8")
    assert verdicts(tmp_path / "mail.eml") == verdicts(SAMPLES / "clean" / "ggpoker.txt")


@pytest.mark.parametrize("name", ["pokernow.csv", "pokernow-json.json", "ohh.ohh"])
def test_curly_quotes_give_the_clean_result(tmp_path, name):
    text = (SAMPLES / "clean" / name).read_text(encoding="utf-8")
    curled = re.sub(r'(?<![^\s\[{(])"', "\u201c", text).replace('"', "\u201d")
    (tmp_path / name).write_text(curled.replace("'", "\u2019"), encoding="utf-8")
    assert verdicts(tmp_path / name) == verdicts(SAMPLES / "clean" / name)
