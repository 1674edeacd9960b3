"""A club night, with one game on the pad and King entered as final scores."""

from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from tests.machines.game_models import Cors, OnThePad
from tests.machines.pad_machine import ANY, LUCK, REFEREE, STAFF, WHETHER, PadMachine, at_most, pick
from tests.machines.pages import having, text
from tests.machines.people import tell
from tests.machines.season_model import RENUNCI, FinalScores, is_renunci, standings
from tests.seasons.samples import a_season, member
from tournaments.core.models import Role
from tournaments.scoring.models import Deal
from tournaments.seasons.models import Game, Seat

NAMES = ["Anna", "Biel", "Carla", "Dídac", "Èlia", "Ferran", "Gemma", "Hug", "Iu"]
SIZE = st.sampled_from([4, 5])
SCORES = st.lists(st.integers(0, 3), min_size=2, max_size=4)
KEEP_THE_FIRST, ADD_ANOTHER = "keep", "add"


class Season(PadMachine):
    app = "seasons"
    model = Cors
    passing_buttons = {
        *("resolve-dispute", "restore-deal", "suspend", "abandon", "resume"),
        *("strike-out", "bring-back"),
    }

    @initialize(players=SIZE)
    def begin(self, players):
        season = a_season()
        self.ids = {name: member(season, name).pk for name in NAMES}
        self.king = season.kinds.get(name="King").pk
        self.games, self.seat_ids, self.is_closed = [], {}, False
        self.hire(season, Role.SCORER)
        self.staff[0].press(self.staff[0].form(self.url("manage"), "tonight"))
        self.timba = season.timbes.get().pk
        self.night = self.url("night", self.timba)
        self.seat(self.staff[0], NAMES[:players])

    # What the pad's rules need

    @property
    def tables(self):
        return [game for game in self.games if isinstance(game, OnThePad)]

    def games_that_are(self, *states, kind=OnThePad):
        games = [game for game in self.games if isinstance(game, kind) and game.state in states]
        return [] if self.is_closed else [game for game in games if not game.is_struck_out]

    @property
    def playable(self):
        return [game for game in self.games_that_are("playing") if not game.would_end()]

    @property
    def open_to_rulings(self):
        return self.games_that_are("playing", "suspended", "finished")

    @property
    def addresses(self):
        return [self.night, *(self.url("pad", game.pk) for game in self.tables)]

    def any_result(self, table, rng, deal=None):
        return table.any_result(table.number_of(deal), rng)

    def can_recur(self, table, result):
        return table.can_recur(result)

    def ends_play(self, table, *results):
        return any(map(table.would_end, results))

    def typed(self, phone, table, deal):
        form = phone.page.find("renunci" if is_renunci(deal.result) else "pad")
        if not form:
            return None
        number, seen = int(form.fields["deal"][0]), int(form.fields.get("seen", [0])[0])
        for entry in phone.unseen:
            is_replayed = is_renunci(entry.deal.result)
            number, seen = (number, seen + 1) if is_replayed else (number + 1, 0)
        if is_renunci(deal.result):
            typed = {"seen": seen, "seat": self.seat_ids[table][deal.result[1]]}
        else:
            typed = table.fields(deal.result, self.seat_ids[table])
        due = table.number_of(deal.instead_of or deal)
        asks_the_same = table.shown_for(number) == table.shown_for(due)
        return (form, {"deal": number, **typed}) if asks_the_same else None

    def rows(self, table):
        rows = Deal.objects.filter(sheet__game=table.pk)
        # The sheet lists a deal's renuncis as they arrived, which changes no score.
        return sorted(rows, key=lambda row: (row.number, not row.penalty, row.played_at))

    def result_in(self, table, row):
        if row.penalty:
            return RENUNCI, row.result["seat"] - 1
        return table.stored(row.result)

    def read_sheet(self, table):
        super().read_sheet(table)
        if table.is_over:
            table.state = "finished"
        elif table.state == "finished":
            table.state = "suspended" if self.busy(table.seats) else "playing"

    def published(self):
        return self.api("games"), self.api("season-standings")

    # Steps that several rules take

    def busy(self, names):
        return [n for game in self.games_that_are("playing") for n in game.seats if n in names]

    def add_game(self, kind, **facts):
        known = [game.pk for game in self.games]
        new = list(Game.objects.filter(timba=self.timba).exclude(pk__in=known))
        assert len(new) == 1, f"One game was entered, and {len(new)} are stored"
        self.games.append(kind(pk=new[0].pk, number=new[0].number, **facts))
        return self.games[-1]

    def seats_typed(self, names):
        return {f"seat_{seat}": self.ids[name] for seat, name in enumerate(names, 1)}

    def unless_busy(self, names, person, form, typed=None):
        """Presses a button that seats these people, unless one of them is at a table."""
        if not self.busy(names):
            return person.press(form, typed)
        before = self.snapshot()
        person.attempt(form, typed)
        assert self.snapshot() == before, f"{self.busy(names)} would sit at two tables"
        return None

    def seat(self, person, names):
        kind = self.competition.kinds.get(name=self.model.kind).pk
        form = person.form(f"{self.url('open-table', self.timba)}?kind={kind}", "open-table")
        typed = self.seats_typed(names) | {"by_lot": [], **self.model.agreed}
        if self.unless_busy(names, person, form, typed):
            game = self.add_game(self.model, seats=names)
            self.seat_ids[game] = list(
                Seat.objects.filter(game=game.pk).values_list("pk", flat=True)
            )
            self.hand_out_phones(game)

    def result_typed(self, names, scores):
        typed = {f"{field}_{seat}": "" for field in ("seat", "result") for seat in range(1, 5)}
        typed |= {f"result_{seat}": score for seat, score in enumerate(scores, 1)}
        return typed | self.seats_typed(names) | {"kind": self.king}

    # The pad

    @precondition(lambda self: not self.is_closed and len(self.tables) < 4)
    @rule(person=STAFF, players=SIZE, luck=LUCK, takes_anybody=WHETHER)
    def open_a_table(self, person, players, luck, takes_anybody):
        free = [name for name in NAMES if takes_anybody or not self.busy([name])]
        if len(free) >= players:
            self.seat(self.staff[person], Random(luck).sample(free, players))

    @precondition(lambda self: self.playable)
    @rule(game=ANY, referee=REFEREE, luck=LUCK)
    def play_to_the_end(self, game, referee, luck):
        game = pick(self.playable, game)
        while game in self.playable:
            self.play(game, referee, self.new_result(game, luck + len(game.played)))

    @precondition(lambda self: self.playable and self.model is Cors)
    @rule(
        game=ANY,
        first=REFEREE,
        payer=ANY,
        both_enter_it=WHETHER,
        stale=st.tuples(WHETHER, WHETHER),
        off_line=st.tuples(WHETHER, WHETHER),
    )
    def call_a_renunci(self, game, first, payer, both_enter_it, stale, off_line):
        game = pick(self.playable, game)
        result = RENUNCI, pick(game.shown_for(game.number_of()), payer)
        if any(deal.result == result for deal in game.played):
            self.settle(game)
        if both_enter_it:
            self.enter_twice(game, first, result, stale, off_line)
        else:
            self.play(game, first, result, 4, stale[0], not off_line[0])

    @property
    def with_deals(self):
        games = self.open_to_rulings
        return [game for game in games if any(not is_renunci(d.result) for d in game.counted)]

    def row_of(self, game, deal):
        counting = [row for row in self.rows(game) if row.state == Deal.State.COUNTS]
        return counting[game.played.index(deal)].pk

    @precondition(lambda self: self.with_deals)
    @rule(game=ANY, deal=ANY, person=STAFF, luck=LUCK)
    def correct_a_deal(self, game, deal, person, luck):
        game, person = pick(self.with_deals, game), self.staff[person]
        self.settle(game)
        deal = pick([each for each in game.played if not is_renunci(each.result)], deal)
        form = person.form(self.url("change-deal", game.pk, self.row_of(game, deal)), "change-deal")
        was, deal.result = deal.result, self.any_result(game, Random(luck), deal)
        if not game.is_possible():
            deal.result = was
        tell(f"{game}: deal {game.number_of(deal)} was really {deal.result}")
        self.change(game, person, form, game.fields(deal.result, self.seat_ids[game]))

    @precondition(lambda self: any(game.counted for game in self.open_to_rulings))
    @rule(game=ANY, person=STAFF, is_put_back=WHETHER)
    def take_the_last_entry_back(self, game, person, is_put_back):
        game = pick([each for each in self.open_to_rulings if each.counted], game)
        self.settle(game)
        person, deal, before = self.staff[person], game.played[-1], self.snapshot()
        pk, pad = self.row_of(game, deal), self.url("pad", game.pk)
        page = pad if is_renunci(deal.result) else self.url("change-deal", game.pk, pk)
        game.played.pop()
        self.change(game, person, person.form(page, "remove-deal", deal_id=pk))
        if is_put_back and not game.is_over:
            game.played.append(deal)
            self.change(game, person, person.form(pad, "restore-deal", deal_id=pk))
            assert self.snapshot() == before, "Putting a deal back does not restore what was"

    @precondition(lambda self: self.games_that_are("playing"))
    @rule(game=ANY, person=STAFF, is_abandoned=WHETHER, is_stale=WHETHER)
    @at_most(3)
    def stop_a_game(self, game, person, is_abandoned, is_stale):
        game, person = pick(self.games_that_are("playing"), game), self.staff[person]
        button, game.state = ("abandon", "abandoned") if is_abandoned else ("suspend", "suspended")
        person.press(person.form(self.url("pad", game.pk), button, is_stale))

    @precondition(lambda self: self.games_that_are("suspended", "abandoned"))
    @rule(game=ANY, person=STAFF, is_stale=WHETHER)
    def resume_a_game(self, game, person, is_stale):
        game = pick(self.games_that_are("suspended", "abandoned"), game)
        person = self.staff[person]
        form = person.form(self.url("pad", game.pk), "resume", is_stale)
        if self.unless_busy(game.seats, person, form):
            game.state = "playing"

    @precondition(lambda self: self.games_that_are("playing"))
    @rule(game=ANY, seat=ANY, newcomer=ANY, person=STAFF)
    @at_most(2)
    def put_somebody_else_in_a_seat(self, game, seat, newcomer, person):
        game, person = pick(self.games_that_are("playing"), game), self.staff[person]
        name, seats = pick([n for n in NAMES if n not in game.seats], newcomer), game.seats[:]
        seats[seat % len(seats)] = name
        form = person.form(self.url("reseat", game.pk), "reseat")
        if self.unless_busy([name], person, form, self.seats_typed(seats)):
            game.seats = seats

    # Final results

    @precondition(lambda self: not self.is_closed)
    @rule(first=REFEREE, luck=LUCK, scores=SCORES, both_enter_it=WHETHER)
    @at_most(3)
    def enter_a_result(self, first, luck, scores, both_enter_it):
        names, address = Random(luck).sample(NAMES, len(scores)), self.url("result", self.timba)
        typed, person, other = self.result_typed(names, scores), *self.staff[:2][:: 1 - 2 * first]
        person.press(person.form(address, "result"), typed, [ADD_ANOTHER])
        self.add_game(FinalScores, seats=names, scores=scores)
        if both_enter_it:
            before = self.snapshot()
            other.attempt(other.form(address, "result"), typed, [KEEP_THE_FIRST])
            assert self.snapshot() == before, "A result that two people entered counts twice"

    @precondition(lambda self: self.games_that_are("finished", kind=FinalScores))
    @rule(game=ANY, person=STAFF, luck=LUCK, is_undone=WHETHER)
    @at_most(3)
    def correct_a_result(self, game, person, luck, is_undone):
        wrong, person = (
            pick(self.games_that_are("finished", kind=FinalScores), game),
            self.staff[person],
        )
        scores = [
            score + Random(luck + seat).randint(1, 3) for seat, score in enumerate(wrong.scores)
        ]
        form = person.form(self.url("correct-result", wrong.pk), "correct-result")
        before = self.snapshot()
        person.press(form, self.result_typed(wrong.seats, scores), [ADD_ANOTHER])
        wrong.is_struck_out = True
        right = self.add_game(FinalScores, seats=wrong.seats, scores=scores)
        assert right.number == wrong.number
        if is_undone:
            person.press(person.form(self.night, "strike-out", game_id=right.pk))
            person.press(person.form(self.night, "bring-back", game_id=wrong.pk))
            wrong.is_struck_out, right.is_struck_out = False, True
            assert self.snapshot() == before, "Undoing a correction does not restore what was"

    # Any game, and the season

    @precondition(lambda self: not self.is_closed and not all(g.is_struck_out for g in self.games))
    @rule(game=ANY, person=STAFF, is_stale=WHETHER)
    @at_most(4)
    def strike_a_game_out(self, game, person, is_stale):
        game = pick([each for each in self.games[::-1] if not each.is_struck_out], game)
        person, page = self.staff[person], self.url("pad", game.pk)
        page = page if isinstance(game, OnThePad) else self.night
        person.press(person.form(page, "strike-out", is_stale, game_id=game.pk))
        game.is_struck_out = True

    @precondition(lambda self: not self.is_closed and any(g.is_struck_out for g in self.games))
    @rule(game=ANY, person=STAFF, is_stale=WHETHER)
    def bring_a_game_back(self, game, person, is_stale):
        game, person = pick([g for g in self.games if g.is_struck_out], game), self.staff[person]
        form = person.form(self.night, "bring-back", is_stale, game_id=game.pk)
        if any(other.number == game.number and not other.is_struck_out for other in self.games):
            assert person.attempt(form).refusal, "A result and its correction both count"
            return
        person.press(form)
        if game.state == "playing" and self.busy(game.seats):
            game.state = "suspended"
        game.is_struck_out = False

    @precondition(lambda self: not self.is_closed)
    @rule()
    @at_most(2)
    def close_the_season(self):
        is_unfinished = self.games_that_are("playing", "suspended")
        is_disputed = any(game.waiting for game in self.tables)
        page = self.organiser.attempt(self.organiser.form(self.url("manage"), "close"))
        assert bool(page.refusal) == bool(is_unfinished or is_disputed), page.refusal
        self.is_closed = not page.refusal

    @precondition(lambda self: self.is_closed)
    @rule()
    def reopen_the_season(self):
        self.organiser.press(self.organiser.form(self.url("manage"), "reopen"))
        self.is_closed = False

    # After every step

    def check_pages(self):
        self.games_stand_as_they_were_played()
        self.nobody_sits_at_two_tables()
        self.pages_agree_on_the_standings()
        self.pages_agree_on_each_game()

    def games_stand_as_they_were_played(self):
        shown = {
            game["id"]: (game["state"], [(s["player"], s["score"]) for s in game["players"]])
            for game in self.api("games")
        }
        games = [game for game in self.games if not game.is_struck_out]
        assert shown == {g.pk: (g.state, list(zip(g.seats, g.scores, strict=True))) for g in games}

    def nobody_sits_at_two_tables(self):
        playing = [game for game in self.api("games") if game["state"] == "playing"]
        seated = [seat["player"] for game in playing for seat in game["players"]]
        assert len(seated) == len(set(seated)), f"Somebody sits at two tables: {seated}"

    def pages_agree_on_the_standings(self):
        look, due = self.spectator.glance, standings(self.games)
        due = {name: (rank, round(float(points), 2)) for name, (rank, points) in due.items()}
        rows = self.api("season-standings")
        assert {row["player"]: (row["rank"], round(row["points"], 2)) for row in rows} == due
        tables = having(look(self.url("season")).main, "standings")
        rows = [[text(cell) for cell in row.iter("td")] for t in tables for row in t.iter("tr")]
        assert {row[1]: (int(row[0]), float(row[2])) for row in rows if row} == due
        for name in due:
            [facts] = having(look(self.url("member", self.ids[name])).main, "earned")
            rank, points, *_ = map(text, facts.iter("dd"))
            assert (int(rank), float(points)) == due[name], f"{name}'s page errs"

    def pages_agree_on_each_game(self):
        nights = [
            self.staff[0].glance(self.night),
            self.spectator.glance(self.url("timba", self.timba)),
        ]
        for game in [each for each in self.games if not each.is_struck_out]:
            due = {name: [score] for name, score in zip(game.seats, game.scores, strict=True)}
            for name, (_, points) in game.earnings.items() if game.state == "finished" else ():
                due[name].append(round(float(points), 2))
            parts = [page.main.find(f".//*[@id='game-{game.pk}']") for page in nights]
            for part in [*parts, self.spectator.glance(self.url("game", game.pk)).main]:
                rows = having(part, "placings")[0].iterfind("tbody/tr")
                shown = {
                    text(r.find("th")): [float(text(c)) for c in having(r, "number")] for r in rows
                }
                assert shown == due, f"A page errs about {game}"
