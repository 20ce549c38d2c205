import RichTextModel

/// MkDocs's admonitions (`!!! note "Title"`), those that fold (`???`) and tabs (`=== "Title"`).
///
/// Their content is indented, which Markdown would read as code, so they are rewritten as quotes.
struct MkDocs: MarkdownConvention {
    func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        // Each level rewrites all the lines inside it.
        guard line.prefix.count < 80, let container = Self.container(for: line.text) else { return false }
        let end = Self.endOfContent(after: line, in: document)
        guard end > line.number else { return false }
        for index in line.number..<end {
            let inner = document.lines[index].dropFirst(line.prefix.count)
            document.lines[index] = line.prefix + "> " + inner.dropFirst(inner.hasPrefix("\t") ? 1 : 4)
        }
        document.openQuote(at: line, prefix: line.prefix + "> ", as: container)
        return true
    }

    private static func container(for text: String) -> RichTextNode? {
        guard let opener = ["!!! ", "??? ", "???+ ", "=== ", "===+ ", "===! "].first(where: text.hasPrefix)
        else { return nil }
        let words = String(text.dropFirst(opener.count)).arguments
        let title = words.first { $0.hasPrefix("\"") }?.unquoted
        let kind = words.first.flatMap {
            $0.utf8.allSatisfy { $0.isAlphanumeric || $0 == "-" } ? $0.lowercased() : nil
        }
        if opener.hasPrefix("=") { return title.map { .disclosure(title: [.text($0)], isOpen: true, []) } }
        guard let kind else { return nil }
        let callout = RichTextNode.callout(kind, label: title.flatMap { $0.isEmpty ? nil : $0 }, [])
        return opener.hasPrefix("!")
            ? callout : .disclosure(title: [.text(callout.plainText)], isOpen: opener.contains("+"), [])
    }

    /// The index after the last indented line.
    private static func endOfContent(after line: MarkdownLine, in document: MarkdownLines) -> Int {
        var end = line.number
        for index in line.number..<document.lines.count {
            let text = document.lines[index]
            if text.trimmed == line.prefix.trimmed { continue }
            guard text.hasPrefix(line.prefix + "    ") || text.hasPrefix(line.prefix + "\t") else { break }
            end = index + 1
        }
        return end
    }
}

extension MarkdownLines {
    /// Makes the line the start of a quote that stands for `container`, which holds only its title so far.
    mutating func openQuote(at line: MarkdownLine, prefix: String, as container: RichTextNode) {
        var empty = container
        // The title stands by itself, so that it is kept even where the quote has begun earlier.
        let title = exchange(&empty.content, with: [])
        replace(MarkdownLine(index: line.index, prefix: prefix, text: ""), with: .blocks(title))
        extensions.quotes[line.number] = empty
    }
}
