// Most of rich text is a few runs of tokens, written without white space and with `nodeType` either last or
// first. Comparing a whole run is much quicker than reading its tokens. Each of these passes its phrase, or
// else stays put and leaves the bytes to the general rules.
extension JSONScanner {
    /// No mark, or one of those that Contentful has.
    enum CommonMarks {
        case none, bold, italic, code, underline, strikethrough, superscript, `subscript`

        /// The arrays are constants, so they cost no allocation.
        @inline(__always)
        var marks: [Mark]? {
            switch self {
            case .none: nil
            case .bold: [.bold]
            case .italic: [.italic]
            case .code: [.code]
            case .underline: [.underline]
            case .strikethrough: [.strikethrough]
            case .superscript: [.superscript]
            case .subscript: [.subscript]
            }
        }
    }

    /// Passes a text node without data and with common marks.
    @inline(__always)
    mutating func commonText() throws(JSONFault) -> (value: JSONString, marks: CommonMarks)? {
        let start = position
        if take(#"{"data":{},"marks":"#) {
            if let marks = commonMarks(), take(#","value":"#), bytes[position] == "\"",
                case let value = try string(), take(#","nodeType":"text"}"#)
            {
                return (value, marks)
            }
        } else if take(#"{"nodeType":"text","value":"#), bytes[position] == "\"" {
            let value = try string()
            if take(#","marks":"#), let marks = commonMarks(), take(#","data":{}}"#) { return (value, marks) }
        }
        position = start
        return nil
    }

    @inline(__always)
    mutating func commonMarks() -> CommonMarks? {
        guard depth &+ 2 < depthLimit else { return nil }
        return take("[]") ? CommonMarks.none : singleMark()
    }

    @inline(never)
    private mutating func singleMark() -> CommonMarks? {
        if take(#"[{"type":"bold"}]"#) { return .bold }
        if take(#"[{"type":"italic"}]"#) { return .italic }
        if take(#"[{"type":"code"}]"#) { return .code }
        if take(#"[{"type":"underline"}]"#) { return .underline }
        if take(#"[{"type":"strikethrough"}]"#) { return .strikethrough }
        if take(#"[{"type":"superscript"}]"#) { return .superscript }
        return take(#"[{"type":"subscript"}]"#) ? .subscript : nil
    }

    /// Passes the first members of a node without data, up to the array of its children.
    @inline(__always)
    mutating func takeUpToContent() -> Bool {
        guard take(#""data":{},"content":["#) else { return false }
        position &-= 1
        return true
    }

    @inline(__always)
    mutating func closeParagraph() -> Bool { close(with: #","nodeType":"paragraph"}"#) }

    @inline(__always)
    mutating func closeListItem() -> Bool { close(with: #","nodeType":"list-item"}"#) }

    /// Passes the last members of an object, with its closing brace.
    @inline(__always)
    private mutating func close(with phrase: StaticString) -> Bool {
        guard take(phrase) else { return false }
        depth &-= 1
        return true
    }

    /// A node's `data` that holds nothing but what the node links to.
    struct Reference {
        let start: Int
        /// Whether `text` is an address, and not the id of a target.
        let isAddress: Bool
        let text: JSONString
    }

    /// Passes the `data` of a hyperlink, or that of a node whose target is a plain link.
    mutating func reference() throws(JSONFault) -> Reference? {
        let start = position
        let isAddress = take(#"{"uri":"#)
        if isAddress || take(#"{"target":{"sys":{"id":"#), depth + 2 < depthLimit, peek() == "\"" {
            let text = try string()
            if isAddress ? take("}") : takeEndOfLink() {
                return Reference(start: start, isAddress: isAddress, text: text)
            }
        }
        position = start
        return nil
    }

    private mutating func takeEndOfLink() -> Bool {
        take(#","type":"Link","linkType":"#) && (take(#""Entry"}}}"#) || take(#""Asset"}}}"#))
    }
}
