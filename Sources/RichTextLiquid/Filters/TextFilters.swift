import RichTextModel

extension Filter {
    static let text: Table = [
        "append": Filter(1...1) { $0.joined([$0.input, $0[0]]) },
        "prepend": Filter(1...1) { $0.joined([$0[0], $0.input]) },
        "upcase": Filter { $0.changingWords { $0.uppercased() } },
        "downcase": Filter { $0.changingWords { $0.lowercased() } },
        "capitalize": Filter { call in
            let text = call.input.text
            return .text(text.prefix(1).uppercased() + text.dropFirst().lowercased())
        },
        "strip": Filter { $0.trimmed(start: true, end: true) },
        "squish": Filter { $0.input.isNothing ? .nothing : .text($0.input.text.words.joined(separator: " ")) },
        "lstrip": Filter { $0.trimmed(start: true, end: false) },
        "rstrip": Filter { $0.trimmed(start: false, end: true) },
        "replace": Filter(1...2) { try $0.replacing(.all, $0[0], with: $0[1]) },
        "replace_first": Filter(1...2) { try $0.replacing(.first, $0[0], with: $0[1]) },
        "replace_last": Filter(2...2) { try $0.replacing(.last, $0[0], with: $0[1]) },
        "remove": Filter(1...1) { try $0.replacing(.all, $0[0], with: .nothing) },
        "remove_first": Filter(1...1) { try $0.replacing(.first, $0[0], with: .nothing) },
        "remove_last": Filter(1...1) { try $0.replacing(.last, $0[0], with: .nothing) },
        "strip_newlines": Filter { try $0.replacingNewlines(with: .nothing) },
        "newline_to_br": Filter { try $0.replacingNewlines(with: .own("<br />\n")) },
        "split": Filter(1...1) { .list($0.split(at: $0[0])) },
        "truncate": Filter(0...2, apply: truncate),
        "truncatewords": Filter(0...2, apply: truncateWords),
        "default": Filter(0...1, options: ["allow_false"], readsAll: false) { call in
            let isMissing = call[option: "allow_false"].isTruthy ? call.input.isNothing : !call.input.isTruthy
            return isMissing || call.input.isEmpty ? call.argument(0, or: .text("")) : call.input
        },
    ]

    private static func truncate(_ call: FilterCall) throws -> Value {
        let length = try call.wholeNumber(call.argument(0, or: .integer(50)))
        let ellipsis = call.argument(1, or: .text("..."))
        let scalars = call.input.text.unicodeScalars
        guard scalars.count > length else { return .text(String(scalars)) }
        let kept = scalars.prefix(max(length - ellipsis.text.unicodeScalars.count, 0))
        return call.joined([.text(String(kept)), ellipsis])
    }

    private static func truncateWords(_ call: FilterCall) throws -> Value {
        let count = max(try call.wholeNumber(call.argument(0, or: .integer(15))), 1)
        let text = call.input.text
        let words = text.words
        guard words.count > count else { return .text(text) }
        return call.joined([
            .text(words.prefix(count).joined(separator: " ")), call.argument(1, or: .text("...")),
        ])
    }
}
