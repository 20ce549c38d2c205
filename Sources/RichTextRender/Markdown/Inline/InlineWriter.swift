import RichTextModel

/// Writes the runs of one paragraph, heading or cell.
struct InlineWriter {
    /// Where inline content stands, which decides how it is escaped and how its lines break.
    enum Setting { case paragraph, heading, cell, html }

    /// Whether a template may put the text at the start of a line, into a link or into a table.
    var isFragment: Bool = false
    private var nesting: InlineTokens = InlineTokens()

    mutating func write(
        _ inline: InlineRuns, as setting: Setting, prefix: ByteBuffer, to output: inout ByteBuffer
    ) {
        inline.text.withBytes { text in
            prefix.withBytes { prefix in
                var escaper = MarkdownEscaper(setting: setting, prefix: prefix)
                escaper.hasExactAddresses = inline.hasExactAddresses
                if isFragment {
                    escaper.isFragment = true
                    escaper.isAtLineStart = true
                }
                if inline.runs.count == 1, inline.runs[0].style.isEmpty, !inline.runs[0].isRaw {
                    return escaper.write(text[text.trimmedRange], endsWord: true, to: &output)
                }
                nesting.build(from: inline, text)
                if setting != .html { nesting.chooseDelimiters(text, breaksAreHTML: setting != .paragraph) }
                for index in nesting.tokens.indices {
                    write(at: index, text, inline.addresses, &escaper, to: &output)
                }
            }
        }
    }

    private func write(
        at index: Int, _ text: ByteView, _ addresses: [String], _ escaper: inout MarkdownEscaper,
        to output: inout ByteBuffer
    ) {
        let token = nesting.tokens[index]
        switch token.kind {
        case .text, .space:
            let next = index + 1 < nesting.tokens.count ? nesting.tokens[index + 1] : nil
            let endsWord = next.map { $0.kind == .space && text[$0.range.lowerBound] == " " } ?? true
            return escaper.write(text[token.range], endsWord: endsWord, to: &output)
        case .raw: output.append(text[token.range])
        case .code: escaper.write(code: text[token.range], to: &output)
        case .open where token.style == .link, .close where token.style == .link:
            escaper.writeLink(
                opening: token.kind == .open, address: token.link.map { addresses[$0] } ?? "", to: &output)
        case .open, .close:
            if token.isDelimiter, escaper.setting != .html {
                output.append(literal: token.style == .bold ? "**" : token.style == .italic ? "*" : "~~")
            } else {
                output.append(literal: token.kind == .open ? "<" : "</")
                output.append(literal: token.style.tag)
                output.append(literal: ">")
            }
        }
        escaper.isAtLineStart = false
    }
}
