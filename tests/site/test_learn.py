"""The course and the quiz, in Chromium."""

import pytest

from holdem_audit._site.learn_view import lesson_files
from holdem_audit._teaching.quiz.drills import TOPICS, dealt_quiz
from tests.reports.cases import PHONE, PROJECTOR, SMALL_PROJECTOR, STEPS_OUT_OF_VIEW, press
from tests.site.visitor import PATIENCE_MS, Visitor
from tests.support import SAMPLES, run

pytestmark = pytest.mark.slow


def answer(visitor, reply):
    """By keyboard alone: the focus is always on what comes next."""
    visitor.page.keyboard.type(reply)
    visitor.page.keyboard.press("Enter")
    visitor.wait()


def test_a_lesson_is_stepped_through_and_then_changed(visitor):
    visitor.go("learn")
    files = [*SAMPLES.glob("course/*.txt"), *SAMPLES.glob("rulings/*.txt")]
    assert len(visitor.texts(".lessons li")) == len(files)
    visitor.view.get_by_role("link", name="Side pots").click()
    visitor.wait()
    visitor.page.keyboard.press("End")
    assert visitor.texts(".could") == ["Bo +100, Cy -300, Ann +200"]
    visitor.click("Change this hand")
    lesson = (SAMPLES / "course" / "05-side-pots.txt").read_text("utf-8")
    assert visitor.view.locator("textarea").input_value() == lesson


def test_a_quiz_is_marked_and_scored(visitor):
    first, second = dealt_quiz(7, count=2)
    visitor.go("learn")
    visitor.type("Questions", "2")
    visitor.type("Seed", "7")
    visitor.click("Start the quiz", "button")
    assert visitor.texts(".told li") == list(first.play)
    assert len(visitor.texts(".seat")) == len(first.players)

    for part in first.parts:
        answer(visitor, part.written())
    assert set(visitor.texts(".marked strong")) == {"Right."}
    assert visitor.texts(".why") == list(first.working)
    answer(visitor, "")
    answer(visitor, "dunno")
    assert visitor.texts(".refusal") == ["Try again: give one number, such as 300"]
    visitor.view.locator("[name=reply]").clear()
    for _ in second.parts:
        answer(visitor, "1")
    assert visitor.texts(".marked strong")[0] == f"No, it is {second.parts[0].written()}."
    answer(visitor, "")
    assert visitor.texts(".total") == ["Score: 1 of 2"]
    assert visitor.page.url.endswith("#view=quiz&level=easy&count=2&seed=7&book=tda")

    visitor.click("Try these again", "button")
    assert visitor.texts("h2") == ["Question 1 of 2: running pot"]


def test_a_seed_gives_the_command_lines_questions_on_every_topic(visitor):
    visitor.go("learn", seed=3, level="medium", count=len(TOPICS))
    visitor.click("Start the quiz", "button")
    arguments = ("--seed", 3, "--level", "medium", "--count", len(TOPICS), "--format", "html")
    saved = visitor.download("Save as a worksheet, with answers")
    assert saved.strip() == run("quiz", *arguments).stdout.strip()


def test_when_the_time_is_up_the_question_is_missed(visitor):
    visitor.go("quiz", seed=7, count=1, seconds=1)
    visitor.view.get_by_text("Time is up.").wait_for()
    visitor.click("See the score", "button")
    assert visitor.texts(".total") == ["Score: 0 of 1"]


@pytest.mark.parametrize("size", [SMALL_PROJECTOR, PROJECTOR])
def test_every_step_of_every_lesson_is_in_one_view(visitor, size):
    visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
    for name in lesson_files(SAMPLES):
        visitor.go("lesson", name=name)
        assert visitor.view.locator("hand-stepper").first.evaluate(STEPS_OUT_OF_VIEW) == [], name


def test_back_returns_to_the_step_of_a_lesson(visitor):
    visitor.go("lesson", name="05-side-pots")
    press(visitor.page, *["ArrowRight"] * 4)
    visitor.click("Next lesson")
    assert visitor.texts(".count")[0].startswith("1 /")
    visitor.page.go_back()
    visitor.wait()
    assert visitor.texts(".event") == ["Bo raises to 300, all-in"]
    assert visitor.texts(".layer-1 .brick small") == ["Bo"]


def test_back_returns_to_the_same_place_in_the_list_of_lessons(visitor):
    visitor.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    visitor.go("learn")
    link = visitor.view.locator(".lessons a").last
    link.click()
    visitor.wait()
    visitor.page.go_back()
    visitor.wait()
    assert 0 <= link.bounding_box()["y"] < PHONE[1]


def test_on_a_phone_the_timer_is_in_view_with_the_answer(visitor):
    visitor.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    visitor.go("quiz", seed=2, level="hard", topic="side-pots", count=1, seconds=120)
    visitor.view.get_by_role("button", name="Check").scroll_into_view_if_needed()
    assert visitor.page.evaluate("scrollY") > 100
    assert 0 <= visitor.view.get_by_role("timer").bounding_box()["y"] < PHONE[1]


def test_a_student_has_no_answer_key_and_resumes_in_a_new_tab(visitor, server):
    first = dealt_quiz(21, count=2)[0]
    visitor.go("quiz", seed=21, count=2)
    assert not visitor.view.get_by_text("Save as a worksheet").is_visible()
    answer(visitor, first.parts[0].written())

    with visitor.page.context.new_page() as page:
        page.goto(f"{server.url}#view=learn")
        page.wait_for_selector("body:not([data-python=loading])", timeout=PATIENCE_MS)
        student = Visitor(page)
        student.click("Resume your quiz")
        assert student.texts(".marked strong") == ["Right."]
        student.click("Start again", "button")
        assert student.texts(".marked strong") == []


def test_a_finished_quiz_is_not_left_for_the_next_student(visitor):
    visitor.go("quiz", seed=22, count=1, topic="running-pot")
    visitor.click("Pass", "button")
    visitor.click("See the score", "button")
    assert "seed=22" not in visitor.page.evaluate("JSON.stringify(localStorage)")
    visitor.go("learn")
    assert not visitor.view.get_by_text("Resume your quiz").is_visible()


def test_a_reply_that_is_not_yet_sent_outlasts_a_reload_and_is_not_marked(visitor):
    visitor.go("quiz", seed=23, count=2, topic="running-pot")
    field = visitor.view.locator("[name=reply]")
    field.fill("12")
    visitor.page.reload()
    field.wait_for(timeout=PATIENCE_MS)
    assert (field.input_value(), visitor.texts(".marked")) == ("12", [])
    answer(visitor, "")
    visitor.click("Next question", "button")
    assert field.input_value() == ""
