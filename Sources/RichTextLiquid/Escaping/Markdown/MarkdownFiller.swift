import RichTextImport
import RichTextModel
import RichTextRender

/// What is going to read the Markdown that a template writes.
package enum MarkdownReaderKind {
    /// Any reader of GitHub Flavored Markdown.
    case any
    /// A site generator, which runs its own tags even in code.
    case generator
    /// The caller, which parses it and then puts each text back in place of the stand-in that it gave for it.
    case caller(standIn: (String) -> String)
}

/// Puts the values into a template's Markdown, each escaped for the place in which the parser finds its token.
struct MarkdownFiller {
    var skeleton: Skeleton
    let reader: MarkdownReaderKind
    private let policy: AddressPolicy
    private let bodyStart: Int
    private let spans: [MarkdownSpan]
    private(set) var refusedAddresses: [String] = []
    /// Whether a value in code holds what a site generator would act on.
    var hasTemplateInCode: Bool = false
    /// Whether the template's text has the start of a link or a tag, which a value could complete.
    let hasLooseSigns: Bool
    /// The values that have been dealt with, by their numbers.
    var filled: Set<Int> = []

    /// With `isPage`, the Markdown may start with front matter.
    init(own: ByteView, values: [HeldValue], isPage: Bool, policy: AddressPolicy, reader: MarkdownReaderKind)
        throws(TemplateError)
    {
        var parsed = Self.parse(own, values: values, isPage: isPage)
        // An empty value in text has to leave nothing behind, so that a line which holds nothing else is blank.
        let vanishing = Self.emptyValues(in: parsed.spans, of: parsed.skeleton)
        if !vanishing.isEmpty {
            let others = values.indices.filter { !vanishing.contains($0) }.map { values[$0] }
            parsed = Self.parse(own, values: others, isPage: isPage)
        }
        (skeleton, spans) = parsed
        self.policy = policy
        self.reader = reader
        hasLooseSigns = spans.contains(where: \.hasLooseSigns)
        let frontMatter = isPage ? skeleton.frontMatter : nil
        bodyStart = frontMatter?.bodyStart ?? 0
        if let frontMatter { try skeleton.fillFrontMatter(in: frontMatter.block) }
    }

    private static func parse(_ own: ByteView, values: [HeldValue], isPage: Bool)
        -> (skeleton: Skeleton, spans: [MarkdownSpan])
    {
        let skeleton = Skeleton(own: own, values: values)
        let bodyStart = isPage ? skeleton.frontMatter?.bodyStart ?? 0 : 0
        let body = skeleton.text(in: bodyStart..<skeleton.bytes.count)
        // MkDocs indents the text of an admonition or a tab. As a list item's, it isn't taken for code.
        let lines = body.pieces(separatedBy: "\n").map { line in
            let indent = line.prefix { $0 == " " }
            let rest = line.dropFirst(indent.count)
            let opensBlock = ["!!! ", "??? ", "???+", "=== "].contains(rest.prefix(4))
            return opensBlock ? indent + "-   " + rest.dropFirst(4).drop { $0 == " " } : line
        }
        return (skeleton, MarkdownSpan.all(in: lines.joined(separator: "\n")))
    }

    private static func emptyValues(in spans: [MarkdownSpan], of skeleton: Skeleton) -> Set<Int> {
        func numbers(where test: (MarkdownSpan.Kind) -> Bool) -> Set<Int> {
            Set(spans.filter { test($0.kind) }.flatMap { skeleton.split($0.text).tokens.map(\.number) })
        }
        guard skeleton.values.contains(where: \.isEmpty) else { return [] }
        let inText = numbers { if case .text = $0 { true } else { false } }
        return inText.subtracting(numbers { $0 == .address }).filter { skeleton.values[$0].isEmpty }
    }

    mutating func fill() throws(TemplateError) {
        let inShortcodes = tokensInShortcodes()
        // HTML goes on from one span to the next: text between `<script>` and its end is in that script.
        var html = EscapingWriter(language: .html, policy: policy)
        var proseTokens: [(number: Int, block: MarkdownSpan.Block)] = []

        for span in spans {
            let numbers = skeleton.split(span.text).tokens.map(\.number).filter { !filled.contains($0) }
            switch span.kind {
            case .html: try fill(span.text, through: &html)
            case _ where numbers.isEmpty: break
            case .text(let block):
                try checkIsText(html: &html, for: skeleton.values[numbers[0]])
                proseTokens += numbers.filter { inShortcodes[$0] == nil }.map { ($0, block) }
            case .address: try fillAddress(span.text)
            case .label:
                for number in numbers { fillLabel(number) }
            case .codeSpan(let block): fillCodeSpan(span.text, tokens: numbers, isInCell: block == .cell)
            case .codeBlock(let line):
                fillCodeBlock(span.text, tokens: numbers, startingAt: offset(ofLine: line))
            case .fenceInfo:
                for number in numbers { set(number, to: wordInShortcode(number, isQuoted: false)) }
            }
        }
        for (number, isQuoted) in inShortcodes { fillShortcode(number, isQuoted: isQuoted) }
        for (number, block) in proseTokens { fillText(number, in: block) }
        for (number, _) in proseTokens { keepEmphasis(around: number) }
        for number in skeleton.tokens.indices where !filled.contains(number) { try fillUnseen(number) }
    }

    mutating func set(_ number: Int, to text: String) {
        skeleton.replace(token: number, with: text)
        filled.insert(number)
    }

    private func offset(ofLine number: Int) -> Int {
        let index = skeleton.lineNumber(at: bodyStart) + max(number, 1) - 1
        return skeleton.lineStarts[min(index, skeleton.lineStarts.count - 1)]
    }

