import RichTextModel

/// What the schema and the content model say about the selected entries and documents.
package struct Validation {
    package private(set) var findings: [Finding]
    package let documentCount: Int

    package init(of source: RichTextSource, selection: DocumentSelection, jobs: Int) throws(DocumentSelection
        .NoMatch)
    {
        let byID = try selection.resolvingSlug(in: source)
        let entries = source.entries.filter { !$0.record.id.isEmpty }
        findings = Parallel.flatMap(entries, inSlicesOf: 64, jobs: jobs) { entries in
            entries.flatMap { source.modelFindings(of: $0, for: byID) }
        }
        var documents: [SourceDocument] = []
        // An entry can break the content model without having any rich text.
        do { documents = try selection.allDocuments(in: source) } catch { if findings.isEmpty { throw error } }
        documentCount = documents.count

        findings += Parallel.flatMap(documents, inSlicesOf: 32, jobs: jobs) {
            [resources = source.resources] batch in
            batch.flatMap { document in
                var document = document
                let fallbacks = document.apply([SchemaConformance()], resources: resources)
                let violations = document.violations().map { violation in
                    var finding = violation.located(in: document)
                    if document.isUnpublished { finding.message += " (in a draft)" }
                    return finding
                }
                return fallbacks + violations
            }
        }
    }
}
