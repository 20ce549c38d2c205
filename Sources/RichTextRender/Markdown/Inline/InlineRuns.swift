import RichTextModel

/// The marks on a run. Of those that cover the same text, one with a lower bit is written outside.
struct InlineStyle: OptionSet {
    let rawValue: UInt8

    static var link: InlineStyle { InlineStyle(rawValue: 1) }
    static var underline: InlineStyle { InlineStyle(rawValue: 2) }
    static var superscript: InlineStyle { InlineStyle(rawValue: 4) }
    static var `subscript`: InlineStyle { InlineStyle(rawValue: 8) }
    static var strikethrough: InlineStyle { InlineStyle(rawValue: 16) }
    static var bold: InlineStyle { InlineStyle(rawValue: 32) }
    static var italic: InlineStyle { InlineStyle(rawValue: 64) }
    static var code: InlineStyle { InlineStyle(rawValue: 128) }
}

extension InlineStyle {
    init(_ mark: Mark) {
        switch mark {
        case .bold: self = .bold
        case .italic: self = .italic
        case .underline: self = .underline
        case .code: self = .code
        case .superscript: self = .superscript
        case .subscript: self = .subscript
        case .strikethrough: self = .strikethrough
        case .custom: self = []
        }
    }

    var tag: StaticString {
        switch self {
        case .underline: "u"
        case .superscript: "sup"
        case .subscript: "sub"
        case .strikethrough: "del"
        case .bold: "strong"
        case .italic: "em"
        case .code: "code"
        default: "a"
        }
    }

    var usesStars: Bool { self == .bold || self == .italic }
}

/// The text of one paragraph, in runs that have the same marks and link.
struct InlineRuns {
    struct Run {
        var end: Int
        let style: InlineStyle
        let link: Int?
        let isRaw: Bool
    }

    private(set) var text: ByteBuffer = ByteBuffer()
    private(set) var runs: [Run] = []
    private(set) var addresses: [String] = []
    /// The marks and the link for what is appended next.
    var style: InlineStyle = []
    var link: Int?
    /// Whether addresses are escaped already, and are written as they are.
    var hasExactAddresses: Bool = false

    var isEmpty: Bool { text.isEmpty }
    var isBlank: Bool {
        text.withBytes { $0.find(from: 0) { !($0 == " " || $0.within("\t", "\r")) } == $0.count }
    }

    mutating func append(_ bytes: ByteView, isRaw: Bool) {
        guard bytes.count > 0 else { return }
        var index = text.append(bytes, from: 0) { $0.mayStartLineSeparator }
        while index < bytes.count {
            let isBreak = !isRaw && bytes.hasLineSeparator(at: index)
            text.append(isBreak ? 0x0A : 0xE2)
            index = text.append(bytes, from: index + (isBreak ? 3 : 1)) { $0.mayStartLineSeparator }
        }
        let style = link == nil ? style : style.union(.link)
        if let last = runs.last, last.style == style, last.link == link, last.isRaw == isRaw {
            runs[runs.count - 1].end = text.count
        } else {
            runs.append(Run(end: text.count, style: style, link: link, isRaw: isRaw))
        }
    }

    mutating func beginLink(to address: String) {
        link = addresses.count
        addresses.append(address)
    }

    mutating func removeAll() {
        text.truncate(to: 0)
        runs.removeAll(keepingCapacity: true)
        if link == nil, !addresses.isEmpty { addresses.removeAll(keepingCapacity: true) }
    }
}
