import RichTextModel
import RichTextPublishing
import Testing

/// Markdown as people write it for GitHub and site generators.
struct RealMarkdownTests {
    @Test(arguments: [
        ("> [!WARNING]\n> Hot.", "> [!WARNING]\n> Hot."),
        (":::tip[Go on]\nText\n\n- a\n:::\n\n::: open", ":::tip Go on\n\nText\n\n- a\n\n:::\n\n::: open"),
        (
            "$$\na_1 \\\\\n\n= b\n$$\n\nso $$x_1 \\* y$$, at $$ or $$",
            "```math\na_1 \\\\\n\n= b\n```\n\nso `$$x_1 \\* y$$`, at $$ or $$"
        ),
        ("+++\ntitle = 'T'\n+++\n<!-- toc -->\n\na <!-- b --> c", "a  c"),
        (
            "[![A](a.svg)](/a)[![B](b.svg)](/b) and ![C](c.png).",
            "[![A](a.svg)](/a) [![B](b.svg)](/b) and ![C](c.png)."
        ),
        ("<picture>\n<source srcset=d.png>\n<img alt=L src=l.png>\n</picture>", "![L](l.png)"),
        (
            "<details>\n<summary>S</summary>\n\n- *a*\n\n</details>\n\n<iframe src=/v>\n\nafter",
            "**S**\n\n- *a*\n\n[/v](/v)\n\nafter"
        ),
        ("<table><tr><td>\n\n**a**\n\n</td></tr></table>", "|       |\n| ----- |\n| **a** |"),
        ("# <img src=i.png alt=I> List<T> <b>[a](/b?c&d)</b>", "# ![I](i.png) List\\<T> [**a**](/b?c&d)"),
        ("a<br>\nb\n\n潮の\n満ち\n**引き**\nx", "a\\\nb\n\n潮の満ち**引き** x"),
        ("- [x] a\n- [ ] b", "- [x] a\n- [ ] b"),
    ])
    func comesBackWithoutStrayMarkup(markdown: String, expected: String) throws {
        #expect(try convert(markdown, named: "a.md") == expected + "\n")
        #expect(
            try RichTextDocument(json: convert(markdown, named: "a.md", to: JSONFormat())).violations() == [])
    }

    @Test(arguments: [
        "---\n\n# c\ntitle: 'It''s' # d\n---", "+++\ntitle = \"It's\"\n[a]\ntitle = 'x'\n+++",
        "---\ntitle: >\n  It's\n---",
    ])
    func frontMatterGivesTheTitleAndIsKept(top: String) throws {
        let options = PageOptions(isStandalone: true)
        #expect(
            try convert(top + "\na", named: "a.md", to: HTMLFormat(options: options)).contains(
                "<title>It&#39;s</title>"))
        #expect(
            try convert(top + "\na", named: "a.md", to: MarkdownFormat(options: options)) == top + "\n\na\n")
    }

    @Test func theTerminalShowsCalloutsTasksAndSmallPrint() throws {
        let output = try convert(
            "> [!TIP]\n> a\n\n- [ ] b\n\n<sub>Do read **all the terms** now</sub> H<sub>2</sub>O",
            named: "a.md", to: terminalFormat)
        #expect(output.contains("│ Tip"))
        #expect(output.contains("\n☐ b\n"))
        #expect(output.contains("Do read **all the terms** now"))
        #expect(output.contains("H₂O"))
    }

    @Test func footnotesAreLinksInHTML() throws {
        let output = try convert("a[^n] b[^n]\n\n[^n]: c", named: "a.md", to: HTMLFormat())
        #expect(
            output.contains(
                ##"a<sup><a href="#fn-1" id="fnref-1">1</a></sup> b<sup><a href="#fn-1">1</a></sup>"##))
        #expect(output.contains(##"<li id="fn-1">c <a href="#fnref-1">↩</a></li>"##))
    }
}
