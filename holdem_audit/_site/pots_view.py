"""Pots: the calculator's form, and its answer with the layers drawn."""

from holdem_audit._reports.html.poker_table import Json, labels, layers_of
from holdem_audit._reports.pots import hands_shown, payouts, working
from holdem_audit._site.messages import Fields, Reply, shown
from holdem_audit._teaching.calculator import PotForm, PotSolution, SumError, solve
from holdem_audit._values.house import House

ROWS = range(1, 11)  # of the form: one for each seat


def show(fields: Fields) -> Reply:
    form = _form(fields)
    if not form.players:
        return Reply("")
    if len(form.players) == 1:
        return shown("answer.html", wanted="what a second player put in")
    solution, left_out = _as_far_as_it_goes(form, fields.house())
    return shown(
        "pots.html",
        solution=solution,
        left_out=left_out,
        drawing=_drawing(solution),
        working=list(working(solution)),
        hands=list(hands_shown(solution)),
        payouts=list(payouts(solution)),
    )


def _as_far_as_it_goes(form: PotForm, house: House | None) -> tuple[PotSolution, str]:
    """The pots stand while the hands or the rake are still being typed. The text says why."""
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


def _form(fields: Fields) -> PotForm:
    """A row counts once it has an amount."""
    names = {
        row: fields[f"name{row}"].strip() or f"P{row}"
        for row in ROWS
        if fields[f"amount{row}"].strip()
    }

    def named(column: str) -> list[str]:
        cells = {row: fields[f"{column}{row}"].strip() for row in names}
        return [f"{names[row]}={cell}" for row, cell in cells.items() if cell]

    return PotForm(
        players=[entry.rstrip(".,") for entry in named("amount")],  # on the way to 1.50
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
