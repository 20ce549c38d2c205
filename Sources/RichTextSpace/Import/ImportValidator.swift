import RichTextModel

/// Checks the entries as Contentful will, so that an import doesn't fail halfway.
struct ImportValidator {
    /// The space as it will be.
    private let after: ResourceSet
    private let destination: Destination
    private let entries: PendingEntries
    private let assets: NewAssets
    private let publishingRules: PublishingRules
    private let log: ImportLog

    init(
        destination: Destination, newTypes: [JSONValue], entries: PendingEntries, assets: NewAssets,
        log: ImportLog
    ) {
        var after = destination.resources
        for type in newTypes.compactMap({ $0.object.flatMap(ContentType.init) }) {
            after.contentTypes[type.id] = type
        }
        let changed = entries.all.filter(\.isChanged)
        for resource in changed.map(\.record) + assets.all { after.insert(resource) }
        self.after = after
        self.destination = destination
        self.entries = entries
        self.assets = assets
        self.log = log
        publishingRules = PublishingRules(in: after, drafts: Set(changed.filter(\.isDraft).map(\.id)))
    }

    func run() {
        for entry in entries.all where entry.isChanged {
            checkRequest(for: entry)
            checkFields(of: entry)
        }
    }

    /// What the Management API refuses even for a draft.
    private func checkRequest(for entry: PendingEntry) {
        let place = entry.files[0].place()
        if entry.original?.isArchived ?? false {
            log.fail(
                .importRefused, "entry \(entry.id) is archived, and an import can't unarchive it", at: place)
        }
        if entry.tags.count > FieldLimits.tags {
            let message =
                "entry \(entry.id) has \(entry.tags.count) tags, and Contentful allows \(FieldLimits.tags)"
            log.fail(.fieldSize, message, at: place)
        }
        let fields = JSONValue(entry.fields)
        // The estimate spares writing out nearly every entry.
        guard fields.byteCount > FieldLimits.requestBytes / 8 else { return }
        let size = fields.json.utf8.count
        if size > FieldLimits.requestBytes {
            let message =
                "entry \(entry.id) is \(size) bytes of JSON with all its locales, and Contentful takes 1 MB in a request"
            log.fail(.fieldSize, message, at: place)
        }
    }

    private func checkFields(of entry: PendingEntry) {
        func key(_ finding: Finding) -> [String?] {
            [finding.message, finding.place.field, finding.place.locale]
        }
        let isPublished = destination.options.publishes && !entry.isDraft
        let old = entry.original.map { faults(of: $0) + publishingRules.faults(of: $0) } ?? []
        let oldKeys = Set(old.map(key))

        func report(_ fault: Finding, stopsDraft: Bool) {
            var finding = located(fault, in: entry)
            // A fault that the entry had before shouldn't stop another edit.
            let isOld = oldKeys.contains(key(fault))
            finding.severity = !isOld && (isPublished || stopsDraft) ? .error : .warning
            if isOld { finding.message += " (as before)" }
            log.add(finding)
        }
        let record = entry.record
        for fault in faults(of: record) { report(fault, stopsDraft: fault.rule != .required) }
        for fault in publishingRules.faults(of: record) { report(fault, stopsDraft: false) }
    }

    private func faults(of entry: Resource) -> [Finding] {
        var faults = EntryValidator.findings(of: entry, in: after)
        for (name, values) in entry.fields {
            for (locale, value) in values.object ?? [:] {
                let place = Finding.Place(entry: entry.id, field: name, locale: locale)
                if value.isDocument {
                    faults += Validator.violations(in: value).map {
                        Finding($0.rule, $0.message, at: place)
                    }
                }
                for link in value.document?.links ?? value.links {
                    guard let message = fault(of: link) else { continue }
                    var finding = Finding(.brokenLink, message, at: place)
                    finding.target = link
                    faults.append(finding)
                }
            }
        }
        return faults
    }

    private func fault(of link: ResourceLink) -> String? {
        guard link.urn == nil else { return nil }
        guard link.id.isValidID else {
            return "\"\(link.id.prefix(80))\" can't be the id of an \(link.kind.rawValue)"
        }
        let isKnown = after.record(for: link) != nil || assets.isKnown(link.id) || entries[link.id] != nil
        return destination.resources.isWholeSpace && !isKnown ? "the space has no \(link)" : nil
    }

    /// The fault at its place in the entry's files.
    private func located(_ fault: Finding, in entry: PendingEntry) -> Finding {
        let file = entry.file(in: fault.place.locale)
        let field = fault.place.field ?? ""
        let placeOfLink = fault.target.map { log.place(of: ":" + $0.id, in: file) }
        var finding = fault
        finding.place = placeOfLink.flatMap { $0.line == nil ? nil : $0 } ?? file.place(ofField: field)
        finding.place.field = field
        if fault.rule == .required, let locale = fault.place.locale { finding.message += " in \(locale)" }
        return finding
    }
}
