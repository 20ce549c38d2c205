import RichTextModel
import RichTextRender

extension EscapingWriter {
    mutating func write(_ value: Value, inMarkdownAt place: Place) {
        switch (place, value) {
        case (.markdownText, .encoded(let source, .markdown)),
            (.markdownEntities, .encoded(let source, .markdown)):
            write(lines: source.lines, breakingWith: "")
        case (.markdownText, _) where !isForPlaceholders: write(prose: value.text)
        case (.codeSpan(let fence), _):
            write(code: [ControlCharacters.neutralized(value.text)], after: fence, at: place)
        case (.codeBlock(let fence), _):
            var code = ByteBuffer()
            value.text.withBytes { code.appendNeutralized($0) }
            write(code: code.string.lines, after: fence, at: place)
        case (.shortcode(let isQuoted), _):
            bytes.append(
                value.text.percentEncoded {
                    $0.isUnreserved || $0 == "/" || $0 == ":"
                        || (isQuoted && ($0 >= 0x80 || " ,!?=&".utf8.contains($0)))
                })
        case (.frontMatter(let lineStart), _): write(value, inFrontMatterLineFrom: lineStart)
        default: bytes.append(MarkdownTarget.escape(value.text))
        }
    }

    // MARK: Text

    private var textStart: Int { bytes.withBytes { markdown.textStart(in: $0) } }

    /// Later lines get the indent and the quote markers of the first. A heading or a table's row has no later lines.
    private mutating func write(lines: [String], breakingWith sign: String, isCode: Bool = false) {
        let start = textStart
        let isOneLine = !isCode && (bytes[start] == "|" || bytes[start] == "#")
        guard lines.count > 1, !isOneLine else { return bytes.append(lines.joined(separator: "<br />")) }
        let prefix = String(text(in: markdown.lineStart..<start).map { $0 == ">" || $0 == "\t" ? $0 : " " })
        bytes.append(lines[0])
        for line in lines.dropFirst() {
            bytes.append(sign + "\n")
            markdown.skip(toLineAt: bytes.count)
            bytes.append(prefix + line)
        }
    }

    private mutating func write(prose text: String) {
        var plain = ByteBuffer()
        text.withBytes { plain.appendNeutralized($0) }
        var lines = plain.string.lines[...]
        // A break at either end of a paragraph would show its backslash.
        while lines.count > 1, lines[lines.startIndex].trimmed.isEmpty { lines.removeFirst() }
        while lines.count > 1, lines[lines.endIndex - 1].trimmed.isEmpty { lines.removeLast() }
        guard !lines.allSatisfy(\.isEmpty) else { return }

        let backslashes = (origin..<bytes.count).reversed().prefix { bytes[$0] == "\\" }.count
        if !backslashes.isMultiple(of: 2) { bytes.append(literal: "\\") }
        let before: UInt8? = textStart == bytes.count ? nil : bytes.last
        let lastWithDollar = lines.lastIndex { $0.utf8.contains(UInt8(ascii: "$")) } ?? lines.startIndex
        let escaped = lines.indices.map { index in
            MarkdownProse.escaped(
                lines[index], after: index == lines.startIndex ? before : nil,
                precedesDollar: index < lastWithDollar)
        }
        write(lines: escaped, breakingWith: "\\")
    }

    // MARK: Code

    private mutating func write(code lines: [String], after fence: Range<Int>, at place: Place) {
        var span = openSpan ?? OpenSpan(place: place)
        let start = bytes.count
        write(lines: lines, breakingWith: "", isCode: true)
        // A run may begin in the value before this one.
        var run = (fence.upperBound..<start).reversed().prefix { bytes[$0] == bytes[fence.lowerBound] }.count
        for index in start..<bytes.count {
            run = bytes[index] == bytes[fence.lowerBound] ? run + 1 : 0
            span.longestRun = max(span.longestRun, run)
        }
        openSpan = span
        if bytes.withBytes({ MarkdownEscaping.hasTemplateSyntax($0[start..<$0.count]) }) {
            hasTemplateInCode = true
        }
    }

    /// Grows the fences around code until no value in it can close them.
    mutating func lengthen(_ fence: Range<Int>, of span: OpenSpan, closedAt end: Int?) throws(TemplateError) {
        let sign = bytes[fence.lowerBound]
        let isSpan = span.place == .codeSpan(fence: fence)
        let closer = end.flatMap { bytes[$0 - 1] == sign ? ($0 - fence.count)..<$0 : nil }
        if isSpan, closer == nil, !isForPlaceholders {
            throw TemplateError("a backtick before a value is never closed; \\` writes one as text")
        }
        if isSpan, let closer, closer.lowerBound == fence.upperBound {
            // Without anything between them, the backticks would be text.
            return replace(fence.lowerBound..<closer.upperBound, with: "")
        }
        guard span.longestRun >= (isSpan ? 1 : fence.count) else { return }
        let length = fence.count + span.longestRun
        if isSpan, length > MarkdownEscaping.longestSpanFence, let closer {
            let code = MarkdownTarget.escape(text(in: fence.upperBound..<closer.lowerBound))
            return replace(fence.lowerBound..<closer.upperBound, with: "<code>\(code)</code>")
        }
        let longer = String(repeating: Character(sign.ascii), count: length)
        let padding = isSpan ? " " : ""
        if let closer { replace(closer, with: padding + longer) }
        replace(fence, with: longer + padding)
    }

    // MARK: Front matter

    /// Where the value of a line such as `title: …`, `- …` or `title = …` starts.
    private func scalarStart(inLine line: Range<Int>) -> Int? {
        line.first { ":-=".utf8.contains(bytes[$0]) && bytes[$0 + 1] == " " }.map { separator in
            (separator + 1..<line.upperBound).first { bytes[$0] != " " } ?? line.upperBound
        }
    }

    private mutating func write(_ value: Value, inFrontMatterLineFrom lineStart: Int) {
        let text = ControlCharacters.neutralized(value.text)
        guard let start = scalarStart(inLine: lineStart..<bytes.count) else { return bytes.append(text) }
        let opener = openSpan == nil ? bytes[start] : 0
        if opener != 0, isInDoubleQuotes(from: start) {
            return value.text.withBytes { bytes.append(jsonStringBody: $0) }
        }
        if opener == "'" { return bytes.append(text.swapping("'", for: "''")) }
        switch value {
        case .integer, .number, .bool, .encoded(_, .json): bytes.append(text)
        case _ where opener == "[" || opener == "{": bytes.append(JSONValue(value.text).json)
        default:
            bytes.append(text)
            openSpan = OpenSpan(place: .frontMatter(lineStart: lineStart))
        }
    }

    /// Puts the whole value of a line in quotes, unless it is a date.
    mutating func quoteScalar(inLine line: Range<Int>) {
        guard let start = scalarStart(inLine: line),
            case let scalar = text(in: start..<line.upperBound).trimmed,
            Timestamp(scalar) == nil
        else { return }
        replace(start..<line.upperBound, with: JSONValue(scalar).json)
    }
}
