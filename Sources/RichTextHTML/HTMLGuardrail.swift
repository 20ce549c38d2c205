import RichTextModel

/// Refuses the HTML that gumbo would need quadratic time or too much memory for, before it sees any.
///
/// It follows the stack of open elements only roughly. Where it is unsure, it counts too much and not too little.
/// It also takes out SVG and templates, and renames MathML's root, because gumbo can abort inside them. XML's CDATA
/// sections, which HTML would take for comments, become text.
struct HTMLGuardrail {
    /// What a renamed element's name starts with.
    static let renamingPrefix: String = "richtext-"
    static let mathTag: String = renamingPrefix + "math"
    private struct Open {
        let name: String
        /// A hash of the whole tag. A browser reopens at most three formatting elements that are the same.
        let identity: Int
        /// Set once a block has ended around a formatting element, which is then copied into each later block.
        var isDangling: Bool = false
    }

    private let limits: Limits
    private let renamed: [String]
    private var stack: [Open] = []
    private var elementCount: Int = 0
    private var rootAttributeCount: Int = 0
    private var output: ByteBuffer = ByteBuffer()
    private(set) var hasBody: Bool = false

    /// With `keepsEverything`, SVG and templates are renamed as MathML is, and not taken out.
    init(limits: Limits, keepsEverything: Bool = false) {
        self.limits = limits
        renamed = keepsEverything ? ["math", "svg", "template"] : ["math"]
    }

    /// The HTML for gumbo, with all its lines in their places.
    mutating func checked(_ html: ByteView) throws(ReadingError) -> ByteBuffer {
        var index = 0
        var copied = 0
        var unclosed: Set<String> = []
        while case let start = html.find("<", from: index), start < html.count {
            if html.has("<![CDATA[", at: start), stack.last?.name.contains(":") ?? false {
                output.append(html[copied..<start])
                index = appendText(ofCDATA: html, at: start)
                copied = index
                continue
            }
            guard let tag = Tag(in: html, at: start) else {
                index = html.endOfComment(at: start)
                continue
            }
            index = tag.end
            if renamed.contains(tag.name), !tag.closesItself {
                let name = start + (tag.isClosing ? 2 : 1)
                output.append(html[copied..<name])
                output.append(Self.renamingPrefix + tag.name)
                copied = name + tag.name.utf8.count
                if tag.isClosing { close(tag.name) } else { open(tag, identity: 0) }
            } else if ["svg", "template", "math", "isindex", "frameset"].contains(tag.name) {
                if !tag.isClosing, !tag.closesItself, tag.name == "svg" || tag.name == "template",
                    !unclosed.contains(tag.name)
                {
                    if let end = html.endOfElement(tag.name, from: index) {
                        index = end
                    } else {
                        unclosed.insert(tag.name)
                    }
                }
                output.append(html[copied..<start])
                output.append(
                    "<!--\(String(repeating: "\n", count: html[start..<index].buffer.count { $0 == "\n" }))-->")
                copied = index
            } else if tag.isClosing {
                close(tag.name)
            } else if tag.closesItself, !Tags.void.contains(tag.name) {
                // XHTML and MDX mean such an element to be empty. To gumbo it would hold the rest of the page.
                output.append(html[copied..<index])
                output.append("</\(tag.name)>")
                copied = index
                elementCount += 1
            } else {
                open(tag, identity: html[start..<index].buffer.reduce(0) { $0 &* 31 &+ Int($1) })
                if Tags.rawText.contains(tag.name) { index = html.startOfClosingTag(tag.name, from: index) }
            }
            if let (name, limit, cause) = fault(in: tag) {
                var counter = LineCounter()
                throw .limit(name, limit, cause, line: counter.line(of: start, in: html))
            }
        }
        output.append(html[copied..<html.count])
        return exchange(&output, with: ByteBuffer())
    }

    /// Returns the index after the section.
    private mutating func appendText(ofCDATA html: ByteView, at start: Int) -> Int {
        var index = start + "<![CDATA[".count
        while index < html.count, !html.has("]]>", at: index) {
            switch html[index].ascii {
            case "<": output.append(literal: "&lt;")
            case "&": output.append(literal: "&amp;")
            default: output.append(html[index])
            }
            index += 1
        }
        return min(index + 3, html.count)
    }

    private func fault(in tag: Tag) -> (String, Int, String)? {
        if max(tag.attributeCount, rootAttributeCount) > limits.htmlAttributes {
            return ("htmlAttributes", limits.htmlAttributes, "an element has too many attributes")
        }
        if stack.count > limits.htmlDepth {
            return ("htmlDepth", limits.htmlDepth, "elements are nested too deeply")
        }
        return elementCount > limits.htmlElements
            ? ("htmlElements", limits.htmlElements, "the HTML has too many elements") : nil
    }

