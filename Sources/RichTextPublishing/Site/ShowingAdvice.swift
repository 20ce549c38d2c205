import RichTextModel
import RichTextRender

/// Says which settings would bring an entry's fields onto a page of a site.
///
/// It follows the references from the entry up to the nearest page, and names each thing that is in the way.
struct ShowingAdvice {
    /// An entry that refers to another, and the field in which it does.
    private struct Holder {
        let entry: Resource
        let field: String
    }

    private let resources: ResourceSet
    private let context: PageContext
    private let shown: Set<ShownField>
    private let pageIDs: Set<String>
    private var holders: [String: Holder] = [:]

    init(_ layout: SiteLayout, shown: Set<ShownField>) {
        self.shown = shown
        resources = layout.delivered.resources
        context = PageContext(resources: resources, locale: nil, rules: layout.rules)
        pageIDs = Set(layout.source.documents.compactMap(\.entryID))

        // The search starts at the pages, so that each entry gets the holder that is nearest to one.
        let entries = layout.delivered.entries
        let pages = entries.filter { pageIDs.contains($0.record.id) }
        let others = entries.filter { !pageIDs.contains($0.record.id) && !$0.isWithheld }
        var visited: Set<String> = []
        for group in [pages, others, entries.filter(\.isWithheld)] {
            findHolders(from: group.map(\.record), visited: &visited)
        }
    }

    /// There is at least one.
    func steps(toShow wanted: [String], of record: Resource) -> [String] {
        var steps: [String] = []
        var entry = resources.withAllFields(record)
        var fields = wanted
        var seen: Set<String> = []
        while seen.insert(entry.id).inserted {
            let type = entry.contentType ?? "(unknown)"
            let isHidden = context.isHidden(entry)
            if entry.isUnpublished { return steps + ["publish the entry \(entry.id)"] }
            if isHidden { steps.append("remove contentTypes.\(type).hide") }
            if let step = step(toInclude: fields, of: entry) { steps.append(step) }
            if pageIDs.contains(entry.id) { break }

            // Of an entry with a slug, another page would show only a teaser.
            guard let holder = holders[entry.id], !context.isPage(entry), !seen.contains(holder.entry.id) else {
                if !isHidden { steps.append(step(toMakePagesOf: type)) }
                break
            }
            entry = resources.withAllFields(holder.entry)
            fields = [holder.field]
        }
        guard steps.isEmpty else { return steps.uniqued() }
        // No setting is in the way, so a template or a provider leaves it out.
        let inTemplate = "write it in the template that shows the entry"
        if pageIDs.contains(record.id) { return [inTemplate] }
        return ["\(step(toMakePagesOf: record.contentType ?? "(unknown)")), or \(inTemplate)"]
    }

    private func step(toMakePagesOf type: String) -> String {
        context.rules.settings.pageTypes == nil
            ? "list \(type) in site.pages with the other types of pages" : "add \(type) to site.pages"
    }

    /// Nil where the entry shows these fields whenever it is shown itself.
    private func step(toInclude fields: [String], of entry: Resource) -> String? {
        let included = includedFields(of: entry)
        let missing = fields.filter { field in
            !included.contains(field) && !shown.contains(ShownField(entry: entry.id, name: field))
        }
        guard !missing.isEmpty else { return nil }
        let names = missing.listed(atMost: 5)
        let setting = "contentTypes.\(entry.contentType ?? "(unknown)").parts"
        let hasParts = context.rules[entry]?.parts != nil
        return hasParts
            ? "add \(names) to \(setting)" : "list \(names) in \(setting) with the other fields to show"
    }

    private func includedFields(of entry: Resource) -> [String] {
        let isPage = pageIDs.contains(entry.id) || context.isPage(entry)
        guard isPage else { return context.component(of: entry).fields }
        if context.isComposed(entry) { return context.content(ofPage: entry).fields }
        return entry.fields.filter(\.value.isDocument).map(\.key).filter { name in
            FieldName(name).isForReaders && !name.isInternalName
        }
    }

    private mutating func findHolders(from start: [Resource], visited: inout Set<String>) {
        var waiting = start[...]
        while let entry = waiting.popFirst() {
            guard visited.insert(entry.id).inserted else { continue }
            for (field, _, value) in entry.valuesByLocale where !FieldName(field).isPersonalization {
                let links = value.isDocument ? value.embeddedBlocks : value.links
                for link in links where link.kind == .entry && holders[link.id] == nil {
                    holders[link.id] = Holder(entry: entry, field: field)
                    if let target = link.resolved ?? resources.record(for: link) { waiting.append(target) }
                }
            }
        }
    }
}

extension Component {
    fileprivate var fields: [String] {
        parts.flatMap { part in
            guard case .columns(let columns) = part.content else { return [part.field] }
            return columns.flatMap(\.fields)
        }
    }
}
