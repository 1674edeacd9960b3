"""A Cūkas event from its first draw to its champion."""

from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from tests.machines import knockout_checks as checks
from tests.machines.knockout_model import Day, Final
from tests.machines.pad_machine import ANY, LUCK, REFEREE, STAFF, WHETHER, PadMachine, at_most, pick
from tests.machines.people import tell
from tests.registration.samples import add_players, make_event
from tournaments.core.models import Role
from tournaments.knockout.models import Table
from tournaments.scoring.models import Deal

NAMES = [
    "Anna",
    "Baiba",
    "Cilda",
    "Dace",
    "Edgars",
    "Fricis",
    "Gatis",
    "Harijs",
    "Ilze",
    "Juris",
    "Kaija",
    "Laura",
    "Modris",
]
LEAVING = st.sampled_from(["disqualified", "withdrew"])
RETURNS, STAYS_AWAY, SEATS_STAY = "return", "lift", "stand"


class Knockout(PadMachine):
    app = "knockout"
    passing_buttons = {
        *("resolve-dispute", "remove-deal", "restore-deal", "confirm", "tie-lot"),
        *("reinstate", "accept", "decline", "unanswer", "take-back"),
    }

    @initialize(players=st.sampled_from([5, 9, 12, 13]), only_loser_counts=WHETHER)
    def begin(self, players, only_loser_counts):
        event = make_event(scoring="loser" if only_loser_counts else "order")
        self.entries = {entry.name: entry for entry in add_players(event, NAMES[:players])}
        self.names = {entry.pk: name for name, entry in self.entries.items()}
        self.day, self.has_anyone_left = Day(NAMES[:players], only_loser_counts), False
        self.pads_read = {}
        self.hire(event, Role.REFEREE)
        self.draw_and_publish()

    # What the pad's rules need

    @property
    def tables(self):
        return [table for stage in self.day.stages for table in stage]

    open_to_rulings = tables

    @property
    def open_tables(self):
        return [table for table in self.day.current if not table.is_confirmed]

    @property
    def playable(self):
        return [table for table in self.open_tables if len(table.playing) > table.advance]

    @property
    def addresses(self):
        return [self.url("control"), *(self.url("pad", table.pk) for table in self.tables)]

    def allowed(self, table, person):
        return self.staff[person] if table in self.day.current else self.organiser

    def any_result(self, table, rng, players=None):
        order = rng.sample(players or table.playing, len(players or table.playing))
        return tuple(order[-1:] if table.only_loser_counts else order)

    def can_recur(self, table, result):
        return not isinstance(table, Final)

    def ends_play(self, table, *results):
        return isinstance(table, Final)

    def add_deal(self, table, result):
        deal = super().add_deal(table, result)
        deal.absent = tuple(table.gone)
        return deal

    def typed(self, phone, table, deal):
        form = phone.page.find("pad")
        if not form:
            return None
        taps = form.element.iterfind(".//*[@class='taps']/button")
        taps = {int(tap.get("value")) for tap in taps if "disabled" not in tap.attrib}
        order = [self.entries[name].pk for name in deal.result]
        if not (set(order) <= taps if table.only_loser_counts else set(order) == taps):
            return None
        number = int(form.fields["number"][0]) + len(phone.unseen)
        return form, {"number": number, "order": ",".join(map(str, order))}

    def rows(self, table):
        return Deal.objects.filter(sheet__table=table.pk)

    def result_in(self, table, row):
        return tuple(self.names[pk] for pk in row.result["order"])

    def read_sheet(self, table):
        had = len(table.counted)
        super().read_sheet(table)
        if len(table.counted) > had:
            table.lot = []

    def published(self):
        stages = range(1, len(self.day.stages) + 1)
        return [self.api("tables", stage) for stage in stages], self.api("event-standings")

    def rule_on(self, table, person):
        if table not in self.day.current:
            self.settle_all(self.day.current)
        super().rule_on(table, person)

    def change(self, table, person, form, typed=None):
        was_through, lot = self.shown_as_through(table), table.lot
        person.press(form, typed, [SEATS_STAY])
        self.read_sheet(table)
        if form.is_for("restore-deal"):
            table.lot = lot
        table.follow_change()
        self.check_named(table, was_through, person)
        self.follow_up(table, person)

    def shown_as_through(self, table):
        lines = self.api("table", table.stage, table.number)["players"]
        return {line["player"] for line in lines if line["fate"] in {"through", "champion"}}

    def check_named(self, table, was_through, person):
        if table.is_confirmed:
            changed = was_through ^ self.shown_as_through(table)
            unnamed = [name for name in changed if name not in person.was_told]
            assert not unnamed, f"The fate of {unnamed} changed, and no preview said so"

    def follow_up(self, table, person):
        """The next stage's seats follow a change to an earlier one, or are ruled to stay."""
        if table not in self.day.current:
            if person.remedy == SEATS_STAY:
                self.day.seats_stand.add(table.stage)
            if not table.is_confirmed:
                self.close(table, self.organiser)
            elif all(each.is_confirmed for each in self.day.stages[table.stage - 1]):
                self.read_seats()

    # Steps that several rules take

    def settle_all(self, tables=None):
        for table in tables or self.tables[::-1]:
            self.settle(table)

    def control(self, name, is_stale=False, **details):
        return self.organiser.form(self.url("control"), name, is_stale, **details)

    def seating(self, stage):
        tables = [table["players"] for table in self.api("tables", stage)]
        return [[s["player"] for s in sorted(seats, key=lambda s: s["seat"])] for seats in tables]

    def read_seats(self):
        for table, seats in zip(self.day.current, self.seating(len(self.day.stages)), strict=True):
            table.seats = seats
            table.gone = [name for name in table.gone if name in seats]

    def publish(self):
        self.organiser.press(self.organiser.form(self.url("seating"), "publish"))

    def draw_and_publish(self):
        number = len(self.day.stages) + 1
        self.organiser.press(self.organiser.form(self.url("plan"), "draw"))
        self.publish()
        tables = Table.objects.filter(stage__event=self.competition, stage__number=number)
        ids = tables.order_by("number").values_list("pk", flat=True)
        self.day.add_stage(dict(zip(ids, self.seating(number), strict=True)))
        for table in self.day.current:
            self.hand_out_phones(table)

    def draw_lots(self, table, person):
        tied = table.tied
        person.press(person.form(self.url("pad", table.pk), "tie-lot"))
        lines = self.api("table", table.stage, table.number)["players"]
        table.lot = [line["player"] for line in lines if line["player"] in tied]

    def close(self, table, person):
        while table.waiting:
            self.rule_on(table, person)
        if table.tied:
            self.draw_lots(table, person)
        person.press(person.form(self.url("pad", table.pk), "confirm"), remedies=[SEATS_STAY])
        table.confirm()
        self.follow_up(table, person)

    def leave(self, name, kind):
        tell(f"{name} leaves: {kind}")
        form = self.organiser.form(self.url("leave", self.entries[name].number), "leave")
        self.organiser.press(form, {"kind": kind, "reason": "Seen by all"})

    def undo_leaving(self, name, is_stale=False):
        return self.control("reinstate", is_stale, number=self.entries[name].number)

    # Closing tables and stages

    @property
    def closable(self):
        return [t for t in self.open_tables if t.is_decided or (t.tied and t.counted)]

    @precondition(lambda self: self.closable)
    @rule(table=ANY, person=STAFF)
    def confirm_without_waiting_for_the_phones(self, table, person):
        table = pick(self.closable, table)
        self.close(table, self.staff[person])

    @precondition(lambda self: self.open_tables)
    @rule(table=ANY, referee=REFEREE)
    @at_most(2)
    def confirm_from_a_stale_page(self, table, referee):
        table, person = pick(self.open_tables, table), self.staff[referee]
        if form := person.page(self.url("pad", table.pk), True).find("confirm"):
            seen = {self.names[int(pk)] for pk in form.fields["through"][0].split(",")}
            is_as_seen = form.fields["deals"] == [str(len(table.counted))] and seen == table.through
            if (form, None) not in person.pressed and not person.attempt(form).refusal:
                assert is_as_seen, "A table is confirmed with other results than were seen"
                assert not table.waiting, "A table is confirmed with a dispute"
                table.confirm()

    def finish_stage(self, luck):
        while self.open_tables:
            table = self.open_tables[0]
            if isinstance(table, Final) or not table.counted:
                self.settle(table)
            while table in self.playable and (isinstance(table, Final) or not table.played):
                self.play(table, 0, self.new_result(table, luck))
            self.close(table, self.staff[0])

    @precondition(lambda self: self.open_tables)
    @rule(luck=LUCK)
    def play_the_stage_out(self, luck):
        self.finish_stage(luck)

    @precondition(lambda self: not self.day.is_final)
    @rule(luck=LUCK, waits_for_the_phones=WHETHER)
    def go_on_to_the_next_stage(self, luck, waits_for_the_phones):
        self.finish_stage(luck)
        if any(table.waiting for table in self.tables):
            page = self.organiser.page(self.url("plan"))
            is_held_up = not page.find("draw") or self.organiser.attempt(page.form("draw")).refusal
            assert is_held_up, "The draw does not wait for a ruling"
            waits_for_the_phones = True
        if waits_for_the_phones or self.has_anyone_left:
            self.settle_all()
            self.finish_stage(luck)
        self.draw_and_publish()

    @precondition(lambda self: self.day.is_final and self.day.is_played_out)
    @rule()
    def read_the_results(self):
        first = [row["player"] for row in self.api("event-standings") if row["rank"] == 1]
        assert first == [*self.day.current[0].through]

    # Corrections

    @property
    def changeable(self):
        """The model does not follow a change through places that leavers gave up."""
        tables = self.day.current if self.has_anyone_left else self.tables
        is_fixed = self.day.promoted or self.day.declined
        return [
            table
            for table in tables
            if not (table.is_confirmed and is_fixed)
            and not any(name in self.day.away for name in table.seats if name not in table.gone)
        ]

    @property
    def with_deals(self):
        return [table for table in self.changeable if table.counted]

    def choose_deal(self, table, deal):
        """In the final, each deal rests on those before it."""
        self.settle_all([*self.day.current, table])
        return table.played[-1] if isinstance(table, Final) else pick(table.played, deal)

    @precondition(lambda self: self.with_deals)
    @rule(table=ANY, deal=ANY, person=STAFF, luck=LUCK)
    @at_most(4)
    def correct_a_deal(self, table, deal, person, luck):
        table = pick(self.with_deals, table)
        deal, person = self.choose_deal(table, deal), self.allowed(table, person)
        players = [name for name in table.seats if name not in deal.absent]
        if isinstance(table, Final):
            players = [*table.playing, *deal.result] if deal.absent == tuple(table.gone) else []
        if not players:
            return
        deal.result, row = self.any_result(table, Random(luck), players), table.played.index(deal)
        tell(f"{table}: deal {row + 1} was really {deal.result}")
        places = {name: place for place, name in enumerate(deal.result, 1)}
        typed = {f"form-{row}-player{self.entries[n].pk}": places.get(n, "") for n in table.seats}
        self.change(table, person, person.form(self.url("sheet", table.pk), "sheet"), typed)

    @property
    def removable(self):
        tables = [t for t in self.with_deals if not t.is_confirmed and not t.removed]
        return [t for t in tables if not (isinstance(t, Final) and self.has_anyone_left)]

    @precondition(lambda self: self.removable)
    @rule(table=ANY, deal=ANY, person=STAFF, is_stale=WHETHER)
    def remove_a_deal(self, table, deal, person, is_stale):
        table, person = pick(self.removable, table), self.staff[person]
        deal = self.choose_deal(table, deal)
        row = table.played.index(deal)
        pk = self.rows(table).get(state=Deal.State.COUNTS, number=row + 1).pk
        table.removed = table.played.pop(row), row, pk
        form = person.form(self.url("pad", table.pk), "remove-deal", is_stale, deal_id=pk)
        self.change(table, person, form)

    @property
    def restorable(self):
        def fits(table):
            is_last = len(table.played) == table.removed[1] and not self.has_anyone_left
            return is_last or not isinstance(table, Final)

        return [table for table in self.open_tables if table.removed and fits(table)]

    @precondition(lambda self: self.restorable)
    @rule(table=ANY, person=STAFF)
    def put_a_deal_back(self, table, person):
        table, person = pick(self.restorable, table), self.staff[person]
        self.settle(table)
        (deal, row, pk), table.removed = table.removed, None
        table.played.insert(row, deal)
        self.change(
            table, person, person.form(self.url("pad", table.pk), "restore-deal", deal_id=pk)
        )

    @property
    def reopenable(self):
        return [t for t in self.changeable if t.is_confirmed and t in self.day.current]

    @precondition(lambda self: self.reopenable)
    @rule(table=ANY, person=STAFF, is_stale=WHETHER)
    @at_most(3)
    def reopen_a_table(self, table, person, is_stale):
        table, person = pick(self.reopenable, table), self.staff[person]
        person.press(person.form(self.url("pad", table.pk), "reopen", is_stale))
        table.is_confirmed = False

    # Leaving and coming back

    @property
    def may_leave(self):
        """Somebody must be left to win, and the model fills one place at a time."""
        day = self.day
        if len(day.away) > 1 or day.promoted or day.declined or day.seats_stand:
            return []
        names = [name for table in self.open_tables for name in table.playing]
        names += [name for table in day.current if table.is_confirmed for name in table.through]
        names = sorted(set(names) - day.away.keys())
        return names if len(names) > 1 else []

    @precondition(lambda self: self.may_leave)
    @rule(player=ANY, kind=LEAVING, deals_missed=st.lists(LUCK, max_size=2))
    def a_player_leaves(self, player, kind, deals_missed):
        self.settle_all()
        if not self.may_leave:
            return
        name = pick(self.may_leave, player)
        table = self.day.last_table(name)
        self.leave(name, kind)
        self.day.away[name], self.has_anyone_left = kind, True
        if not table.is_confirmed:
            table.gone.append(name)
        for luck in deals_missed:
            if table in self.playable:
                self.play(table, 0, self.new_result(table, luck))

    @property
    def may_return(self):
        day = self.day
        names = [name for name in day.away if day.last_table(name) in day.current]
        return [name for name in names if not (day.is_final and day.away[name] == "out")]

    @precondition(lambda self: self.may_return)
    @rule(player=ANY, remedy=st.sampled_from([RETURNS, STAYS_AWAY]), is_stale=WHETHER)
    def undo_a_departure(self, player, remedy, is_stale):
        self.settle_all()
        day, name = self.day, pick(self.may_return, player)
        table = day.last_table(name)
        has_missed, was_through = (
            any(name in d.absent for d in table.played),
            self.shown_as_through(table),
        )
        self.organiser.press(self.undo_leaving(name, is_stale), remedies=[remedy, RETURNS])
        if self.organiser.remedy == STAYS_AWAY or (has_missed and day.is_final):
            day.away[name] = "out"
            return
        del day.away[name]
        day.promoted = [each for each in day.promoted if each[0] != table.stage]
        table.gone = [other for other in table.gone if other != name]
        table.is_confirmed &= table.is_decided
        self.check_named(table, was_through, self.organiser)

    @property
    def has_room(self):
        has_seat = any(len(table.seats) < 6 for table in self.open_tables)
        is_early = len(self.day.stages) == 1 and not self.day.is_final and not self.has_anyone_left
        return has_seat and is_early and len(self.entries) < len(NAMES)

    @precondition(lambda self: self.has_room)
    @rule()
    @at_most(1)
    def somebody_comes_late(self):
        self.settle_all()
        [entry] = add_players(self.competition, [NAMES[len(self.entries)]])
        self.entries[entry.name], self.names[entry.pk] = entry, entry.name
        self.day.entrants.append(entry.name)
        self.organiser.press(self.control("seat-late", number=entry.number))
        self.read_seats()
        table = self.day.last_table(entry.name)
        for deal in [*table.played, *(table.removed or ())[:1]]:
            deal.absent += (entry.name,)

    @property
    def vacancy(self):
        """The table whose place the one leaver gives up, while it can be filled."""
        day = self.day
        if len(day.away) != 1 or day.promoted or day.seats_stand:
            return None
        [name] = day.away
        table = day.last_table(name)
        if table not in day.current:
            return None
        if day.is_played_out and not day.is_final:
            return table if name in table.through else None
        if table.stage > 1 and not table.is_confirmed and not table.played and not table.removed:
            return next(t for t in day.stages[-2] if name in t.seats)
        return None

    def reserves(self, stage):
        day = self.day
        passed_over = {
            *day.away,
            *day.due_in(stage + 1),
            *(n for s, n in day.declined if s == stage),
        }
        return day.seated(stage) - passed_over

    @precondition(lambda self: self.vacancy and self.reserves(self.vacancy.stage))
    @rule(accepts=WHETHER, is_undone=WHETHER)
    def answer_an_offer(self, accepts, is_undone):
        self.settle_all()
        if not (table := self.vacancy):
            return
        form, before = self.control("accept" if accepts else "decline"), self.snapshot()
        [name] = [n for n, e in self.entries.items() if e.number == form.target.kwargs["number"]]
        reserves, places = self.reserves(table.stage), table.places({})
        assert name in reserves, f"A place is offered to {name}"
        if not self.day.declined and (own := [places[n] for n in reserves if n in places]):
            assert places.get(name) == min(own), f"{name} is not next at {table}"
        undos = {form.action for form in self.organiser.page(self.url("control"), True).forms}
        page = self.organiser.press(form)
        if is_undone:
            new = [f for f in page.forms if f.is_for("unanswer") and f.action not in undos]
            assert new, "An answer to an offer has no Undo"
            self.organiser.press(new[0])
            assert self.snapshot() == before, "Undoing an answer does not restore what was"
        else:
            (self.day.promoted if accepts else self.day.declined).append((table.stage, name))
            self.read_seats()

    # Undoing at once, which needs no model

    @rule(player=ANY, kind=LEAVING)
    @at_most(2)
    def take_a_player_out_and_undo(self, player, kind):
        name = pick([name for name in self.entries if name not in self.day.away], player)
        form = self.organiser.form(self.url("leave", self.entries[name].number), "leave")
        before = self.snapshot()
        if not self.organiser.attempt(form, {"kind": kind, "reason": "A slip"}).refusal:
            self.organiser.press(self.undo_leaving(name), remedies=[RETURNS])
        assert self.snapshot() == before, "Undoing a departure does not restore what was"

    @precondition(lambda self: any(table.tied and table.counted for table in self.open_tables))
    @rule(table=ANY, person=STAFF, is_undone=WHETHER)
    @at_most(3)
    def settle_a_tie_by_lot(self, table, person, is_undone):
        table = pick([t for t in self.open_tables if t.tied and t.counted], table)
        person, before = self.staff[person], self.snapshot()
        self.draw_lots(table, person)
        if is_undone:
            person.press(person.form(self.url("pad", table.pk), "tie-undo"))
            table.lot = []
            assert self.snapshot() == before, "Undoing a lot does not restore what was"

    @precondition(lambda self: not self.day.away and not any(t.played for t in self.day.current))
    @rule()
    @at_most(1)
    def take_the_stage_back_and_publish_it_again(self):
        self.settle_all()
        before = self.snapshot()
        self.organiser.press(self.control("take-back"))
        self.publish()
        assert self.snapshot() == before, "A stage that is published again differs"

    @precondition(lambda self: any(len(table.playing) > 1 for table in self.open_tables))
    @rule(first=ANY, second=ANY)
    @at_most(1)
    def swap_two_players_and_back(self, first, second):
        self.settle_all()
        names = [name for table in self.open_tables for name in table.playing]
        if len(names) > 1:
            pair = [names.pop(first % len(names)), pick(names, second)]
            typed, before = {"players": [self.entries[n].number for n in pair]}, self.snapshot()
            for _ in range(2):
                self.organiser.attempt(self.organiser.form(self.url("seating"), "reseat"), typed)
            assert self.snapshot() == before, "Swapping twice does not restore what was"

    # After every step

    def check_pages(self):
        checks.everybody_due_sits_at_one_table(self)
        checks.points_and_places_follow_the_rules(self)
        checks.pages_agree_on_each_fate(self)
