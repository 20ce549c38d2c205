import RichTextModel

struct MarkdownLine {
    let index: Int
    /// The indent and the quote markers.
    let prefix: String
    /// The rest, without white space at its end.
    let text: String

    var number: Int { index + 1 }
}

/// The lines of a file while they are rewritten. Their number stays the same, so that findings keep their places.
struct MarkdownLines {
    /// How far the end of a tag or a comment is looked for, which keeps the time linear.
    static let longestTag: Int = 40

    var lines: [String]
    var extensions: Extensions = Extensions()
    /// The labels that links are defined for, in lower case.
    private(set) lazy var definedLabels: Set<String> = Set(
        lines.compactMap { line in
            line.trimmed.hasPrefix("[")
                ? line.firstRange(of: "]:").map {
                    line[..<$0.lowerBound].lowercased().filter { !"[] ".contains($0) }
                } : nil
        })

    init(_ lines: [String]) { self.lines = lines }

    subscript(index: Int) -> MarkdownLine {
        guard lines.indices.contains(index) else { return MarkdownLine(index: index, prefix: "", text: "") }
        let count = lines[index].utf8.prefix { $0 == " " || $0 == "\t" || $0 == ">" }.count
        return lines[index].withBytes {
            MarkdownLine(index: index, prefix: $0[0..<count].string, text: $0[count..<$0.count].string.trimmed)
        }
    }

    mutating func replace(_ line: MarkdownLine, with text: String) { lines[line.index] = line.prefix + text }

    mutating func replace(_ line: MarkdownLine, with marker: Extensions.Marker) {
        replace(line, with: Extensions.marker)
        extensions.markers[line.number] = marker
    }

    /// Empties the lines, without ending the quote or the list that they are in.
    mutating func remove(_ indices: some Collection<Int>) {
        let prefix = indices.first.map { self[$0].prefix } ?? ""
        for index in indices {
            replace(MarkdownLine(index: index, prefix: prefix, text: ""), with: .blocks([]))
        }
    }

    /// Makes code of the lines between two.
    mutating func fence(from first: MarkdownLine, to last: Int, language: String) {
        replace(first, with: "~~~~~~~~" + language)
        lines[last] = first.prefix + "~~~~~~~~"
    }

    /// Moves the indented lines after one out to `prefix`, so that they aren't taken for code.
    mutating func outdent(after index: Int, to prefix: String) {
        let rest = lines.indices[(index + 1)...]
        guard let first = rest.first(where: { !self[$0].text.isEmpty }) else { return }
        let indent = lines[first].prefix { $0 == " " || $0 == "\t" }
        guard indent.count > prefix.count, indent.hasPrefix(prefix) else { return }
        for index in rest where !lines[index].trimmed.isEmpty {
            guard lines[index].hasPrefix(indent) else { return }
            lines[index] = prefix + lines[index].dropFirst(indent.count)
        }
    }

    /// Notes something that is left out. That matters only where the result is to be stored.
    mutating func note(_ message: String, at line: MarkdownLine) {
        extensions.findings.append(
            Finding(.markupSimplified, message, severity: .note, at: Finding.Place(line: line.number)))
    }

    /// The text from a line on to the one that ends with `ending`, joined by spaces.
    func text(from line: MarkdownLine, endingWith ending: String) -> (text: String, indices: ClosedRange<Int>)?
    {
        var text = ""
        for index in lines.indices[line.index...].prefix(Self.longestTag) {
            text += (text.isEmpty ? "" : " ") + self[index].text
            if text.hasSuffix(ending) { return (text, line.index...index) }
        }
        return nil
    }

    /// Four spaces start code, unless they are the indent of an item.
    func isIndentedCode(_ line: MarkdownLine) -> Bool {
        guard line.prefix.count >= 4 || line.prefix.contains("\t"), line.prefix.allSatisfy(\.isWhitespace)
        else { return false }
        let first =
            lines[..<line.index].suffix(200).last { !($0.utf8.first?.isWhitespace ?? true) }?.utf8.first ?? 0
        return !(first.isDigit || "-*+".utf8.contains(first))
    }
}

/// Finds the line that closes a block. Once there is none, it doesn't look again.
struct CloserSearch {
    private var isExhausted: Bool = false

    mutating func next(after line: MarkdownLine, in document: MarkdownLines, where closes: (String) -> Bool)
        -> Int?
    {
        guard !isExhausted else { return nil }
        let index = document.lines[line.number...].firstIndex(where: closes)
        isExhausted = index == nil
        return index
    }
}
