import RichTextModel
import RichTextRender

/// Finds the faults that readers would meet: broken links, dead anchors, malformed addresses, pictures without a
/// description, links without words and skipped heading levels. It never uses the network.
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
        let anchors = PageAnchors(source, rendering: rendering)
        let groups = source.documents.groupedIndices { $0.entryID.map { [$0] } ?? ["", "\($0.entryNumber)"] }
        var byID = Dictionary(groups.map { (source.documents[$0[0]].entryID, $0) }) { $1 }
        var owners: [(record: Resource?, documents: [Int], file: String)] = source.entries.map {
            ($0.record, byID.removeValue(forKey: $0.record.id) ?? [], $0.origin.name)
        }
        for group in groups {
            let first = source.documents[group[0]]
            if first.entryID == nil { owners.append((first.entry, group, first.origin.name)) }
        }
        return Parallel.flatMap(owners, inSlicesOf: 32, jobs: jobs) { owners in
            owners.flatMap { record, indices, file in
                faults(
                    of: record, documents: indices.map { source.documents[$0] }, file: file,
                    in: source.resources, anchors)
            }
        }
    }

    private func faults(
        of record: Resource?, documents: [SourceDocument], file: String, in resources: ResourceSet,
        _ anchors: PageAnchors
    ) -> [Fault] {
        guard selection.admits(entry: record?.id, contentType: record?.contentType),
            record?.system["archivedVersion"]?.isNull != false
        else { return [] }
        let model = record.flatMap(resources.contentType)
        var faults: [Fault] = []
        var seen: Set<[String?]> = []

        func check(_ place: Finding.Place, _ body: (inout FieldCheck) -> Void) {
            guard selection.admits(field: place.field, locale: place.locale),
                model?.omittedFields.contains(place.field ?? "") != true
            else { return }
            var field = FieldCheck(
                resources: resources, locale: place.locale, isPublished: record?.isUnpublished != true,
                schemes: rendering.allowedSchemes)
            body(&field)
            for (var finding, context) in field.found where !ignoredRules.contains(finding.rule) {
                guard seen.insert([finding.message, place.field, place.locale]).inserted else { continue }
                let path = finding.place.path
                finding.place = place
                finding.place.path = path
                let title = record.flatMap { resources.localized($0, in: place.locale).title }
                faults.append(
                    Fault(
                        finding: finding, title: title, context: context,
                        editorAddress: record.flatMap { Self.address(of: place, in: $0, resources) }))
            }
        }

        for document in documents {
            check(document.place) { $0.check(document.document) { anchors.has($0, onPageOf: document) } }
        }
        for (name, locale, value) in record?.valuesByLocale ?? [] where !value.isDocument {
            let place = Finding.Place(
                file: file.isEmpty ? nil : file, entry: record?.id, field: name, locale: locale)
            check(place) { field in
                for link in value.links { field.check(link) }
                guard let text = value.string, model?[name]?.isMarkdown ?? text.contains("]("),
                    let document = markdown(text)
                else { return }
                let page = SourceDocument(
                    document, entry: record.map { resources.localized($0, in: locale) }, field: name,
                    locale: locale)
                // Markdown can set an anchor by hand, in HTML or after a heading.
                field.check(document) { anchor in
                    ["=\"\(anchor)\"", "='\(anchor)'", "{#\(anchor)}"].contains { text.contains($0) }
                        || anchors.has(anchor, onPageOf: page)
                }
            }
        }
        return faults
    }

    private func markdown(_ text: String) -> RichTextDocument? {
        guard let markdownReader else { return nil }
        var collector = SourceCollector(limits: rendering.limits)
        collector.read(SourceInput(bytes: text.utf8), as: markdownReader)
        return collector.source.documents.first?.document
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

extension Resource {
    /// Each value of each field, with its locale where that is known.
    var valuesByLocale: [(field: String, locale: String?, value: JSONValue)] {
        guard holdsAllLocales else { return fields.map { ($0.key, locale, $0.value) } }
        return fields.flatMap { name, values in (values.plainObject ?? [:]).map { (name, $0.key, $0.value) } }
    }
}
