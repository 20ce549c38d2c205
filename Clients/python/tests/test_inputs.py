import json
import logging
import pickle

import pytest
from contentful.content_type import ContentType
from contentful.content_type_cache import ContentTypeCache
from contentful.resource_builder import ResourceBuilder

from richtext import NotFoundError, OptionError, ProgramError, Renderer, RenderError, UnreadableError
from support import REPOSITORY, document, embed, entry, link, node, response

ARTICLE = (REPOSITORY / "Fixtures/article/input.json").read_bytes()
FORMS = {
    "bytes": ARTICLE,
    "memoryview": memoryview(ARTICLE),
    "str": ARTICLE.decode(),
    "dict": json.loads(ARTICLE),
    "CRLF": json.dumps(json.loads(ARTICLE), indent=2).replace("\n", "\r\n"),
    "byte order mark": ARTICLE.decode().encode("utf-8-sig"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_a_response(renderer, form):
    assert renderer.render(FORMS[form]) == (REPOSITORY / "Fixtures/article/expected.html").read_text()


def test_drafts_and_edits_are_there_only_on_request(renderer):
    page = entry("home", "page", body=document("Unfinished"))
    page["sys"].update(version=5, publishedVersion=1)
    with pytest.raises(RenderError, match="aren't published"):
        renderer.render(page)
    assert renderer.render(page, edits=True) == "<p>Unfinished</p>\n"
    del page["sys"]["publishedVersion"]
    with pytest.raises(NotFoundError):
        renderer.render(page)
    assert renderer.render(page, drafts=True) == "<p>Unfinished</p>\n"


def test_json_lines(renderer):
    lines = "\n".join(json.dumps(document(word)) for word in ("one", "two"))
    assert renderer.render(lines, to="markdown") == "one\n\ntwo\n"


def test_markdown_that_looks_like_json(renderer):
    assert renderer.render("[1]", from_="markdown") == "<p>[1]</p>\n"


def test_html_becomes_rich_text(renderer):
    assert json.loads(renderer.render("<p>Hi</p>", from_="html", to="json")) == document("Hi")


def test_an_error_names_the_true_line(renderer):
    with pytest.raises(UnreadableError) as caught:
        renderer.render(b'{\n"a": 1,\n"b": ?\n}')
    assert [(found["rule"], found["line"]) for found in caught.value.findings] == [("malformed", 3)]


@pytest.mark.parametrize(
    "source", [b"", b"null", b'{"a":"\xff"}', b"[" * 100_000, {"a": 1}], ids=lambda s: repr(s)[:20]
)
def test_unreadable_input(renderer, source):
    with pytest.raises(UnreadableError):
        renderer.render(source)


@pytest.mark.parametrize(
    "ending", ['"allow-scheme":["javascript"]', '"to":"text"},"x":{"a":1', '"to":"text"},"id":{"a":1']
)
def test_bytes_can_not_set_options(renderer, ending):
    source = document(node("paragraph", node("hyperlink", "<script>", uri="javascript:x")))
    try:
        output = renderer.render(f"{json.dumps(source)},{ending}")
    except UnreadableError:
        output = ""
    assert output in ("", "<p>&lt;script&gt;</p>\n")


def test_not_found(renderer):
    with pytest.raises(NotFoundError):
        renderer.render(ARTICLE, entry="nowhere")
    with pytest.raises(NotFoundError):
        renderer.render({"sys": {"type": "Array"}, "total": 0, "items": []})


def test_a_wrong_option(renderer):
    with pytest.raises(OptionError, match="colour"):
        renderer.render(ARTICLE, colour="red")


def test_a_call_overrides_the_defaults():
    with Renderer(heading_ids=True) as renderer:
        source = document(node("heading-1", "Hi"))
        assert renderer.render(source) == '<h1 id="hi">Hi</h1>\n'
        assert renderer.render(source, heading_ids=False) == "<h1>Hi</h1>\n"


def test_render_logs_its_warnings(renderer, caplog):
    renderer.render(document(embed("gone")))
    assert [(record.levelno, record.finding["target"]["id"]) for record in caplog.records] == [
        (logging.WARNING, "gone")
    ]


def test_convert_returns_documents_and_findings(renderer, caplog):
    documents, findings = renderer.convert(response(document(embed("gone"))))
    assert [(found["entry"], found["field"], found["title"]) for found in documents] == [
        ("home", "body", "Home")
    ]
    assert [found["rule"] for found in findings] == ["link-not-included"]
    assert not caplog.records


def test_strict_raises_with_findings_that_survive_pickling(renderer):
    with pytest.raises(RenderError) as caught:
        renderer.render(document(embed("gone")), strict=True)
    assert pickle.loads(pickle.dumps(caught.value)).findings[0]["target"]["id"] == "gone"


def test_validate_and_check_leave_out_the_options_for_rendering():
    with Renderer(to="markdown", toc=True) as renderer:
        assert {found["rule"] for found in renderer.validate(document(document("Hi")))} == {"schema"}
        skipping = response(document(node("heading-2", "A"), node("heading-4", "B")))
        assert [found["rule"] for found in renderer.check(skipping)] == ["heading-skip"]


def test_files_are_served_from_relative_paths(monkeypatch):
    monkeypatch.chdir(REPOSITORY / "Examples/Templates")
    with Renderer(files=["space.json"], config="richtext.json") as renderer:
        monkeypatch.chdir("/")
        assert 'class="rt-gallery"' in renderer.render(entry="tides")


def test_with_files_resolve_links(tmp_path):
    (tmp_path / "more.json").write_text(json.dumps(entry("lamp", "product", name="Lamp")))
    with Renderer(with_files=[tmp_path / "more.json"], to="text") as renderer:
        assert renderer.render(document(embed("lamp"))) == "Lamp\n"


def test_a_file_named_rpc_is_not_rendered(tmp_path, monkeypatch):
    (tmp_path / "rpc").write_text("{}")
    monkeypatch.chdir(tmp_path)
    with Renderer() as renderer:
        assert renderer.render(document("Hi")) == "<p>Hi</p>\n"


def test_a_missing_file_is_named(tmp_path):
    with (
        Renderer(config=tmp_path / "absent.json") as renderer,
        pytest.raises(ProgramError, match=r"absent\.json"),
    ):
        renderer.render(ARTICLE)


@pytest.mark.parametrize("reuse_entries", [False, True])
def test_the_objects_of_the_sdk(reuse_entries):
    lamp = entry("lamp", "page", title="Lamp", maker=link("works"), body=document("Bright"))
    works = entry("works", "page", title="Works", seen=link("lamp"))
    fields = [{"id": "body", "name": "Body", "type": "RichText"}]
    ContentTypeCache.__CACHE__["shop"] = [ContentType({"sys": {"id": "page"}, "fields": fields})]
    source = response(document("Hi", embed("lamp")), lamp, works)
    array = ResourceBuilder("en-US", False, source, reuse_entries=reuse_entries).build()
    assert array[0].body["content"][1]["data"]["target"].maker.seen.id == "lamp"

    with Renderer(entries={"page": lambda entry: entry["fields"]["maker"]["fields"]["title"]}) as renderer:
        for resolved in (array, list(array), array[0], array[0].body):
            assert renderer.render(resolved) == "<p>Hi</p>\nWorks\n"
        assert renderer.render(array[0].raw).startswith("<p>Hi</p>\n")
