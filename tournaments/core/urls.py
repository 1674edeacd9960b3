"""Addresses of the site, its accounts, and any competition's staff."""

from django.contrib.auth import views as auth
from django.urls import include, path

from . import outbox
from .models import Competition, Role
from .pages import button, in_site_language, page
from .returning import explains_buttons, signed_in
from .services import competitions
from .views import accounts, sign_in, site, staff

app_name = "core"

for_organisers = page(Competition, Role.ORGANISER)

for_staff = [
    path("staff/", staff.staff_list, name="staff"),
    path("staff/<int:staff_id>/", for_organisers(staff.invitation), name="invitation"),
    path("staff/<int:staff_id>/revoke/", for_organisers(staff.revoke), name="revoke"),
    path("tabs/", staff.tabs, name="tabs"),
    path("log/", for_organisers(staff.audit_log), name="log"),
    path("jobs/retry/", button(Competition, outbox.retry, Role.ORGANISER), name="retry-jobs"),
    path("jobs/drop/", button(Competition, outbox.dismiss, Role.ORGANISER), name="drop-jobs"),
    path(
        "delete/", button(Competition, competitions.delete_rehearsal, Role.ORGANISER), name="delete"
    ),
]

urlpatterns = [
    path("", in_site_language(site.home), name="home"),
    path("healthz", site.health, name="health"),
    path("language/<slug:code>/", site.choose_language, name="language"),
    path("staff/", in_site_language(site.mine), name="mine"),
    path("join/<slug:token>/", staff.join, name="join"),
    path("welcome/<slug:token>/", in_site_language(sign_in.welcome), name="welcome"),
    path("sign-in/", in_site_language(sign_in.SignIn.as_view()), name="sign-in"),
    path("sign-out/", explains_buttons(auth.LogoutView.as_view()), name="sign-out"),
    path("password/", signed_in(sign_in.ChangePassword.as_view()), name="password"),
    path("email/", sign_in.change_email, name="email"),
    path("password/forgotten/", in_site_language(sign_in.forgotten), name="forgotten"),
    path("accounts/", accounts.account_list, name="accounts"),
    path("accounts/<int:user_id>/reset/", accounts.reset_account, name="reset-account"),
    path("accounts/<int:user_id>/close/", accounts.close_account, name="close-account"),
    path("accounts/<int:user_id>/reopen/", accounts.reopen_account, name="reopen-account"),
    path("accounts/links/<int:link_id>/revoke/", accounts.revoke_link, name="revoke-link"),
    path("competitions/<slug:slug>/", include(for_staff)),
]
