"""What must hold on a Cūkas event's pages after every step of its machine."""

from tests.machines import knockout_pages as read
from tests.machines.knockout_model import Final


def everybody_due_sits_at_one_table(machine):
    day = machine.day
    for number, stage in enumerate(day.stages, 1):
        seating = machine.seating(number)
        seated = [name for seats in seating for name in seats]
        assert len(seated) == len(set(seated)), f"Somebody sits at two tables: {seating}"
        assert seating == [table.seats for table in stage], "Seats changed unasked"
    assert set(seated) - day.away.keys() == day.due_in(number), "The wrong players are seated"


def points_and_places_follow_the_rules(machine):
    for table in machine.tables:
        shown = machine.api("tables", table.stage)[table.number - 1]
        assert shown["is_confirmed"] == table.is_confirmed
        lines = {line["player"]: line for line in shown["players"]}
        if not isinstance(table, Final):
            scores = {n: (lines[n]["points"], lines[n]["losses"]) for n in table.playing}
            assert scores == table.scores, f"{table} has the wrong points"
        places = {
            n: p for n, p in table.places(machine.day.away).items() if n not in machine.day.away
        }
        assert {n: lines[n]["place"] for n in places} == places, f"{table} has the wrong places"


def pages_agree_on_each_fate(machine):
    day, look = machine.day, machine.spectator.glance
    fates = {name: day.fate(name) for name in machine.entries}

    def check(page, said, names):
        assert {n: said.get(n) for n in names} == {n: fates[n] for n in names}, f"{page} errs"

    own = {
        n: read.on_own_page(look(machine.url("player", e.number)))
        for n, e in machine.entries.items()
    }
    check("A player's page", own, fates)
    for table in machine.tables:
        names = [name for name in table.seats if day.last_table(name) is table]
        lines = machine.api("tables", table.stage)[table.number - 1]["players"]
        check("The API", {line["player"]: line["fate"] for line in lines}, names)
        public = look(machine.url("table", table.stage, table.number))
        check("The table's page", read.in_standings(public), names)
        # The pad is slow to draw, so it is read again only when its table's fates change.
        if machine.pads_read.get(table) != (due := [fates[name] for name in names]):
            machine.pads_read[table] = due
            pad = machine.organiser.glance(machine.url("pad", table.pk))
            check("The pad", read.in_standings(pad), names)
    shown = read.on_projector(look(machine.url("projector")))
    at_tables = {n for n in fates if fates[n] in {"playing", "leading", "tied"}}
    going_on = at_tables | {n for n in fates if fates[n] in {"through", "champion"}}
    seated = {name for name in shown if shown[name] == "seated"}
    assert seated <= at_tables, "The projector calls somebody who is out"
    check("The projector", shown, going_on.union(shown) - seated)
