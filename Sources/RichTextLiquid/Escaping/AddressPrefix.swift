import RichTextModel

/// What an address holds so far, as far as that decides how the next value in it is escaped.
///
/// It reads each byte once, however many values the address has.
struct AddressPrefix {
    /// Where the attribute's value, or the address outside a tag, starts in the output.
    let start: Int
    private(set) var end: Int
    /// Whether it is a `srcset`, in which each comma starts another address.
    private let isList: Bool
    private var count: Int = 0
    private var slashes: Int = 0
    private var hasDoubleSlash: Bool = false
    /// The last byte, or 0.
    private(set) var last: UInt8 = 0
    /// Whether it has passed the point up to which a scheme could be written.
    private(set) var hasSchemeOrPath: Bool = false
    private(set) var hasQuery: Bool = false
    /// Whether it is `https:` and nothing more.
    private(set) var isBareHTTPS: Bool = false

    init(start: Int, isList: Bool) {
        self.start = start
        self.isList = isList
        end = start
    }

    var isEmpty: Bool { count == 0 }
    var isPastHost: Bool { slashes > (hasDoubleSlash ? 2 : 0) }

    /// Catches up with the output.
    mutating func read(_ output: ByteView) {
        for index in end..<output.count where !output[index].isWhitespace {
            let byte = output[index]
            guard !isList || byte != "," else {
                self = AddressPrefix(start: start, isList: true)
                continue
            }
            count += 1
            if byte == "/" { slashes += 1 }
            if byte == "/", last == "/" { hasDoubleSlash = true }
            if byte == "?" || byte == "#" { hasQuery = true }
            if byte == ":" || byte == "/" || hasQuery { hasSchemeOrPath = true }
            isBareHTTPS = count == 6 && output.has("https:", at: index - 5)
            last = byte
        }
        end = output.count
    }
}
