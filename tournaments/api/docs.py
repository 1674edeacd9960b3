"""The API's reference page, drawn from its OpenAPI description.

Swagger UI would need inline styles, which the content security policy forbids.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Json = dict[str, Any]


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        description = api.get_openapi_schema()
        shapes = description["components"]["schemas"]
        context = {
            "info": description["info"],
            "addresses": [
                (path, each["get"]["description"], _type(_answer(each["get"]), shapes))
                for path, each in description["paths"].items()
            ],
            "shapes": {
                name: [
                    (key, _type(field, shapes), field.get("description", ""))
                    for key, field in shape["properties"].items()
                ]
                for name, shape in sorted(shapes.items())
                if name.endswith("Out") and not name.startswith("Paged")
            },
        }
        return render(request, "api/docs.html", context)


def _answer(operation: Json) -> Json:
    return dict(operation["responses"][200]["content"]["application/json"]["schema"])


def _type(field: Json, shapes: Json) -> str:
    """A JSON schema in a few words, such as "list of integer or null"."""
    if "anyOf" in field:
        return " or ".join(_type(option, shapes) for option in field["anyOf"])
    if "items" in field:
        return f"list of {_type(field['items'], shapes)}"
    if "$ref" not in field:
        return str(field.get("format", field["type"]))
    name: str = field["$ref"].rpartition("/")[2]
    if choices := shapes[name].get("enum"):
        return ", ".join(f'"{choice}"' for choice in choices)
    return name.replace("Paged", "page of ").removesuffix("Out")
