// Most of rich text is a few runs of tokens, written without white space and with `nodeType` either last or
// first. Comparing a whole run is much quicker than reading its tokens. Each of these passes its phrase, or
// else stays put and leaves the bytes to the general rules.
extension JSONScanner {
    /// Passes a text node without marks or data, and returns its value.
    @inline(__always)
    mutating func plainText() throws(JSONFault) -> JSONString? {
        let start = position
        let hasTypeLast = take(#"{"data":{},"marks":[],"value":"#)
        guard hasTypeLast || take(#"{"nodeType":"text","value":"#) else { return nil }
        if depth &+ 1 < depthLimit, bytes[position] == "\"" {
            let value = try string()
            if hasTypeLast ? take(#","nodeType":"text"}"#) : take(#","marks":[],"data":{}}"#) { return value }
        }
        position = start
        return nil
    }

    /// Passes a list of one common mark.
    @inline(__always)
    mutating func singleMark() -> [Mark]? {
        guard depth &+ 1 < depthLimit else { return nil }
        if take(#"[{"type":"bold"}]"#) { return [.bold] }
        if take(#"[{"type":"italic"}]"#) { return [.italic] }
        if take(#"[{"type":"code"}]"#) { return [.code] }
        return take(#"[{"type":"underline"}]"#) ? [.underline] : nil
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
