import RichTextModel
import RichTextRender

/// Writes Markdown that is read back as the same rich text, to edit or translate content as text.
///
/// In a folder, or where it is standalone, a page has front matter that says which entry it is and holds the other
/// fields. docs/editing.md describes the format.
public struct LosslessFormat: PageFormat {
    /// The extensions of Markdown files.
    public let suffixes: [String] = MarkdownFormat().suffixes
    /// Whether a page has front matter outside a folder too.
    public var isStandalone: Bool
    private let renderer: RichTextRenderer<MarkdownTarget> = .losslessFlavor()

    /// Creates the format.
    public init(isStandalone: Bool = false) { self.isStandalone = isStandalone }

    /// An entry's page where it is standalone, and else a page for each document.
    public var grouping: PageGrouping { isStandalone ? .standalone : .titled }

    /// The rich text as it is stored. In a folder, entries without any get a file too.
    public var input: PageInput { .storedEntries.forTeam() }

    /// True: the front matter holds the other fields.
    public var writesAllFields: Bool { true }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        if let entry = page.entry, !entry.id.isEmpty, isStandalone || page.path != nil {
            let status = page.documents.first?.status
            let comment = status == .changed ? nil : status?.label
            try output.write(
                YAML.frontMatter(frontMatter(of: entry, on: page), comment: comment, usesBlocks: true))
        }
        let parts = page.pieces.map(\.part)
        _ = try renderer.render(parts, resources: page.shared.context.resources) { try output.write($0) }
    }

    private func frontMatter(of entry: Resource, on page: Page) -> JSONObject {
        func text(of value: JSONValue) -> JSONValue {
            if let document = value.document {
                return JSONValue(
                    renderer.render(document, resources: page.resources, locale: page.locale).output)
            }
            return (value["sys"] == nil ? nil : ResourceLink(field: value)?.address).map { JSONValue($0) }
                ?? value
        }
        var values: JSONObject = ["id": JSONValue(entry.id)]
        values["contentType"] = entry.contentType.map { JSONValue($0) }
        values["locale"] = page.locale.map { JSONValue($0) }
        values["version"] = entry.system["version"]
        values["field"] = page.bodyField.map { JSONValue($0) }
        for (name, value) in entry.fields where name != page.bodyField {
            let isJSON = page.resources.contentType(of: entry)?[name]?.type == "Object"
            values.members.append(
                (
                    LosslessKeys.key(forField: name),
                    isJSON ? value : value.array.map { JSONValue($0.map(text)) } ?? text(of: value)
                ))
        }
        values["checksums"] = JSONValue(
            entry.fields.map { "\($0.key)=\($0.value.checksum)" }.joined(separator: " "))
        return values
    }
}
