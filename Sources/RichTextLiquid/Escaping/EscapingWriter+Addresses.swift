import RichTextModel
import RichTextRender

extension EscapingWriter {
    /// The entities that escaping an address gives.
    private static let ownEntities: [String] = ["&amp;", "&quot;", "&#39;", "&lt;", "&gt;", "&#123;"]

    /// A value that starts an address is that address. Any later one is a part of its path or its query.
    mutating func write(_ value: Value, inAddressFrom start: Int, isInTag: Bool) {
        let before = prefix(ofAddressFrom: start, isList: false)
        // Contentful's own addresses lack their scheme, so people write it before them.
        if before.isBareHTTPS, value.text.withScheme.hasPrefix("https://") {
            openAddress = .address(start: start, isInTag: isInTag)
            return append(address: String(Self.whole(value.text).dropFirst("https:".count)), isInTag: isInTag)
        }
        // Until the template has written a scheme or a path, the value has a say in the scheme.
        if !before.hasSchemeOrPath {
            openAddress = .address(start: start, isInTag: isInTag)
        }
        let part = before.isEmpty ? Self.whole(value.text) : Self.part(value, after: before)
        append(address: part, isInTag: isInTag)
        let isInPath = !before.hasQuery && !before.isEmpty
        slashEnd = isInPath && bytes.last == "/" ? bytes.count : nil
    }

    /// Each address in a `srcset` starts after a comma, and its size after a space.
    mutating func write(_ value: Value, inAddressListFrom start: Int) {
        let before = prefix(ofAddressFrom: start, isList: true)
        var part = before.isEmpty ? Self.whole(value.text) : Self.part(value, after: before)
        if before.isEmpty, policy.check(part) == nil {
            refusedAddresses.append(part)
            part = "#"
        }
        append(address: part.percentEncoded { $0 != "," }, isInTag: true)
    }

    private mutating func prefix(ofAddressFrom start: Int, isList: Bool) -> AddressPrefix {
        var prefix = AddressPrefix(start: start, isList: isList)
        if let earlier = addressPrefix, earlier.start == start, earlier.end <= bytes.count { prefix = earlier }
        bytes.withBytes { prefix.read($0) }
        addressPrefix = prefix
        return prefix
    }

    /// Checks the open address, which ends at `end` or with the output, and replaces it if the policy refuses it.
    mutating func closeAddress(at end: Int? = nil) {
        guard case .address(let start, let isInTag) = openAddress.take() else { return }
        let range = start..<(end ?? bytes.count)
        let isPlain = bytes.withBytes {
            $0[range].isPlainPath || $0.has("https:", at: range.lowerBound) && policy.allowsHTTPS
        }
        guard !isPlain else { return }
        let address = text(in: range)
        // An entity could hide the colon of a scheme from the policy, but not from a browser.
        let scheme = address.utf8.prefix { !":/?".utf8.contains($0) }
        let hidesScheme = HTMLText.piecesAroundEntities(in: String(decoding: scheme, as: UTF8.self)).contains {
            piece in
            if case .encoded(let entity, _) = piece { !Self.ownEntities.contains(entity) } else { false }
        }
        guard hidesScheme || policy.check(address) == nil else { return }
        refusedAddresses.append(isInTag ? HTMLText.words(in: address) : address)
        let rest = text(in: range.upperBound..<bytes.count)
        addressPrefix = nil
        bytes.truncate(to: start)
        bytes.append("#" + rest)
        scanned += 1 - range.count
    }

    private mutating func append(address: String, isInTag: Bool) {
        if isInTag {
            address.withBytes { bytes.append(htmlAttribute: $0) }
        } else {
            bytes.append(address)
        }
    }

    private static func whole(_ address: String) -> String {
        let address = address.withScheme
        guard !address.isPrintableASCII else { return address }
        return ControlCharacters.neutralized(address.removingSourceMaps).trimmed.percentEncoded { $0 != " " }
    }

    private static func part(_ value: Value, after before: AddressPrefix) -> String {
        var text = value.text.asSlug
        // Most are ids and anchors.
        if text.utf8.allSatisfy({ $0.isUnreserved && $0 != "." }) { return text }
        let isBeforeQuery = !before.hasQuery
        // A slug may bring its own slashes.
        if isBeforeQuery, before.last == "/", text.hasPrefix("/"), !text.hasPrefix("//") {
            text.removeFirst()
        }
        if case .encoded(_, .address) = value, isBeforeQuery || !text.utf8.contains(where: "&#".utf8.contains) {
            return whole(text)
        }
        // Browsers read a part of dots as a step up even where it is encoded once.
        if !text.isEmpty, text.allSatisfy({ $0 == "." }) {
            return String(repeating: "%252E", count: text.count)
        }
        // A slug such as `guides/setup` keeps its slashes, where they can only make the path longer.
        let startsPath = text.hasPrefix("/") && before.last != "/" && before.last != ":"
        let hasDoubleSlash = text.includes("//") || (text.hasPrefix("/") && !startsPath)
        let isPlainPath = !hasDoubleSlash && !text.pathParts.contains { $0.hasPrefix(".") }
        let keepsSlashes = (before.isPastHost || startsPath) && isBeforeQuery && isPlainPath
        return text.percentEncoded { $0.isUnreserved || ($0 == "/" && keepsSlashes) }
    }
}

extension ByteView {
    /// Whether an address has no host, and nothing that could be or hide a scheme.
    fileprivate var isPlainPath: Bool {
        !has("//", at: 0) && find(from: 0) { !$0.within("!", "~") || $0 == ":" || $0 == "&" } == count
    }
}
