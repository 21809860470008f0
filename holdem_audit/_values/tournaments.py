"""What hands and summaries say of a tournament's money, which is never chips."""

from typing import Literal, NamedTuple, TypeAlias

from holdem_audit._values.chips import Chips

# "fixed": the buy-in's bounty part. "maybe drawn": that, or a mystery bounty in the same words.
# "halved": half of each head is paid, and half joins the winner's, with no line to say so.
BountyKind: TypeAlias = Literal["fixed", "maybe drawn", "halved", "drawn"]


class Cash(NamedTuple):
    amount: Chips
    currency: str


class BuyIn(NamedTuple):
    """The price of one entry."""

    total: Chips
    currency: str
    fee: Chips | None = None  # None, for either part: not stated apart
    bounty: Chips | None = None

    @property
    def to_pool(self) -> Chips | None:
        if self.fee is None or self.bounty is None:
            return None
        return self.total - self.fee - self.bounty


class Knockout(NamedTuple):
    """A line that pays a bounty."""

    line: int
    winners: str  # as written: those who split a fixed bounty are joined by ", "
    loser: str
    cash: Chips
    added: Chips | None = None  # to the winner's own head, in a progressive knockout
    head: Chips | None = None  # which is then worth this


class Finish(NamedTuple):
    """Where a player finished and what that won, in a hand or in a summary's list."""

    line: int
    player: str
    place: int | None  # None while others may still enter
    prize: Cash | None = None
    ticket: str | None = None  # a prize that is not money


class Prizes(NamedTuple):
    """What one hand says."""

    bounties: BountyKind
    buy_in: BuyIn | None = None
    knockouts: tuple[Knockout, ...] = ()
    finishes: tuple[Finish, ...] = ()


class StatedCash(NamedTuple):
    line: int
    cash: Cash


class TournamentSummary(NamedTuple):
    """A room's own account of one tournament, for the player who saved it."""

    site: str
    number: str
    name: str = ""
    started: str = ""  # "2024-06-04T10:17:06", in the summary's own zone
    buy_in: BuyIn | None = None
    entries: int | None = None  # at least so many: some rooms leave out re-entries
    pool: StatedCash | None = None
    paid: tuple[Finish, ...] = ()  # the places that are listed with a prize
    lists_every_prize: bool = False
    hero: str | None = None
    hero_is_inferred: bool = False  # from a place in the list, so that the hands know better
    finish: Finish | None = None  # the hero's; None if the summary does not say
    standings: tuple[Finish, ...] = ()  # all of them, where only the hands can say whose it is
    prize_has_bounties: bool = False  # the room adds the two together
    bounties: StatedCash | None = None  # the hero's, where they are stated apart
    states_bounties: bool = False  # so that having no such line means that there were none
    re_entries: int = 0
    rebuys: int = 0  # with add-ons
    extra_cost: Chips = 0  # of both
    entry: str | None = None  # where each entry has its own summary, what tells them apart
    fingerprint: int = 0  # the same in every copy
    unread_line: int | None = None  # if set, nothing but the site and the number is known


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place:,}{ending or 'th'}"
