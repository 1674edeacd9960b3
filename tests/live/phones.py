"""A browser without scripts, for tests that need many or need no screen."""

import httpx


class Phone(httpx.Client):
    def __init__(self, site, cookies=None):
        headers = {"Accept-Language": "en"}
        super().__init__(
            base_url=site.url,
            cookies=cookies,
            headers=headers,
            timeout=60,
            verify=False,  # Plain HTTP, so loading certificates would only cost time.
        )

    def submit(self, path, fields=None, headers=None):
        if "csrftoken" not in self.cookies:
            self.get("/live/csrf-token")
        headers = {"X-CSRFToken": self.cookies["csrftoken"], **(headers or {})}
        return self.post(path, data=fields, headers=headers)

    def send_deal(self, table_id, number, order):
        """Returns the outcome that the server acknowledges."""
        key = f"{table_id}-{number}"
        fields = {"number": number, "order": ",".join(map(str, order))}
        answer = self.submit(f"/events/cup/tables/{table_id}/deals/", fields, {"X-Queue-Key": key})
        assert answer.raise_for_status().json()["key"] == key
        return answer.json()["outcome"]
