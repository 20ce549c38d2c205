"""Serves the guides of a space, such as /hire, with a heading and a gallery of its own.

Install the wheel and Flask, and then run:

    SPACE=Examples/Templates/space.json flask --app Examples/Flask/app.py run
"""

import os
from typing import Any

from flask import Flask, abort

from richtext import Html, NotFoundError, Renderer, html


def heading(node: dict[str, Any], content: Html) -> Html:
    level, anchor = node["level"], node["anchor"]
    return html('<h{0} id="{1}"><a href="#{1}">{2}</a></h{0}>', level, anchor, content)


def gallery(entry: dict[str, Any]) -> Html:
    # A picture that isn't published stays a link, which has no fields.
    pictures = [picture for picture in entry["fields"].get("pictures", []) if "fields" in picture]
    images = [
        html('<img src="{}?w=400" alt="{}">', picture["sys"]["url"], picture["fields"].get("description"))
        for picture in pictures
    ]
    return html('<div class="gallery">{}</div>', images)


app = Flask(__name__)
renderer = Renderer(
    files=[os.environ["SPACE"]], heading_ids=True, nodes={"heading": heading}, entries={"gallery": gallery}
)


@app.get("/<slug>")
def guide(slug: str) -> str:
    try:
        page = renderer.convert(entry=slug, content_type="guide").documents[0]
    except NotFoundError:
        abort(404)
    return html("<!doctype html><title>{0}</title><h1>{0}</h1>{1}", page["title"], page["output"])
