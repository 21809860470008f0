"""Questions that one small form answers: who wins, the least raise, who may raise, and the pots."""

import re
from collections import deque
from typing import NamedTuple

from holdem_audit._replay.dealer import Dealer
from holdem_audit._replay.playback import Deal, Options
from holdem_audit._reports.html.poker_table import Json, labels, layers_of
from holdem_audit._reports.pots import hands_shown, payouts, working
from holdem_audit._site.messages import FormFields, Refusal, Response, rendered
from holdem_audit._teaching import answers
from holdem_audit._teaching.calculator import PotForm, PotSolution, SumError, solve, typed_amount
from holdem_audit._teaching.decisions import Decision
from holdem_audit._teaching.moments import moments_of
from holdem_audit._values.cards import HIDDEN, NO_SUIT, RANKS, CardError, Cards, parse_card
from holdem_audit._values.chips import Chips
from holdem_audit._values.chips import format_chips as fmt
from holdem_audit._values.events import BOARD_SIZES, FLOP, PREFLOP, TURN, Action, Board, Post, Seat
from holdem_audit._values.hand import Conventions, Hand, Stakes
from holdem_audit._values.house import House, built_in_house
from holdem_audit._values.variants import HOLDEM, VARIANTS

HAND_ROWS = range(1, 11)
WAGER_ROWS = range(1, 7)
_STREETS = {"flop": FLOP, "turn": TURN}
_ASKER = "the player"
_BLINDS = ("the small blind", "the big blind")
_CARD = re.compile(r"(10|[^\s,-])([cdhs♣♦♥♠♧♢♡♤]?)\ufe0f?", re.IGNORECASE)
_SUITED = re.compile(r"((?:10|[2-9TJQKA]){2})([so])", re.IGNORECASE)
# Neither says which cards share a suit, and the "d" or "s" is no suit of the last card.
_SUITED_IN_OMAHA = re.compile(r"^((?:10|[2-9TJQKA]){4,6}) ?(?:ds|ss)$", re.IGNORECASE)
POT_ROWS = range(1, 11)  # of the form: one for each seat
# The fields of the form, as an example.
POTS = {
    **{"name1": "Ann", "amount1": "100", "name2": "Bo", "amount2": "250"},
    **{"name3": "Cy", "amount3": "400", "name4": "Dee", "amount4": "500"},
    **{"name5": "Eve", "amount5": "20", "folded5": "on", "ranking": "Ann, Bo=Cy, Dee"},
}


def who_wins(fields: FormFields) -> Response:
    variant = VARIANTS.get(fields["game"] or HOLDEM.name)
    if variant is None:
        raise Refusal(f"no game '{fields['game'][:20]}'")
    holdings: dict[str, Cards] = {}
    offsuit = set()
    for row in HAND_ROWS:
        name, text = fields[f"name{row}"].strip() or f"Player {row}", fields[f"cards{row}"].strip()
        if not text:
            continue
        if name in holdings:
            raise Refusal(f"{name} is listed twice")
        if shorthand := _SUITED.fullmatch(text):  # AKs is suited, and no king of spades
            text = shorthand[1]
            offsuit |= {name} if shorthand[2] in "oO" else set()
        elif variant != HOLDEM:
            text = _SUITED_IN_OMAHA.sub(r"\1", text)
        holdings[name] = _cards(text)
    board = _cards(fields["board"])
    if len(holdings) < 2 or len(board) < BOARD_SIZES[FLOP]:
        count = answers.IN_WORDS[variant.hole_cards]
        wanted = f"the board, and {count} cards each for two or more players"
        return rendered("answer.html", wanted=wanted)
    return rendered("answer.html", answer=answers.who_wins(board, holdings, None, offsuit, variant))


def _cards(text: str) -> Cards:
    cards = []
    for rank, suit in _CARD.findall(text):
        if (plain := rank.upper().replace("10", "T")) not in RANKS:
            raise CardError(f"'{rank}{suit}' is not a card such as Kh, or a rank such as K")
        cards.append(parse_card(plain + suit) if suit else plain + NO_SUIT)
    return tuple(cards)


class _Wager(NamedTuple):
    player: str
    to: Chips
    all_in: bool


def least_raise(fields: FormFields) -> Response:
    if not fields["blind"].strip():
        return rendered("answer.html", wanted="the big blind")
    return rendered("answer.html", answer=answers.least_raise(_turn(fields, None)))


def reopened(fields: FormFields) -> Response:
    if not (fields["blind"].strip() and fields["acted"].strip()):
        return rendered(
            "answer.html", wanted="the big blind, the bets, and the player's last total"
        )
    turn = _turn(fields, typed_amount(fields["acted"]))
    return rendered("answer.html", answer=answers.right_to_raise(turn))


