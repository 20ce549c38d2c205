import RichTextHTML
import RichTextModel
import RichTextPublishing
import RichTextRender

/// Writes rendered markup as a reply has it: cut at its holes, or as a tree.
struct MarkupEncoder: Sendable {
    let tokens: HoleTokens
    let format: Job.Format
    let isCompact: Bool
    let tree: HastBuilder

    init(format: Job.Format, isCompact: Bool) {
        let tokens = HoleTokens(isCompact: isCompact)
        self.tokens = tokens
        self.format = format
        self.isCompact = isCompact
        tree = HastBuilder(isCompact: isCompact) { tokens.number(inComment: $0) }
    }

    var isHTML: Bool { format == .html || format == .hast }

    /// `parent` is the HTML element that the markup could stand in.
    func append(_ markup: ByteView, inside parent: String, to json: inout ByteBuffer) throws {
        guard format != .hast else { return try tree.appendNodes(of: markup, inside: parent, to: &json) }
        tokens.appendParts(
            of: markup, in: format == .html ? .html : format == .markdown ? .markdown : nil, to: &json)
    }

    /// A node's default, with a token in place of the content where its tags enclose exactly that.
    func withoutRepeating(_ content: String, in markup: String) -> String {
        guard isCompact, isHTML, !content.isEmpty else { return markup }
        return markup.withBytes { bytes in
            var start = bytes.find(">") + 1
            if bytes[start] == "\n" { start += 1 }
            let end = start + content.utf8.count
            guard end < bytes.count, content.withBytes({ bytes[start..<end].hasSameBytes(as: $0) }),
                bytes.has("</", at: end) || bytes.has("\n</", at: end)
            else { return markup }
            let token = "<!--" + tokens.token(for: HoleTokens.content) + "-->"
            return bytes[0..<start].string + token + bytes[end..<bytes.count].string
        }
    }
}
