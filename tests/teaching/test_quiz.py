"""The quiz. Its answers are checked against a reading of the printed question alone."""

import re
from itertools import chain, cycle, islice
from random import Random

import pytest
from treys import Card, Evaluator

from holdem_audit._cli.options import CannotRun
from holdem_audit._cli.quiz import quiz
from holdem_audit._teaching.quiz import drills
from holdem_audit._teaching.quiz.questions import HARD, NotUnderstood, QuestionPart, accepts, mark
from holdem_audit._values.cards import parse_cards
from holdem_audit._values.chips import ONE
from holdem_audit._values.ranking import Category, hand_value, strength
from tests.support import SAMPLES, audit_one, run
from tests.teaching.hands import SIDE_POT, SMALL_RAISE, with_awkward_names

pytestmark = pytest.mark.slow

every_level = pytest.mark.parametrize("level", range(3))


def dealt(topic, level, count=5):
    return list(drills.generated([topic], level, count, None, Random(7)))


def chips_in(question):
    """What each player has put in, antes aside; the antes; and who has folded."""
    totals, street, folded, antes = dict.fromkeys(question.players, 0), {}, set(), 0
    for line in question.play:
        name, figures = line.split()[0], [int(figure) for figure in re.findall(r"\d+", line)]
        if name in ("The", "Nobody") or " shows " in line:
            street = {}
        elif " ante" in line:
            antes += figures[0] * (figures[1] if "each" in line else 1)
        elif "folds" in line:
            folded.add(name)
        elif figures:
            added = figures[0] - street.get(name, 0) * ("raises" in line)
            street[name] = street.get(name, 0) + added
            totals[name] += added
    return totals, antes, folded


def typed(question, play):
    """The question as a hand in the typed notation, one line of play to a line from the third."""
    game, seats = (line.removesuffix(".") for line in question.setting[:2])
    lines = [re.sub(r"^\d+ players ante.*|.* for the table", "# antes", line) for line in play]
    lines = [re.sub(r"^The (\w+) is", r"\1", line).replace("blind,", "blind") for line in lines]
    lines = [re.sub(r"calls (\d+)", r"calls \1 more", line) for line in lines]
    return "\n".join([game, seats.replace("Stacks, clockwise", "Seats"), *lines, ""])


