import RichTextModel
import RichTextRender

extension SpaceDiff {
    /// The changes of one entry.
    private struct Section {
        let kind: Change.Kind
        let title: String
        var fields: [(name: String, lines: [DiffLine])] = []
    }

    private var sections: [Section] {
        var sections: [Section] = []
        var matcher = Matcher()
        for (index, change) in changes.enumerated() {
            if index == 0 || change.owner == nil || change.owner != changes[index - 1].owner {
                let names = [change.title, change.owner.map { change.title == nil ? "\($0)" : "(\($0))" }]
                sections.append(
                    Section(
                        kind: change.ownerKind ?? .changed,
                        title: names.compactMap(\.self).joined(separator: " ")))
            }
            // Of an entry that is gone, its name says enough.
            guard change.ownerKind != .removed || change.owner == nil else { continue }
            var sides = [change.before, change.after].map { $0.map(Block.all) ?? [] }
            // What differs only in its type or its line endings shows in its JSON.
            if sides[0] == sides[1] {
                sides = [change.before, change.after].map { $0.map { Block.all(in: JSONValue($0.json)) } ?? [] }
            }
            let lines = DiffLine.lines(from: sides[0], to: sides[1], matcher: &matcher)
            sections[sections.count - 1].fields.append(
                ([change.field, change.locale].compactMap(\.self).joined(separator: " · "), lines))
        }
        return sections
    }

    /// The changes for a terminal. Without colour, words are marked as `[-old-]{+new+}`.
    public func text(isColored: Bool) -> String {
        func styled(_ text: String, _ code: String) -> String {
            let safe = ControlCharacters.neutralized(text.lines.joined(separator: "↵"))
            return isColored && !safe.isEmpty ? "\u{1B}[\(code)m\(safe)\u{1B}[0m" : safe
        }
        func text(of line: DiffLine) -> String {
            let parts = line.runs.indices.map { index in
                let run = line.runs[index]
                guard run.kind != .kept else {
                    return styled(run.text, line.kind == .changed ? "39" : line.kind == .moved ? "36" : "2")
                }
                let (code, opening, closing) =
                    run.kind == .removed ? ("31;9", "[-", "-]") : ("32;4", "{+", "+}")
                guard !isColored else {
                    return styled(run.text, line.kind == .changed ? code : String(code.prefix(2)))
                        + styled(run.note, "2")
                }
                let isFirst = index == 0 || line.runs[index - 1].kind != run.kind
                let isLast = line.runs.dropFirst(index + 1).first?.kind != run.kind
                return (isFirst ? opening : "") + styled(run.described, code) + (isLast ? closing : "")
            }
            return "  \(styled(line.kind.rawValue, "2")) \(parts.joined())\n"
        }
        return sections.map { section in
            let title =
                section.title.isEmpty
                ? ""
                : styled(
                    "\(section.kind.rawValue): \(section.title)",
                    section.kind == .added ? "1;32" : section.kind == .removed ? "1;31" : "1") + "\n"
            return title
                + section.fields.map {
                    ($0.name.isEmpty ? "" : " " + styled($0.name, "33") + "\n") + $0.lines.map(text).joined()
                }.joined()
        }.joined(separator: "\n")
    }

    /// The changes as a web page that needs no other file, for an editor to review.
    public func html(title: String) -> String {
        let sections = sections
        let counts = [Change.Kind.changed, .added, .removed].map { kind in
            (kind, sections.count { $0.kind == kind })
        }.filter { $0.1 > 0 }
        let body = sections.map { section in
            let heading =
                section.title.isEmpty
                ? ""
                : "<h2><span class=\"\(section.kind)\">\(section.kind)</span> \(HTMLTarget.escape(section.title))</h2>\n"
            let fields = section.fields.map {
                ($0.name.isEmpty ? "" : "<h3>\(HTMLTarget.escape($0.name))</h3>\n")
                    + $0.lines.map(Self.html).joined()
            }
            return "<section>\n\(heading)\(fields.joined())</section>\n"
        }
        return """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(HTMLTarget.escape(title))</title>
            <style>
            \(Self.stylesheet)
            </style>
            <h1>\(HTMLTarget.escape(title))</h1>
            <div>\(counts.isEmpty ? "No changes" : counts.map { "\($1) \($0)" }.joined(separator: ", "))</div>
            \(body.joined())</html>

            """
    }

    private static func html(of line: DiffLine) -> String {
        let elements = [
            "bold": "b", "header": "b", "italic": "i", "underline": "u", "code": "code", "superscript": "sup",
            "subscript": "sub",
        ]
        let parts = line.runs.map { run in
            let text = run.styles.compactMap { elements[$0] }.reduce(HTMLTarget.escape(run.text)) {
                "<\($1)>\($0)</\($1)>"
            }
            let note = run.notes.isEmpty ? "" : "<small>\(HTMLTarget.escape(run.note))</small>"
            return run.kind == .kept
                ? text : run.kind == .removed ? "<del>\(text)</del>\(note)" : "<ins>\(text)</ins>\(note)"
        }
        return
            "<p class=\"\(line.kind)\" data-sign=\"\(line.kind.rawValue)\" dir=\"auto\">\(parts.joined())</p>\n"
    }

    private static let stylesheet: String = """
        :root { color-scheme: light dark; }
        body { max-width: 54rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.6 system-ui, sans-serif; overflow-wrap: anywhere; }
        h1 { margin: 0; font-size: 1.5rem; }
        section { margin: 1.25rem 0; padding: .75rem 1rem; border: 1px solid #8885; border-radius: .5rem; }
        h2 { margin: 0; font-size: 1.1rem; }
        h2 span { padding: .15em .6em; border-radius: 1em; background: #e9b30844; font-size: .75rem; vertical-align: middle; }
        h3 { margin: .9rem 0 .2rem; font-size: .85rem; }
        h3, small, p.section, p::before { opacity: .7; }
        p { position: relative; margin: .35rem 0; padding-inline-start: 1.5rem; white-space: pre-wrap; }
        p::before { content: attr(data-sign); position: absolute; inset-inline-start: 0; }
        del, h2 .removed { background: #f8514944; }
        ins, h2 .added { background: #2ea04344; text-decoration: none; }
        p.moved { background: #388bfd22; }
        """
}
