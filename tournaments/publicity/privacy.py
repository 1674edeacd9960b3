"""The privacy notice. How long contact details are kept follows the setting, and is not in it."""

from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.registration.models import Event

from .models import Text


def standard_notice(language: str) -> str:
    with translation.override(language):
        paragraphs = [
            _(
                "What is kept: your name, your language, your payments and your results, and your"
                " email address and phone number if you give them. They are used only to run this"
                " tournament."
            ),
            _(
                "What is public: your name, your table and your results. They stay on these pages"
                " as the tournament's record. Only the organiser sees your email and phone."
            ),
            _(
                "Your own page lets you correct your details or cancel your entry. Ask the"
                " organiser, and your name is erased from the results too."
            ),
        ]
    return "\n\n".join(paragraphs)


def notice(event: Event, language: str) -> str:
    own = event.texts.filter(topic=Text.Topic.PRIVACY, language=language).first()
    return own.body if own else standard_notice(language)
