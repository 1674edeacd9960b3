"""Leading a browser back to the page that it came from, and never to a button's address."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

View = Callable[..., HttpResponseBase]

# In the sign-in page's address, when a form was sent too late.
NOT_DONE = "not-done"


def previous_page(request: HttpRequest, otherwise: str = "") -> str:
    """The page that a form names in `next`, else the one that it was on."""
    wish = request.POST.get("next") or request.GET.get("next") or request.headers.get("Referer", "")
    is_loop = request.method == "GET" and wish == request.build_absolute_uri()
    return wish if _is_ours(request, wish) and not is_loop else otherwise or reverse("core:mine")


def to_sign_in(request: HttpRequest) -> HttpResponse:
    """A form cannot be sent again after the sign-in, so that leads to the form's page."""
    query = {"next": request.get_full_path()}
    if request.method == "POST":
        origin = request.headers.get("Referer", "")
        query = {"next": origin if _is_ours(request, origin) else previous_page(request)}
        query[NOT_DONE] = "1"
    return redirect(reverse("core:sign-in", query=query))


def signed_in(view: View) -> View:
    """For a page that needs an account."""

    @wraps(view)
    def serve(request: HttpRequest, **kwargs: object) -> HttpResponseBase:
        return view(request, **kwargs) if request.user.is_authenticated else to_sign_in(request)

    return serve


def explains_buttons(view: View) -> View:
    """Give a page, in place of a bare 405, to somebody who opens a button's address."""

    @wraps(view)
    def serve(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        response = view(request, *args, **kwargs)
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return response
        back = previous_page(request)
        if urlsplit(back).path == reverse("core:sign-in"):
            back = reverse("core:mine")
        page = render(request, "core/not_done.html", {"back": back}, status=response.status_code)
        page["Allow"] = response["Allow"]
        return page

    return serve


def _is_ours(request: HttpRequest, address: str) -> bool:
    return "/" in address and url_has_allowed_host_and_scheme(address, {request.get_host()})
