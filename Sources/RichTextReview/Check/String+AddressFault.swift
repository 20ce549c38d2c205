import RichTextModel

extension String {
    /// What is wrong with a link's address. It is nil for all that a browser takes as its author meant it.
    func addressFault(allowing schemes: Set<String>) -> String? {
        guard !isEmpty else { return "is empty" }
        let start = prefix { !":/?#".contains($0) }.lowercased()
        let rest = dropFirst(start.count)
        guard rest.first == ":" else {
            if hasPrefix("//") { return withScheme.addressFault(allowing: schemes) }
            return Self.faultWithoutScheme(start: start, isWholeAddress: rest.isEmpty)
        }
        switch start {
        case "http", "https": return Self.faultOfHost(in: rest, scheme: start)
        case "mailto": return percentDecoded.contains("@") || rest.contains("?") ? nil : "has no email address"
        case "tel": return rest.contains(where: \.isNumber) ? nil : "has no number"
        case _
        where schemes.contains(start) || ["ftps", "sftp", "smtp", "rtsp", "maps", "itms"].contains(start):
            return nil
        case "javascript", "vbscript", "file": return "has a scheme that a web page can't link to"
        default:
            if let meant = ["https", "http", "mailto"].nearest(to: start) {
                return "has the scheme \(start), perhaps for \(meant)"
            }
            return start.isEmpty || start.contains(where: \.isWhitespace) ? "has a malformed scheme" : nil
        }
    }

    /// `start` is the address up to its first slash, query or fragment.
    private static func faultWithoutScheme(start: String, isWholeAddress: Bool) -> String? {
        if isWholeAddress, start.contains("@") { return "lacks mailto:" }
        let endsAsHost = [".com", ".org", ".net", ".io", ".edu", ".gov"].contains(where: start.hasSuffix)
        if start.hasPrefix("www.") || endsAsHost { return "lacks https://, so it leads into the site itself" }
        let isWords = isWholeAddress && start.contains(" ") && !start.contains(".")
        return isWords ? "is words, and no address" : nil
    }

    /// `rest` starts with the colon after the scheme.
    private static func faultOfHost(in rest: Substring, scheme: String) -> String? {
        let host = rest.dropFirst("://".count).prefix { !"/?#".contains($0) }.lowercased()
        if !rest.hasPrefix("://") || host.isEmpty { return "has no host after \(scheme)://" }
        if ["http:", "https:", "http", "https"].contains(host) { return "has its scheme twice" }
        let hasStrayCharacter = host.contains { $0.isWhitespace || "<>\",".contains($0) }
        let hasEmptyLabel = host.hasPrefix(".") || host.contains("..")
        return hasStrayCharacter || hasEmptyLabel ? "has a malformed host" : nil
    }
}
