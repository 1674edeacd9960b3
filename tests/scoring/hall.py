"""A hall's network: a real site over plain HTTP or HTTPS, and a Wi-Fi link for each phone."""

import shutil
import socket
import subprocess
import threading
from contextlib import suppress

from tests.servers import Process, free_port, missing


class Https(Process):
    """nginx in front of a site."""

    def __init__(self, folder, site):
        program = shutil.which("nginx") or missing("nginx")
        self.port = free_port()
        request = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=hall.test"
        subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid pid; error_log stderr; events {{}}
            http {{
                {"".join(f"{kind}_temp_path {kind};" for kind in kinds)} access_log off;
                server {{
                    listen 127.0.0.1:{self.port} ssl; ssl_certificate cert; ssl_certificate_key key;
                    location / {{
                        proxy_pass {site.url}; proxy_buffering off; proxy_http_version 1.1;
                        proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto https;
                    }}
                }}
            }}""")
        super().__init__([program, "-p", folder, "-c", folder / "nginx.conf"])

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Wifi:
    """Passes bytes to a port until it is cut. The phone still believes that it has a network."""

    def __init__(self, port):
        self.target, self.state, self.links = port, "up", []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, *, hangs=False):
        """New requests fail at once, or hang unanswered."""
        self.state = "hangs" if hangs else "down"
        while self.links:
            _end(self.links.pop())

    def mend(self):
        self.state = "up"

    def close(self):
        self.cut()
        _end(self.listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self.listener.accept()
                if self.state == "hangs":
                    self.links.append(phone)
                    continue
                server = socket.socket()
                if self.state == "down" or server.connect_ex(("127.0.0.1", self.target)):
                    _end(phone)
                    _end(server)
                    continue
                self.links += [phone, server]
                for ends in ((phone, server), (server, phone)):
                    threading.Thread(target=_pass_on, args=ends, daemon=True).start()


def _pass_on(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _end(sink)


def _end(link):
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)
    link.close()
