"""The manual's table for people who come from Contentful's renderers, and what their code relies on."""

import asyncio
import re
import selectors

import pytest

from richtext import AsyncRenderer, Renderer, html, markdown
from support import REPOSITORY, document, embed, entry, link, node, response, text

ABOUT = entry("about", "page", title="About", slug="about")
LAMP = entry("lamp", "product", name="Lamp", maker=link("about"), details=document("Bright"))
TRIAL = entry("trial", "trial", name="Secret")
TO_ABOUT = node("paragraph", node("entry-hyperlink", "us", target=link("about")))


def page(*blocks):
    return response(document(*blocks), ABOUT, LAMP, TRIAL)


def target(node):
    return node["data"]["target"]


@pytest.fixture(params=[None, "contentful"])
def render(request):
    with Renderer(flavor=request.param) as renderer:
        yield lambda source, **options: renderer.render(source, **options).replace("\n", "")


def test_contentfuls_type_wins_over_our_name(render):
    nodes = {
        "heading-2": lambda _, content: html("<i>{}</i>", content),
        "heading": lambda node, _: node["nodeType"],
        "gauge": lambda node, _: node["data"]["n"],
    }
    source = document(node("heading-2", "a"), node("heading-3", "b"), node("gauge", n=7))
    assert render(source, nodes=nodes) == "<i>a</i>heading-37"


def test_a_target_is_resolved_or_stays_a_link(render):
    def block(node, _):
        found = target(node)
        if "fields" not in found:
            return "no " + found["sys"]["id"]
        return [found["fields"]["details"]["nodeType"], found["rendered"]["details"]]

    nodes = {
        "embedded-entry-block": block,
        "entry-hyperlink": lambda node, content: html(
            '<a href="/{}">{}</a>', target(node)["fields"]["slug"], content
        ),
    }
    output = render(page(embed("lamp"), embed("gone"), TO_ABOUT), nodes=nodes)
    assert output == 'document<p>Bright</p>no gone<p><a href="/about">us</a></p>'


def test_marks_and_texts_keep_each_others_work(render):
    nodes = {
        "bold": lambda _, content: html("<em>{}</em>", content),
        "text": lambda node, _: node["text"].upper(),
    }
    source = document(node("paragraph", {**text("a"), "marks": [{"type": "bold"}]}))
    assert render(source, nodes=nodes) == "<p><em>A</em></p>"


def test_a_function_gives_addresses_and_is_not_asked_about_components(render):
    output = render(page(TO_ABOUT, embed("lamp")), address=lambda entry: "/de/" + entry["fields"]["slug"])
    assert '<a href="/de/about">us</a>' in output


def test_an_address_may_be_awaited():
    async def address(entry):
        return "/" + entry["sys"]["id"]

    async def main():
        async with AsyncRenderer(address=address) as renderer:
            return await renderer.render(page(TO_ABOUT))

    assert 'href="/about"' in asyncio.run(main())


def test_plain_text_has_a_separator_and_links_are_a_list():
    with Renderer() as renderer:
        assert renderer.render(document("a", "b"), to="text", separator=" ") == "a b"
        assert renderer.links(page(TO_ABOUT, TO_ABOUT)) == [link("about")["sys"]]


@pytest.mark.parametrize("options", [{}, {"to": "text"}, {"to": "hast"}, {"to": "text", "chunks": 500}])
def test_a_hidden_type_stays_hidden_in_every_format(options):
    entries = {"product": lambda entry: html("<b>{}</b>", entry["fields"]["details"]), "*": lambda _: ""}
    with Renderer(entries=entries) as renderer:
        output = str(renderer.convert(page(embed("lamp"), embed("trial")), **options))
    assert re.findall("Bright|Secret", output) == ["Bright"]


def test_an_unset_field_gives_nothing():
    with Renderer(files=[REPOSITORY / "Examples/Templates/space.json"]) as renderer:
        assert renderer.render(None) == ""


def test_a_configuration_may_be_a_value():
    with Renderer(config={"contentTypes": {"page": {"url": "/c/{{ entry.slug }}"}}}) as renderer:
        assert 'href="/c/about"' in renderer.render(page(TO_ABOUT))


def test_allow_scheme_reaches_the_helpers_in_that_render_only():
    with Renderer(to="markdown", nodes={"paragraph": lambda *_: markdown("[a]({})", "sms:1")}) as renderer:
        assert renderer.render(document("a"), allow_scheme=["sms"]) == "[a](sms:1)\n"
        assert renderer.render(document("a")) == "[a](about:invalid)\n"


def test_it_works_without_poll_as_under_eventlet(monkeypatch):
    monkeypatch.delattr(selectors, "PollSelector")
    with Renderer() as renderer:
        assert renderer.render(document("a")) == "<p>a</p>\n"
