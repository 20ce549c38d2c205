import RichTextModel
import RichTextRender

/// Collects a template's output, and escapes each value for the place where it lands.
///
/// The place follows from what has been written so far, so it is right whichever branches and partials ran.
package struct EscapingWriter {
    /// A stretch that a value has a part in, and that can be checked only once it has ended.
    struct OpenSpan {
        let place: Place
        /// In code, the longest run of the fence's character in the values.
        var longestRun: Int = 0
    }

    package let language: Language
    /// The output, after whatever the buffer held when the writer got it.
    package var bytes: ByteBuffer
    /// Whether it writes as `${…}` always has: text stays on one line and is escaped with entities, and a tag may stay open.
    package var isForPlaceholders: Bool = false
    /// The addresses that the policy refused. Each was written as `#`.
    package internal(set) var refusedAddresses: [String] = []
    /// Whether a value in Markdown's code holds what a site generator would act on.
    package internal(set) var hasTemplateInCode: Bool = false

    let policy: AddressPolicy
    let origin: Int
    var html: HTMLScanner = HTMLScanner()
    var markdown: MarkdownScanner
    /// How far the scanner has come. It catches up only when a value needs to know its place.
    var scanned: Int
    var openSpan: OpenSpan?
    /// Where the last value in an address's path ended, if the address then ended in a slash.
    var slashEnd: Int?

    /// With `isPage`, Markdown may start with front matter.
    package init(
        language: Language, policy: AddressPolicy, after bytes: ByteBuffer = ByteBuffer(), isPage: Bool = false
    ) {
        self.language = language
        self.policy = policy
        self.bytes = bytes
        origin = bytes.count
        scanned = origin
        markdown = MarkdownScanner(origin: origin, allowsFrontMatter: isPage)
    }

    /// The bytes that the template has written.
    package var count: Int { bytes.count - origin }

    /// Writes the template's own text.
    @inline(__always)
    package mutating func write(literal text: String) {
        text.withBytes { text in
            // Two slashes in a row at the start of an address would name a host.
            let repeatsSlash = slashEnd == bytes.count && text[0] == "/"
            bytes.append(repeatsSlash ? text[1..<text.count] : text)
        }
    }

    package mutating func write(_ value: Value) throws(TemplateError) {
        switch value {
        case .nothing, .blank, .empty: break
        case .encoded(let text, .own): write(literal: text)
        case .pieces(let values), .list(let values):
            for value in values { try write(value) }
        case .lazyList(let items):
            for item in items { try write(item) }
        case .object(let object): try write(object, at: try currentPlace())
        default: try write(value, at: try currentPlace())
        }
    }

    /// Checks what is still open. A tag that is left open would swallow the text after the template.
    package mutating func finish() throws(TemplateError) {
        let place = try currentPlace()
        if let span = openSpan.take() { try close(span, at: bytes.count) }
        guard language == .html, place != .htmlText, !isForPlaceholders else { return }
        throw TemplateError("the template ends inside a tag, a comment, a script or a style")
    }

    /// Whether blocks could be written here.
    package mutating func isBetweenElements() -> Bool { (try? currentPlace())?.takesMarkup ?? false }

    private mutating func write(_ object: any LiquidObject, at place: Place) throws(TemplateError) {
        switch place {
        case .address, .addressList, .style: try write(Value(address: object.address ?? ""), at: place)
        case .anywhere: bytes.append(object.markup.source)
        case _ where !place.takesMarkup: try write(.text(object.words), at: place)
        case _ where object.appendMarkup(to: &bytes): scanned = bytes.count
        default: try write(object.writtenMarkup)
        }
    }

    private mutating func write(_ value: Value, at place: Place) throws(TemplateError) {
        switch (place, value) {
        case (.anywhere, _): bytes.append(value.text)
        // Neither of these is escaped, so the scanner has yet to pass them.
        case (.tag, .integer), (.handler, .integer), (.htmlText, .encoded(_, .html)):
            return bytes.append(value.source)
        case (.tag, _): throw Self.unsafe("in a tag, outside a quoted attribute")
        case (.handler, _):
            throw Self.unsafe("in an event handler or other code; a data- attribute can carry it")
        case (.script, _): try writeInScript(value)
        case (.htmlText, _) where !isForPlaceholders:
            value.text.withBytes { bytes.append(htmlText: $0, lineBreak: "\n") }
        case (.htmlText, _), (.wordsOnly, _), (.attribute, _):
            value.text.withBytes { bytes.append(htmlAttribute: $0) }
        case (.style, _): bytes.append(value.text.unicodeScalars.map(Self.escapedForCSS).joined())
        case (.address(let start, let isInTag), _): write(value, inAddressFrom: start, isInTag: isInTag)
        case (.addressList(let start), _): write(value, inAddressListFrom: start)
        default: write(value, inMarkdownAt: place)
        }
        scanned = bytes.count
    }

    private mutating func writeInScript(_ value: Value) throws(TemplateError) {
        switch value {
        case .integer, .number, .bool: return bytes.append(value.text)
        case .encoded(let json, .json):
            guard !isInDoubleQuotes(from: lineStart) else {
                throw TemplateError("json writes its own quotes, so it can't stand between quotes in a script")
            }
            // Outside its strings JSON has none of these, and inside them an escape means the same.
            for byte in json.utf8 {
                if "<>&'`$*".utf8.contains(byte) {
                    bytes.append("\\u00" + byte.hex)
                } else {
                    bytes.append(byte)
                }
            }
        default:
            throw TemplateError(
                "in a script, a value needs the json filter and no quotes, as in {{ value | json }}")
        }
    }

    /// Where the current line starts, or the text after the last tag on it.
    private var lineStart: Int {
        let boundary = (origin..<bytes.count).last {
            bytes[$0] == "\n" || (bytes[$0] == ">" && bytes[$0 - 1] != "=")
        }
        return boundary.map { $0 + 1 } ?? origin
    }

    func isInDoubleQuotes(from start: Int) -> Bool {
        var isInside = false
        var index = start
        while index < bytes.count {
            if bytes[index] == "\"" { isInside.toggle() }
            index += bytes[index] == "\\" ? 2 : 1
        }
        return isInside
    }

    private static func unsafe(_ place: String) -> TemplateError { TemplateError("no value is safe \(place)") }

    private static func escapedForCSS(_ scalar: Unicode.Scalar) -> String {
        let isPlain =
            scalar.isASCII && (UInt8(scalar.value).isUnreserved || "#% ,".unicodeScalars.contains(scalar))
        return isPlain ? String(scalar) : "\\\(String(scalar.value, radix: 16)) "
    }

    // MARK: Following the output

    mutating func currentPlace() throws(TemplateError) -> Place {
        if language == .plain { return .anywhere }
        if language == .address { return .address(start: origin, isInTag: false) }
        while scanned < bytes.count {
            let from = scanned
            scanned = bytes.withBytes {
                language == .html ? html.step($0, from: from) : markdown.step($0, from: from)
            }
            if let span = openSpan, span.place != place {
                openSpan = nil
                try close(span, at: scanned)
            }
        }
        return place
    }

    private var place: Place {
        bytes.withBytes { language == .html ? html.place(in: $0) : markdown.place(in: $0) }
    }

    /// `next` is the index after the sign that ends the span, or the end of the output.
    private mutating func close(_ span: OpenSpan, at next: Int) throws(TemplateError) {
        let isEnded = language != .address && span.place != place
        switch span.place {
        case .address(let start, let isInTag):
            checkAddress(start..<(isEnded ? next - 1 : next), isInTag: isInTag)
        case .codeSpan(let fence), .codeBlock(let fence):
            try lengthen(fence, of: span, closedAt: isEnded ? next : nil)
        case .frontMatter(let lineStart): quoteScalar(inLine: lineStart..<(isEnded ? next - 1 : next))
        default: break
        }
    }

    /// Replaces bytes that the scanner has passed.
    mutating func replace(_ range: Range<Int>, with text: String) {
        let rest = bytes.withBytes { ByteBuffer($0[range.upperBound..<$0.count].buffer) }
        bytes.truncate(to: range.lowerBound)
        bytes.append(text)
        bytes.append(rest)
        let growth = text.utf8.count - range.count
        scanned += growth
        if markdown.lineStart > range.lowerBound { markdown.skip(toLineAt: markdown.lineStart + growth) }
    }

    func text(in range: Range<Int>) -> String { bytes.withBytes { $0[range].string } }
}
