// For the tools that look at everything in a selection.
extension DocumentSelection {
    /// The selected documents in all locales, those of linked entries too.
    ///
    /// What an SDK has resolved inside a document is a part of that, unless all was asked for.
    package func allDocuments(in source: RichTextSource) throws(NoMatch) -> [SourceDocument] {
        var everything = self
        everything.includesLinked = true
        everything.includesAllLocales = true
        let documents = try everything.documents(in: source)
        let outside = documents.filter { !$0.isInsideTarget }
        return includesLinked || outside.isEmpty ? documents : outside
    }

    /// Throws where the selection names something that no source has, since finding nothing would look like success.
    package func checkNames(in sources: [RichTextSource]) throws(NoMatch) {
        let records = sources.lazy.flatMap { $0.resources.records }
        let choices: [(String, String?, (Resource) -> [String])] = [
            (
                "entry", entry,
                { [$0.id] + $0.valuesByLocale.filter { $0.field == "slug" }.compactMap(\.value.text) }
            ),
            ("content type", contentType, { [$0.contentType ?? ""] }),
            ("field", field, { $0.fields.map(\.key) }),
        ]
        for case (let noun, let wanted?, let names) in choices
        where !records.contains(where: { names($0).contains { $0.contentTypeKey == wanted.contentTypeKey } }) {
            throw NoMatch(description: "the input has no \(noun) \"\(wanted)\"")
        }
    }
}
