"""Addresses of the owner's pages."""

from django.urls import path

from . import views

app_name = "owner"

urlpatterns = [
    path("site/", views.site, name="site"),
    path("site/phones/in/", views.let_phones_in, name="let-in"),
    path("site/phones/out/", views.shut_phones_out, name="shut-out"),
    path("site/mail/", views.mail, name="mail"),
    path("site/mail/off/", views.stop_mail, name="stop-mail"),
    path("site/ready/", views.ready, name="ready"),
]
