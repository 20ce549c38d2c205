import RichTextModel
import RichTextRender

extension Page {
    /// The front matter for a generator: a file's own, or an entry's fields with those of what it links to.
    ///
    /// A key for which `isReserved` holds would change how the generator treats the page, so it gets a prefix.
    func frontMatter(
        of item: SiteMap.Item, renderer: RichTextRenderer<MarkdownTarget>,
        isReserved: (_ key: String, JSONValue) -> Bool,
        reportingTo result: inout PageResult
    ) -> JSONObject {
        var fromEntry = EntryFrontMatter(page: self, renderer: prepared(renderer))
        fromEntry.expandsLinks = true
        let own =
            entry.map { fromEntry.values(of: $0, reportingTo: &result) } ?? item.body.frontMatter?.values ?? [:]
        var values = JSONObject()
        for (key, value) in own {
            let completed = value.string.flatMap(Timestamp.init(_:)).map { JSONValue($0.text) } ?? value
            values.members.append((isReserved(key.lowercased(), value) ? "contentful_" + key : key, completed))
        }
        values["title"] = JSONValue(item.title)
        values["date"] = item.date.map { JSONValue($0.text) }
        values["tags"] = item.tags.isEmpty ? nil : JSONValue(item.tags.map { JSONValue($0) })
        // Drafts are in the folder only where they were asked for.
        values["draft"] = nil
        return values
    }
}
