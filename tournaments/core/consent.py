"""Showing what an action would do before it does it.

The action runs, finds its consequences and raises `ConsentNeeded`, which rolls it back. It is then
sent again with the signature of exactly those consequences.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import TextChoices

from .digests import digest

Outcomes = Mapping[str, list[str]]  # What would hold after each remedy.


class ConsentNeeded(Exception):
    def __init__(
        self,
        consequences: list[str],
        remedies: tuple[TextChoices, ...],
        outcomes: Outcomes,
        signature: str,
    ) -> None:
        super().__init__(*consequences)
        self.consequences = consequences
        self.remedies = remedies
        self.outcomes = outcomes
        self.signature = signature


@dataclass(frozen=True)
class Consent:
    signature: str = ""
    remedy: str = ""
    reason: str = ""

    def require(
        self,
        consequences: list[str],
        remedies: tuple[TextChoices, ...] = (),
        outcomes: Outcomes | None = None,
        about: Sequence[object] = (),
    ) -> None:
        """Go on only if there are no consequences, or the actor has seen these very ones.

        With `remedies`, the actor must also choose one of them and give a reason.
        `about` is what else must still be the same, where the words alone could fit another case.
        """
        outcomes = outcomes or {}
        signature = digest(consequences, len(remedies), *outcomes.values(), *about)
        has_ruled = not remedies or (self.remedy in remedies and self.reason)
        if consequences and not (self.signature == signature and has_ruled):
            raise ConsentNeeded(consequences, remedies, outcomes, signature)


NO_CONSENT = Consent()
