import RichTextModel

extension String {
    /// What is wrong with a link's address. It is nil for all that a browser takes as its author meant it.
    func addressFault(allowing schemes: Set<String>) -> String? {
        guard !isEmpty else { return "is empty" }
        let start = prefix { !":/?#".contains($0) }.lowercased()
        let rest = dropFirst(start.count)
        guard rest.first == ":" else {
            if hasPrefix("//") { return withScheme.addressFault(allowing: schemes) }
            if start.contains("@"), rest.isEmpty { return "lacks mailto:" }
            let endsAsHost = [".com", ".org", ".net", ".io", ".edu", ".gov"].contains(where: start.hasSuffix)
            if start.hasPrefix("www.") || endsAsHost {
                return "lacks https://, so it leads into the site itself"
            }
            return rest.isEmpty && start.contains(" ") && !start.contains(".")
                ? "is words, and no address" : nil
        }
        switch start {
        case "http", "https":
            let host = rest.dropFirst(3).prefix { !"/?#".contains($0) }.lowercased()
            if !rest.hasPrefix("://") || host.isEmpty { return "has no host after \(start)://" }
            if ["http:", "https:", "http", "https"].contains(host) { return "has its scheme twice" }
            return host.contains { $0.isWhitespace || "<>\",".contains($0) } || host.hasPrefix(".")
                || host.contains("..") ? "has a malformed host" : nil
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
}
