import RichTextModel
import RichTextSystem

/// Finds the entry or asset that an address, a name or a link of another CMS leads to.
struct LinkTargets {
    private struct Candidate {
        let id: String
        let contentType: String?
        /// What links in another CMS may call its type.
        var collections: [String] = []
    }

    let assets: NewAssets
    private let destination: Destination
    private let log: ImportLog
    private let fileIDs: Set<String>
    /// The id of each file's entry.
    private var inputs: InputFiles = InputFiles()
    /// The entries by their slugs and titles, in lower case.
    private var byName: [String: [Candidate]] = [:]
    /// The entries by their ids and addresses in another CMS.
    private var byRecord: [String: [Candidate]] = [:]

    init(files: [SourceFile], destination: Destination, assets: NewAssets, log: ImportLog) {
        self.destination = destination
        self.assets = assets
        self.log = log
        fileIDs = Set(files.map(\.id))
        for record in destination.resources.records where record.kind == .entry {
            let entry = destination.resources.localized(record, in: nil)
            add(
                names: [entry["slug"]?.text, entry.title],
                of: Candidate(id: entry.id, contentType: entry.contentType))
        }
        for file in files {
            inputs.add(file.path, relativePath: file.relativePath, locale: file.name.locale, page: file.id)
            if let record = file.record {
                let collections = [record.contentType, record.collection, file.contentType].compactMap {
                    $0?.collectionKey
                }
                let candidate = Candidate(id: file.id, contentType: file.contentType, collections: collections)
                for name in record.sourceIDs { byRecord[name, default: []].append(candidate) }
            }
            guard !file.isLossless else { continue }
            let slug = file.members.first { $0.key == "slug" }?.typed?.text ?? file.name.words
            add(names: [slug, file.title], of: Candidate(id: file.id, contentType: file.contentType))
        }
    }

    private mutating func add(names: [String?], of candidate: Candidate) {
        for case let name? in names { byName[name.lowercased(), default: []].append(candidate) }
    }

    /// Nil where the link stays a hyperlink.
    func target(of link: HyperlinkNode, in file: SourceFile) -> ResourceLink? {
        if !file.isLossless,
            let known = ResourceLink(address: link.uri) ?? assets.contentfulAsset(at: link.uri, in: file)
        {
            return known
        }
        if let id = inputs.page(at: link.uri, from: file.path) ?? recordID(atSiteAddress: link.uri) {
            if link.uri.contains("#") {
                let message = "a link to an entry has no anchor, so \(link.uri) leads to its top"
                log.warn(message, at: log.place(of: link.uri, in: file), kind: "anchor")
            }
            return ResourceLink(.entry, id: id)
        }
        guard let reference = LocalReference(link.uri) else { return nil }
        let suffix = Path.suffix(of: reference.path)
        guard suffix.isEmpty || SourceFile.suffixes.contains(suffix) else {
            return assets.asset(at: link.uri, title: link.content.plainText, in: file, line: nil)
        }
        let message = "\(link.uri) is not among the files, so the link keeps its address"
        log.warn(message, at: log.place(of: link.uri, in: file), kind: "unlinked")
        return nil
    }

    /// The entry with this id, path, slug or title, or the asset with this id, path or address. It returns nil only after reporting why.
    func target(named name: String, for field: ContentType.Field, in file: SourceFile, line: Int?)
        -> ResourceLink?
    {
        if let link = ResourceLink(address: name) { return link }
        let link = ResourceLink(field.linkType == "Asset" ? .asset : .entry, id: name)
        if destination.resources.record(for: link) != nil { return link }
        if link.kind == .asset { return assets.asset(at: name, in: file, line: line) }
        if fileIDs.contains(name) { return link }
        if let id = inputs.page(at: name, from: file.path) {
            return ResourceLink(.entry, id: id)
        }

        let types = field.allowedTypes
        let named = byName[name.lowercased(), default: []].filter {
            types.isEmpty || types.contains($0.contentType ?? "")
        }
        let candidates = named.isEmpty && file.record != nil ? byRecord[name, default: []] : named
        let ids = candidates.map(\.id).uniqued().sorted()
        if ids.count == 1 { return ResourceLink(.entry, id: ids[0]) }
        let cause =
            ids.isEmpty
            ? "no entry has the id, slug or title \"\(name)\""
            : "\"\(name)\" could be any of the entries \(ids.listed()); write entry:ID"
        log.fail(.brokenLink, "in the field \(field.id): \(cause)", at: file.place(line: line))
        return nil
    }

    /// Whether another record than the file's own has this id in the other CMS.
    func isRecord(_ id: String, besides file: SourceFile) -> Bool {
        !id.hasPrefix("/") && byRecord[id]?.contains { $0.id != file.id } ?? false
    }

    /// The entry that is made of another CMS's record, in this import or in an earlier one.
    func entry(forRecord link: ResourceLink) -> ResourceLink? {
        let id = link.resolved?.sourceIDs.first ?? link.id
        var candidates = byRecord[id, default: []]
        // Numbers start at 1 in each collection, so the author 1 is not the post 1.
        if let collection = link.collection?.collectionKey,
            Int(id) != nil || Set(candidates.map(\.id)).count > 1
        {
            let slug = link.resolved?.slug?.lowercased() ?? ""
            let idsWithSlug = byName[slug, default: []].map(\.id)
            candidates.removeAll { !$0.collections.contains(collection) && !idsWithSlug.contains($0.id) }
        }
        var ids = candidates.map(\.id).uniqued()
        if ids.isEmpty {
            let types =
                link.collection.map { [destination.contentType(forSourceType: $0)] }
                ?? Array(destination.resources.contentTypes.keys)
            let earlier = types.map { DerivedID.make(named: id, for: $0 + "/" + id) } + [link.id]
            ids = earlier.filter { destination.entry($0) != nil }
        }
        if ids.isEmpty, let copy = link.resolved, let type = link.collection.map(destination.contentType) {
            ids = byName[(copy.slug ?? copy.title ?? "").lowercased(), default: []].filter {
                $0.contentType == type
            }.map(\.id).uniqued()
        }
        return ids.count == 1 ? ResourceLink(.entry, id: ids[0]) : nil
    }

    /// The entry for the record that another CMS's site has at this address.
    private func recordID(atSiteAddress address: String) -> String? {
        guard address.hasPrefix("/"), !address.hasPrefix("//") else { return nil }
        let path = address.withoutQuery
        return (byRecord[path] ?? byRecord["/" + path.pathParts.joined(separator: "/")])?.first?.id
    }
}

extension ResourceLink {
    /// The type or the list that its target has in another CMS.
    var collection: String? { resolved?.contentType ?? externalType ?? resolved?.collection }
}
