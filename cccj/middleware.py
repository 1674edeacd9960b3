"""What responses get: the content security policy, and compression."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from tournaments.core.middleware import Handler

COMPRESSIBLE = ("text/html", "text/css", "text/csv", "text/javascript", "application/json")


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # Safari shows a PDF in a page of its own making, to which it would apply the policy.
        if response.get("Content-Type") != "application/pdf":
            response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


class CompressTextMiddleware(GZipMiddleware):
    """Leaves alone what is compressed already, such as PDFs, workbooks and backups."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(COMPRESSIBLE)
        if is_text and not response.has_header("Content-Range"):
            return super().process_response(request, response)
        return response
