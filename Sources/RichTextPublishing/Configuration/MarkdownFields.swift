import RichTextModel
import RichTextRender

/// Shows an embedded entry's long texts as the Markdown that they hold, which `RichTextRender` can't read itself.
struct MarkdownFields: ViewProvider {
    func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? {
        guard resource.kind == .entry else { return nil }
        let isTeaser = resource.isPage(in: context)
        return ResourceView(
            resource.readingMarkdown(in: context, isTeaser: isTeaser), in: context, isTeaser: isTeaser)
    }
}

extension Resource {
    /// Without a model, a field is Markdown if it is named like a body and its text wouldn't fit in a short text field.
    static func isMarkdown(_ text: String, in name: String, model: ContentType?) -> Bool {
        model?[name]?.isMarkdown
            ?? (["body", "content", "text", "markdown"].contains(name)
                && (text.utf8.count > FieldLimits.symbolCharacters || text.hasNewline))
    }

    /// The entry with rich text in place of its Markdown fields.
    func readingMarkdown(in context: ProviderContext, isTeaser: Bool) -> Resource {
        let resources = context.resourceSet ?? ResourceSet()
        return resources.variant(isTeaser ? "teaser" : "whole", of: self) {
            readingMarkdown(model: resources.contentType(of: self), isTeaser: isTeaser)
        }
    }

    /// The same without the cache, for an entry that is asked for only once.
    func readingMarkdown(model: ContentType?, isTeaser: Bool) -> Resource {
        let candidates = fields.filter { name, value in
            name != "code"
                && value.string.map { !$0.isEmpty && Self.isMarkdown($0, in: name, model: model) } == true
        }
        guard !candidates.isEmpty else { return self }

        let titleField = titleField
        let summaryField = summaryField(besides: titleField)
        var entry = self
        for (name, value) in candidates
        where name != titleField {
            // A teaser shows only the start.
            if isTeaser, let text = value.string { entry.fields[name] = JSONValue(String(text.prefix(2_000))) }
            guard let document = entry.richText(in: name) else { continue }
            // A summary without any markup stays one, so that its card can stay small.
            let isPlain =
                document.content.count == 1 && Structure.isParagraph(document.content[0])
                && document.content[0].content == [.text(document.content.plainText)]
            if !isPlain || name != summaryField { entry.fields[name] = JSONValue(document) }
        }
        return entry
    }
}
