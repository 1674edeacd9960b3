"""What an action changes in the consolation cup, in words."""

from collections import defaultdict

from django.utils.translation import gettext as _

from tournaments.core.names import alphabetical, listing
from tournaments.core.rounding import points

from .day import Day
from .fates import missed_deals


def cup_changes(before: Day, after: Day) -> list[str]:
    if not before.cup.exists or len(before.stages) != len(after.stages):
        return []
    return [
        line for part in (_leaving, new_tables, _missed, _points) for line in part(before, after)
    ]


def new_tables(before: Day, after: Day) -> list[str]:
    """Who must go to another cup table than before, or has none for want of players."""
    going, unseated = defaultdict(list), []
    for entry in after.cup.field:
        old, new = before.cup.table_now(entry.pk), after.cup.table_now(entry.pk)
        if new and (old and old.table.number) != new.table.number:
            going[new.table.number].append(entry)
        elif old and after.event.has_cup and not after.cup.round:
            unseated.append(entry)
    said = [
        _("To cup table %(table)s: %(names)s.") % {"table": number, "names": listing(entries)}
        for number, entries in sorted(going.items())
    ]
    too_few = _("Too few are left for a cup table. Waiting for more: %(names)s.")
    return [*said, too_few % {"names": listing(unseated)}] if unseated else said


def _leaving(before: Day, after: Day) -> list[str]:
    said = []
    tables = before.cup.round.open_tables if before.cup.round else []
    seated = (table.names(table.playing) for table in tables)
    for entry in sorted(set(before.cup.field).union(*seated), key=alphabetical):
        if after.cup.admits(after.entries[entry.pk]):
            continue
        table = before.cup.table_now(entry.pk)
        if after.is_in_the_running(entry.pk):
            message = _("%(name)s is back in the main tournament, and not in the consolation cup.")
        else:
            message = _("%(name)s is out of the consolation cup.")
        said.append(message % {"name": entry})
        if table:
            freed = _("The seat at cup table %(table)s is freed: %(name)s.")
            said.append(freed % {"table": table.table.number, "name": entry})
    return said


def _missed(before: Day, after: Day) -> list[str]:
    """Of those who are given their seat back."""
    was_away = {table.pk: table.left for table in before.cup.open_tables}
    return [
        missed_deals(table.players[player], count)
        for table in after.cup.open_tables
        for player, count in table.ranking.missed.items()
        if player in was_away.get(table.pk, ())
    ]


def _points(before: Day, after: Day) -> list[str]:
    old, new = ({each.entry: each.points for each in d.cup.standings} for d in (before, after))
    message = _("%(name)s: cup points %(new)s (before: %(old)s).")
    said = [
        message % {"name": e, "new": points(new.get(e, 0)), "old": points(old.get(e, 0))}
        for e in sorted(old.keys() | new.keys(), key=alphabetical)
        if old.get(e, 0) != new.get(e, 0)
    ]
    if after.cup.winners and after.cup.winners != before.cup.winners:
        said.append(
            _("The consolation cup goes to: %(names)s.") % {"names": listing(after.cup.winners)}
        )
    return said
