import RichTextModel
import RichTextSystem

/// The downloaded files of a space's assets.
///
/// A Markdown field names a picture by its address and not by a link, so the resolver can't withhold it.
struct AssetFolder: Sendable {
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
        Path.file(for: address, inside: path).flatMap { isWithheld($0, at: address) ? nil : $0 }
    }

    /// Why `file(for:)` has no answer.
    func finding(for address: String) -> Finding {
        let isThere = Path.file(for: address, inside: path) != nil
        let cause = isThere ? "is no file of a published asset" : "is not in \(path)"
        return Finding(.assetNotCopied, "\(address) \(cause), so it stays a remote address")
    }

    private func isWithheld(_ file: String, at address: String) -> Bool {
        guard resources.withholdsUnpublished, !servedAddresses.contains(address.withScheme.hostAndPath) else {
            return false
        }
        if withheldFiles.contains(file) { return true }
        // The folder may hold an earlier file of an asset, or one of an asset that the export has left out as a draft.
        let hostAndPath = file.pieces(separatedBy: "/").suffix(5).joined(separator: "/")
        guard let (_, link) = ContentfulHosts.asset(at: "//" + hostAndPath) else { return false }
        return !resources.has(link) && resources.isBroken(link)
    }
}
