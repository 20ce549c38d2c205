import RichTextModel

extension RichTextSource {
    /// The source with a document for each Markdown field that the configuration names as a body.
    func withConfiguredBodies(_ configuration: ProjectConfiguration) -> RichTextSource {
        guard configuration.namesBodies else { return self }
        return addingBodies(in: { markdownBody(of: $0.record, configuration) }, read: { $0.richText(in: $1) })
    }

    private func markdownBody(of record: Resource, _ configuration: ProjectConfiguration) -> String? {
        configuration[record]?.body.flatMap {
            withAllFields(record)[$0]?.string == nil ? nil : $0
        }
    }

    /// The entry in the default locale, and with the fields that only a translation has.
    private func withAllFields(_ record: Resource) -> Resource {
        var entry = resources.localized(record, in: nil)
        for (name, values) in record.holdsAllLocales ? record.fields : [:] where entry[name] == nil {
            entry.fields[name] = values.plainObject?.first { !$0.value.isNull }?.value
        }
        return entry
    }

    /// The source with documents for just the entries that are pages of a site.
    func pages(_ configuration: ProjectConfiguration) -> RichTextSource {
        let served = entries.filter { resources.has(ResourceLink(.entry, id: $0.record.id)) }
        let records = served.map { withAllFields($0.record) }
        let bodies = Dictionary(records.compactMap { entry in longestText(of: entry).map { (entry.id, $0) } }) {
            $1
        }
        let withDocuments = Set(documents.compactMap(\.entryID))
        let ids = pageIDs(among: records, configuration) {
            withDocuments.contains($0.id) || bodies[$0.id] != nil
        }
        return addingBodies(
            in: {
                markdownBody(of: $0.record, configuration)
                    ?? (withDocuments.contains($0.record.id) ? nil : bodies[$0.record.id] ?? "")
            },
            read: { $0.richText(in: $1) }, keeping: { $0.id.isEmpty || ids.contains($0.id) })
    }

    private func longestText(of entry: Resource) -> String? {
        let model = resources.contentType(of: entry)
        let texts = entry.fields.filter { name, value in
            name != "code" && name != entry.titleField
                && value.string.map { Resource.isMarkdown($0, in: name, model: model) } == true
        }
        return
            (texts.first { ["body", "content"].contains($0.key) }
            ?? texts.max { $0.value.byteCount < $1.value.byteCount })?.key
    }

    /// A type with slugs or a configured address is one of pages. So is one with a body that nothing else takes in.
    private func pageIDs(
        among entries: [Resource], _ configuration: ProjectConfiguration, hasBody: (Resource) -> Bool
    ) -> Set<String> {
        if let types = configuration.site.pages?.map(\.contentTypeKey) {
            return Set(entries.filter { types.contains($0.contentType?.contentTypeKey ?? "") }.map(\.id))
        }
        let visible = entries.filter { configuration[$0]?.isHidden != true }
        let named = Set(visible.filter { $0.hasSlug || configuration[$0]?.url != nil }.map(\.contentType))
        let others = visible.filter { !named.contains($0.contentType) && hasBody($0) && $0["code"] == nil }
        var takenIn: Set<String> = []
        var linked: Set<String> = []
        if !others.isEmpty {
            for entry in entries { takenIn.formUnion(entry.fields.flatMap(\.value.links).map(\.id)) }
            for document in documents {
                document.document.content.walkSkippingTexts { node in
                    if case .resourceHyperlink(let link) = node {
                        linked.insert(link.target.id)
                    } else if let target = node.target {
                        takenIn.insert(target.id)
                    }
                }
            }
        }
        let components = Set(others.filter { takenIn.contains($0.id) }.map(\.contentType))
        let pages =
            visible.filter { named.contains($0.contentType) }
            + others.filter { linked.contains($0.id) || !components.contains($0.contentType) }
        // A space of nothing but components would otherwise be a site of nothing.
        return Set((pages.isEmpty ? others : pages).map(\.id))
    }
}
