"""Each rule's name, explanation and example: the source of `holdem-audit rules` and its page."""

from typing import Literal, NamedTuple, TypeAlias

Severity: TypeAlias = Literal["error", "warning"]


class Rule(NamedTuple):
    name: str
    family: str
    summary: str
    explanation: str
    example: str
    severity: Severity = "error"


READING = "Reading"
TABLE = "Table and forced bets"
ORDER = "Order of play"
BETTING = "Betting"
CARDS = "Cards"
LEDGER = "Ledger"
ACROSS_HANDS = "Across hands"

_RULES = (
    Rule(
        "unreadable-line",
        READING,
        "A line inside a hand fits no grammar.",
        "The line might move chips, so the hand is unreadable and is not replayed.",
        "'Ann: calls 8O' has a letter O in its amount.",
    ),
    Rule(
        "truncated-hand",
        READING,
        "The record stops before the hand is over.",
        "The file was cut short or is still being written. The hand is unreadable.",
        "Both players show, and then the next hand's header follows with no payout.",
    ),
    Rule(
        "unreadable-file",
        READING,
        "A file, or a stretch of one, cannot be read.",
        "It cannot be opened, is past a limit, has a broken header, or comes from a room or a "
        "language that is not supported. A file in no known format counts only when it is named "
        "on the command line; in a folder it is skipped.",
        "Seat and action lines stand in a file with no hand header above them.",
    ),
    Rule(
        "nonstandard-amounts",
        READING,
        "The hand adds up only under another reading of its amounts.",
        "No chip is missing, but the writer does not follow the format, so other tools will "
        "misread it.",
        "Players put in 103 and the rake is 3, but the total pot is given as 100.",
        "warning",
    ),
    Rule(
        "seat-conflict",
        TABLE,
        "The seat list is impossible.",
        "A seat or a name stands twice, a seat is beyond the table's size, or the number dealt in "
        "is not between 2 and 10.",
        "Seat 7 is taken at a 6-max table.",
    ),
    Rule(
        "unknown-player",
        TABLE,
        "Someone who was not dealt in takes part.",
        "Only players in the seat list may post, act, show or be paid.",
        "Ann, Bo and Cy are seated, and Zed calls 20.",
    ),
    Rule(
        "wrong-blind-position",
        TABLE,
        "A blind comes from the wrong seat.",
        "With three or more players the two seats left of the button post. A dead button, a dead "
        "small blind and players who wait or post to come in are all allowed for.",
        "Ann has the button at a table of three and posts the small blind.",
    ),
    Rule(
        "heads-up-blinds",
        TABLE,
        "With two players, the button does not post the small blind.",
        "Heads-up the button has the small blind, acts first before the flop and last after it.",
        "Ann has the button and posts the big blind against Bo.",
    ),
    Rule(
        "missing-blind",
        TABLE,
        "Nobody posts the big blind or, heads-up, the small one.",
        "Bomb pots and ante-only games have none, and neither has a player whom the ante put "
        "all-in.",
        "At 10/20 Bo posts 10, and the cards are dealt.",
    ),
    Rule(
        "wrong-blind-amount",
        TABLE,
        "A blind does not match the stakes.",
        "Only a player who is all-in may post less. Limit stakes name the bets: the big blind is "
        "the small bet, and the small blind is about half of that.",
        "At 0.50/1 the big blind posts 0.99 from a stack of 100.",
    ),
    Rule(
        "wrong-ante",
        TABLE,
        "An ante is missing or has the wrong size.",
        "Everyone antes the same unless all-in, or else the big blind or the button antes for "
        "the table.",
        "Five players ante 25 and the sixth antes 20.",
    ),
    Rule(
        "illegal-straddle",
        TABLE,
        "The house does not allow this straddle.",
        "The house profile names the seats that may straddle. A straddle doubles the blind "
        "before it.",
        "At 1/2 the player under the gun straddles for 3.",
    ),
    Rule(
        "out-of-turn",
        ORDER,
        "A player acts when it is someone else's turn.",
        "Play opens left of the big blind or the last straddle before the flop, and left of the "
        "button after it. An early fold by a player who is shown leaving is only a warning.",
        "Heads-up, the button bets the flop before the big blind has acted.",
    ),
    Rule(
        "inactive-player",
        ORDER,
        "A player acts after folding or going all-in.",
        "Reaching the table's cap counts as all-in. Some houses fold an absent player who is "
        "all-in on a forced bet, and there that fold is legal.",
        "Bo folds before the flop and checks on it.",
    ),
    Rule(
        "round-not-closed",
        ORDER,
        "The hand moves on while someone has yet to act.",
        "The big blind keeps the option to raise a limped pot. The one player left with chips "
        "need not act once every all-in is matched.",
        "Two players call the big blind, and the flop comes before the big blind has checked.",
    ),
    Rule(
        "action-after-close",
        ORDER,
        "Someone acts when the round or the hand is over.",
        "A round ends when everyone has acted and the bets are level. Nobody may raise their "
        "own bet.",
        "Ann raises, Bo calls, and Ann raises again.",
    ),
    Rule(
        "street-order",
        ORDER,
        "A street is missing, repeated or out of order.",
        "Flop, turn and river come once each, and a contested pot needs all five board cards.",
        "The river follows the flop.",
    ),
    Rule(
        "check-facing-bet",
        BETTING,
        "A player checks while owing chips.",
        "Against a bet the choices are to fold, call or raise.",
        "At 10/20 the small blind checks without adding 10.",
    ),
    Rule(
        "wrong-action-kind",
        BETTING,
        "The verb does not fit the state of the round.",
        "The first wager of a round is a bet, and only then can anyone call or raise. Before the "
        "flop the big blind is the bet.",
        "Ann bets 40, and Bo 'bets' 120.",
    ),
    Rule(
        "wrong-call-amount",
        BETTING,
        "A call is not the amount owed.",
        "A call levels the player with the standing bet, or takes their whole stack. Antes and "
        "dead blinds do not count towards it. A short big blind is owed in full, except by the "
        "last player able to act.",
        "With 20 in against a raise to 60, Cy calls 60 rather than 40.",
    ),
    Rule(
        "bet-too-small",
        BETTING,
        "An opening bet is under the minimum.",
        "The least bet is the big blind, or the bottom of the spread, unless it is all-in.",
        "At 10/20 Ann bets 15 with chips behind.",
    ),
    Rule(
        "raise-too-small",
        BETTING,
        "A raise adds less than the last full bet or raise.",
        "It must also add at least the big blind. Only an all-in may be smaller.",
        "At 10/20, after a raise to 60, the smallest re-raise is to 100.",
    ),
    Rule(
        "bet-too-large",
        BETTING,
        "A bet or raise is past the maximum.",
        "The maximum is the pot after calling in pot limit, the top of the spread in spread "
        "limit, and the cap at a cap table.",
        "At 5/10 pot limit the first player may raise to 35, and raises to 40.",
    ),
    Rule(
        "wrong-limit-size",
        BETTING,
        "A fixed-limit wager has the wrong size.",
        "It is the small bet before and on the flop, and the big bet afterwards. An all-in of at "
        "least half a bet counts as a full one; a smaller one may be completed.",
        "At 5/10 limit Ann bets 5 on the turn.",
    ),
    Rule(
        "too-many-raises",
        BETTING,
        "A fixed-limit round goes past the house's cap.",
        "The cap is usually four bets. The big blind is the first.",
        "At 5/10 limit the pre-flop betting reaches 25.",
    ),
    Rule(
        "betting-not-reopened",
        BETTING,
        "A player raises again after only a short all-in.",
        "Someone who has acted, if only by checking, may raise once the bet has since grown by a "
        "full raise (half a bet in fixed limit). Several short all-ins can add up to that.",
        "Ann bets 100, Bo calls, Cy is all-in for 150, and Ann raises.",
    ),
    Rule(
        "raise-arithmetic",
        BETTING,
        "The two figures of a raise disagree.",
        "In 'raises X to Y', X is the step above the standing bet in some rooms and the chips "
        "added in others. Each format is held to its own meaning.",
        "Over a bet of 20, PokerStars text says 'raises 30 to 60'.",
    ),
    Rule(
        "over-stack",
        BETTING,
        "A player puts in more than they have.",
        "Play is for table stakes: the stack at the deal, less antes and earlier bets.",
        "Ann starts with 1,500 and raises to 1,510.",
    ),
    Rule(
        "wrong-all-in",
        BETTING,
        "The all-in mark does not match the stack.",
        "A marked action must empty the stack. In a room that always marks it, an action that "
        "empties the stack must be marked.",
        "Bo 'bets 200 and is all-in' from a stack of 260.",
    ),
    Rule(
        "duplicate-card",
        CARDS,
        "One card is in two places.",
        "Hole cards, burn cards and every board come from one deck.",
        "The river is the 7♥, which Ann was dealt.",
    ),
    Rule(
        "wrong-card-count",
        CARDS,
        "The wrong number of cards is dealt.",
        "Each player gets two, the flop is three, and the turn and river are one each.",
        "The flop is K♦ 8♣.",
    ),
    Rule(
        "card-mismatch",
        CARDS,
        "The record gives different cards in two places.",
        "Hole cards and the board must agree wherever they are repeated, in any order.",
        "Ann is dealt A♠ K♠ and shows A♠ A♥.",
    ),
    Rule(
        "wrong-button-draw",
        CARDS,
        "The button did not go to the highest card of the draw.",
        "Rank decides, then suit: spades, hearts, diamonds, clubs.",
        "Ann draws the K♦ and Bo the K♠, and Ann takes the button.",
    ),
    Rule(
        "missing-burn",
        CARDS,
        "A street does not have exactly one burn card before it.",
        "This is checked only in a hand that records burn cards.",
        "A card is burned before the flop and the river, but not the turn.",
    ),
    Rule(
        "wrong-hand-description",
        CARDS,
        "The words for a hand do not fit its cards.",
        "Pots are judged by the cards, so this alone moves no chips.",
        "K♠ 4♦ on K♥ 9♣ 7♦ 3♠ 2♥ is called two pair.",
        "warning",
    ),
    Rule(
        "showdown-order",
        CARDS,
        "The wrong player shows first.",
        "The river's last bettor or raiser shows first, or else the first player left of the "
        "button. All-in showdowns are exempt. Only houses with this rule check it.",
        "Ann bets the river, Bo calls, and Bo shows first.",
        "warning",
    ),
    Rule(
        "wrong-uncalled-bet",
        LEDGER,
        "The unmatched part of a bet does not go back to its owner.",
        "Chips that nobody matched are in no pot.",
        "Ann bets 80, everyone folds, and 79 is returned.",
    ),
    Rule(
        "wrong-total-pot",
        LEDGER,
        "The stated pot is not what was put in.",
        "The finding names the cause when the gap equals the antes, a blind, the uncalled bet or "
        "the rake.",
        "Three players put in 60 each, and the total is given as 200.",
    ),
    Rule(
        "wrong-side-pot",
        LEDGER,
        "A main or side pot has the wrong size.",
        "Each all-in closes a pot at its own level. The rake may be taken from any of the pots.",
        "All-ins of 100, 300 and 300 are cut into a main pot of 400 and a side pot of 300.",
    ),
    Rule(
        "payout-mismatch",
        LEDGER,
        "Payouts, rake and fees do not add up to the pot.",
        "Every chip in the pot, promotional money included, goes to a player or to the house.",
        "From a pot of 20 with a rake of 1, the winner collects 18.99.",
    ),
    Rule(
        "ineligible-winner",
        LEDGER,
        "A pot goes to a player who had no claim on it.",
        "A player who folded wins nothing, and an all-in player wins only the pots they paid into.",
        "Ann, all-in for 100, collects the side pot between Bo and Cy.",
    ),
    Rule(
        "wrong-winner",
        LEDGER,
        "A pot goes to a losing hand, or a tied hand is left out.",
        "The best five cards of seven win, among the hands that are shown. To muck is to give up.",
        "A pair of Queens with a King is paid over a pair of Queens with an Ace.",
    ),
    Rule(
        "wrong-split",
        LEDGER,
        "Tied hands get unequal shares.",
        "Shares may differ only by the chips that do not divide.",
        "Two tied hands get 101 and 99 of a pot of 200.",
    ),
    Rule(
        "odd-chip",
        LEDGER,
        "The odd chip goes to the wrong player.",
        "The house gives it to the first winner left of the button, or to the highest card. "
        "Only houses with such a rule check it.",
        "The button gets 51 of a pot of 101, and the small blind 50.",
        "warning",
    ),
    Rule(
        "wrong-rake",
        LEDGER,
        "The rake is impossible or past the house's schedule.",
        "It may not be negative, above the house's percentage or cap, or taken before the flop "
        "under 'no flop, no drop'. A rake that is only implied by the payouts gives a warning "
        "above 10% of the pot, play money aside.",
        "A house with a cap of 3 takes 4.",
    ),
    Rule(
        "summary-mismatch",
        LEDGER,
        "The summary contradicts the action.",
        "Its positions, amounts and the street of each fold must agree with the lines above it.",
        "Bo folds on the turn, and the summary says that he folded on the flop.",
    ),
    Rule(
        "duplicate-hand",
        ACROSS_HANDS,
        "A hand number comes twice.",
        "Two copies of one hand are a warning. Different hands under one number are an error.",
        "A folder holds the same session's export twice.",
        "warning",
    ),
    Rule(
        "stack-discontinuity",
        ACROSS_HANDS,
        "A stack is not what the hand before left it at.",
        "Top-ups, rebuys and gaps in the record are allowed for.",
        "In a tournament Ann ends a hand with 1,500 and starts the next with 1,499.",
        "warning",
    ),
    Rule(
        "button-movement",
        ACROSS_HANDS,
        "The button or the big blind does not move on.",
        "From one hand to the next each moves clockwise, and nobody skips the big blind or pays "
        "it twice.",
        "The same three players post the same blinds in two hands running.",
        "warning",
    ),
)
RULES = {rule.name: rule for rule in _RULES}
