import gzip
import logging
import re

import pytest
from django.conf import settings

from tournaments.core.models import AccountLink

pytestmark = pytest.mark.django_db


def test_pages_and_errors_forbid_inline_code_and_keep_links_from_other_sites(client):
    for path in ("/", "/nowhere/"):
        headers = client.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "same-origin"


def test_no_page_template_has_what_the_policy_would_block():
    inline = re.compile(
        r"<script(?![^>]*\b(src=|type=\"application/json))|<style|\sstyle=\"[^\"]*:|\s(on[a-z]+|hx-on\S*)=\""
    )
    templates = (settings.PROJECT_DIR.parent / "templates").rglob("*.html")
    assert [path.name for path in templates if inline.search(path.read_text("utf-8"))] == []


def test_a_laptop_serves_plain_http_at_any_address(client):
    response = client.get("/sign-in/", headers={"Host": "laptop.local:8000"})
    assert response.status_code == 200
    assert not response.cookies["csrftoken"]["secure"]


def test_a_static_file_is_compressed_and_kept_only_under_its_fingerprint(client):
    url = re.search(r'"(/static/cccj\.css\?v=\w+)"', client.get("/").text)[1]
    response = client.get(url, headers={"Accept-Encoding": "gzip"})
    stylesheet = (settings.PROJECT_DIR / "static" / "cccj.css").read_bytes()
    assert gzip.decompress(response.getvalue()) == stylesheet
    assert "immutable" in response["Cache-Control"]
    for other in ("/static/cccj.css", "/static/cccj.css?v=older"):
        assert client.head(other)["Cache-Control"] == "no-cache"


def test_a_crash_is_logged_without_the_private_link(client, monkeypatch, caplog):
    link = AccountLink.objects.create()
    monkeypatch.delattr(AccountLink, "usable")
    client.raise_request_exception = False
    assert client.get(link.get_absolute_url()).status_code == 500
    (handler,) = (each for each in logging.getLogger().handlers if each.name == "stderr")
    logged = handler.format(caplog.records[0])
    assert "/welcome/[private]/" in logged
    assert link.token not in logged
