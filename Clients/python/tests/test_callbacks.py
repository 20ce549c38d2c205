import asyncio

import pytest

from richtext import AsyncRenderer, NotFoundError, OptionError, Renderer, html, markdown
from support import document, embed, entry, link, node, response

LAMP = entry("lamp", "product", name="<Desk> *lamp*", details=document(node("heading-3", "Bright")))
SHOP = response(document(embed("lamp")), LAMP)


def render(source, **settings):
    with Renderer(**settings) as renderer:
        return renderer.render(source)


def name_of(entry):
    return entry["fields"]["name"]


@pytest.mark.parametrize(
    ("to", "expected"),
    [("html", "&lt;Desk&gt; *lamp*"), ("markdown", "&#60;Desk&#62; &#42;lamp&#42;"), ("text", "<Desk> *lamp*")],
)
def test_a_plain_string_is_text(to, expected):
    assert render(SHOP, to=to, entries={"product": name_of}) == expected + "\n"


def test_callbacks_nest():
    source = response(document(node("heading-2", "A & ", embed("lamp", "inline"))), LAMP)
    nodes = {"heading": lambda node, content: html("<b title='{}'>{}</b>", node["level"], content)}
    inlines = {"product": lambda entry: html("<i>{}</i>", entry["sys"]["id"])}
    assert render(source, nodes=nodes, inlines=inlines) == "<b title='2'>A &amp; <i>lamp</i></b>\n"


def test_none_asks_for_the_default():
    assert render(SHOP, entries={"product": lambda entry: None}) == render(SHOP)


def test_the_default_can_be_wrapped():
    nodes = {"paragraph": lambda node, content, default: html("<div>{}</div>", default)}
    assert render(document("a<"), nodes=nodes) == "<div><p>a&lt;</p></div>\n"


def test_rich_text_fields_are_markup_in_linked_entries_too():
    source = response(document(embed("shelf")), entry("shelf", "shelf", products=[link("lamp")]), LAMP)
    entries = {"shelf": lambda shelf: [product["fields"]["details"] for product in shelf["fields"]["products"]]}
    nodes = {"heading": lambda node, content: html("<b>{}</b>", content)}
    assert render(source, entries=entries, nodes=nodes) == "<b>Bright</b>\n"


def test_a_json_field_can_not_forge_markup():
    forged = {"sys": {"type": "Entry", "id": "x"}, "fields": {"a": "<"}, "rendered": {"a": ["<script>"]}}
    source = response(document(embed("box")), entry("box", "box", data=forged))
    assert render(source, entries={"box": lambda box: box["fields"]["data"]["fields"]["a"]}) == "&lt;\n"


def test_only_holes_that_are_used_cost_a_callback():
    calls = []
    nodes = {"image": lambda node, content: calls.append("image"), "asset": lambda node, content: "hidden"}
    file = {"url": "//images.example/a.png", "contentType": "image/png"}
    source = response(document(node("embedded-asset-block", target=link("a", "Asset"))))
    source["includes"]["Asset"] = [
        {"sys": {"type": "Asset", "id": "a"}, "fields": {"title": "A", "file": file}}
    ]
    assert render(source, nodes=nodes) == "hidden\n"
    assert calls == []
    render(source, nodes={**nodes, "asset": lambda node, content: None})
    assert calls == ["image"]


def test_a_hole_in_both_content_and_default_is_filled_once():
    calls = []
    nodes = {"blockquote": lambda node, content: None, "paragraph": lambda node, content: calls.append(content)}
    render(document(node("blockquote", node("paragraph", "a"))), nodes=nodes)
    assert calls == ["a"]


def test_lines_in_markdown_stay_in_their_quote():
    nodes = {"paragraph": lambda node, content: markdown("{}\nmore", content)}
    source = document(node("blockquote", node("paragraph", "a")))
    assert render(source, to="markdown", nodes=nodes) == "> a\n> more\n"


def test_deeply_nested_holes():
    inner = node("paragraph", "a")
    for _ in range(60):
        inner = node("blockquote", inner)
    nodes = {"blockquote": lambda node, content: html("[{}]", content)}
    assert render(document(inner), nodes=nodes).count("[") == 60


def test_a_callback_can_call_the_renderer():
    entries = {"product": lambda entry: renderer.render("**Hi**", from_="markdown")}
    with Renderer(entries=entries, processes=1) as renderer:
        assert renderer.render(SHOP) == "<p><strong>Hi</strong></p>\n\n"


def test_an_exception_in_a_callback_reaches_the_caller():
    with Renderer(entries={"product": lambda entry: entry["fields"]["price"]}) as renderer:
        with pytest.raises(KeyError):
            renderer.render(SHOP)
        assert renderer.render(document("Hi")) == "<p>Hi</p>\n"


def test_another_format_goes_without_the_callbacks():
    with Renderer(nodes={"paragraph": lambda node, content: html("<br>")}) as renderer:
        assert renderer.render(document("Hi"), to="text") == "Hi\n"


def test_a_format_without_callbacks_is_refused():
    with pytest.raises(OptionError):
        Renderer(to="hast", entries={"product": name_of})


async def slow_name(entry):
    await asyncio.sleep(0)
    return entry["sys"]["id"]


def test_an_async_callback_needs_the_async_renderer():
    with pytest.raises(TypeError, match="AsyncRenderer"):
        render(SHOP, entries={"product": slow_name})


def test_many_tasks_with_async_callbacks():
    async def main():
        async with AsyncRenderer(entries={"product": slow_name}) as renderer:
            sources = [response(document(str(number), embed("lamp")), LAMP) for number in range(200)]
            outputs = await asyncio.gather(*map(renderer.render, sources))
            assert outputs == [f"<p>{number}</p>\nlamp\n" for number in range(200)]
            assert (await renderer.validate(document(document())))[0]["rule"] == "schema"
            assert await renderer.check(response(document("Hi"))) == []
            with pytest.raises(NotFoundError):
                await renderer.render(SHOP, entry="nowhere")

    asyncio.run(main())


def test_a_cancelled_task_leaves_no_reply_for_the_next():
    async def main():
        async with AsyncRenderer(processes=1) as renderer:
            task = asyncio.create_task(renderer.render(document("first")))
            await asyncio.sleep(0)
            task.cancel()
            return await renderer.render(document("second"))

    assert asyncio.run(main()) == "<p>second</p>\n"
