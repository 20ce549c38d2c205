import RichTextModel
import RichTextRender

/// Finds the faults that readers would meet: broken links, dead anchors, malformed addresses, pictures without a
/// description, links without words, skipped heading levels and slugs that are taken. With a locale in its selection, it
/// finds missing translations too. It never uses the network.
///
///     var checker = SpaceChecker()
///     checker.markdownReader = MarkdownReader()
///     for fault in checker.faults(in: source) { print(fault.finding) }
public struct SpaceChecker: Sendable {
    /// A finding, with what an editor needs to mend it.
    public struct Fault: Sendable, Hashable {
        /// The rule, the place and the cause. A target that the input merely doesn't include is only a note.
        public let finding: Finding
        /// The title of the entry.
        public let title: String?
        /// The words around the fault, on one line. It is empty outside text.
        public let context: String
        /// The address of the field in Contentful's web app, where the input names its space.
        public let editorAddress: String?
        package let status: PublishingStatus?
    }

    /// The entry, content type, field and locale to check. By default it is all of them.
    public var selection: DocumentSelection = DocumentSelection()
    /// The rules that are turned off.
    public var ignoredRules: Set<Finding.Rule> = []
    /// Reads long text fields. Without one, they aren't checked.
    public var markdownReader: (any SourceFormat)?
    /// How pages are rendered, which decides their anchors and the schemes that may be linked.
    public var rendering: RenderingConfiguration = RenderingConfiguration()

    /// How many threads check. The faults are the same for any number.
    public var jobs: Int = 1

    /// Creates a checker.
    public init() {}

    /// Each fault once for each field and locale that has it, with those of one entry together.
    public func faults(in source: RichTextSource) -> [Fault] {
        let source = source.forTeam
        var rendering = rendering
        if let markdownReader { rendering.pageRules.markdownReader = markdownReader }
        let anchors = PageAnchors(source, rendering: rendering)
        let files = LinkedFiles(source, anchors: anchors)
        let entries = EntryCheck(source, locale: selection.locale, rules: rendering.pageRules)
        var checker = self
        checker.selection = (try? selection.resolvingSlug(in: source)) ?? selection
        return Parallel.flatMap(Self.owners(in: source), inSlicesOf: 32, jobs: jobs) { [checker] owners in
            owners.flatMap { checker.faults(of: $0, in: source.resources, anchors, files, entries) }
        }
    }

    /// Says so where translations were asked for, and the input lacks what it takes to check them.
    package func noteOnTranslations(in source: RichTextSource) -> Finding? {
        guard !ignoredRules.contains(.missingTranslation) else { return nil }
        let selection = (try? selection.resolvingSlug(in: source)) ?? selection
        return EntryCheck.noteOnUnchecked(source, selection: selection)
    }

    /// An entry with its documents, or documents that have no entry.
    private struct Owner {
        let record: Resource?
        let documents: [SourceDocument]
        let file: String
    }

    private static func owners(in source: RichTextSource) -> [Owner] {
        var byID = Dictionary(grouping: source.documents, by: \.entryID)
        let others = (byID.removeValue(forKey: nil) ?? []).grouped(by: \.entryNumber)
        let entries = source.entries.filter { !$0.record.id.isEmpty }.map {
            Owner(
                record: $0.record, documents: byID.removeValue(forKey: $0.record.id) ?? [], file: $0.origin.name
            )
        }
        return entries + others.map { Owner(record: $0[0].entry, documents: $0, file: $0[0].origin.name) }
    }

    private func faults(
        of owner: Owner, in resources: ResourceSet, _ anchors: PageAnchors, _ files: LinkedFiles,
        _ entries: EntryCheck
    ) -> [Fault] {
        let record = owner.record
        guard selection.admits(entry: record?.id, contentType: record?.contentType),
            !(record?.isArchived ?? false)
        else { return [] }
        let model = record.flatMap(resources.contentType)
        let omittedFields = model?.omittedFields ?? []
        var faults: [Fault] = []
        var seen: Set<[String?]> = []

        func check(_ place: Finding.Place, _ body: (inout FieldCheck) -> Void) {
            guard selection.admits(field: place.field, locale: place.locale),
                !omittedFields.contains(place.field ?? "")
            else { return }
            let isDraft = record?.isUnpublished ?? false
            var field = FieldCheck(
                resources: resources, locale: place.locale, isPublished: !isDraft,
                schemes: rendering.allowedSchemes)
            body(&field)
            for (var finding, context) in field.found where !ignoredRules.contains(finding.rule) {
                guard seen.insert([finding.message, place.field, place.locale]).inserted else { continue }
                let path = finding.place.path
                finding.place = place
                finding.place.path = path
                let title = record.flatMap { resources.localized($0, in: place.locale).title }
                let address = record.flatMap { Self.address(of: place, in: $0, resources) }
                let status = record.map { $0.status(in: place.locale) } ?? owner.documents.first?.status
                faults.append(
                    Fault(
                        finding: finding, title: title, context: context, editorAddress: address, status: status
                    ))
            }
        }

        for finding in record.map(entries.findings) ?? [] {
            var place = finding.place
            place.file = owner.file.isEmpty ? nil : owner.file
            check(place) { $0.found.append((finding, "")) }
        }
        for document in owner.documents {
            let destinations = FieldCheck.Destinations(
                hasAnchor: { anchors.has($0, onPageOf: document) },
                faultOfFile: { files.fault(of: $0, in: document) })
            check(document.place) { $0.check(document.document.content, destinations) }
        }
        for (name, locale, value) in record?.valuesByLocale ?? [] where !value.isDocument {
            let place = Finding.Place(
                file: owner.file.isEmpty ? nil : owner.file, entry: record?.id, field: name, locale: locale)
            check(place) { field in
                for link in value.links { field.check(link) }
                guard let text = value.string, model?[name]?.isMarkdown ?? text.contains("]("),
                    let document = markdownReader?.read(field: text, limits: rendering.limits).document
                else { return }
                let entry = record.map { resources.localized($0, in: locale) }
                let page = SourceDocument(document, entry: entry, field: name, locale: locale)
                field.check(document.content, FieldCheck.Destinations { anchors.has($0, onPageOf: page) })
            }
        }
        return faults
    }

    private static func address(of place: Finding.Place, in entry: Resource, _ resources: ResourceSet)
        -> String?
    {
        guard let space = entry.space ?? resources.homeSpace, !entry.id.isEmpty else { return nil }
        func encoded(_ text: String) -> String { text.percentEncoded(keeping: \.isUnreserved) }
        let query = [("focusedField", place.field), ("focusedLocale", place.locale)].compactMap { key, value in
            value.map { "\(key)=\(encoded($0))" }
        }
        let path = ["spaces", space, "environments", entry.environment ?? "master", "entries", entry.id].map(
            encoded)
        return "https://app.contentful.com/" + path.joined(separator: "/") + "?" + query.joined(separator: "&")
    }
}

extension SpaceChecker.Fault: Encodable {
    /// Encodes the finding, with `title`, `context` and the editor's address as `url`.
    public func encode(to encoder: any Encoder) throws { try JSONValue(members).encode(to: encoder) }

    package var members: JSONObject { JSONObject(finding.members.members + hints.members) }

    /// What the fault has beside its finding.
    package var hints: JSONObject {
        var hints = JSONObject(texts: ["title": title, "context": context, "url": editorAddress])
        if status == .draft { hints["draft"] = true }
        return hints
    }
}
