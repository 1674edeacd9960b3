"""The organiser's pages for writing to players, and for inviting those of earlier years."""

from collections import Counter
from smtplib import SMTPException

from django.contrib import messages as notices
from django.core.mail import EmailMessage
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.limits import limit_hourly
from tournaments.core.models import Role
from tournaments.core.names import alphabetical
from tournaments.core.pages import for_phones, form_page, page, posted, site_address, submit

from .. import letters
from ..forms.messages import MessageForm
from ..models import Event, Message
from ..services import invitations, mail, messages

MAX_TESTS_IN_AN_HOUR = 30


@page(Event, Role.ORGANISER)
def write(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    """Any button shows the preview. `step` says what else it does."""
    own_address = actor.user.email if actor.user else ""
    form = MessageForm(event, posted(request), test_to=own_address or event.contact_email)
    context = _preview(form.message()) if form.is_valid() else {}

    def take_step() -> HttpResponse | None:
        if request.POST.get("step") == "test":
            context["tested"] = _send_test(request, form)
        elif request.POST.get("step") == "send":
            sent = messages.send(event, actor, form.message(), site_address(request))
            news = _("The message is on its way. Recipients: %(count)s.")
            notices.success(request, news % {"count": sent.recipients})
            return redirect("registration:write", event.slug)
        return None

    if response := submit(form, take_step):
        return response
    unsent = Counter[int]()
    for job in mail.unfinished(event).filter(arguments__letter=mail.Letter.MESSAGE):
        unsent[job.arguments["message"]] += len(mail.numbers_in(job))
    context |= {
        "form": form,
        "has_mail": mail.is_set_up(),
        "is_sending": unsent.total(),
        "earlier": [(message, unsent[message.pk]) for message in event.messages.all()],
    }
    return render(request, "registration/write.html", context)


@page(Event, Role.ORGANISER)
def invite(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    invitees, is_reachable = invitations.due(event), bool(for_phones("/", request))

    def save() -> HttpResponse | None:
        if not is_reachable:  # The page says why.
            return None
        invitations.send(event, actor, site_address(request))
        notices.success(request, _("The invitations are on their way."))
        return redirect(event.workplace(Role.ORGANISER))

    return form_page(
        request,
        Form(posted(request)),
        save,
        "registration/invite.html",
        invitees=invitees,
        is_reachable=is_reachable,
        has_sent=invitations.has_sent(event),
        addresses=[invitee.email for invitee in invitees],
        letter=letters.invitation_to_copy(event, site_address(request), is_sample=mail.is_set_up()),
        has_mail=mail.is_set_up(),
    )


def _preview(message: Message) -> dict[str, object]:
    readers = sorted(messages.readers(message), key=alphabetical)
    return {
        "mark": messages.mark(message),
        "typed": message,
        "letter": _sample(message),
        "mailed": [entry for entry in readers if entry.email],
        "addresses": list(dict.fromkeys(entry.email for entry in readers if entry.email)),
        "unreached": [entry for entry in readers if not entry.email],
    }


def _sample(message: Message) -> EmailMessage | None:
    entry = messages.readers(message).order_by("number").first()
    return letters.of_message(message, entry) if entry else None


def _send_test(request: HttpRequest, form: MessageForm) -> str:
    """At once, so that the page can say what the mail server answered."""
    address, letter = form.cleaned_data["test_to"], _sample(form.message())
    mail.require_set_up()
    if not address:
        raise Refusal("no-address", _("Type the address for the test."), field="test_to")
    if letter is None:
        raise Refusal("nobody", _("Nobody is in this group."))
    too_many = _("That is enough test mails for an hour.")
    limit_hourly(request, "tests", form.event.pk, MAX_TESTS_IN_AN_HOUR, too_many)
    letter.to, letter.subject = [address], _("[Test] %(subject)s") % {"subject": letter.subject}
    try:
        letter.send()
    except (SMTPException, OSError, ValueError) as error:
        problem = _("The mail server did not take it: %(reason)s") % {"reason": error}
        raise Refusal("not-sent", problem, field="test_to") from None
    return str(address)
