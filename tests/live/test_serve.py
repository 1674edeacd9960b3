import re
import socket
import subprocess

import httpx
import pytest

from cccj import network
from tests.servers import CCCJ, Site, environment

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return environment(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def site(env):
    with Site(env) as site:
        yield site


def test_a_new_site_prints_its_address_and_a_link_that_makes_the_owner(site):
    assert f"running at {site.url}/" in site.output
    link = re.search(r"http://\S+/welcome/\S+", site.output)[0]
    assert "owner" in httpx.get(link).text
    assert site.output.count(link.split("/")[-2]) == 1


def test_a_busy_port_gets_one_clear_line(site, env):
    command = [*CCCJ, "serve", "--port", str(site.port)]
    second = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert second.returncode == 1
    assert f"Port {site.port} is in use" in second.stderr
    assert "Traceback" not in second.stderr


def test_stalled_posts_hold_up_nobody(site):
    stalled = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(12)]
    for phone in stalled:
        phone.sendall(b"POST /sign-in/ HTTP/1.1\r\nHost: hall\r\nCookie: csrftoken=" + b"a" * 32)
        phone.sendall(b"\r\nContent-Type: application/x-www-form-urlencoded\r\n")
        phone.sendall(b"Content-Length: 99\r\n\r\nusername=")
    assert httpx.post(f"{site.url}/sign-in/", timeout=20).status_code == 403
    for phone in stalled:
        phone.close()


def test_a_chunked_body_arrives_whole(site):
    token = "a" * 32
    response = httpx.post(
        f"{site.url}/sign-in/",
        content=iter([b"username=In", f"ese&csrfmiddlewaretoken={token}".encode()]),
        cookies={"csrftoken": token},
        headers={"Content-Type": "application/x-www-form-urlencoded"},
    )
    assert 'value="Inese"' in response.text


def test_a_body_over_the_limit_is_refused_with_the_limit(site):
    response = httpx.post(f"{site.url}/sign-in/", content=b"x" * (16 * 1024 * 1024 + 1))
    assert response.status_code == 413
    assert "16 MB" in response.text


def test_connections_send_small_answers_without_waiting():
    with (
        network.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_the_halls_wifi_is_preferred_to_virtual_adapters():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("vboxnet0", "192.168.56.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "10.0.0.7"),
    ]
    assert network.likeliest_first(adapters) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_a_macs_wifi_is_preferred_to_its_bridge_for_virtual_machines():
    adapters = [("bridge100", "192.168.64.1"), ("en0", "192.168.88.23"), ("utun3", "10.8.0.2")]
    assert network.likeliest_first(adapters)[0] == "192.168.88.23"
