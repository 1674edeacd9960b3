"""What one sheet of results would add to one season, which may itself be new."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.batches import Batch
from tournaments.core.names import some
from tournaments.formats.season_points import MAX_PLAYERS, MIN_PLAYERS, awards, places
from tournaments.seasons.models import Game, Season, Seat, Timba
from tournaments.seasons.services import checks
from tournaments.seasons.services.results import Finish, check_finishes, check_number
from tournaments.seasons.state.standings import places_taken

from . import columns as c
from . import game_columns, game_headings, game_rows
from .headings import NAME_COLUMNS, Layout, Table
from .importing import Item
from .options import Options
from .played import Kinds, Played
from .roster import People, Roster
from .worksheet import Fault, Worksheet

COLUMNS = [*NAME_COLUMNS, c.DATE, c.MATCH, c.GAME, c.SCORE, c.PLACE, c.SCALE, c.GUEST]
COLUMNS += [c.ONE_GAME, c.TOTAL]


def _is_own(table: Table) -> bool:
    return table.columns == game_rows.OWN_COLUMNS or game_headings.is_own(table)


ANCHORS = [[c.DATE, c.MATCH, c.GAME, c.PLAYER], [c.TOTAL, c.PLACE, c.PLAYER]]
LAYOUT = Layout(COLUMNS, ANCHORS, game_headings.mark_games, _is_own)


class Stored(NamedTuple):
    """A game that the season has."""

    pk: int
    state: str
    kind_id: int
    scale: str
    sheet_id: int | None
    seats: list[tuple[int, int | None, int | None]]  # The member, the score and the place.


class SeasonPlan:
    """Its faults go to the sheet."""

    def __init__(
        self, season: Season, people: People, sheet: Worksheet, day: date | None, options: Options
    ) -> None:
        self.season, self.sheet, self.options = season, sheet, options
        self.kinds = Kinds(season, may_add=sheet.is_own or not season.pk)
        self.items: list[Item] = []
        self.new: list[tuple[Played, list[Finish]]] = []
        self.replaced: list[int] = []
        reader = game_columns if c.ONE_GAME in sheet.table.known else game_rows
        games = reader.read_games(sheet, self.kinds, day, options)
        # A game that lacks a faulty row would be blamed for faults that it does not have.
        if sheet.faults:
            return
        self.roster = Roster(season, people, sheet, games, options)
        if sheet.faults:
            return
        self._learn_directions(games)
        self.stored, self.check_day = self._stored_games(), cache(self._check_day)
        self.day_in_words = cache(lambda day: date_format(day, "SHORT_DATE_FORMAT"))
        self.disagreeing: list[int] = []
        for game in games:
            try:
                self._plan(game)
            except Refusal as refusal:
                self._reject(game, refusal.message)
        if self.disagreeing and not sheet.is_own:
            note = _(
                "The scores and the places disagree, and the places were used. Rows: %(rows)s."
            )
            sheet.notes.append(note % {"rows": some(self.disagreeing)})

    def _reject(self, game: Played, cause: str) -> None:
        """A column's fault is its heading's: leaving a player's row out would not mend it."""
        sheet = self.sheet
        if game.column:
            where = _("The column “%(column)s”.") % {"column": game.column}
            sheet.faults.append(Fault(sheet.table.number, f"{where} {cause}", sheet=sheet.label))
        else:
            sheet.reject(game.results[0].row, cause)

    def _learn_directions(self, games: Sequence[Played]) -> None:
        """Which score wins in a new kind of game, from a game of it that also has places."""
        for kind in self.kinds.unheard_of:
            self.sheet.notes.append(_("A new kind of game: %(name)s.") % {"name": kind})
            for game in (each for each in games if each.kind is kind):
                if any(result.place is None for result in game.results):
                    cause = _("Nothing says which score wins in this game. Give the places too.")
                    self.sheet.reject(game.results[0].row, cause)
                    break
                scores = [result.score or 0 for result in game.results]
                taken = [result.place for result in game.results]
                kind.high_wins |= places(scores) != taken == places(scores, high_wins=True)

    def _stored_games(self) -> dict[tuple[date, int], Stored]:
        games = Game.objects.filter(timba__season=self.season.pk or 0).exclude(
            state=Game.State.VOID
        )
        facts = games.values_list("timba__date", "number", "pk", "state", "kind", "scale", "sheet")
        stored = {row[:2]: Stored(*row[2:], seats=[]) for row in facts}
        by_id = {game.pk: game for game in stored.values()}
        seats = Seat.objects.filter(game__in=games).values_list("game", "member", "score", "place")
        for game, member, score, place in seats:
            by_id[game].seats.append((member, score, place))
        return stored

    def _plan(self, game: Played) -> None:
        finishes, season = self._finishes(game), self.season
        checks.check_company([each.member for each in finishes], MIN_PLAYERS, MAX_PLAYERS)
        check_finishes(finishes)
        game.scale = checks.game_scale(season, game.scale, len(finishes))
        if self.sheet.is_own and game.scale == season.scales.get(str(len(finishes))):
            game.scale = ""
        earlier, differences = self.stored.get((game.day, game.number)), list[str]()
        if earlier and not self._is_same(earlier, game, finishes):
            differences.append(self._differ(earlier, game))
        if not earlier or self.replaced[-1:] == [earlier.pk]:
            self.check_day(game.day)
            check_number(game.number)
            _check_rules(self.kinds, game, finishes)
            self.new.append((game, finishes))
        cells = [self.day_in_words(game.day), str(game.number), game.kind.name]
        cells.append(_in_words(finishes, game.kind.high_wins, game.scale))
        self.items.append(Item(game.results[0].row.number, cells, not earlier, differences))

    def _check_day(self, day: date) -> None:
        checks.check_day(self.season, day)
        checks.check_has_come(self.season, day)

    def _finishes(self, game: Played) -> list[Finish]:
        """Scores say more than places, so places are kept only where they say something else."""
        members = [self.roster.found[result.player] for result in game.results]
        scores, taken = [r.score for r in game.results], [r.place for r in game.results]
        nothing = [None] * len(members)
        if None in taken:
            return list(map(Finish, members, scores))
        if None in scores:
            return list(map(Finish, members, nothing, taken))
        high_wins = game.kind.high_wins
        by_score = places_taken(scores, nothing, high_wins=high_wins)
        if by_score == places_taken(nothing, taken, high_wins=high_wins):
            return list(map(Finish, members, scores))
        self.disagreeing.append(game.results[0].row.number)
        return list(map(Finish, members, scores, taken))

    def _is_same(self, earlier: Stored, game: Played, finishes: Sequence[Finish]) -> bool:
        """A file may say less than is stored, such as places alone."""
        written = {each.member.pk: each for each in finishes}
        members, scores, taken = zip(*earlier.seats, strict=True)
        if (earlier.state, earlier.kind_id) != (Game.State.FINISHED, game.kind.pk):
            return False
        if written.keys() != set(members) or len(members) != len(finishes):
            return False
        usual, high_wins = self.season.scales.get(str(len(finishes))), game.kind.high_wins
        new_scores, new_taken = (
            [getattr(written[m], f) for m in members] for f in ("score", "place")
        )
        if None not in new_scores and None not in scores and new_scores != list(scores):
            return False
        old = places_taken(scores, taken, high_wins=high_wins)
        has_scores_alone = None in new_taken and None not in scores
        new = old if has_scores_alone else places_taken(new_scores, new_taken, high_wins=high_wins)
        return old == new and _same_points(old, earlier.scale or usual, game.scale or usual)

    def _differ(self, earlier: Stored, game: Played) -> str:
        """A program is stopped unless it has asked for changes, and a pad's sheet never changes."""
        options = self.options
        if earlier.sheet_id or not (options.update or options.asks):
            message = _(
                "That day has a different game %(number)s already. "
                "Give this one another number, or correct that one on its page."
            )
            raise Refusal("game-differs", message % {"number": game.number})
        if options.update:
            self.replaced.append(earlier.pk)
        members, kind = (
            self.roster.stored,
            next(k for k in self.kinds.all if k.pk == earlier.kind_id),
        )
        finishes = [Finish(members[member], score, place) for member, score, place in earlier.seats]
        result = _in_words(finishes, kind.high_wins, earlier.scale)
        return _("Here so far: %(game)s, %(result)s") % {"game": kind, "result": result}

    def prepare(self) -> None:
        season = self.season
        timbes = {timba.date: timba for timba in season.timbes.all()} if season.pk else {}
        days = dict.fromkeys(game.day for game, _finishes in self.new if game.day not in timbes)
        self.timbes = [Timba(season=season, date=day) for day in days]
        timbes |= {timba.date: timba for timba in self.timbes}
        came = Timba.present.through
        there = set(
            came.objects.filter(timba__season=season.pk or 0).values_list("timba", "member")
        )
        self.came: dict[tuple[date, int], Model] = {}
        self.games, seats = list[Game](), []
        for played, finishes in self.new:
            timba = timbes[played.day]
            game = Game(timba=timba, number=played.number, kind=played.kind, scale=played.scale)
            game.state, game.entered_at = Game.State.FINISHED, None
            self.games.append(game)
            for number, each in enumerate(finishes, 1):
                member = each.member
                seats.append(
                    Seat(
                        game=game, number=number, member=member, score=each.score, place=each.place
                    )
                )
                if (timba.pk, member.pk) not in there and (played.day, id(member)) not in self.came:
                    self.came[played.day, id(member)] = came(timba=timba, member=member)
        rows: list[Sequence[Model]] = [
            self.kinds.new,
            self.roster.new,
            self.timbes,
            self.games,
            seats,
            [*self.came.values()],
        ]
        self.batches = [Batch(each) for each in rows]

    def store(self) -> dict[str, Any]:
        """The season and the new people have been saved."""
        struck = Game.objects.filter(pk__in=self.replaced)
        struck.update(state=Game.State.VOID, struck_from=Game.State.FINISHED)
        for batch in self.batches:
            batch.insert()
        made: dict[str, Iterable[Model]] = {
            "kinds": self.kinds.new,
            "members": self.roster.new,
            "timbes": self.timbes,
            "games": self.games,
            "came": self.came.values(),
        }
        ids = {name: [each.pk for each in rows] for name, rows in made.items()}
        return {"season": self.season.pk, "replaced": self.replaced, **ids}


