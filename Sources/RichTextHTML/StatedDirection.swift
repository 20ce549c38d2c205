import RichTextModel

/// The `dir` of an element. It is kept as Unicode's invisible marks, which every format and Contentful itself can hold.
enum StatedDirection: String {
    case ltr, rtl, auto

    static let endOfIsolate: String = "\u{2069}"

    init?(of element: Element) {
        let stated = element["dir"].flatMap { Self(rawValue: $0.trimmed.lowercased()) }
        guard let direction = stated ?? (element.name == "bdi" ? .auto : nil) else { return nil }
        self = direction
    }

    /// What starts words that are ordered by themselves.
    var startOfIsolate: String { self == .ltr ? "\u{2066}" : self == .rtl ? "\u{2067}" : "\u{2068}" }

    /// The block with a mark at the start of each text that mixes directions, and might be taken for the other.
    func applied(to block: RichTextNode) -> RichTextNode {
        var block = block
        guard block.holdsText else {
            block.content = block.content.map(applied)
            return block
        }
        let letters = block.plainText.unicodeScalars.lazy.filter(\.properties.isAlphabetic)
        let isMixed = letters.contains(where: \.isRightToLeft) && letters.contains { !$0.isRightToLeft }
        let isPlainAnyway = self == .auto || (self == .rtl && letters.first?.isRightToLeft == true)
        guard isMixed, !isPlainAnyway, !block.content.every(Structure.isCode) else { return block }
        block.content.insert(self == .rtl ? "\u{200F}" : "\u{200E}", at: 0)
        return block
    }
}

extension [RichTextNode] {
    /// Editors put `dir="ltr"` on spans of English too, where an isolate would only be in the way.
    var withoutNeedlessIsolates: [RichTextNode] {
        guard !plainText.unicodeScalars.contains(where: \.isRightToLeft) else { return self }
        let cleaned = RichTextDocument(self).rewritten { node in
            guard case .text(var text) = node else { return [node] }
            text.value.unicodeScalars.removeAll { (0x2066...0x2069).contains($0.value) }
            return text.value.isEmpty ? [] : [.text(text)]
        }
        return cleaned.content.reduce(into: []) { $0.appendJoiningText($1) }
    }
}

extension Unicode.Scalar {
    /// Whether it is in a block of Hebrew, Arabic or their relatives.
    fileprivate var isRightToLeft: Bool {
        switch value {
        case 0x0590...0x08FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF: true
        default: false
        }
    }
}
