import json
import random

import pytest
from markupsafe import Markup, escape

import richtext
from richtext import Html, html, markdown
from support import REPOSITORY

CASES = json.loads((REPOSITORY / "Clients/markup-cases.json").read_bytes())


@pytest.mark.parametrize(
    ("name", "to", "template", "values", "expected"), CASES, ids=[case[0] for case in CASES]
)
def test_a_value_is_escaped_for_its_place(name, to, template, values, expected):
    if expected is None:
        with pytest.raises(TypeError, match="only a number"):
            getattr(richtext, to)(template, *values)
    else:
        assert getattr(richtext, to)(template, *values) == expected


def test_markup_is_not_escaped_again():
    assert (
        html("<ul>{}</ul>", (html("<li>{}</li>", item) for item in "<&"))
        == "<ul><li>&lt;</li><li>&amp;</li></ul>"
    )


def test_markup_in_an_attribute_is_text():
    assert html('<p title="{}">', Html('<a b="c">')) == '<p title="&lt;a b=&quot;c&quot;&gt;">'


def test_markup_that_is_added_to_text_is_text():
    assert html("{}", Html("<b>") + "<") == "&lt;b&gt;&lt;"


def test_fields_are_those_of_str_format():
    assert html("{0[a]} {price:.2f} {0[a]!r} {{}}", {"a": "<"}, price=2) == "&lt; 2.00 &#x27;&lt;&#x27; {}"


def test_markup_passes_to_and_from_jinja():
    assert escape(html("<p>{}</p>", Markup("<br>"))) == "<p><br></p>"


def test_formats_do_not_mix():
    with pytest.raises(TypeError, match="another format"):
        markdown("{}", html("<br>"))


def test_any_text_in_markdown_reads_back_as_itself(renderer):
    pieces = [*"\\`*_[]()<>&\"'{}|~#!-+=:.$ a1", "1. ", "---", "&amp;", "<b>", "[a](b)", "![", "```"]
    generator = random.Random(1)
    for _ in range(500):
        value = "".join(generator.choices(pieces, k=generator.randint(1, 6))).strip() or "a"
        paragraph = renderer.convert(markdown("{}", value), from_="markdown", to="json").documents[0]["output"]
        read = [(text.get("value"), text.get("marks")) for text in paragraph["content"][0]["content"]]
        assert read == [(value, [])]
