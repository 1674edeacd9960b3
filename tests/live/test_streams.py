"""Streams and cached pages of a real server. The tests write from outside it, as commands do."""

from contextlib import ExitStack
from functools import partial

import httpx
import pytest
from django.templatetags.static import static

from tests.live.phones import Phone
from tests.live.streams import listening
from tests.people import hire
from tests.seasons.samples import a_game, a_season
from tests.servers import Site, wait_for
from tournaments.core import outbox
from tournaments.core.actions import touch
from tournaments.core.models import Job

pytestmark = pytest.mark.servers

PAGE = "/seasons/club/"


@pytest.fixture
def season(site):
    season = a_season()
    a_game(season, {"Anna": 1, "Biel": 2, "Carla": 3})
    return season


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_public_stream_catches_up_and_then_follows(site, season, encoding):
    with listening(site, "club", {"Accept-Encoding": encoding}, page=PAGE, version="old") as news:
        assert "Carla" in next(news)["main"]
        a_game(season, {"Anna": 1, "Biel": 2, "Dídac": 3})
        event = next(each for each in news if each["version"] == season.version)
    assert event["main"].startswith("<main")
    assert event["main"] in httpx.get(site.url + PAGE, headers={"Accept-Language": "en"}).text
    assert "Dídac" in event["main"]


def test_a_name_cannot_forge_an_event_or_a_script(site, season):
    season.members.filter(name="Anna").update(name='<script>\n\ndata: {"version": "x"}\r\n\r\n')
    with listening(site, "club", page=PAGE) as news:
        event = next(news)
    assert event["version"] == season.version
    assert "&lt;script&gt;\n\ndata:" in event["main"]


@pytest.mark.parametrize("page", ["", f"{PAGE}manage/", "/seasons/other/", "/nowhere/", "\0?é%"])
def test_only_the_version_travels_for_any_other_page_even_to_staff(site, season, page):
    a_season("other")
    with Phone(site) as staff:
        staff.submit(hire(season, "organiser").get_absolute_url())
    cookie = {"Cookie": f"sessionid={staff.cookies['sessionid']}"}
    with listening(site, "club", cookie, page=page) as news:
        assert next(news) == {"version": season.version}


def test_a_stream_ends_with_its_competition(site, season):
    empty = a_season("empty")
    with listening(site, "empty", version=empty.version) as news:
        empty.delete()
        assert list(news) == []


def test_a_cached_page_is_djangos_own_with_the_same_headers(site, season, client):
    headers = {"Host": "hall", "Accept-Language": "ca", "Accept-Encoding": "identity"}
    djangos = client.get(PAGE, headers=headers)
    for _ in range(2):
        ours = httpx.get(site.url + PAGE, headers=headers)
        assert ours.content == djangos.content
        del ours.headers["Date"]
        assert dict(ours.headers) == {name.lower(): value for name, value in djangos.items()}


def test_a_cached_page_follows_the_visitors_choice_of_language_before_the_browsers(site, season):
    def language(**headers):
        response = httpx.get(
            site.url + PAGE, headers={"Accept-Language": "de, lv;q=0.5", **headers}
        )
        assert response.headers["Content-Encoding"] == "gzip"
        return response.headers["Content-Language"]

    assert [language(), language(Cookie="django_language=en"), language()] == ["lv", "en", "lv"]


def test_a_page_is_rendered_once_for_a_version_and_is_never_stale(site, season):
    with httpx.Client(base_url=site.url) as visitor:
        for number in range(10):
            visitor.get(PAGE)
            season.members.filter(name__startswith="Anna").update(name=f"Anna {number}.")
            assert f"Anna {number}." not in visitor.get(PAGE).text
            touch(season)
            assert f"Anna {number}." in visitor.get(PAGE).text


def test_a_fingerprinted_file_is_sent_as_django_sends_it(site, client):
    address = static("live/live.js")
    djangos = client.get(address)
    content = b"".join(djangos)
    for _ in range(2):
        ours = httpx.get(site.url + address)
        assert ours.content == content
        assert ours.headers["Cache-Control"] == djangos["Cache-Control"]
    assert httpx.get(f"{site.url}/static/missing.js?v=1").status_code == 404


def test_an_unknown_competition_has_neither_page_nor_stream(site):
    assert httpx.get(site.url + PAGE).status_code == 404
    stream = httpx.get(f"{site.url}/live/club/", headers={"Accept": "text/event-stream"})
    assert stream.status_code == 404


def test_polling_gets_204_until_there_is_a_change(site, season):
    url = f"{site.url}/live/club/?version={season.version}"
    assert httpx.get(url).status_code == 204
    touch(season)
    assert httpx.get(url).json() == {"version": season.version}


def test_with_no_redis_the_server_runs_jobs_itself(site):
    outbox.enqueue("forget-pack", None, token="gone")
    assert wait_for(lambda: Job.objects.filter(state=Job.State.DONE).count()) == 1


def test_an_open_stream_does_not_hold_up_a_shutdown(site, season):
    with listening(site, "club", version=season.version) as news:
        site.stop()
        assert list(news) == []
    site.start()


def test_streams_over_the_limit_are_told_to_poll_and_pages_still_get_through(site, season):
    resource = pytest.importorskip("resource")
    small = Site(site.options["env"])
    small.options["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80))
    with small, httpx.Client(base_url=small.url) as hall, ExitStack() as streams:
        ask = partial(hall.stream, "GET", "/live/club/", headers={"Accept": "text/event-stream"})
        statuses = [streams.enter_context(ask()).status_code for _ in range(42)]
        assert statuses == [200] * 40 + [204] * 2
        assert hall.get(PAGE).status_code == 200
