import RichTextModel

/// The inline nodes of one block, written so that every character keeps its place and its marks.
///
/// The usual writer moves or drops white space at the edges of marks and lines. Here such white space is an entity.
struct ExactInlines {
    private let nodes: [RichTextNode]

    /// Returns nil where only JSON can hold the nodes, or a reader would refuse so many markers.
    init?(_ content: [RichTextNode]) {
        var markers = 0
        func isExact(_ node: RichTextNode, isInLink: Bool) -> Bool {
            switch node {
            case .text(let text):
                markers +=
                    (text.storedMarks?.count ?? 0) * 2
                    + text.pooled.withBytes {
                        $0.count < 500
                            ? $0.count / 100 : $0.buffer.count { $0.isPunctuation && $0 != "." && $0 != "," }
                    }
                return text.data.isEmpty && text.pooled.withBytes { $0.find("\0") == $0.count }
                    && text.storedMarks?.allSatisfy {
                        if case .custom(_, let others) = $0 { others.isEmpty } else { true }
                    } != false
            case .hyperlink(let link):
                return !isInLink && link.data.isEmpty && !link.uri.utf8.contains(0)
                    && link.content.every { isExact($0, isInLink: true) }
            case .resourceHyperlink(let link):
                return !isInLink && link.data.isEmpty && link.target.address != nil
                    && link.content.every { isExact($0, isInLink: true) }
            case .embeddedInline(let embed):
                return !isInLink && embed.data.isEmpty && embed.content.isEmpty && embed.target.address != nil
                    && embed.target.kind == .entry
            default: return false
            }
        }
        nodes = content.joiningTexts
        guard nodes.every({ isExact($0, isInLink: false) }), markers + nodes.count < 700 else { return nil }
    }

    var isEmpty: Bool { nodes.isEmpty }

    /// The lines for a fence, if the nodes are a code block. One line stands for itself and a newline.
    var fencedCode: String? {
        guard nodes.count == 1, nodes.withElement(at: 0, Structure.isCode), case .text(let text) = nodes[0],
            case let code = text.value, code.hasNewline,
            !code.unicodeScalars.contains(where: { $0 != "\t" && Self.needsEntity($0.value) }),
            case let lines = code.pieces(separatedBy: "\n"),
            !lines.contains(where: { !$0.isEmpty && $0.trimmed.isEmpty })
        else { return nil }
        return lines.count == 2 && lines[1].isEmpty ? lines[0] : code
    }

    func write(in context: inout RenderContext<MarkdownTarget>, isParagraph: Bool) {
        for index in nodes.indices {
            guard !nodes.withElement(at: index, Structure.isText) else {
                Self.writeText(at: index, among: nodes, in: &context)
                continue
            }
            let node = nodes[index]
            switch node {
            // Alone in a paragraph, it would be a block.
            case .embeddedInline(let embed):
                context.target.write(
                    raw: context.exactEmbed(
                        embed.target, note: isParagraph && nodes.count == 1 ? " \"inline\"" : ""))
            case .hyperlink(let link):
                Self.writeLink(
                    link.content,
                    to: Self.destination(link.uri) + (ResourceLink.hasScheme(link.uri) ? " \"address\"" : ""),
                    in: &context)
            default:
                Self.writeLink(node.content, to: Self.destination(node.target?.address ?? ""), in: &context)
            }
        }
    }

    private static func writeLink(
        _ content: [RichTextNode], to destination: String, in context: inout RenderContext<MarkdownTarget>
    ) {
        let texts = content.joiningTexts
        guard !texts.isEmpty else { return context.target.write(raw: "[](\(destination))") }
        context.target.inline.beginLink(to: destination)
        for index in texts.indices { writeText(at: index, among: texts, in: &context) }
        context.target.inline.link = nil
    }

