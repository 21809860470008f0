"""Settle a dispute: the hand builder, the answer in short, and then the hand explained in full.

The address holds the hand's text. A button adds `do`, an offer to take with the form's answers,
or `open`, a part of the controls to show. Neither stays in the address.
"""

from collections.abc import Sequence

from holdem_audit._reports.explanation import beside
from holdem_audit._reports.html.hand_rows import MOST_HANDS, HandRow, explain_page
from holdem_audit._reports.html.poker_table import Json, still
from holdem_audit._site.messages import FormFields, Response, link_to, rendered
from holdem_audit._teaching import built_hand
from holdem_audit._teaching.ending import win_text
from holdem_audit._teaching.explain import Told
from holdem_audit._teaching.moments import moments_of
from holdem_audit._teaching.story import game_in_words, positions_of
from holdem_audit._typed.builder import setup as table
from holdem_audit._typed.builder.building import Builder
from holdem_audit._typed.builder.offers import HandSoFar, Offer, Refused
from holdem_audit._values import cards
from holdem_audit._values.house import RULE_BOOKS, built_in_house

_SETTINGS = tuple(name for name in table.Setup._fields if name not in ("players", "house"))
DISPUTES = {
    "Who wins the side pot?": """\
No-limit hold'em, blinds 10/20
Seats: Ann 100 (button), Bo 300, Cy 300
Ann all-in
Bo raises to 300
Cy calls
Board Qc 9d 7s 4h 2c
Ann shows Qh Ad
Bo shows Qs Kd
Cy shows Jc Jh
""",
    "Is that a raise?": """\
No-limit hold'em, blinds 10/20
Seats: Ann 1000 (button), Bo 1000, Cy 1000, Dee 1000
Dee raises to 60
Ann raises to 70
""",
    "A hand from a forum": """\
1/2 NL, $300 eff. UTG limps, Hero opens to 12 with AhKh in CO, BTN calls, blinds fold, UTG calls.
Flop ($39) Kd 7s 2c. UTG x, Hero b25, BTN c, UTG f.
Turn ($89) 4h. x/x
River ($89) 9d. Hero bets 50, BTN calls and mucks.
""",
}


def show(fields: FormFields) -> Response:
    try:
        if fields["open"] == "setup" or (fields["do"] != "start" and not fields["text"].strip()):
            return _setting_up(fields)
        if not fields["do"]:
            return _hand(fields)
        built = _done(fields)
    except Refused as refusal:
        again = _setting_up if fields["do"] == "start" else _hand
        return again(fields, str(refusal))
    house = fields["house"] if built.house else ""
    address = link_to("settle", text=built.text, house=house)
    return _hand(FormFields(address.removeprefix("#")), moved=True)


def page(fields: FormFields) -> Response:
    hands = built_hand.told_hands(fields["text"], fields.house())
    return Response(explain_page(hands[:MOST_HANDS], len(hands[MOST_HANDS:])), "hand.html")


def _done(fields: FormFields) -> Builder:
    builder = Builder(fields["text"], fields.house())
    match fields["do"].split(" ", 1):
        case ["start"] if builder.may_need_seats:
            return builder.seated(_setup_in(fields, builder))
        case ["start"]:
            return Builder.at(_setup_in(fields, builder))
        case ["undo"]:
            return builder.undone() or builder
        case ["remark"]:
            return builder.with_remark()
        case ["book", name]:
            return builder.under(name)
        case ["ruled", number]:
            return built_hand.played_on(builder, number)
    answers = {name: " ".join(fields.all(name)) for name in fields.as_dict()}
    if size := fields["size"]:
        answers["amount"] = size
    return builder.take(fields["do"], answers, keep_doubt=bool(fields["more"]))


def _setup_in(fields: FormFields, builder: Builder) -> table.Setup:
    """From the form if it was sent, and otherwise from the hand, if there is one."""
    if not fields["players"]:
        return table.Setup.of(builder.point.playback) if builder.point else table.Setup()
    count = fields.place("players", table.MOST_PLAYERS)
    players = [
        table.NameAndStack(fields[f"name{row}"].strip() or usual, fields[f"stack{row}"])
        for row, usual in enumerate(table.USUAL_NAMES[:count], 1)
    ]
    settings = {name: fields[name] for name in _SETTINGS if fields[name] or name != "game"}
    setup = table.Setup(tuple(players), house=fields["book"], **settings)
    return setup.seating(fields.number("seats", count))


def _setting_up(fields: FormFields, refusal: str = "") -> Response:
    builder = Builder(fields["text"], fields.house())
    setup = _setup_in(fields, builder)
    return rendered(
        "dispute_setup.html",
        setup=setup,
        table=table,
        book=_book(setup.house),
        refusal=refusal,
        hand=builder,
    )


def _hand(fields: FormFields, refusal: str = "", moved: bool = False) -> Response:
    hands = built_hand.told_hands(fields["text"], fields.house())
    number = fields.place("number", len(hands))
    told = hands[number - 1]
    if told.answers and told.story is None and len(hands) == 1:  # cards, and no hand to build on
        return rendered("answer.html", answer=told.answers[0])
    builder = Builder(fields["text"], fields.house()) if built_hand.is_one_typed(hands) else None
    point = builder.point if builder else None
    return rendered(
        "dispute.html",
        fields=fields,
        moved=moved,
        refusal=refusal,
        row=HandRow(told.result, told.story, answers=told.answers),
        number=number,
        count=len(hands),
        builder=builder,
        opened=builder and _opened(builder, fields, told),
        picture=point and _picture(point),
        game=point and game_in_words(point.playback),
        book=point and _book(point.playback.house.name),
        pots=built_hand.pots_now(point.playback) if point else (),
        steps=list(built_hand.steps_of(builder)) if builder else (),
        answer=built_hand.answer_of(builder, told),
        ruling=builder and built_hand.open_ruling(told),
        ways_on=built_hand.ways_on(told),
        deck=cards,
        beside=beside,
        win_text=win_text,
    )


def _opened(builder: Builder, fields: FormFields, told: Told) -> Offer | None:
    """The offer whose questions are on show. Cards that are due need no tap to ask for them."""
    offers: Sequence[Offer] = (*builder.offers, *builder.slips)
    if key := fields["do"] or fields["open"]:
        return next((o for o in offers if o.key == key and o.questions and not o.barred), None)
    if not builder.offers or built_hand.open_ruling(told) or builder.reading.doubt:
        return None
    return offers[0] if offers[0].wants_cards else None


def _book(house: str) -> str:
    """The rule book that has the same rules as this profile, or else the profile itself."""
    rules = built_in_house(house)
    alike = (book for book in RULE_BOOKS if built_in_house(book)._replace(name=house) == rules)
    return next(alike, house)


def _picture(point: HandSoFar) -> Json:
    playback = point.playback
    positions = positions_of(playback)
    picture = still(moments_of(playback)[-1], positions, playback.sizes.big_blind)
    if point.to_act:
        picture["frame"]["actor"] = list(positions).index(point.to_act)
    return picture
