"""Addresses of the papers."""

from django.urls import path

from . import views

app_name = "printing"
urlpatterns = [
    path("competitions/<slug:slug>/papers/", views.papers, name="papers"),
    path("competitions/<slug:slug>/papers/<slug:name>/", views.paper, name="paper"),
    path("competitions/<slug:slug>/packs/<slug:token>/", views.pack, name="pack"),
    path("events/<slug:slug>/papers/receipts/<int:payment_id>/", views.receipt, name="receipt"),
    path("events/<slug:slug>/papers/seating/<int:number>/", views.seating, name="seating"),
    path("events/<slug:slug>/papers/sheets/<int:number>/", views.score_sheets, name="score-sheets"),
    path("events/<slug:slug>/players/<int:number>/diploma/", views.own_diploma, name="own-diploma"),
    path("seasons/<slug:slug>/papers/games/<int:game_id>/", views.game_sheet, name="game-sheet"),
]
