import RichTextModel

/// The checksum of each field of a lossless file. Front matter has them as `title=1f3 body=9ac`.
package struct Checksums: Sendable, Equatable {
    private var byField: [String: String] = [:]

    package init(_ text: String) {
        for pair in text.split(separator: " ") {
            let parts = String(pair).pieces(separatedBy: "=")
            byField[parts[0]] = parts.last
        }
    }

    /// Nil for a field that is empty.
    package subscript(field: String) -> String? {
        get { byField[field] }
        set { byField[field] = newValue }
    }

    package var fields: [String] { byField.keys.sorted() }

    var text: String {
        byField.sorted { $0.key < $1.key }.map { "\($0.key)=\($0.value)" }.joined(separator: " ")
    }
}
