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
        var previousOwner: ResourceLink?
        for change in changes {
            if change.owner == nil || change.owner != previousOwner {
                sections.append(Section(kind: change.ownerKind, title: change.heading))
            }
            previousOwner = change.owner
            // Of an entry that is gone, its name says enough.
            guard change.ownerKind != .removed || change.owner == nil else { continue }
            let name = [change.field, change.locale].compactMap(\.self).joined(separator: " · ")
            sections[sections.count - 1].fields.append((name, change.lines(matcher: &matcher)))
        }
        return sections
    }

    // MARK: Text

    /// The changes for a terminal. Without colour, words are marked as `[-old-]{+new+}`.
    public func text(isColored: Bool) -> String {
        let style = DiffTextStyle(isColored: isColored)
        let texts = sections.map { section in
            var text = section.title.isEmpty ? "" : style.heading(section.title, kind: section.kind)
            for field in section.fields {
                if !field.name.isEmpty { text += style.fieldName(field.name) }
                text += field.lines.map(style.line).joined()
            }
            return text
        }
        return texts.joined(separator: "\n")
    }

    // MARK: HTML

    /// The changes as a web page that needs no other file, for an editor to review.
    public func html(title: String) -> String {
        let sections = sections
        let counts = [Change.Kind.changed, .added, .removed].compactMap { kind in
            let count = sections.count { $0.kind == kind }
            return count > 0 ? "\(count) \(kind)" : nil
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
            <div>\(counts.isEmpty ? "No changes" : counts.joined(separator: ", "))</div>
            \(sections.map(Self.html(ofSection:)).joined())</html>

            """
    }

    private static func html(ofSection section: Section) -> String {
        var html = "<section>\n"
        if !section.title.isEmpty {
            let badge = "<span class=\"\(section.kind)\">\(section.kind)</span>"
            html += "<h2>\(badge) \(HTMLTarget.escape(section.title))</h2>\n"
        }
        for field in section.fields {
            if !field.name.isEmpty { html += "<h3>\(HTMLTarget.escape(field.name))</h3>\n" }
            html += field.lines.map(Self.html(ofLine:)).joined()
        }
        return html + "</section>\n"
    }

    private static func html(ofLine line: DiffLine) -> String {
        let content = line.runs.map(html(ofRun:)).joined()
        return "<p class=\"\(line.kind)\" data-sign=\"\(line.kind.rawValue)\" dir=\"auto\">\(content)</p>\n"
    }

    private static func html(ofRun run: Run) -> String {
        var text = HTMLTarget.escape(run.text)
        for element in run.styles.compactMap({ elementsByStyle[$0] }) {
            text = "<\(element)>\(text)</\(element)>"
        }
        let note = run.notes.isEmpty ? "" : "<small>\(HTMLTarget.escape(run.note))</small>"
        return switch run.kind {
        case .kept: text
        case .removed: "<del>\(text)</del>\(note)"
        case .added: "<ins>\(text)</ins>\(note)"
        }
    }

    private static let elementsByStyle: [String: String] = [
        "bold": "b", "header": "b", "italic": "i", "underline": "u", "code": "code", "superscript": "sup",
        "subscript": "sub",
    ]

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

extension SpaceDiff.Change {
    /// The title and the id of its entry or asset, as far as they are known.
    fileprivate var heading: String {
        guard let owner else { return title ?? "" }
        let name = title.map { "\($0) (\(owner))" } ?? "\(owner)"
        return isDraft ? name + " [draft]" : name
    }

    fileprivate func lines(matcher: inout Matcher) -> [DiffLine] {
        var old = before.map(Block.all) ?? []
        var new = after.map(Block.all) ?? []
        // What differs only in its type or its line endings shows in its JSON.
        if old == new {
            old = before.map { Block.all(in: JSONValue($0.json)) } ?? []
            new = after.map { Block.all(in: JSONValue($0.json)) } ?? []
        }
        return DiffLine.lines(from: old, to: new, matcher: &matcher)
    }
}