def answers(question):
    return [p.answer // ONE if isinstance(p.answer, int) else set(p.answer) for p in question.parts]


@every_level
def test_the_running_pot_is_the_sum_of_the_chips_named(level):
    for question in dealt("running-pot", level):
        totals, antes, _ = chips_in(question)
        assert answers(question) == [sum(totals.values()) + antes]


def peeled(question):
    """Each pot with who may win it, and then what goes back and to whom."""
    left, dead, folded = chips_in(question)
    second, most = sorted(left.values())[-2:]
    owner = max(left, key=left.get)
    left[owner] = second
    pots = []
    while live := {name for name in left if left[name] and name not in folded}:
        layer = min(left[name] for name in live)
        pots.append((sum(min(layer, chips) for chips in left.values()) + dead, live))
        left, dead = {name: max(0, chips - layer) for name, chips in left.items()}, 0
    return pots, [most - second, {owner}] if most > second else [0]


@every_level
def test_side_pots_agree_with_peeling_layers_by_hand(level):
    for question in dealt("side-pots", level):
        pots, back = peeled(question)
        assert answers(question) == [len(pots), *chain(*pots), *back]


def test_hard_side_pots_have_antes_folded_chips_and_sometimes_a_short_blind():
    questions = dealt("side-pots", HARD, 12)
    for question in questions:
        totals, antes, folded = chips_in(question)
        assert antes
        assert any(totals[name] for name in folded)
    assert any(re.search("big blind.*all-in", line) for q in questions for line in q.play)


@every_level
@pytest.mark.parametrize(
    ("topic", "beyond", "rule"),
    [("minimum-raise", -1, "raise-too-small"), ("pot-limit-maximum", 1, "bet-too-large")],
)
def test_a_raise_to_the_answer_is_legal_and_one_chip_beyond_is_not(topic, beyond, rule, level):
    for question in dealt(topic, level):
        name, (answer,) = re.search(r"that (\w+) may", question.asks)[1], answers(question)
        for to, expected in ((answer, set()), (answer + beyond, {rule})):
            hand = audit_one(typed(question, [*question.play, f"{name} raises to {to}"]))
            assert {found.rule for found in hand.findings} - {"truncated-hand"} == expected


@every_level
def test_who_acts_next_is_whose_turn_it_is_in_the_printed_hand(level):
    for question in dealt("who-acts-next", level):
        hand = audit_one(typed(question, question.play))
        assert answers(question) == [{hand.playback.pending.player}]


@every_level
def test_the_printed_hand_has_its_only_error_on_the_answers_line(level):
    for question in dealt("spot-the-error", level):
        findings = audit_one(typed(question, question.play)).findings
        assert [f.line - 2 for f in findings if f.rule != "truncated-hand"] == answers(question)


@every_level
def test_who_wins_agrees_with_another_evaluator(level):
    def cards(text):
        return [Card.new(card) for card in parse_cards(" ".join(re.findall(".[♣♦♥♠]", text)))]

    evaluator = Evaluator()
    for question in dealt("who-wins", level):
        board = cards(question.setting[0])
        ranks = {line.split()[0]: evaluator.evaluate(cards(line), board) for line in question.play}
        assert answers(question) == [{n for n in ranks if ranks[n] == min(ranks.values())}]


def test_hard_questions_have_full_tables_and_big_blind_antes():
    questions = dealt("running-pot", HARD, 8)
    assert any(len(q.players) == 9 and "big-blind ante" in q.setting[0] for q in questions)


def test_hard_showdowns_are_close_and_of_every_class():
    classes = set()
    for question in dealt("who-wins", HARD, 45):
        moment = question.scene.moment
        held = [hand_value(seat.cards + moment.boards[0]) for seat in moment.seats.values()]
        *_, second, best = sorted(value.category for value in held)
        assert second == best
        classes.add(best)
    assert classes == set(Category)


@every_level
def test_pot_odds_count_only_the_chips_that_the_caller_can_match(level):
    for question in dealt("pot-odds", level):
        name = re.search(r"cost (\w+)", question.asks)[1]
        before, antes, _ = chips_in(question)
        called = audit_one(typed(question, [*question.play, f"{name} calls"]))
        reach = called.playback.by_name[name].wagered // ONE
        call, prize = reach - before[name], sum(min(reach, n) for n in before.values()) + antes
        assert answers(question) == [call, prize, int(100 * call / (call + prize) + 0.5)]
        assert (level == HARD) == (max(before.values()) > reach)


@every_level
def test_the_rake_is_taken_from_the_called_chips_alone(level):
    for question in dealt("rake", level):
        totals, antes, _ = chips_in(question)
        second, most = sorted(totals.values())[-2:]
        pot = sum(totals.values()) + antes - (most - second)
        percent, _, cap = map(int, re.findall(r"\d+", question.setting[2]))
        rake = min(cap, pot * percent // 100)
        assert answers(question) == [rake, pot - rake]
        assert (level == HARD) == (most > second)


@every_level
def test_splits_agree_with_dealing_out_each_pot_a_chip_at_a_time(level):
    for question in dealt("split-pots", level, 3):
        chip, moment = int(re.search(r"\d+", question.setting[2])[0]), question.scene.moment
        worth = {
            n: strength(s.cards + moment.boards[0]) for n, s in moment.seats.items() if s.cards
        }
        won = dict.fromkeys(worth, 0)  # from the button's left
        for amount, live in peeled(question)[0]:
            best = [n for n in won if n in live and worth[n] == max(worth[m] for m in live)]
            for name in islice(cycle(best), amount // chip):
                won[name] += chip
        assert answers(question) == [won[part.prompt.split()[3]] for part in question.parts]
        assert any("odd chips" in line for line in question.working)


@every_level
def test_the_fixed_limit_answer_is_the_only_legal_raise(level):
    for question in dealt("fixed-limit", level, 8):
        due = audit_one("House rules: tda\n" + typed(question, question.play)).playback.pending
        assert answers(question) == [0 if due.barred else due.most // ONE]


@pytest.mark.parametrize("topic", ["running-pot", "side-pots", "pot-odds", "rake", "split-pots"])
def test_the_drawn_table_does_not_give_the_pot_away(topic):
    (question,) = drills.dealt_quiz(1, "easy", [topic], 1)
    assert not question.scene.shows_pot


def test_the_drawn_table_is_the_one_that_the_play_leads_to():
    for question in dealt("minimum-raise", HARD):
        totals, antes, folded = chips_in(question)
        moment = question.scene.moment
        assert moment.pot == ONE * (sum(totals.values()) + antes)
        assert {name for name, seat in moment.seats.items() if seat.status == "folded"} == folded


def test_marking_needs_no_terminal():
    (question,) = drills.dealt_quiz(1, "easy", ["running-pot"], 1)
    answer = question.parts[0].written()
    assert mark(question, 0, answer) == (True, "Right.")
    assert mark(question, 0, "1") == (False, f"No, it is {answer}.")


@pytest.mark.parametrize("arguments", [("harder", [], 1), ("easy", ["luck"], 1), ("easy", [], 0)])
def test_a_quiz_that_does_not_exist_is_refused(arguments):
    with pytest.raises(drills.NoQuestion):
        drills.dealt_quiz(1, *arguments)


@pytest.mark.parametrize(
    ("reply", "right"), [("29", True), ("28.57%", True), ("29 percent", True), ("28", False)]
)
def test_ways_to_write_a_percentage(reply, right):
    assert accepts(QuestionPart("", 29 * ONE, "%"), reply, ()) == right


def test_a_seed_repeats_the_quiz_and_another_does_not():
    first, again, other = (run("quiz", "--worksheet", "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again
    assert first.partition("\n")[2] != other.partition("\n")[2]


def test_the_worksheet_keeps_its_answers_for_the_key():
    sheet = run("quiz", "--worksheet", "--topic", "side-pots", "-n", 3, "--seed", 1).stdout
    questions, key = sheet.split("Answer key")
    assert questions.count("Question ") == key.count("Answer ") == 3
    assert "main pot" not in questions


def test_the_worksheet_draws_the_table_and_leaves_room():
    sheet = run("quiz", "-", "--worksheet", "--topic", "side-pots", input=SIDE_POT).stdout
    drawing = " ".join(sheet.partition("Answer key")[0].replace("─", "").split())
    assert "Bo (SB) Cy (BB) all-in all-in bet 300 bet 300 ╭╮ │ Pot ? │ ╰╯ bet 100" in drawing
    assert drawing.count("_" * 72) == 4


def test_a_closed_standard_input_is_refused(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(CannotRun, match="standard input is closed"):
        quiz.main(["-n1"], standalone_mode=False)


@pytest.fixture
def side_pot(tmp_path):
    (tmp_path / "hand.txt").write_text(SIDE_POT)
    return ["quiz", tmp_path / "hand.txt", "--topic", "side-pots"]


def test_right_answers_score_and_show_no_working(side_pot):
    output = run(*side_pot, input="2\n300\nann bo cy\n$400\nCy and Bo\nnone\n").stdout
    assert output.count("Right.") == 6
    assert "3 × 100" not in output
    assert output.endswith("Score: 1 of 1\n")


def test_a_wrong_answer_shows_the_working(side_pot):
    output = run(*side_pot, input="2\n400\nAnn Bo Cy\n?\nBo Cy\n0\n").stdout
    assert "No, it is 300." in output
    assert "The answer is 400." in output
    assert "Main pot: 3 × 100 = 300" in output
    assert "Score: 0 of 1\nTo practise: side-pots (0 of 1)" in output


def test_a_typo_is_asked_again_at_no_cost(side_pot):
    output = run(*side_pot, input="two\n2\n300\nAnne Bo Cy\nAnn Bo Cy\n400\nBo Cy\n0\n").stdout
    assert "no player 'Anne'; did you mean 'Ann'?" in output
    assert "Score: 1 of 1" in output


@pytest.mark.parametrize("ending", ["q\n", ""])
def test_stopping_early_scores_what_was_answered(ending):
    result = run("quiz", "--seed", 1, input=f"?\n{ending}")
    assert (result.exit_code, "Score: 0 of 1" in result.stdout) == (0, True)


@pytest.mark.parametrize("reply", ["1500", "1,500", "$1500", "1.5k", "to 1500", "1500 chips"])
def test_ways_to_write_a_figure(reply):
    assert accepts(QuestionPart("", 1500 * ONE), reply, ())


@pytest.mark.parametrize("reply", ["100 200", "lots", "1..2", "9" * 99])
def test_what_is_not_a_figure(reply):
    with pytest.raises(NotUnderstood):
        accepts(QuestionPart("", ONE), reply, ())


@pytest.mark.parametrize(
    ("reply", "still_in", "meant"),
    [
        *((reply, "ABC", "ABC") for reply in ("all", "Everyone.", "all three", "all 3 of them")),
        *((reply, "AB", "AB") for reply in ("both", "Both of them", "all")),
        *((reply, "ABC", "BC") for reply in ("all but A", "everybody except a", "both B and C")),
    ],
)
def test_all_and_both_mean_those_still_in_the_hand(reply, still_in, meant):
    assert accepts(QuestionPart("", tuple(meant)), reply, tuple("ABCD"), tuple(still_in))
    assert not accepts(QuestionPart("", tuple("ABCD")), reply, tuple("ABCD"), tuple(still_in))


@pytest.mark.parametrize("reply", ["both", "all four"])
def test_a_count_that_does_not_fit_is_asked_again(reply):
    with pytest.raises(NotUnderstood, match="3 players are still in"):
        accepts(QuestionPart("", tuple("AB")), reply, tuple("ABC"), tuple("ABC"))


def test_all_may_win_the_main_pot_whoever_has_folded():
    for question in drills.dealt_quiz(1, "hard", ("side-pots",), 5):
        prompts = [part.prompt for part in question.parts]
        first, *later = [at for at, prompt in enumerate(prompts) if prompt.startswith("Who may")]
        assert mark(question, first, "all").right
        assert not any(mark(question, at, "all").right for at in later)


def test_names_may_hold_spaces_commas_and_each_other():
    players = ("Al", "Al B", "Andy", "x, y")
    assert accepts(QuestionPart("", ("Al B", "Andy", "x, y")), "al b, andy and x, y", players)
    assert not accepts(QuestionPart("", ("Al B",)), "Al", players)


@every_level
def test_a_ruling_agrees_with_the_tda_worked_by_hand(level):
    for question in dealt("rulings", level, 12):
        (answer,), slip = answers(question), question.play[-1]
        assert "TDA Rules 2026" in question.setting[-1]
        seats = question.scene.moment.seats
        if "out of turn" in " ".join(question.play[-2:]):
            early = question.play[-2].split()[0]
            if "checks out" in question.play[-2]:
                heads_up = sum(seat.status != "folded" for seat in seats.values()) == 2
                assert answer == (0 if heads_up else 2 * int(slip.split()[-1]))
            elif "checks" in slip:
                able = question.scene.moment.able()
                assert answer == {able[(able.index(early) + 1) % len(able)]} != {early}
            else:
                assert answer == 2 * int(slip.split()[-1])
            continue
        standing, full = street_so_far(question)
        figure = int(re.search(r"\d+", slip)[0])
        if "single" in slip:
            assert answer == (figure if '"raise"' in slip or not standing else standing)
        elif "puts in" in slip or " raises to" in slip:
            assert answer == standing
        else:
            is_raise = not standing or '"raise' in slip or 2 * (figure - standing) >= full
            assert answer == standing + full * is_raise


def street_so_far(question):
    """The bet that stands before the last line of play, and what a full raise adds."""
    standing = full = question.scene.big_blind // ONE
    for line in question.play[:-1]:
        if line.startswith("The "):
            standing, full = 0, question.scene.big_blind // ONE
        elif made := re.search(r"(?:bets|raises to) (\d+)", line):
            standing, full = int(made[1]), max(full, int(made[1]) - standing)
    return standing, full


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("house", "title"), [("wsop", "WSOP"), ("roberts", "Robert's Rules")])
def test_a_ruling_is_asked_under_the_chosen_book(house, title, level):
    options = ("--topic", "rulings", "--level", level, "--house", house, "--seed", 1, "-n", 2)
    sheet = " ".join(run("quiz", "--worksheet", *options).stdout.split())
    assert (sheet.count(f"Rule book: {title}"), sheet.count(f"Rule: {title}")) == (2, 2)


def test_own_hands_give_every_topic():
    sheet = run("quiz", SAMPLES / "course", "--worksheet", "--seed", 1, "-n", 15).stdout
    topics = re.findall(r"Question \d+: (.*)", sheet)
    assert topics == [topic.replace("-", " ") for topic in drills.TOPICS]


def test_a_faulty_hand_is_asked_about_only_for_its_fault():
    sheet = run("quiz", "-", "--worksheet", input=SMALL_RAISE).stdout
    assert re.findall(r"Question \d+: (.*)", sheet) == ["spot the error"]
    assert "4. Bo raises to 80" in sheet
    assert "Answer 1: line 4" in sheet


def test_hands_with_nothing_to_ask_are_refused():
    result = run("quiz", "-", "--worksheet", "--topic", "pot-limit-maximum", input=SIDE_POT)
    assert (result.exit_code, "no question on pot-limit-maximum" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("form", "name"), [("text", "a|b"), ("markdown", r"a\|b"), ("html", "&lt;img")]
)
def test_names_stay_text_on_a_worksheet(form, name):
    sheet = run("quiz", "-", "--format", form, input=with_awkward_names(SIDE_POT)).stdout
    assert name in sheet
    assert "\x1b" not in sheet
    unfenced = re.sub(r"(?ms)^```text$.*?^```$", "", sheet) if form == "markdown" else sheet
    assert form == "text" or "<img" not in unfenced.replace("\\<", "")
