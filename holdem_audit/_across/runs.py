"""Hands that plainly follow each other. Workers find them, so the main process need not."""

from holdem_audit._across.summary import Place, Sitting, Summary


def follows_plainly(before: Sitting, after: Sitting) -> bool:
    """The usual case, in a few comparisons: all moves on by one seat, and every stack with it."""
    ends, names = before.ends, before.names
    return (
        after.starts == ends[1:] + ends[:1]
        and after.names == names[1:] + names[:1]
        and before.plain
        and after.plain
    )


def abridge(summaries: list[Summary]) -> None:
    """Leave a sitting only at the two ends of each run, among hands from one file."""
    latest: dict[tuple[str, Place], Summary] = {}
    for summary in summaries:
        after = summary.sitting
        if after is None or summary.log_part:  # a log's purses need every hand
            continue
        table = summary.site, summary.place
        last, latest[table] = latest.get(table), summary
        if last is None or last.sitting is None or last.sitting.order > after.order:
            continue
        if follows_plainly(last.sitting, after):
            last.has_next = summary.has_previous = True
            if last.has_previous:
                last.sitting = None
        else:
            last.next_order = after.order
