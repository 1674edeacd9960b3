import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.knockout.samples import (
    confirm,
    finish_stage,
    finished_event,
    open_stage,
    play,
    seated_event,
    seats,
    table,
)
from tests.people import ORGANISER, client_as, go_ahead, refused
from tests.registration.samples import add_players, make_event
from tournaments.core.actions import touch
from tournaments.knockout.services import clock, departures, stages
from tournaments.scoring.services import deals


def url(name, *args, slug="cup"):
    return reverse(f"knockout:{name}", args=[slug, *args])


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def send(client, address, number, order, key):
    data = {"number": number, "order": ",".join(map(str, order))}
    return client.post(address, data, headers={"X-Queue-Key": key}).json()


def sheet_data(response, **cells):
    """What a browser would post from the sheet, with `r0=[1, 2, 3, 4]` typed into the first row."""
    grid = response.context["grid"]
    fields = [*grid.management_form, *(field for row in grid for field in row)]
    data = {field.html_name: field.value() for field in fields if field.value() is not None}
    for row, marks in cells.items():
        names = [cell.html_name for cell in grid[int(row[1:])].visible_fields()]
        data |= dict(zip(names, marks, strict=True))
    return data


def test_a_search_gives_the_table_and_the_seat(client):
    event = seated_event(["Jānis Bērziņš", *"ABCDEFG"])
    seat = event.entries.get(number=1).seats.get()
    page = words(client.get(url("event"), {"q": "berzins"}))
    assert f"Jānis Bērziņš Table {seat.table.number} , seat {seat.number}" in page


def test_a_provisional_place_looks_different_from_a_confirmed_one(client):
    event = seated_event(8)
    state = play(event, table(event), [1, 2, 3, 4])
    mine = url("player", state.through[0].number)
    assert "Nothing is certain" in words(client.get(mine))
    confirm(event, state)
    page = words(client.get(mine))
    assert "You are through You play next at about" in page
    assert "Through so far" not in page


def test_afterwards_the_page_leads_with_the_places(client):
    event = finished_event(8)
    champion = table(event).through[0]
    page = words(client.get(url("event")))
    assert (
        page.index(f"Champion {champion}") < page.index("Final places") < page.index("The stages")
    )
    assert "Place 1" in words(client.get(url("player", champion.number)))


def test_contact_details_reasons_and_links_are_never_public():
    event = seated_event(8)
    event.entries.update(email="secret@example.com", phone="20000001")
    departures.disqualify(event, ORGANISER, 1, "Hid an ace")
    state, organiser = table(event), client_as(event, "organiser")
    secrets = [
        "secret@",
        "20000001",
        "Hid an ace",
        "csrfmiddlewaretoken",
        state.table.token,
        "The organiser",
    ]
    for address in [url("event"), url("projector"), url("player", 1), url("table", 1, 1)]:
        page = organiser.get(address, {"q": "player"}).text
        assert [secret for secret in secrets if secret in page] == []
    assert "Hid an ace" in organiser.get(url("control")).text


def test_a_draft_is_not_public(client):
    event = make_event()
    add_players(event, 8)
    token = stages.draw(event, ORGANISER).tables.first().token
    assert client.get(url("stage", 1)).status_code == 404
    assert client.get(url("table-pass", token)).status_code == 404


def test_both_results_are_shown_to_the_organiser():
    event = seated_event(8)
    state, phone = table(event), client_as(event, "referee")
    address, names = url("enter-deal", state.table.pk), list(map(str, state.players.values()))
    assert send(phone, address, 1, seats(state, 1, 2, 3, 4), "a")["outcome"] == "saved"
    answer = send(phone, address, 1, seats(state, 4, 3, 2, 1), "b")
    control = words(client_as(event, "organiser").get(url("control")))
    assert (answer["key"], answer["outcome"]) == ("b", "conflict")
    assert f"{names[0]} 1. ≠ lost" in control
    assert f"{names[3]} lost ≠ 1." in control


def test_a_refused_deal_is_acknowledged_with_its_reason():
    event = seated_event(8)
    finish_stage(event)
    state = table(event)
    address = url("enter-deal", state.table.pk)
    assert send(client_as(event, "referee"), address, 2, state.playing, "k") == {
        "key": "k",
        "outcome": "conflict",
        "message": "Table 1 is confirmed and closed. Reopen it first. "
        "It is kept on the server, and counts only after a ruling.",
    }


def test_a_deal_that_waits_for_a_ruling_holds_up_the_draw_the_publishing_and_the_title():
    event = seated_event(8)
    finish_stage(event)
    draft, state, phone = stages.draw(event, ORGANISER), table(event), client_as(event, "referee")

    def arrives_late(key):
        send(phone, url("enter-deal", state.pk), 2, state.playing, key)

    arrives_late("a")
    for service, *arguments in [(stages.draw,), (stages.publish, draft.pk)]:
        with refused("disputed"):
            service(event, ORGANISER, *arguments)
    deals.resolve_dispute(event, ORGANISER, state.pk, table(event).disputes[0].pk, "first")
    stages.publish(event, ORGANISER, draft.pk)
    final = play(event, table(event), [1], [2], [3], [4], [5])
    arrives_late("b")
    with refused("disputed"):
        confirm(event, final)


