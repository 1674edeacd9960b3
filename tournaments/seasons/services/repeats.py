"""Ours: a final result or a paper sheet that looks like a stored game waits for a person's word."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q, QuerySet, TextChoices
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, step
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.formats.season_night import Outcome, looks_alike, nearly_equal

from ..models import Game, Season, Timba
from ..state.game import games_of, that_night
from .checks import check_open
from .previews import described, previewing
from .striking import strike


class Choice(TextChoices):
    KEEP = "keep"
    REPLACE = "replace"
    ADD = "add"


@dataclass(frozen=True)
class Answer:
    """What a scorer chose, having been shown that stored game. Empty if nothing has been shown."""

    game_id: int | None = None
    choice: str = ""


class LooksEntered(Refusal):
    def __init__(self, stored: Game, typed: Game) -> None:
        message = _("This looks like game %(number)s.") % {"number": stored.number}
        super().__init__("looks-entered", message)
        self.stored = stored
        # Read now, since the refusal rolls the new game back.
        self.typed_kind = typed.kind
        old, new = ({s.member: s.result for s in game.seats.all()} for game in (stored, typed))
        self.rows = [(member, old.get(member), new.get(member)) for member in old | new]


@step
def store_once(
    season: Season,
    actor: Actor,
    timba: Timba,
    store: Callable[[int | None], Game],
    answer: Answer | None,
    consent: Consent | None,
    planned: int | None = None,
) -> Game:
    """Return the game that counts. `store` saves the new one, under a number or as the next.

    With no `answer` there is nobody to ask, and the game is added. `planned` is its number in a
    summer tournament, where all games have the same players.
    """
    check_open(season)
    if answer is None:
        return store(planned)
    shown = _standing(season).filter(pk=answer.game_id or 0).first()
    if shown and answer.choice == Choice.KEEP:
        return shown
    if shown and answer.choice == Choice.REPLACE:
        with previewing(season, actor, consent) as notes:
            message = _("Yours replaces this earlier result: %(result)s.")
            notes.append(message % described(season, shown))
            strike(season, shown)
            log(season, actor, "game.struck-out", game=shown)
            return store(shown.number if shown.timba == timba else None)
    game = store(planned)
    typed = games_of(season).get(pk=game.pk)
    stored = _planned_again(season, typed) if planned else _lookalike(season, typed)
    if stored and (stored != shown or answer.choice != Choice.ADD):
        raise LooksEntered(stored, typed)
    return game


def _standing(season: Season) -> QuerySet[Game]:
    return games_of(season).exclude(state__in=[Game.State.VOID, Game.State.ABANDONED])


def _lookalike(season: Season, typed: Game) -> Game | None:
    """The latest game with this very result, or else the latest of that night that is like it."""
    seats, outcome = list(typed.seats.all()), _outcome(typed)
    near = that_night(typed.timba) & Q(seats__member__in=[seat.member for seat in seats[:2]])
    if seats[0].score is not None:  # The same scores on another night: a slip in the date.
        near |= Q(kind=typed.kind, seats__member=seats[0].member, seats__score=seats[0].score)
    games = _standing(season).filter(near).exclude(pk=typed.pk).distinct().order_by("-pk")
    same = [game for game in games if _outcome(game) == outcome]
    that_nights = [game for game in games if typed.timba.date in (game.timba.date, game.night)]
    alike = [game for game in that_nights if looks_alike(_outcome(game), outcome)]
    return next(iter(same + alike), None)


def _planned_again(season: Season, typed: Game) -> Game | None:
    """A game of its kind that is unfinished, or one that it may be a copy of.

    Places recur by chance, so they are compared with the game before alone.
    """
    others = _standing(season).filter(timba=typed.timba).exclude(pk=typed.pk).reverse()
    outcome, has_scores = _outcome(typed), typed.seats.all()[0].score is not None
    last = next((game for game in others if game.number < typed.number), None)
    for game in others:
        if game.state in Game.UNFINISHED and game.kind_id == typed.kind_id:
            return game
        if has_scores and nearly_equal(_outcome(game), outcome):
            return game
    return last if last and _outcome(last) == outcome else None


def _outcome(game: Game) -> Outcome:
    return Outcome(game.kind_id, {seat.member_id: seat.result for seat in game.seats.all()})
