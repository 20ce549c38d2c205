import RichTextLiquid
import RichTextModel
import RichTextRender

/// Text with `${name}` in it. Each value is escaped for the place where it stands, so that it stays text.
struct Placeholders: Sendable {
    /// The text with its values in place.
    struct Filled {
        /// The rich text that is rendered in between, each with the text that comes before it.
        var sections: [(before: String, document: RichTextDocument)] = []
        /// The text after the last of those, which is all of it where there are none.
        var text: String = ""
        /// An address that a value has a part in, and that the policy refused.
        var refusedAddress: String?
        /// Whether a value in code holds what a site generator would act on.
        var hasTemplateInCode: Bool = false
    }

    /// Stands in the output where rich text is going to be rendered. No value can write a control character.
    private final class Cut: LiquidObject {
        static let sign: Unicode.Scalar = "\u{2}"
        let number: Int
        let words: String
        var address: String? { words }

        init(number: Int, words: String) {
            self.number = number
            self.words = words
        }

        func appendMarkup(to bytes: inout ByteBuffer) -> Bool {
            bytes.append("\(Self.sign)\(number)\(Self.sign)")
            return true
        }
    }

    /// The elements that need no closing tag.
    private static let selfEnding: Set<String> = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr",
        "p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option",
    ]

    let names: [String]
    /// The text around the placeholders: one piece more than there are of those.
    private let literals: [String]
    private let language: Language

    init(_ source: String, in language: Language, key: String) throws(SettingError) {
        var literals = [""]
        var names: [String] = []
        var rest = source.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            guard scalar == "$", rest.first == "{" else {
                literals[literals.count - 1].unicodeScalars.append(scalar)
                continue
            }
            let name = rest.dropFirst().prefix { $0 != "}" }
            guard name.endIndex < rest.endIndex, !name.isEmpty else {
                throw SettingError(key, "a ${ has no name or no closing }")
            }
            names.append(String(name).trimmed)
            literals.append("")
            rest = rest[name.endIndex...].dropFirst()
        }
        self.literals = literals
        self.names = names
        self.language = language
        try checkPlaces(key: key)
    }

    private func makeWriter(policy: AddressPolicy) -> EscapingWriter {
        var writer = EscapingWriter(language: language, policy: policy)
        writer.isForPlaceholders = true
        return writer
    }

    private func checkPlaces(key: String) throws(SettingError) {
        var writer = makeWriter(policy: AddressPolicy(schemes: []))
        var current = 0
        do throws(TemplateError) {
            for index in names.indices {
                current = index
                writer.write(literal: literals[index])
                try writer.write(.text("x"), line: index)
            }
            writer.write(literal: literals[names.count])
            try writer.finish()
        } catch {
            let advice = "put it in text or in a quoted attribute, outside scripts"
            throw SettingError(
                key, "${\(names[error.line ?? current])} stands where no value is safe: \(advice)")
        }
    }

    /// `documents` gives the rich text for a name, which is used in place of its words where blocks can stand.
    func filled(
        policy: AddressPolicy = AddressPolicy(schemes: []),
        with value: (String) -> String,
        documents: (String) -> RichTextDocument? = { _ in nil }
    ) -> Filled {
        var writer = makeWriter(policy: policy)
        var cuts: [RichTextDocument] = []
        // `checkPlaces` has ruled out what could be thrown here.
        for (index, name) in names.enumerated() {
            writer.write(literal: literals[index])
            let text = value(name)
            if standsApart(at: index), let document = documents(name) {
                try? writer.write(.object(Cut(number: cuts.count, words: text)))
                cuts.append(document)
            } else {
                try? writer.write(.text(text))
            }
        }
        writer.write(literal: literals[names.count])
        try? writer.finish()

        var result = Filled(
            refusedAddress: writer.refusedAddresses.first, hasTemplateInCode: writer.hasTemplateInCode)
        var pieces =
            cuts.isEmpty ? [writer.bytes.string] : writer.bytes.string.pieces(separatedBy: Cut.sign)[...]
        while pieces.count > 2, let number = Int(pieces[pieces.startIndex + 1]), number < cuts.count {
            result.sections.append((pieces[pieces.startIndex], cuts[number]))
            pieces.removeFirst(2)
        }
        result.text = pieces.joined()
        return result
    }

    /// In HTML, blocks can stand wherever text does. In Markdown, they need a line of their own.
    private func standsApart(at index: Int) -> Bool {
        let startsLine = literals[index].utf8.last?.isNewline ?? (index == 0)
        let endsLine = literals[index + 1].utf8.first?.isNewline ?? (index == names.count - 1)
        return language == .html || (startsLine && endsLine)
    }

    /// The outermost element that the text opens and doesn't close.
    var openElement: String? {
        var open: [String] = []
        var text = literals.joined(separator: "x").lowercased()
        if language == .markdown {
            let outsideCode = text.split(separator: "`").enumerated().filter {
                $0.offset.isMultiple(of: 2) != text.hasPrefix("`")
            }
            text = outsideCode.map(\.element).joined()
        }
        for tag in text.pieces(separatedBy: "<").dropFirst() {
            let isEnd = tag.hasPrefix("/")
            let name = String(
                tag.dropFirst(isEnd ? 1 : 0).prefix { !$0.isWhitespace && $0 != ">" && $0 != "/" })
            // An autolink looks like a tag too, and so may a comparison in a script.
            let isElement =
                name.first?.isLetter ?? false && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == "-" }
            guard isElement else { continue }
            if isEnd, let index = open.lastIndex(of: name) { open.remove(at: index) }
            let isInCode = ["script", "style"].contains(open.last)
            let endsItself = tag.contains("/>") || (Self.selfEnding.contains(name) && tag.contains(">"))
            if !isEnd, !isInCode, !endsItself { open.append(name) }
        }
        return open.first
    }
}
