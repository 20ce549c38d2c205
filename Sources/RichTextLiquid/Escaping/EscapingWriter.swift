import RichTextModel
import RichTextRender

/// Collects a template's output, and escapes each value for the place where it lands.
///
/// In HTML, the place follows from what has been written so far, so it is right whichever branches and partials ran.
/// In Markdown it also depends on what comes later, so the values are held until the end.
package struct EscapingWriter {
    package let language: Language
    /// The output, after whatever the buffer held when the writer got it.
    package var bytes: ByteBuffer
    /// Whether the output is a part of other HTML, so that a tag may stay open and text is escaped for attributes too.
    package var isFragment: Bool = false
    package var plainSyntax: PlainSyntax = .none
    package var markdownReader: MarkdownReaderKind = .any
    /// The addresses that the policy refused. Each was written as `#`.
    package internal(set) var refusedAddresses: [String] = []
    /// Whether a value in Markdown's code holds what a site generator would act on.
    package private(set) var hasTemplateInCode: Bool = false

    let policy: AddressPolicy
    let origin: Int
    private let isPage: Bool
    private var html: HTMLScanner = HTMLScanner()
    private var script: ScriptScanner?
    /// How far the scanner has come. It catches up only when a value needs to know its place.
    var scanned: Int
    /// The address whose scheme a value has a say in, which can be checked only once it has ended.
    var openAddress: Place?
    /// Where the last value in an address's path ended, if the address then ended in a slash.
    var slashEnd: Int?
    /// What the last address that held a value had before that value.
    var addressPrefix: AddressPrefix?
    private var held: [HeldValue] = []
    private var heldBytes: Int = 0

    /// With `isPage`, Markdown may start with front matter.
    package init(
        language: Language, policy: AddressPolicy, after bytes: ByteBuffer = ByteBuffer(), isPage: Bool = false
    ) {
        self.language = language
        self.policy = policy
        self.bytes = bytes
        self.isPage = isPage
        origin = bytes.count
        scanned = origin
    }

    /// The bytes that the template has written.
    package var count: Int { bytes.count - origin + heldBytes }

    /// Writes the template's own text.
    @inline(__always)
    package mutating func write(literal text: String) {
        let skipped = repeatsSlash(text) ? 1 : 0
        text.withBytes { bytes.append($0[skipped..<$0.count]) }
    }

    /// Two slashes in a row at the start of an address would name a host.
    @inline(__always)
    func repeatsSlash(_ literal: String) -> Bool { slashEnd == bytes.count && literal.hasPrefix("/") }

    /// `file` and `line` are for a mistake that shows only at the end.
    package mutating func write(_ value: Value, file: String = "", line: Int = 0) throws(TemplateError) {
        switch value {
        case .encoded(let text, .own): write(literal: text)
        case .pieces(let values), .list(let values):
            for value in values { try write(value, file: file, line: line) }
        case .lazyList(let items):
            for item in items { try write(item, file: file, line: line) }
        // A number is harmless, and can be the marker of an item.
        case .integer where language == .markdown: bytes.append(value.text)
        case _ where language == .markdown:
            held.append(HeldValue(offset: bytes.count - origin, value: value, file: file, line: line))
            heldBytes += value.weight + 1
        case .nothing, .blank, .empty:
            // In `/{{ section }}/{{ slug }}`, a missing section must not make a host of the slug.
            guard bytes.last == "/", case .address = try currentPlace() else { break }
            slashEnd = bytes.count
        case .object(let object): try write(object, at: try currentPlace())
        default: try write(value, at: try currentPlace())
        }
    }

    /// Checks what is still open. A tag that is left open would swallow the text after the template.
    package mutating func finish() throws(TemplateError) {
        guard language != .markdown else { return try fillMarkdown() }
        let place = try currentPlace()
        closeAddress()
        guard language == .html, place != .htmlText, !isFragment else { return }
        throw TemplateError("the template ends inside a tag, a comment, a script or a style")
    }

    private mutating func fillMarkdown() throws(TemplateError) {
        guard !held.isEmpty else { return }
        var filler = try bytes.withBytes { bytes throws(TemplateError) in
            try MarkdownFiller(
                own: bytes[origin..<bytes.count], values: held, isPage: isPage, policy: policy,
                reader: markdownReader)
        }
        try filler.fill()
        bytes.truncate(to: origin)
        filler.skeleton.appendEdited(to: &bytes)
        refusedAddresses += filler.refusedAddresses
        hasTemplateInCode = filler.hasTemplateInCode
        held = []
        heldBytes = 0
    }

    private mutating func write(_ object: any LiquidObject, at place: Place) throws(TemplateError) {
        switch place {
        case .address, .addressList, .style: try write(Value(address: object.address ?? ""), at: place)
        case .anywhere: plainSyntax.append(.text(object.markup.source), to: &bytes)
        case _ where place != .htmlText: try write(.text(object.words), at: place)
        case _ where object.appendMarkup(to: &bytes): scanned = bytes.count
        default: try write(object.writtenMarkup)
        }
    }

    private mutating func write(_ value: Value, at place: Place) throws(TemplateError) {
        switch (place, value) {
        case (.anywhere, _): plainSyntax.append(value, to: &bytes)
        // None of these is escaped, so the scanner has yet to pass them.
        case (.tag, .integer), (.handler, .integer), (.htmlText, .encoded(_, .html)):
            return bytes.append(value.source)
        case (.tag, _): throw Self.unsafe("in a tag, outside a quoted attribute")
        case (.handler, _):
            throw Self.unsafe("in an event handler or other code; a data- attribute can carry it")
        case (.script, _): try writeInScript(value)
        case (.htmlText, _) where !isFragment:
            value.text.withBytes { bytes.append(htmlText: $0, lineBreak: "\n") }
        case (.htmlText, _), (.wordsOnly, _), (.attribute, _):
            value.text.withBytes { bytes.append(htmlAttribute: $0) }
        case (.style, _): bytes.append(value.text.unicodeScalars.map(Self.escapedForCSS).joined())
        case (.address(let start, let isInTag), _): write(value, inAddressFrom: start, isInTag: isInTag)
        case (.addressList(let start), _): write(value, inAddressListFrom: start)
        }
        scanned = bytes.count
    }

    private mutating func writeInScript(_ value: Value) throws(TemplateError) {
        switch value {
        case .integer, .number, .bool: return bytes.append(value.text)
        case .encoded(let json, .json):
            var scanner =
                script.flatMap { $0.start == html.start ? $0 : nil } ?? ScriptScanner(start: html.start)
            guard !bytes.withBytes({ scanner.isInDoubleQuotes(atEndOf: $0) }) else {
                throw TemplateError("json writes its own quotes, so it can't stand between quotes in a script")
            }
            script = scanner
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
            scanned = bytes.withBytes { html.step($0, from: from) }
            // The scanner has just passed the quote that ends the address.
            if openAddress != nil, openAddress != place { closeAddress(at: scanned - 1) }
        }
        return place
    }

    private var place: Place { bytes.withBytes { html.place(in: $0) } }

    func text(in range: Range<Int>) -> String { bytes.withBytes { $0[range].string } }
}
