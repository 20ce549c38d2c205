import RichTextModel
import RichTextSystem

/// The downloaded files of a space's assets, and which of them may be copied into a folder.
///
/// A Markdown field names a picture by its address and not by a link, so the resolver can't withhold it.
struct AssetFolder: Sendable {
    /// Why a file stays where it is.
    private enum Obstacle {
        case missing, unpublished, embargoed
        /// A browser or a server would run it, with all the rights of the site's own pages.
        case runs
    }

    private static let runningSuffixes: Set<String> = [
        "html", "htm", "shtml", "xhtml", "xht", "mht", "mhtml", "xml", "xsl", "xslt", "svgz",
        "php", "phtml", "phar", "asp", "aspx", "jsp", "cgi",
    ]

    private let path: String
    private let resources: ResourceSet
    /// The addresses of the assets that are served, without their schemes.
    private var servedAddresses: Set<String> = []
    private var withheldFiles: Set<String> = []

    init(_ path: String, resources: ResourceSet) {
        self.path = path
        self.resources = resources
        for asset in resources.records where asset.kind == .asset {
            let files = asset.valuesByLocale.filter { $0.field == "file" }
            let addresses = files.compactMap { $0.value["url"]?.string } + [asset.file?.url].compactMap(\.self)
            if resources.withholds(asset) {
                withheldFiles.formUnion(addresses.compactMap { Path.file(for: $0, inside: path) })
            } else {
                servedAddresses.formUnion(addresses.map(\.withScheme.hostAndPath))
            }
        }
    }

    /// Nil where the file is missing or must not be published.
    func file(for address: String) -> String? {
        obstacle(for: address) == nil ? Path.file(for: address, inside: path) : nil
    }

    /// Why `file(for:)` has no answer.
    func finding(for address: String) -> Finding {
        let obstacle = obstacle(for: address)
        let cause =
            switch obstacle {
            case .unpublished: "is no file of a published asset"
            case .embargoed: "is embargoed"
            case .runs: "could run scripts as a part of the site"
            case .missing, nil: "is not in \(path)"
            }
        let message = "\(address) \(cause), so it stays a remote address"
        return Finding(
            .assetNotCopied, message,
            severity: obstacle == .runs && address.withScheme.isWebAddress ? .note : .warning)
    }

    private func obstacle(for address: String) -> Obstacle? {
        if ContentfulHosts.needsSigning(address) { return .embargoed }
        guard let file = Path.file(for: address, inside: path) else { return .missing }
        // An export's folders are named after their hosts, and a relative address may lead into any of them.
        let hostAndPath = "//" + file.pieces(separatedBy: "/").suffix(5).joined(separator: "/")
        if ContentfulHosts.needsSigning(hostAndPath) { return .embargoed }
        if isWithheld(file, at: address, savedFrom: hostAndPath) { return .unpublished }
        return Self.runs(file) ? .runs : nil
    }

    private func isWithheld(_ file: String, at address: String, savedFrom hostAndPath: String) -> Bool {
        guard resources.withholdsUnpublished, !servedAddresses.contains(address.withScheme.hostAndPath) else {
            return false
        }
        if withheldFiles.contains(file) { return true }
        // The folder may hold an earlier file of an asset, or one of an asset that the export has left out as a draft.
        guard let (_, link) = ContentfulHosts.asset(at: hostAndPath) else { return false }
        return !resources.has(link) && resources.isBroken(link)
    }

    private static func runs(_ file: String) -> Bool {
        let suffixes = FileName.ofCopy(of: file).lowercased().pieces(separatedBy: ".").dropFirst()
        if suffixes.contains(where: runningSuffixes.contains) { return true }
        guard suffixes.last == "svg" || suffixes.isEmpty else { return false }
        guard let bytes = try? File.contents(of: file, limit: 64 << 20) else { return true }
        // A browser guesses the type of a file without an extension.
        guard !suffixes.isEmpty else {
            return bytes.withoutByteOrderMark.withBytes { $0[$0.trimmedRange.lowerBound] == "<" }
        }
        return !isPlainDrawing(bytes)
    }

    /// Whether an SVG has nothing that could run, or that could hide something which does.
    private static func isPlainDrawing(_ bytes: ByteBuffer) -> Bool {
        let text = String(decoding: bytes.array.map { $0.isLetter ? $0 | 0x20 : $0 }, as: UTF8.self)
        return text.withBytes { text in
            let words: [StaticString] = [
                "script", "foreignobject", "<!entity", "<?xml-stylesheet", "xhtml", "&#", "attributename=\"on",
                "\0",
            ]
            return !words.contains(where: text.contains) && !hasEventHandler(text)
        }
    }

    private static func hasEventHandler(_ text: ByteView) -> Bool {
        var index = text.index(of: "on", from: 0)
        while index < text.count {
            let nameEnd = text.find(from: index) { !$0.within("a", "z") }
            let next = text.find(from: nameEnd) { !$0.within("\0", " ") }
            if text[index - 1].isWhitespace, text[next] == "=" { return true }
            index = text.index(of: "on", from: nameEnd)
        }
        return false
    }
}
