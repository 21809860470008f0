"""The hands that a command is given: the options that choose them, the workers and the progress."""

import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from holdem_audit._cli import console, options
from holdem_audit._pipeline.audit import audit_sources, both
from holdem_audit._pipeline.config import exclusions
from holdem_audit._pipeline.hands import Audited
from holdem_audit._pipeline.results import Result, Settings
from holdem_audit._pipeline.workers import ClusterError, Workers
from holdem_audit._sources.paths import Source
from holdem_audit._values.house import House
from holdem_audit._values.wording import counted, printable

if TYPE_CHECKING:
    from tqdm import tqdm

    from holdem_audit._books.figures import Figures
    from holdem_audit._reports.player import PlayerAccount

_T = TypeVar("_T")
# The size of these is no measure of how much there is to read.
_PACKED = (".zip", ".gz", ".tar", ".tgz", ".bz2", ".xz", ".eml", ".docx", ".xlsx")
_SECONDS_WITHOUT_BAR = 1.0
_OPTIONS: tuple[Callable[[Any], Any], ...] = (
    click.option("--player", metavar="NAME", help="Only this player's hands."),
    click.option("--hero", is_flag=True, help="As --player, for whoever the history belongs to."),
    click.option(
        "--exclude", multiple=True, metavar="PATTERN", help="Pass over these files and folders."
    ),
    options.input_format_option,
    options.house_option,
    click.option(
        "--jobs",
        "-j",
        type=click.IntRange(1),
        metavar="N",
        help="Worker processes. By default, one for each core.",
    ),
)


def over_hands(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the shared options. The command gets them, and its paths, as `hands: Hands`."""

    @wraps(command)
    def bundled(**given: Any) -> None:
        names = "paths", "player", "hero", "exclude", "input_format", "house", "jobs"
        hands = Hands(**{name: given.pop(name) for name in names})
        command(hands=hands, **given)

    decorated: Callable[..., None] = bundled
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


class Hands:
    def __init__(
        self,
        paths: tuple[str, ...],
        player: str | None,
        hero: bool,
        exclude: tuple[str, ...],
        input_format: str | None,
        house: House | None,
        jobs: int | None,
    ) -> None:
        if hero and player is not None:
            raise options.CannotRun("--player and --hero cannot be used together")
        self.paths = paths
        self.player = player
        self.of_one_player = hero or player is not None
        self.house = house
        self.workers = Workers(jobs, on_notice=lambda text: self.tell(f"holdem-audit: {text}"))
        self.own_files: list[str | None] = []  # which the command writes, and so are no histories
        self.account: PlayerAccount | None = None  # of the player, once `each` has begun
        self.progress = Progress(self._total_bytes)
        self._exclude = exclusions(exclude, ".") if exclude else None
        self._input_format = input_format
        self._of_others = 0

    def each(
        self, function: Callable[[Audited], _T], settings: Settings
    ) -> Iterator[tuple[Result, _T]]:
        """The chosen player's hands, if there is one, and unread ones that may be theirs."""
        if not self.of_one_player:
            return self.every(function, settings)
        from holdem_audit._books.figures import player_figures
        from holdem_audit._reports.player import PlayerAccount

        self.account = PlayerAccount(self.player, self.house)
        return self._of_player(self.account, self.every(both(function, player_figures), settings))

    def every(
        self, function: Callable[[Audited], _T], settings: Settings
    ) -> Iterator[tuple[Result, _T]]:
        """As `audit_sources`, whoever the player is. A missing path is refused at once."""
        settings = settings._replace(house=self.house, input_format=self._input_format)
        hands = self._audited(self._sources(), function, settings)
        click.get_current_context().call_on_close(hands.close)
        return hands

    def require_player(self) -> None:
        """After `each`: refuses a player who is in none of the hands."""
        if self.account and self._of_others and not self.account.hands:
            raise options.CannotRun(self.account.verdict().split("\n")[0])

    def tell(self, *lines: str) -> None:
        """On standard error."""
        self.progress.clear()
        for line in lines:
            click.echo(printable(line), err=True)

    def _of_player(
        self, account: "PlayerAccount", hands: Iterable[tuple[Result, tuple[_T, "Figures | None"]]]
    ) -> Iterator[tuple[Result, _T]]:
        for result, (value, figures) in hands:
            if account.add(result, figures) or result.status == "skipped":
                yield result, value
            else:
                self._of_others += 1

    def _audited(
        self, sources: Iterable[Source], function: Callable[[Audited], _T], settings: Settings
    ) -> Generator[tuple[Result, _T], None, None]:
        progress, found = self.progress, options.found_config()
        workers = self.workers._replace(on_progress=progress.advance)
        try:
            for hand in audit_sources(sources, function, settings, workers, found):
                progress.hands += hand[0].site is not None
                yield hand
        except ClusterError as error:
            raise options.CannotRun(str(error)) from None
        finally:
            progress.close()

    def _sources(self) -> Iterator[Source]:
        return options.sources_of(self.paths, self._exclude, self.own_files)

    def _total_bytes(self) -> int | None:
        total = 0
        for source in self._sources():
            if source.size < 0 or source.path.lower().endswith(_PACKED):
                return None
            total += source.size
        return total


class Progress:
    """A bar on standard error, which a short audit never shows."""

    def __init__(self, total_bytes: Callable[[], int | None]) -> None:
        self.is_wanted = console.takes_escapes(sys.stderr)
        self.hands = 0
        self._total_bytes = total_bytes  # costs a walk of every folder, so it is asked for late
        self._due = time.monotonic() + _SECONDS_WITHOUT_BAR
        self._done = 0
        self._bar: tqdm[NoReturn] | None = None

    def give_way_to(self, output: str | None) -> None:
        """No bar is drawn over text that comes out on the terminal meanwhile."""
        if output in (None, "-") and console.is_terminal(sys.stdout):
            self.is_wanted = False

    def advance(self, size: int) -> None:
        self._done += size
        if not self.is_wanted or time.monotonic() < self._due:
            return
        if self._bar is None:
            from tqdm import tqdm

            total = self._total_bytes()
            self._bar = tqdm(
                desc=counted(self.hands, "hand"),
                total=total,
                initial=self._done,
                unit="B",
                unit_scale=True,
                leave=False,
                miniters=1,
            )
        self._bar.set_description(counted(self.hands, "hand"), refresh=False)
        self._bar.update(self._done - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