def _same_points(taken: Sequence[int], one: str | None, other: str | None) -> bool:
    if one == other or not (one and other):
        return one == other
    pairs = zip(awards(taken, one), awards(taken, other), strict=True)
    return all(abs(first - second) < game_columns.ROUNDING for first, second in pairs)


def _check_rules(kinds: Kinds, game: Played, finishes: Sequence[Finish]) -> None:
    if not game.is_strict:
        return
    rules = kinds.rules_of(game.kind)
    checks.check_company([each.member for each in finishes], rules.players[0], rules.players[-1])
    lowest = min(finishes, key=lambda each: each.score or 0)
    if rules.lowest_total is not None and (lowest.score or 0) < rules.lowest_total:
        message = _("%(name)s has %(score)s, but this game has no score below %(lowest)s.")
        facts = {"name": lowest.member.full_name, "score": lowest.score}
        raise Refusal("bad-score", message % {**facts, "lowest": rules.lowest_total})


def _in_words(finishes: Sequence[Finish], high_wins: bool, scale: str) -> str:
    scores, taken = [each.score for each in finishes], [each.place for each in finishes]
    placed = zip(places_taken(scores, taken, high_wins=high_wins), finishes, strict=True)
    parts = [
        f"{place}. {each.member.full_name}" + ("" if each.score is None else f" ({each.score})")
        for place, each in sorted(placed, key=lambda pair: pair[0])
    ]
    return " · ".join(filter(None, [", ".join(parts), scale]))
