"""The rules that both machines have: deals, queues, rulings, and forms that come again."""

from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import wraps
from random import Random
from unittest.mock import patch

import time_machine
from django.db import transaction
from django.urls import reverse
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.machines.pages import text
from tests.machines.people import Person, Phone, tell
from tests.machines.sheet_model import Played
from tournaments.core import cache
from tournaments.core.models import Role
from tournaments.scoring.models import Deal

# Steps name things by a small number, which `pick` turns into whatever is there at the time.
ANY = st.integers(0, 11)
LUCK = st.integers(0, 999)
REFEREE = st.integers(0, 1)
STAFF = st.integers(0, 2)
WHETHER = st.booleans()


def pick(things, number):
    return things[number % len(things)]


def at_most(times):
    """For a rule that is always possible and leads nowhere, which would use up a run's steps."""

    def decorate(step):
        @wraps(step)
        def counted(self, *args, **kwargs):
            self.times[step] += 1
            step(self, *args, **kwargs)

        return precondition(lambda self: self.times[step] < times)(counted)

    return decorate


class PadMachine(RuleBasedStateMachine):
    """A subclass has `tables`, their `playable` and `changeable` ones, and the methods below."""

    def any_result(self, table, rng):
        raise NotImplementedError

    def typed(self, phone, table, deal):
        """The form on the phone and what is typed into it, or None if it cannot take the deal."""
        raise NotImplementedError

    def rows(self, table):
        """The table's stored deals."""
        raise NotImplementedError

    def result_in(self, table, row):
        raise NotImplementedError

    def published(self):
        """All that the API says of results."""
        raise NotImplementedError

    def __init__(self):
        super().__init__()
        self.stack, self.phones, self.times, lots = ExitStack(), {}, Counter(), Random(0)
        self.stack.enter_context(transaction.atomic())
        self.stack.callback(transaction.set_rollback, True)
        self.stack.enter_context(patch("secrets.token_hex", lambda n: lots.randbytes(n).hex()))
        evening = datetime(2026, 3, 6, 12, tzinfo=UTC)
        self.clock = self.stack.enter_context(time_machine.travel(evening))
        cache.clear()

    def teardown(self):
        self.stack.close()

    def hire(self, competition, role):
        self.competition = competition
        jobs = {"Rihards": role, "Ruta": role, "Olga": Role.ORGANISER}
        self.staff = [Person(competition.staff.create(name=n, role=r)) for n, r in jobs.items()]
        self.organiser, self.spectator = self.staff[2], Person()

    def url(self, name, *args):
        return reverse(f"{self.app}:{name}", args=[self.competition.slug, *args])

    def api(self, name, *args):
        address = reverse(f"api:{name}", args=[self.competition.slug, *args])
        answer = self.spectator.get(address).json()
        return answer if isinstance(answer, list) else answer.get("items", answer)

    def hand_out_phones(self, table):
        self.phones[table] = [Phone(each, self.url("pad", table.pk)) for each in self.staff[:2]]

    def read_sheet(self, table):
        rows = list(self.rows(table))
        table.account_for(
            [self.result_in(table, row) for row in rows if row.state == Deal.State.COUNTS],
            {r.pk: self.result_in(table, r) for r in rows if r.state == Deal.State.DISPUTED},
        )

    def snapshot(self):
        for table in self.tables:
            self.read_sheet(table)
        return self.published(), [table.waiting for table in self.tables]

    def is_settled(self, table):
        return not table.waiting and not any(phone.unsent for phone in self.phones[table])

    def new_result(self, table, luck, is_new=False):
        """While an entry is on its way or disputed, its result says which deal it is for."""
        rng, taken = Random(luck), [*table.waiting.values()]
        taken += [entry.deal.result for phone in self.phones[table] for entry in phone.unsent]
        if is_new or taken:
            taken += [deal.result for deal in table.played]
        tries = (self.any_result(table, rng) for _ in range(30))
        return next((result for result in tries if result not in taken), None)

    def enter(self, phone, table, deal):
        if entry := self.typed(phone, table, deal):
            tell(f"{phone.owner} saves {deal.result}")
            phone.save(*entry, deal)
        return bool(entry)

    def deliver(self, phone, table):
        phone.flush()
        self.read_sheet(table)

    def rule_on(self, table, person):
        pad = self.url("pad", table.pk)
        forms = [f for f in person.page(pad).forms if f.is_for("resolve-dispute")]
        for form in forms:
            result = table.waiting[form.target.kwargs["deal_id"]]
            if form.is_for("resolve-dispute", keep=(keep := table.ruling_on(result))):
                break
        else:
            # A deal that fits only after one that is still on a phone has to wait for that.
            assert any(p.unsent for p in self.phones[table]), f"No ruling suits {table.waiting}"
            assert "enter that one first" in text(person.page(pad).main)
            self.settle(table)
            return
        tell(f"{person} rules {keep} on {result}")
        if keep == "second":
            table.slips.pop(result).result = result
        self.change(table, person, form)

    def change(self, table, person, form, typed=None):
        """Changes a sheet other than by its next deal."""
        person.press(form, typed)
        self.read_sheet(table)

    def settle(self, table):
        """The phones come back on line, and every dispute gets its ruling."""
        for phone in self.phones[table]:
            self.deliver(phone, table)
        while table.waiting:
            self.rule_on(table, self.organiser)

    def add_deal(self, table, result):
        tell(f"{table} plays {result}")
        table.played.append(Played(result))
        return table.played[-1]

    def play(self, table, referee, result, minutes=4, is_stale=False, is_online=True):
        phone, was_settled = self.phones[table][referee], self.is_settled(table)
        self.clock.shift(60 * minutes)
        if not is_stale:
            phone.reload()
        deal = self.add_deal(table, result)
        if not self.enter(phone, table, deal):
            table.played.pop()
            self.settle(table)
            phone.reload()
            deal = self.add_deal(table, result)
            assert self.enter(phone, table, deal), f"The pad cannot take {result}"
        if is_online:
            self.deliver(phone, table)
        if is_online and was_settled and not is_stale and minutes > 2:
            assert deal in table.counted, "A deal that nothing contradicts does not count"
        return deal

    @precondition(lambda self: self.playable)
    @rule(table=ANY, referee=REFEREE, luck=st.lists(LUCK, min_size=1, max_size=3))
    def play_on_line(self, table, referee, luck):
        table = pick(self.playable, table)
        for each in luck:
            if table in self.playable and (result := self.new_result(table, each)):
                self.play(table, referee, result)

    @precondition(lambda self: self.playable)
    @rule(table=ANY, referee=REFEREE, luck=LUCK, is_stale=WHETHER, is_online=WHETHER)
    def play_a_deal(self, table, referee, luck, is_stale, is_online):
        table = pick(self.playable, table)
        if result := self.new_result(table, luck):
            self.play(table, referee, result, 4, is_stale, is_online)

    @precondition(lambda self: self.playable)
    @rule(table=ANY, referee=REFEREE, luck=LUCK, minutes=st.sampled_from([1, 4]))
    def play_two_deals_with_one_result(self, table, referee, luck, minutes):
        table = pick(self.playable, table)
        self.settle(table)
        result = self.new_result(table, luck)
        self.play(table, referee, result)
        if table in self.playable and self.can_recur(table, result):
            self.play(table, referee, result, minutes)

    @precondition(lambda self: self.playable)
    @rule(
        table=ANY,
        first=REFEREE,
        luck=LUCK,
        stale=st.tuples(WHETHER, WHETHER),
        off_line=st.tuples(WHETHER, WHETHER),
    )
    def both_referees_enter_one_deal(self, table, first, luck, stale, off_line):
        table = pick(self.playable, table)
        if result := self.new_result(table, luck):
            self.enter_twice(table, first, result, stale, off_line)

    def enter_twice(self, table, first, result, stale, off_line):
        deal = self.play(table, first, result, 4, stale[0], not off_line[0])
        phone = self.phones[table][1 - first]
        self.clock.shift(4)
        if not stale[1]:
            phone.reload()
        if self.enter(phone, table, deal) and not off_line[1]:
            self.deliver(phone, table)

    @precondition(lambda self: self.playable)
    @rule(table=ANY, luck=LUCK, slip_comes_first=WHETHER)
    def one_referee_mistypes_what_both_enter(self, table, luck, slip_comes_first):
        table = pick(self.playable, table)
        self.settle(table)
        first, second = (self.new_result(table, luck + n, is_new=True) for n in range(2))
        if first and second and first != second and not self.ends_play(table, first, second):
            phone = self.phones[table][1]
            phone.reload()
            deal = self.play(table, 0, first)
            self.enter(phone, table, Played(second, instead_of=deal))
            self.deliver(phone, table)
            assert [*table.waiting.values()] == [second], "The other version is not kept"
            if slip_comes_first:
                table.slips[second] = deal

    @property
    def off_line(self):
        return [(phone, t) for t in self.tables for phone in self.phones[t] if phone.unsent]

    @precondition(lambda self: self.off_line)
    @rule(phone=ANY, breaks_off=WHETHER)
    def a_queue_arrives_late(self, phone, breaks_off):
        phone, _ = pick(self.off_line, phone)
        self.clock.shift(180)
        for entry in phone.unsent[: 1 if breaks_off else None]:
            phone.send(entry)

    @property
    def sent(self):
        phones = [phone for table in self.tables for phone in self.phones[table]]
        return [(phone, entry) for phone in phones for entry in phone.entries if entry.is_sent]

    @precondition(lambda self: self.sent)
    @rule(entry=ANY)
    @at_most(2)
    def an_entry_arrives_again(self, entry):
        phone, entry = pick(self.sent[::-1], entry)
        before = self.snapshot()
        phone.send(entry)
        assert self.snapshot() == before, "An entry that came again changed something"

    @precondition(lambda self: any(table.waiting for table in self.open_to_rulings))
    @rule(table=ANY, person=STAFF, both_look=WHETHER)
    def rule_on_a_dispute(self, table, person, both_look):
        table = pick([each for each in self.open_to_rulings if each.waiting], table)
        if both_look:
            self.allowed(table, (person + 1) % 3).page(self.url("pad", table.pk))
        self.rule_on(table, self.allowed(table, person))

    def allowed(self, table, person):
        return self.staff[person]

    @precondition(lambda self: any(person.pressed for person in self.staff))
    @rule(press=ANY)
    @at_most(2)
    def go_back_and_send_a_form_again(self, press):
        pressed = [(person, *each) for person in self.staff for each in person.pressed]
        person, form, typed = pick(pressed[::-1], press)
        before = self.snapshot()
        tell(f"{person} sends {form.action} again")
        person.post(form, typed)
        assert self.snapshot() == before, "A form that came again changed something"

    @precondition(lambda self: any(table.played for table in self.tables))
    @rule(person=STAFF, button=ANY)
    @at_most(3)
    def press_a_button_that_has_gone(self, person, button):
        person, gone = self.staff[person], []
        for address, held in person.pages.items():
            forms = [form for form in held.forms if form.target.url_name in self.passing_buttons]
            if forms and address in self.addresses:
                offered = {form.action for form in person.glance(address).forms}
                gone += [form for form in forms if form.action not in offered]
        if gone:
            before = self.snapshot()
            person.attempt(pick(gone, button))
            assert self.snapshot() == before, "A button that has gone changed something"

    @invariant()
    def check(self):
        for table in self.tables:
            self.read_sheet(table)
        self.check_pages()