def test_a_stage_with_a_deal_in_dispute_cannot_be_taken_back():
    event = seated_event(8)
    state = table(event)
    send(client_as(event, "referee"), url("enter-deal", state.pk), 2, state.playing, "a")
    with refused("has-deals"):
        stages.take_back(event, ORGANISER, 1)


def test_a_table_of_another_event_is_out_of_reach():
    ours, theirs = seated_event(8), seated_event(8, "other")
    assert client_as(ours, "organiser").get(url("pad", table(theirs).table.pk)).status_code == 404


def test_an_absurd_table_number_is_just_not_found():
    assert client_as(seated_event(8), "referee").get(url("pad", 10**25)).status_code == 404


def test_the_clock_can_be_resumed_while_a_place_is_on_offer():
    event = seated_event(18)
    finish_stage(event)
    open_stage(event)
    for service in (clock.start, clock.pause):
        service(event, ORGANISER, 2)
    departures.withdraw(event, ORGANISER, table(event).dealer.number)
    page = words(client_as(event, "organiser").get(url("control")))
    assert "Takes the place" in page
    assert "Resume the clock" in page


def test_a_sheet_takes_places_or_points():
    event = seated_event(8)
    referee, address = client_as(event, "referee"), url("sheet", table(event).table.pk)
    referee.post(address, sheet_data(referee.get(address), r0=[2, 1, 4, 3], r1=[0, 1, 2, 3]))
    state = table(event)
    assert [deal.result["order"] for deal in state.deals] == [
        seats(state, 2, 1, 4, 3),
        seats(state, 1, 2, 3, 4),
    ]


def test_a_faulty_sheet_names_the_deal_and_keeps_what_was_typed():
    event = seated_event(8)
    referee, address = client_as(event, "referee"), url("sheet", table(event).table.pk)
    data = sheet_data(referee.get(address), r0=[1, 2, 3, 4], r1=[1, 2, 2, 4])
    response = referee.post(address, data)
    assert "Deal 2: use each place from 1 to 4 once, not 1, 2, 2, 4." in words(response)
    assert (sheet_data(response), table(event).deals) == ({k: str(v) for k, v in data.items()}, [])


def test_a_sheet_left_open_does_not_undo_a_deal_entered_meanwhile():
    event = seated_event(8)
    state = play(event, table(event), [1, 2, 3, 4])
    referee, address = client_as(event, "referee"), url("sheet", state.table.pk)
    data = sheet_data(referee.get(address), r0=[2, 1, 3, 4])
    play(event, state, [4, 3, 2, 1])
    referee.post(address, data)
    orders = [deal.result["order"] for deal in table(event).deals]
    assert orders == [seats(state, 2, 1, 3, 4), seats(state, 4, 3, 2, 1)]


def test_a_late_correction_is_previewed_and_then_sent_again_with_consent():
    event = seated_event(8)
    finish_stage(event)
    open_stage(event)
    state, organiser = table(event, stage=1), client_as(event, "organiser")
    address, (fourth,) = url("sheet", state.table.pk), seats(state, 4)
    preview = organiser.post(address, sheet_data(organiser.get(address), r0=[1, 2, 4, 3]))
    assert f"{state.players[fourth]} takes the seat at table 1" in words(preview)
    assert fourth not in table(event).players
    after = go_ahead(organiser, preview)
    assert f"You agreed to this: Final: {state.players[fourth]} takes the seat" in words(after)
    assert fourth in table(event).players


def test_a_tables_code_enters_and_undoes_its_own_deals_only(client):
    event = seated_event(8)
    state = play(event, table(event), [1, 2, 3, 4])
    address = state.table.pass_url()
    assert send(client, address, 2, state.playing, "a")["outcome"] == "saved"
    assert send(client, address, 3, table(event, 2).playing, "b")["outcome"] == "conflict"
    for deal in reversed(table(event).deals):
        client.post(address, {"undo": deal.pk})
    assert table(event).deals == state.deals
    renew = reverse("knockout:renew-pass", args=["cup", state.table.pk])
    after = client_as(event, "organiser").post(renew, {"shown": state.table.token}, follow=True)
    assert "The old code no longer works." in words(after)
    assert client.get(address).status_code == 404


def test_query_counts_do_not_grow_with_players_deals_or_stages():
    def counts(event):
        organiser, table_id = client_as(event, "organiser"), table(event).table.pk
        pages = [(name,) for name in ("event", "projector", "control", "tables", "seating", "plan")]
        found = []
        for page in [*pages, ("player", 1), ("stage", 1), ("pad", table_id), ("sheet", table_id)]:
            touch(event)
            with CaptureQueriesContext(connection) as queries:
                assert organiser.get(url(*page, slug=event.slug)).status_code == 200
            found.append(len(queries))
        with CaptureQueriesContext(connection) as queries:
            play(event, table(event), range(1, len(table(event).playing) + 1))
        return [*found, len(queries)]

    large = seated_event(60, "large")
    finish_stage(large)
    open_stage(large)
    assert counts(large) == counts(seated_event(8, "small"))