    private mutating func open(_ tag: Tag, identity: Int) {
        let name = tag.name
        elementCount += 1
        if name == "html" || name == "body" || name == "head" {
            // The attributes of a second one are added to the first.
            hasBody = true
            rootAttributeCount = rootAttributeCount + (tag.attributeCount > 0 ? 1 : 0)
            return
        }
        if Tags.special.contains(name) { elementCount += stack.count(where: \.isDangling) }
        guard !Tags.void.contains(name) else { return }
        if name == "a" || name == "nobr" || name == "select" { close(name) }
        if let ended = Tags.endedByStart[name] {
            while let last = stack.lastIndex(where: { Tags.special.contains($0.name) }),
                ended.contains(stack[last].name)
            { pop(through: last) }
        }
        stack.append(Open(name: name, identity: identity))
    }

    private mutating func close(_ name: String) {
        if stack.last?.name == name { return stack.removeLast(1) }
        let isTablePart = Tags.tableParts.contains(name)
        let boundary = stack.lastIndex {
            $0.name != name
                && (isTablePart
                    ? $0.name == "table"
                    : Tags.boundaries.contains($0.name) || name == "li" && Tags.lists.contains($0.name)
                        || name == "p" && $0.name == "button")
        }
        guard let index = stack.lastIndex(where: { $0.name == name }), index > boundary ?? -1 else {
            // A stray `</p>` or `</br>` makes an element.
            elementCount += 1 + stack.count(where: \.isDangling)
            return
        }
        let crossesBlock = stack[(index + 1)...].contains { Tags.special.contains($0.name) }
        if Tags.special.contains(name) && name != "form" || !crossesBlock {
            pop(through: index)
        } else if Tags.formatting.contains(name) {
            stack.remove(at: index)
            elementCount += 8
        }
    }

    private mutating func pop(through index: Int) {
        let inner =
            Tags.boundaries.contains(stack[index].name)
            ? [] : stack[(index + 1)...].prefix { !Tags.boundaries.contains($0.name) }
        stack.removeSubrange(index...)
        for element in inner
        where Tags.formatting.contains(element.name)
            && stack.count(where: { $0.isDangling && $0.identity == element.identity }) < 3
        {
            stack.append(Open(name: element.name, identity: element.identity, isDangling: true))
        }
    }
}

/// A start or end tag, found as HTML's tokenizer finds it.
private struct Tag {
    let name: String
    let isClosing: Bool
    private(set) var closesItself: Bool = false
    private(set) var attributeCount: Int = 0
    private(set) var end: Int

    init?(in html: ByteView, at start: Int) {
        isClosing = html[start + 1] == "/"
        let first = start + (isClosing ? 2 : 1)
        guard html[first].isLetter else { return nil }
        end = html.find(from: first) { $0.isHTMLSpace || $0 == "/" || $0 == ">" }
        name = html[first..<end].string.lowercased()
        while true {
            let separators = end
            end = html.find(from: end) { !($0.isHTMLSpace || $0 == "/") }
            guard end < html.count, html[end] != ">" else {
                closesItself = end > separators && html[end - 1] == "/"
                end = min(end + 1, html.count)
                return
            }
            attributeCount += 1
            end = html.find(from: end + 1) { $0.isHTMLSpace || $0 == "/" || $0 == ">" || $0 == "=" }
            guard case let equals = html.find(from: end, where: { !$0.isHTMLSpace }), html[equals] == "=" else {
                continue
            }
            end = html.find(from: equals + 1) { !$0.isHTMLSpace }
            let quote = html[end]
            end =
                quote == "\"" || quote == "'"
                ? min(html.find(quote.ascii, from: end + 1) + 1, html.count)
                : html.find(from: end) { $0.isHTMLSpace || $0 == ">" }
        }
    }
}

extension ByteChunk {
    @inline(__always)
    fileprivate var isHTMLSpace: Matches { self == " " || within("\t", "\n") || within("\u{C}", "\r") }
}

extension ByteView {
    /// The index after a comment or a declaration, or after a `<` that is only text.
    fileprivate func endOfComment(at start: Int) -> Int {
        guard has("<!--", at: start) else {
            return "!?/".utf8.contains(self[start + 1]) ? min(find(">", from: start) + 1, count) : start + 1
        }
        var end = start + 3
        repeat {
            end = find(">", from: end + 1)
        } while end < count && !has("-->", at: end - 2) && !(end > start + 6 && has("--!>", at: end - 3))
        return min(end + 1, count)
    }

    fileprivate func startOfClosingTag(_ name: String, from start: Int) -> Int {
        var index = find("<", from: start)
        while index < count, !(self[index + 1] == "/" && hasName(name, at: index + 2)) {
            index = find("<", from: index + 1)
        }
        return index
    }

    /// The index after the closing tag of an element that may hold others of its name, if it has one.
    fileprivate func endOfElement(_ name: String, from start: Int) -> Int? {
        var index = start
        var depth = 1
        while case let next = find("<", from: index), next < count {
            index = next + 1
            if hasName(name, at: index) {
                depth += 1
            } else if self[index] == "/", hasName(name, at: index + 1) {
                depth -= 1
            }
            if depth == 0 { return min(find(">", from: index) + 1, count) }
        }
        return nil
    }

    private func hasName(_ name: String, at start: Int) -> Bool {
        let next = self[start + name.utf8.count]
        return zip(name.utf8, start...).allSatisfy { self[$1] | 0x20 == $0 }
            && (next.isWhitespace || next == ">" || next == "/")
    }
}
