"""Playing an event with made-up players, through the same services as the pages."""

from itertools import product
from random import Random

from django.utils import timezone

from tournaments.core.actions import COMMAND_LINE, Actor, action
from tournaments.core.models import Role
from tournaments.registration.models import Entry, Event, Payment
from tournaments.registration.services import entries, ledger
from tournaments.scoring.services import deals

from .models import Stage, Table
from .pad import TablePad
from .services import clock, cup, stages, tables
from .state import TableState, load_day, load_table

# Latvian surnames agree with their bearer, so each comes in both forms.
MEN = "Jānis Pēteris Ģirts Uģis Mārtiņš Andris Kārlis Edgars Rūdolfs Valdis Česlavs Toms Aivars"
WOMEN = "Līga Anna Žanete Ilze Dace Inese Māra Elīna Zane Baiba Šarlote Agnese Ieva"
SURNAMES = (
    "Bērziņš/Bērziņa Kalniņš/Kalniņa Ozoliņš/Ozoliņa Krūmiņš/Krūmiņa Ķēniņš/Ķēniņa Liepa/Liepa "
    "Čakste/Čakste Šmits/Šmite Eglītis/Eglīte Zariņš/Zariņa Vītols/Vītola Ļaudams/Ļaudama "
    "Dūmiņš/Dūmiņa Priede/Priede Strautmanis/Strautmane Žagars/Žagare Cīrulis/Cīrule"
)
DEALS_IN_A_STAGE = range(3, 6)


def made_up_names(count: int, rng: Random) -> list[str]:
    """Distinct names. Double surnames come in only when the single ones run out."""
    single, double = [], []
    for form, given in enumerate([MEN.split(), WOMEN.split()]):
        family = [pair.split("/")[form] for pair in SURNAMES.split()]
        single += [f"{first} {last}" for first, last in product(given, family)]
        double += [f"{first} {a}-{b}" for first, a, b in product(given, family, family) if a < b]
    names = rng.sample(single, min(count, len(single)))
    return names + rng.sample(double, count - len(names))


@action(Role.ORGANISER)
def enrol_players(event: Event, actor: Actor, count: int, rng: Random, *, arrived: bool) -> None:
    """Players from every desk and from online. Those online pay when they arrive."""
    desks = [None, *event.desks.all()]
    at = timezone.now() if arrived else None
    players = [
        Entry(name=name, desk=rng.choice(desks), checked_in_at=at)
        for name in made_up_names(count, rng)
    ]
    entries.enrol(event, players)
    paying = [entry for entry in players if event.fee and (arrived or entry.desk)]
    ledger.book(event, actor, [Payment(entry=e, amount=event.fee, desk=e.desk) for e in paying])


class Rehearsal:
    def __init__(
        self,
        event: Event,
        rng: Random,
        *,
        with_records: bool = False,
        cup_rng: Random | None = None,
    ) -> None:
        """The cup has chances of its own, so that the main tournament is the same without it."""
        self.event, self.rng, self.with_records = event, rng, with_records
        self.cup = Rehearsal(event, cup_rng, with_records=with_records) if cup_rng else None

    def play_to_the_end(self) -> None:
        while self.event.status != Event.Status.FINISHED:
            self.play_stage()

    def play_stage(self) -> None:
        if self.cup and (out := load_day(self.event).cup.candidates):
            cup.join(self.event, COMMAND_LINE, *(entry.number for entry in out))
        stage = self.open_stage()
        for table in stage.tables.order_by("drawn_as"):
            self.play_table(table.pk)
        if self.cup:
            for table in Table.objects.filter(stage__beside=stage):
                self.cup.play_table(table.pk)

    def open_stage(self) -> Stage:
        stage = stages.draw(self.event, COMMAND_LINE, seed=self._seed())
        stages.publish(self.event, COMMAND_LINE, stage.pk)
        if stage.format.is_timed or self.cup:
            clock.start(self.event, COMMAND_LINE, stage.number)
        return stage

    def play_table(self, table_id: int, enough: int = 0) -> None:
        """Play a table out, or for `enough` deals, settle any tie, and confirm it."""
        state = load_table(self.event, table_id)
        enough = enough or self.rng.choice(DEALS_IN_A_STAGE)
        while not state.play_has_stopped and (state.format.eliminates or len(state.deals) < enough):
            state = self.play_deal(state)
        if state.tied:
            tables.settle_by_lot(self.event, COMMAND_LINE, table_id, self._seed())
            state = load_table(self.event, table_id)
        tables.confirm(self.event, COMMAND_LINE, table_id, len(state.deals), state.ranking.through)

    def play_deal(self, state: TableState) -> TableState:
        table_id, number = state.table.pk, state.next_number
        if self.with_records:
            text = TablePad(self.event, COMMAND_LINE, table_id).seating(number).play(self.rng)
            deals.enter_record(self.event, COMMAND_LINE, table_id, number, text)
        else:
            order = self.rng.sample(state.playing, len(state.playing))
            deals.enter_deal(self.event, COMMAND_LINE, table_id, number, order)
        return load_table(self.event, table_id)

    def _seed(self) -> str:
        return self.rng.randbytes(4).hex()
