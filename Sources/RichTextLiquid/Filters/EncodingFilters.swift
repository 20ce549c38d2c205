import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension Filter {
    static let encodings: Table = [
        "escape": Filter { call in
            if call.language == .plain { return .text(HTMLText.escaped(call.input.source)) }
            // The writer escapes plain text, so doing it here too would do it twice.
            if case .encoded(_, .address) = call.input { return call.input }
            return .text(call.input.source)
        },
        "escape_once": Filter { call in
            let pieces = HTMLText.piecesAroundEntities(in: call.input.source)
            guard call.language == .plain else { return call.joined(pieces) }
            return .text(
                pieces.map { if case .text(let text) = $0 { HTMLText.escaped(text) } else { $0.text } }.joined()
            )
        },
        "strip_html": Filter { call in
            if case .object(let object) = call.input { return .text(object.words) }
            let source = call.input.source
            return .text(call.language == .plain ? HTMLText.withoutTags(source) : HTMLText.words(in: source))
        },
        "url_encode": Filter { call in
            let words = call.input.text.pieces(separatedBy: " ").map {
                $0.percentEncoded(keeping: \.isUnreserved)
            }
            return .encoded(words.joined(separator: "+"), .address)
        },
        "url_decode": Filter { .text($0.input.text.swapping("+", for: " ").percentDecoded) },
        "base64_encode": Filter { .text(base64(of: $0.input)) },
        "base64_decode": Filter { try decoded(base64: $0.input.text) },
        "base64_url_safe_encode": Filter {
            .text(base64(of: $0.input).swapping("+", for: "-").swapping("/", for: "_"))
        },
        "base64_url_safe_decode": Filter { call in
            let text = call.input.text.swapping("-", for: "+").swapping("_", for: "/")
            let lacking = (4 - text.utf8.count % 4) % 4
            return try decoded(base64: text + String(repeating: "=", count: lacking < 3 ? lacking : 0))
        },
    ]

    private static func base64(of value: Value) -> String { Data(value.source.utf8).base64EncodedString() }

    private static func decoded(base64 text: String) throws -> Value {
        guard let data = Data(base64Encoded: text) else { throw TemplateError("the input is not Base64") }
        return .text(String(decoding: data, as: UTF8.self))
    }
}

extension String {
    func swapping(_ character: Unicode.Scalar, for other: String) -> String {
        pieces(separatedBy: character).joined(separator: other)
    }
}
