import RichTextLiquid
import RichTextModel
import RichTextRender

/// The `url` of a content type.
struct AddressTemplate: Sendable {
    let template: Template
    /// Nil where it is written in Liquid.
    let placeholders: Placeholders?

    init(_ source: String, key: String) throws(SettingError) {
        // A site generator's own tags, as in `{{ site.baseurl }}/${slug}`, are passed on as they always were.
        let isLiquid =
            !source.contains("${") && source.contains("entry")
            && (source.contains("{{") || source.contains("{%"))
        placeholders = isLiquid ? nil : try Placeholders(source, in: .address, key: key)
        do { template = try placeholders?.template ?? Template(source, file: key) } catch {
            throw SettingError(key, (error as? TemplateError)?.message ?? "\(error)")
        }
    }

    /// The fields that it reads, each with what it reads of that in turn.
    var paths: [[String]] {
        placeholders?.names.map { $0.pieces(separatedBy: ".") } ?? template.entryPaths.map(\.path)
    }
}

extension ProjectConfiguration {

    package func address(of entry: Resource, among resources: ResourceSet) -> String? {
        address(of: entry, in: ProviderContext(resources: resources, locale: entry.locale))
    }
    /// Nil where the type has no `url`, or the entry lacks a field for it.
    ///
    /// `askers` are the entries whose addresses are made of this one, as a page's may be of its parent's.
    func address(of entry: Resource, in context: ProviderContext, askers: [String] = []) -> String? {
        guard let url = self[entry]?.url, !askers.contains(entry.id), askers.count < 32 else { return nil }
        let scope = EntryScope(
            of: entry, placeholders: url.placeholders, configuration: self, context: context, askers: askers)
        let written = scope.run(url.template).map(\.text).joined()
        let address = (scope.refusedAddress ?? written).trimmed
        return address.isEmpty || scope.lacksValue ? nil : address
    }
}
