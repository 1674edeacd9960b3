"""What the address of a new game's form says: its kind, and which planned game it is."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.digests import digest

from ..forms.games import SeatsForm
from ..models import Game, GameKind, Season, Timba
from ..services.results import MAX_GAMES_A_DAY
from ..state.summer import Proposal, day_of


@dataclass
class NewGame:
    request: HttpRequest
    season: Season
    timba: Timba

    @cached_property
    def planned(self) -> int | None:
        number = self.request.GET.get("planned", "")
        is_number = number.isascii() and number.isdigit() and len(number) <= 4
        return min(int(number), MAX_GAMES_A_DAY) if is_number else None

    @cached_property
    def proposal(self) -> Proposal | None:
        day = day_of(self.season, self.timba) if self.planned else None
        return day.proposal(self.planned or 0) if day else None

    @cached_property
    def kinds(self) -> list[GameKind]:
        return list(self.season.kinds.all())

    @cached_property
    def kind(self) -> GameKind:
        """The form sends back the one that it showed, in case the plan has changed meanwhile."""
        wanted = self.request.POST.get("kind") or self.request.GET.get("kind")
        if not wanted:
            return self.proposal.kind if self.proposal else self.kinds[0]
        if kind := next((each for each in self.kinds if str(each.pk) == wanted), None):
            return kind
        raise Http404

    @cached_property
    def taken_by(self) -> Game | None:
        games = self.timba.games.exclude(state=Game.State.VOID)
        return games.filter(number=self.planned).first() if self.planned else None

    @property
    def shown(self) -> str | None:
        plan = self.proposal
        return digest(plan.kind.pk, plan.scale, plan.settings) if plan else None

    def check_plan(self, actor: Actor) -> None:
        """This game takes the place of the planned one, which must be the one that was shown."""
        if (plan := self.proposal) and not self.taken_by:
            message = _("The plan now has %(kind)s as game %(number)s. Save again to replace that.")
            actor.require_shown(self.shown, message % {"kind": plan.kind, "number": plan.number})

    def fill_in(self, form: SeatsForm) -> None:
        if self.proposal:
            form.follow(self.proposal)

    @property
    def order(self) -> str:
        """How the seats are numbered."""
        if self.kind.is_fixed:
            advice = _("The club advises against a table of seven.")
            return _("Give the players clockwise, starting with the first dealer.") + f" {advice}"
        if self.kind.rules.is_anticlockwise:
            return _("Give the players anticlockwise, starting with the first dealer.")
        return _("Give the players in the order of play, starting with the first dealer.")
