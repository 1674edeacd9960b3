"""Addresses of the site, its accounts, and any competition's staff."""

from django.contrib.auth import views as auth
from django.urls import include, path, reverse_lazy
from django.utils.translation import gettext_lazy as _

from . import outbox
from .models import Competition, Role
from .pages import button
from .returning import explains_buttons, signed_in
from .services import competitions
from .views import accounts, site, staff

app_name = "core"

change_password = auth.PasswordChangeView.as_view(
    template_name="components/form_page.html",
    success_url=reverse_lazy("core:mine"),
    title=_("Change your password"),
)

for_organisers = [
    path("staff/", staff.staff_list, name="staff"),
    path("staff/<int:staff_id>/", staff.invitation, name="invitation"),
    path("staff/<int:staff_id>/revoke/", staff.revoke, name="revoke"),
    path("log/", staff.audit_log, name="log"),
    path("jobs/retry/", button(Competition, outbox.retry, Role.ORGANISER), name="retry-jobs"),
    path("jobs/drop/", button(Competition, outbox.dismiss, Role.ORGANISER), name="drop-jobs"),
    path(
        "delete/", button(Competition, competitions.delete_rehearsal, Role.ORGANISER), name="delete"
    ),
]

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.health, name="health"),
    path("language/<slug:code>/", site.choose_language, name="language"),
    path("staff/", site.mine, name="mine"),
    path("join/<slug:token>/", staff.join, name="join"),
    path("welcome/<slug:token>/", accounts.welcome, name="welcome"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", explains_buttons(auth.LogoutView.as_view()), name="sign-out"),
    path("password/", signed_in(change_password), name="password"),
    path("password/forgotten/", accounts.forgotten, name="forgotten"),
    path("accounts/", accounts.account_list, name="accounts"),
    path("accounts/<int:user_id>/reset/", accounts.reset_account, name="reset-account"),
    path("accounts/<int:user_id>/close/", accounts.close_account, name="close-account"),
    path("accounts/<int:user_id>/reopen/", accounts.reopen_account, name="reopen-account"),
    path("accounts/links/<int:link_id>/revoke/", accounts.revoke_link, name="revoke-link"),
    path("competitions/<slug:slug>/", include(for_organisers)),
]
