import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The assets that an import makes of pictures and linked files.
final class NewAssets {
    /// A file to put where `contentful space import --upload-assets` looks for it.
    struct Upload: Sendable {
        let path: String
        let source: AssetSource
    }

    private(set) var all: [Resource] = []
    private(set) var uploads: [Upload] = []
    /// The ids of those assets, and of the ones that Contentful's own addresses name.
    private var knownIDs: Set<String> = []
    private var idsOutsideDrafts: Set<String> = []
    private let store: any ImportStore
    private let destination: Destination
    private let log: ImportLog

    init(store: any ImportStore, destination: Destination, log: ImportLog) {
        self.store = store
        self.destination = destination
        self.log = log
    }

    private(set) var inputPaths: [String] = []

    func isKnown(_ id: String) -> Bool { knownIDs.contains(id) }

    func isOnlyInDrafts(_ asset: Resource) -> Bool { !idsOutsideDrafts.contains(asset.id) }

    func isLocalPicture(_ address: String, in file: SourceFile) -> Bool {
        let isPicture = AssetFile.mediaType(ofFile: address)?.hasPrefix("image/") ?? false
        guard isPicture, case .allowed? = attachment(at: address, in: file) else { return false }
        return true
    }

    func asset(for picture: PictureParts, in file: SourceFile, line: Int?) -> ResourceLink? {
        asset(at: picture.url, description: picture.description, title: picture.title, in: file, line: line)
    }

    /// The asset for an address: one that the space has, or a new one. It returns nil only after reporting why.
    func asset(
        at address: String, description: String = "", title: String = "", in file: SourceFile, line: Int?
    )
        -> ResourceLink?
    {
        if let known = ResourceLink(address: address) { return known }
        if let known = contentfulAsset(at: address, in: file) {
            warnOfLoss(of: [description, title], to: known, in: file)
            return known
        }
        guard let origin = origin(of: address, in: file, line: line) else { return nil }

        // The same bytes are the same asset, whatever they are called and however often the import runs.
        let link = ResourceLink(.asset, id: "file-" + String(origin.hash, radix: 36))
        if !file.isDraft { idsOutsideDrafts.insert(link.id) }
        guard destination.resources.record(for: link) == nil, knownIDs.insert(link.id).inserted else {
            return link
        }

        let fullTitle = [title, description, origin.name].first { !$0.isEmpty } ?? "Picture"
        var fields: JSONObject = [
            "title": JSONValue(String(fullTitle.unicodeScalars.prefix(FieldLimits.symbolCharacters)))
        ]
        if !description.isEmpty { fields["description"] = JSONValue(description) }
        let unknownType = origin.source == nil ? "image/jpeg" : "application/octet-stream"
        fields["file"] = [
            "url": JSONValue(
                origin.source.map { "//" + upload($0, named: origin.name, id: link.id) } ?? address.withScheme),
            "fileName": JSONValue(origin.name.isEmpty ? "picture" : origin.name),
            "contentType": JSONValue(AssetFile.mediaType(ofFile: origin.name) ?? unknownType),
        ]
        let localized = fields.map { ($0.key, JSONValue([destination.defaultLocale: $0.value] as JSONObject)) }
        all.append(Resource(.asset, id: link.id, fields: JSONObject(localized)))
        return link
    }

    /// Rich text has no words of its own for a picture, and the asset's serve other entries too.
    private func warnOfLoss(of words: [String], to link: ResourceLink, in file: SourceFile) {
        guard let record = destination.resources.record(for: link) else { return }
        let own = record.valuesByLocale.compactMap(\.value.string)
        for text in words where !text.isEmpty && !own.contains(text) {
            log.warn(
                "a picture's words \"\(text)\" are left out, since \(link) has its own", at: file.place(),
                kind: "words of a picture")
        }
    }

    /// The path of a Contentful address is the space, the asset's id, a token and the name.
    func contentfulAsset(at address: String, in file: SourceFile) -> ResourceLink? {
        let resources = destination.resources
        guard let (space, link) = ContentfulHosts.asset(at: address), space == resources.homeSpace ?? space
        else { return nil }
        if knownIDs.insert(link.id).inserted, resources.isWholeSpace, resources.record(for: link) == nil {
            log.warn(
                "\(address) is taken as \(link), which the export doesn't have",
                at: log.place(of: address, in: file))
        }
        return link
    }

    /// `source` is nil for a web address, which Contentful fetches itself.
    private func origin(of address: String, in file: SourceFile, line: Int?) -> (
        name: String, source: AssetSource?, hash: UInt64
    )? {
        let name = (address.withoutQuery.suffix(after: "/") ?? address.withoutQuery).percentDecoded
        if address.withScheme.isWebAddress { return (name, nil, FNV1a.of(address.withScheme)) }
        if address.hasPrefix("data:image/"),
            let data = address.suffix(after: ",").flatMap({ Data(base64Encoded: $0) })
        {
            let suffix = address.dropFirst("data:image/".count).prefix(while: \.isLetter)
            return ("picture." + suffix, .bytes(ByteBuffer(data)), FNV1a.of(address))
        }

        let cause: String
        switch attachment(at: address, in: file) {
        case .allowed(let source):
            if case .file(let path) = source { inputPaths.append(path) }
            if let hash = source.digest { return (name, source, hash) }
            cause = "\(address) can't be read"
        case .forbidden: cause = "\(address) is hidden, excluded or outside the folders that were given"
        case nil where LocalReference(fromRoot: address) != nil:
            let places = store.names.listed(atMost: 5)
            cause = "there is no file \(address.prefix(200)) in \(places); give the folder that has it too"
        case nil: cause = "there is no file \(address.prefix(200))"
        }
        log.fail(.brokenLink, cause, at: line.map(file.place) ?? log.place(of: address, in: file))
        return nil
    }

    private func attachment(at address: String, in file: SourceFile) -> Attachment? {
        let path = address.withoutQuery.percentDecoded
        let fromRoot = store.roots.flatMap { Self.files(atSitePath: path, inRoot: $0) }
        let candidates = path.hasPrefix("/") ? fromRoot : [file.folder + "/" + path] + fromRoot
        let found = candidates.lazy.compactMap(store.attachment).first
        // A vault's pictures are known by their names, wherever they are.
        return found ?? store.path(ofOnlyFileNamed: path).flatMap(store.attachment)
    }

    /// What a path from a site's root may mean in a folder that was given.
    private static func files(atSitePath path: String, inRoot root: String) -> [String] {
        let parts = path.pathParts
        // The folder may be the site's root, or have the one that its generator serves files from.
        var files = ["/", "/static/", "/public/"].map { root + $0 + parts.joined(separator: "/") }
        // Or it is on the path, as `blog/assets` is for `/assets/quay.png`.
        let rootParts = root.pathParts
        for count in parts.indices.dropFirst() where rootParts.suffix(count) == parts.prefix(count) {
            files.append(root + "/" + parts.dropFirst(count).joined(separator: "/"))
        }
        return files
    }

    /// Returns the upload's path. The importer doesn't decode that, so it must have no need of encoding.
    private func upload(_ source: AssetSource, named name: String, id: String) -> String {
        let bytes = name.utf8.suffix(100).map { $0.isAlphanumeric || $0 == "." ? $0 : UInt8(ascii: "-") }
        let plain = String(decoding: bytes, as: UTF8.self)
        let path = "local/\(id)/\(plain.allSatisfy { $0 == "." } ? "file" : plain)"
        uploads.append(Upload(path: path, source: source))
        return path
    }
}