    private func checkIsText(html: inout EscapingWriter, for held: HeldValue) throws(TemplateError) {
        let place = try html.currentPlace()
        guard place != .htmlText, place != .wordsOnly else { return }
        let message = "no value is safe in a tag, a script or a style that Markdown reads as text"
        throw TemplateError(message + "; start its line with the tag", file: held.file, line: held.line)
    }

    // MARK: HTML and addresses

    private mutating func fillAddress(_ text: String) throws(TemplateError) {
        var writer = EscapingWriter(language: .address, policy: policy)
        try fill(text, through: &writer)
        // Without any address, the title or the next line would be taken for it.
        guard writer.bytes.isEmpty, let last = skeleton.split(text).tokens.last?.number else { return }
        if skeleton.bytes[skeleton.tokens[last].upperBound] != ")" { set(last, to: "#") }
    }

    /// Has a writer of HTML or of an address escape the values in `text`, and takes over what it writes for each.
    private mutating func fill(_ text: String, through writer: inout EscapingWriter) throws(TemplateError) {
        let (tokens, rest) = skeleton.split(text)
        // The values in the address that is being written, which all go if it is refused.
        var inAddress: [Int] = []
        func settleAddress() {
            if let first = inAddress.first, let refused = writer.refusedAddresses.popLast() {
                refusedAddresses.append(refused)
                for number in inAddress { set(number, to: number == first ? "#" : "") }
            }
            if writer.openAddress == nil { inAddress = [] }
        }

        for (index, (before, number)) in tokens.enumerated() {
            let held = skeleton.values[number]
            do throws(TemplateError) {
                writer.write(literal: before)
                let place = try writer.currentPlace()
                settleAddress()
                guard place != .htmlText else {
                    fillTextInHTML(number)
                    continue
                }
                let start = writer.bytes.count
                try writer.write(held.value)
                set(number, to: Self.inert(writer.text(in: start..<writer.bytes.count), at: place))
                if writer.openAddress != nil { inAddress.append(number) }
            } catch {
                throw error.located(in: held.file, line: held.line)
            }
            let next = index + 1 < tokens.count ? tokens[index + 1].before : rest
            if writer.repeatsSlash(next), let written = skeleton.replacement(ofToken: number) {
                let token = skeleton.tokens[number]
                skeleton.replace(token.lowerBound..<token.upperBound + 1, with: written)
            }
        }
        writer.write(literal: rest)
        _ = try writer.currentPlace()
        writer.closeAddress()
        settleAddress()
    }

    /// Keeps what is right for HTML or for an address from meaning something to Markdown.
    private static func inert(_ text: String, at place: Place) -> String {
        switch place {
        case .script, .style: text
        case .address(_, isInTag: false): MarkdownEscaping.destination(text)
        default: MarkdownProse.withEntities(text) { $0.isNewline || "|$`{".utf8.contains($0) }
        }
    }

    /// The parser drops a link definition that nothing here uses, and the cells that a table has no column for.
    private mutating func fillUnseen(_ number: Int) throws(TemplateError) {
        let token = skeleton.tokens[number]
        guard token.lowerBound >= bodyStart else { return }
        let line = skeleton.text(in: skeleton.line(at: token.lowerBound))
        let definition = line.offsets(of: "]:").first.map { colon in
            line.withBytes { $0[colon + 2..<$0.count].string }
        }
        if let destination = definition?.words.first {
            try fillAddress(String(destination.trimmingPrefix("<")))
        }
        if !filled.contains(number) { set(number, to: MarkdownProse.inert(skeleton.values[number].text)) }
    }

    // MARK: A site generator's tags

    /// The values inside `{{ … }}` or `{% … %}`, each with whether it stands in quotes there.
    private func tokensInShortcodes() -> [Int: Bool] {
        var found: [Int: Bool] = [:]
        var isInside = false
        var isQuoted = false
        var index = bodyStart
        skeleton.bytes.withBytes { bytes in
            for (number, token) in skeleton.tokens.enumerated() where token.lowerBound >= bodyStart {
                while index < token.lowerBound {
                    let endsTag = bytes.has("}}", at: index) || bytes.has("%}", at: index)
                    if bytes.has("{{", at: index) || bytes.has("{%", at: index) { isInside = true }
                    if isInside, bytes[index] == "\"" { isQuoted.toggle() }
                    if (endsTag && !isQuoted) || bytes.has("\n\n", at: index) {
                        (isInside, isQuoted) = (false, false)
                    }
                    index += 1
                }
                if isInside { found[number] = isQuoted }
            }
        }
        return found
    }

    /// Inside code, a tag is only shown, so its values are code like any other.
    private mutating func fillShortcode(_ number: Int, isQuoted: Bool) {
        let isInCode = filled.contains(number) && skeleton.replacement(ofToken: number) == nil
        if !isInCode { set(number, to: wordInShortcode(number, isQuoted: isQuoted)) }
    }

    /// A generator's tag knows neither backslashes nor entities.
    private func wordInShortcode(_ number: Int, isQuoted: Bool) -> String {
        skeleton.values[number].text.percentEncoded { byte in
            let isSafeInQuotes = byte >= 0x80 || " ,!?=&".utf8.contains(byte)
            return byte.isUnreserved || byte == "/" || byte == ":" || (isQuoted && isSafeInQuotes)
        }
    }
}

extension HeldValue {
    fileprivate var isEmpty: Bool {
        if case .object(let object) = value { object.isEmpty } else { value.text.isEmpty }
    }
}

extension MarkdownSpan {
    /// Whether it is text with the start of a link or a tag that has no end.
    var hasLooseSigns: Bool {
        guard case .text = kind else { return false }
        return text.includes("](")
            || text.offsets(of: "<").contains { index in text.withBytes { $0[index + 1].isLetter } }
    }
}