    private static func writeText(
        at index: Int, among nodes: [RichTextNode], in context: inout RenderContext<MarkdownTarget>
    ) {
        guard case .text(let text) = nodes[index] else { return }
        /// The marks that nest, on the node at a distance from this one.
        func style(_ distance: Int) -> InlineStyle? {
            guard nodes.indices.contains(index + distance) else { return nil }
            return nodes.withElement(at: index + distance) {
                switch $0 {
                case .text(let other):
                    other.storedMarks?.reduce(InlineStyle()) { $0.union(InlineStyle($1)) }.subtracting(.code)
                        ?? []
                default: []
                }
            }
        }
        /// The marks that may be open since the node before the previous one. Those in a link can stand around it.
        func earlierStyle() -> InlineStyle {
            guard index >= 2 else { return [] }
            guard case .text(let last)? = nodes[index - 2].content.last else { return style(-2) ?? [] }
            return last.marks.reduce(InlineStyle()) { $0.union(InlineStyle($1)) }
        }
        func touchesSpace(_ distance: Int) -> Bool {
            nodes.withElement(at: index + distance) {
                switch $0 {
                case .text(let other):
                    other.pooled.withBytes {
                        $0.isSpace(at: distance < 0 ? $0.scalarStart(before: $0.count) : 0)
                    }
                default: false
                }
            }
        }
        let own = text.storedMarks == nil ? [] : style(0) ?? []
        text.pooled.withBytes { bytes in
            // A space keeps its marks only if they are open before it, and stay open for the word after it.
            let startsInSpace = bytes.isSpace(at: 0)
            let endsInSpace = bytes.isSpace(at: bytes.scalarStart(before: bytes.count))
            let isBlank =
                text.storedMarks != nil && startsInSpace && endsInSpace
                && bytes.string.unicodeScalars.allSatisfy(\.properties.isWhitespace)
            let keepsStart =
                startsInSpace
                && style(-1).map {
                    $0.isSuperset(of: own) && !touchesSpace(-1)
                        && (own.isEmpty || (!isBlank && $0.subtracting(own).isDisjoint(with: earlierStyle())))
                } ?? false
            let keepsEnd =
                endsInSpace
                && style(1).map { $0.isSuperset(of: own) && !touchesSpace(1) && (own.isEmpty || !isBlank) }
                    ?? false
            let precedesLink = index + 1 < nodes.count && !nodes.withElement(at: index + 1, Structure.isText)
            guard let marks = text.storedMarks else {
                return write(
                    bytes, keepsStart: keepsStart, keepsEnd: keepsEnd, precedesLink: precedesLink,
                    to: &context.target.inline)
            }
            var tags = marks.compactMap { mark -> (open: String, close: String)? in
                guard case .custom(let name, _) = mark else { return nil }
                return ("<span data-mark=\"\(name.percentEncoded(keeping: \.isUnreserved))\">", "</span>")
            }
            let isCode = marks.contains(.code)
            let isSpan = isCode && tags.isEmpty && !isBlank && bytes.indexOfControl(from: 0) == bytes.count
            if isCode, !isSpan { tags.append(("<code>", "</code>")) }

            context.target.inline.style = own
            for tag in tags { context.target.write(raw: tag.open) }
            if isSpan {
                context.target.inline.style = own.union(.code)
                context.target.inline.append(bytes, isRaw: false)
            } else {
                write(
                    bytes, keepsStart: keepsStart && tags.isEmpty, keepsEnd: keepsEnd && tags.isEmpty,
                    precedesLink: precedesLink, to: &context.target.inline)
            }
            for tag in tags.reversed() { context.target.write(raw: tag.close) }
            context.target.inline.style = []
        }
    }

    private static func write(
        _ text: ByteView, keepsStart: Bool, keepsEnd: Bool, precedesLink: Bool, to inline: inout InlineRuns
    ) {
        let last = text.scalarStart(before: text.count)
        var copied = 0
        var index = 0
        while index < text.count {
            let (scalar, length) = text.scalar(at: index)
            let isEdge = index == 0 && !keepsStart || index == last && !keepsEnd
            let startsLine = text[index - 1] == "\n" || index == 0 && inline.text.last == "\n"
            // `+++` could open front matter, `!` make a picture of a link, and `](entry:` look like a broken one.
            let isMisleading =
                inline.isEmpty && index == 0 && text.has("+++", at: 0)
                || index == last && scalar == 0x21 && precedesLink || scalar == 0x28 && text[index - 1] == "]"
            if needsEntity(scalar) || isMisleading
                || (isEdge || startsLine && scalar != 0x0A) && text.isSpace(at: index)
            {
                inline.append(text[copied..<index], isRaw: false)
                // A tag alone on the first line would start a block of HTML.
                (scalar == 0x0A && !(inline.isEmpty && index == 0) ? "<br>" : "&#\(scalar);").withBytes {
                    inline.append($0, isRaw: true)
                }
                copied = index + length
            }
            let next = index + length
            index =
                scalar == 0x0A || next >= last
                ? next
                : min(
                    text.find(from: next) {
                        $0.mayStartControl || $0.mayStartLineSeparator || $0 == "\u{EF}" || $0 == "("
                    }, last)
        }
        inline.append(text[copied..<text.count], isRaw: false)
    }

    /// Controls, line separators and the byte order mark, which the usual writer or an editor would change.
    static func needsEntity(_ scalar: UInt32) -> Bool {
        (scalar < 0x20 && scalar != 0x0A) || (0x7F..<0xA0).contains(scalar) || scalar == 0x2028
            || scalar == 0x2029 || scalar == 0xFEFF
    }

    /// An address for the parentheses of a link, which a parser decodes to exactly the same.
    static func destination(_ address: String) -> String {
        address.withBytes { bytes in
            let special = bytes.find(from: 0) {
                !$0.within("!", "{") || $0.within("&", ")") || $0 == "<" || $0 == ">" || $0 == "\\" || $0 == "`"
            }
            guard special < bytes.count else { return address }
            var result = ByteBuffer()
            var index = 0
            while index < bytes.count {
                let (scalar, length) = bytes.scalar(at: index)
                if scalar == 0x5C || scalar == 0x28 || scalar == 0x29 {
                    result.append(literal: "\\")
                    result.append(bytes[index])
                } else if scalar <= 0x20 || needsEntity(scalar) || "<>|`".utf8.contains(bytes[index])
                    || (scalar == 0x26 && MarkdownEscaping.startsEntity(bytes, at: index))
                {
                    result.append("&#\(scalar);")
                } else {
                    result.append(bytes[index..<index + length])
                }
                index += length
            }
            return result.string
        }
    }
}

extension ByteView {
    fileprivate func isSpace(at index: Int) -> Bool {
        guard self[index] >= 0x80 else { return self[index] == " " || (0x09...0x0D).contains(self[index]) }
        return CharacterClass(scalar(at: index).value) == .whitespace
    }

    /// The first newline or character that needs an entity, or `count`.
    fileprivate func indexOfControl(from start: Int) -> Int {
        var index = start
        while case let stop = find(
            from: index, where: { $0.mayStartControl || $0.mayStartLineSeparator || $0 == "\u{EF}" }),
            stop < count
        {
            if self[stop] == "\n" || ExactInlines.needsEntity(scalar(at: stop).value) { return stop }
            index = stop + 1
        }
        return count
    }
}