def _turn(fields: FormFields, acted: Chips | None) -> Decision:
    """Deal a hand that has these wagers. Whoever has no part in them only calls."""
    blind, street = typed_amount(fields["blind"]), _STREETS.get(fields["round"], PREFLOP)
    preflop = street == PREFLOP
    if not blind:
        raise Refusal("the big blind must be more than 0")
    wagers = _wagers(fields, blind * preflop)
    order = [wager.player for wager in wagers]
    order.insert(_place_of_asker(wagers, blind * preflop, acted), _ASKER)
    hand = _seated(order, wagers, blind, preflop, fields["game"] == "limit")
    house = fields.house() or built_in_house("roberts")
    dealer, to_come = Dealer.through(hand, house, keep_steps=True), deque(wagers)
    has_begun, has_acted = preflop, acted is None
    while due := dealer.options():
        if isinstance(due, Post):
            dealer.apply(due)
        elif isinstance(due, Deal):
            count = BOARD_SIZES[due.street] - BOARD_SIZES[due.street - 1]
            dealer.apply(Board(1, due.street, (HIDDEN,) * count))
            has_begun = due.street == street
        elif has_begun and due.player == _ASKER and has_acted:
            break
        elif has_begun and to_come and due.player == to_come[0].player:
            dealer.apply(Action(1, due.player, "bet or raise", to=to_come.popleft().to))
            if found := next(iter(dealer.findings), None):
                raise Refusal(f"{due.player}'s bet is not allowed: {found.message}")
        else:
            has_acted |= has_begun and due.player == _ASKER
            dealer.apply(Action(1, due.player, "check or call"))
    assert isinstance(due, Options)
    playback = dealer.finish()
    return Decision(playback, moments_of(playback), due)


def _wagers(fields: FormFields, standing: Chips) -> list[_Wager]:
    wagers = []
    for row in WAGER_ROWS:
        if text := fields[f"to{row}"].strip():
            if (to := typed_amount(text)) <= standing:
                raise Refusal(f"give each bet as a total: {text} is not above {fmt(standing)}")
            wagers.append(_Wager(f"Player {row}", to, bool(fields[f"all{row}"])))
            standing = to
    return wagers


def _place_of_asker(wagers: list[_Wager], opening: Chips, acted: Chips | None) -> int:
    """How many of the wagers come before the player's first turn."""
    totals = [opening, *(wager.to for wager in wagers)]
    if acted is None:
        return len(wagers)
    if acted not in totals:
        raise Refusal(f"the player's last total must be one of {', '.join(map(fmt, totals))}")
    if acted == totals[-1]:
        raise Refusal(f"nobody has gone above {fmt(acted)}, so the player does not act again")
    return totals.index(acted)


def _seated(
    order: list[str], wagers: list[_Wager], blind: Chips, preflop: bool, is_limit: bool
) -> Hand:
    hand = Hand("question", 1, Conventions(result_is_optional=True, all_in_marks="true"), "home")
    hand.stakes = Stakes("no limit", blind // 2, blind)
    if is_limit:
        hand.stakes = Stakes("fixed limit", blind // 2, blind, small_bet=blind, big_bet=2 * blind)
    stacks = {wager.player: wager.to + blind * (not preflop) for wager in wagers if wager.all_in}
    names = [*_BLINDS, *order]
    hand.seats = [Seat(1, name, at, stacks.get(name)) for at, name in enumerate(names, 1)]
    hand.button = len(names)
    return hand


def pots(fields: FormFields) -> Response:
    form = _pot_form(fields)
    if not form.players:
        return Response("")
    if len(form.players) == 1:
        return rendered("answer.html", wanted="what a second player put in")
    solution, left_out = _solved_so_far(form, fields.house())
    return rendered(
        "pots.html",
        solution=solution,
        left_out=left_out,
        drawing=_drawing(solution),
        working=list(working(solution)),
        hands=list(hands_shown(solution)),
        payouts=list(payouts(solution)),
    )


def _solved_so_far(form: PotForm, house: House | None) -> tuple[PotSolution, str]:
    """While the hands or the rake are still being typed, show the pots unpaid, and say why."""
    try:
        return solve(form, house), ""
    except SumError as error:
        why = str(error)
    try:
        unpaid = form._replace(ranking="", cards=(), boards=())
        return solve(unpaid, house), f"Not paid yet: {why}."
    except SumError as error:
        bare = PotForm(form.players, form.folded, form.dead)
        return solve(bare, house), f"Before any rake, and not paid yet: {error}."


def _pot_form(fields: FormFields) -> PotForm:
    """A row counts once it has an amount."""
    names = {
        row: fields[f"name{row}"].strip() or f"P{row}"
        for row in POT_ROWS
        if fields[f"amount{row}"].strip()
    }

    def named(column: str) -> list[str]:
        cells = {row: fields[f"{column}{row}"].strip() for row in names}
        return [f"{names[row]}={cell}" for row, cell in cells.items() if cell]

    return PotForm(
        players=[entry.rstrip(".,") for entry in named("amount")],  # "1." is half of "1.50"
        folded=[name for row, name in names.items() if fields[f"folded{row}"]],
        dead=fields["dead"].strip(),
        rake=fields["rake"].strip(),
        rake_cap=fields["cap"].strip(),
        ranking=fields["ranking"],
        cards=named("cards"),
        boards=[fields[name] for name in ("board", "board2") if fields[name].strip()],
        chip=fields["chip"].strip(),
        game=fields["game"],
    )


def _drawing(solution: PotSolution) -> Json:
    names = labels([entry.player for entry in solution.cut.contributions])
    return {"players": [{"label": label} for label in names], "layers": layers_of(solution.cut)}
