import RichTextModel
import RichTextRender
import RichTextSystem

/// A file for each entry that has rich text, named by a template or else by its slug.
struct PlainLayout: FolderLayout {
    /// The names that have a meaning in a template even where no entry has a value for them.
    private static let builtIn: Set<String> = ["slug", "locale", "field", "id", "contentType", "title"]

    let source: RichTextSource
    let context: PageContext
    let selection: DocumentSelection
    private let format: any PageFormat
    private let template: Placeholders?
    private let suffix: String
    /// The locale whose files don't need its code in their names.
    private let defaultLocale: String?

    init(_ delivered: RichTextSource, pipeline: Pipeline, name: String?) throws {
        let rules = pipeline.pageRules
        format = pipeline.format
        selection = try pipeline.selection.resolvingSlug(in: delivered)
        if let coverage = format.input.coverage {
            source = pipeline.plan(of: delivered, covering: coverage, rules: rules).source
        } else if format.input.coversEveryEntry {
            source = (selection.locale == nil ? delivered : delivered.forTranslating).withWholeEntries { _ in
                true
            }
        } else {
            source = pipeline.withNamedEntry(delivered)
        }
        context = PageContext(resources: source.resources, rules: rules)
        defaultLocale = source.resources.locales.defaultLocale
        let suffix = format.suffixes.first { $0 == name.map(Path.suffix) } ?? format.suffixes.first ?? "txt"
        self.suffix = suffix
        template = try name.map { try Self.template($0, suffix: suffix) }

        for name in template?.names ?? [] where !source.documents.isEmpty && !Self.builtIn.contains(name) {
            guard source.documents.contains(where: { !Self.text(at: name, in: $0.entry).isEmpty })
            else {
                throw SettingError("name", "no entry has a value for ${\(name)}")
            }
        }
    }

    private static func template(_ name: String, suffix: String) throws(SettingError) -> Placeholders {
        // `{slug}` serves too, since it needs no care in a shell.
        var source = name.contains("${") ? name : name.pieces(separatedBy: "{").joined(separator: "${")
        guard !source.hasPrefix("/"), !source.pieces(separatedBy: "/").contains("..") else {
            throw SettingError("name", "must stay inside the folder")
        }
        guard source.contains("${") || !source.contains("$") else {
            throw SettingError("name", "write a field as ${name}, with braces")
        }
        if source.hasSuffix("." + suffix) { source.removeLast(suffix.count + 1) }
        return try Placeholders(source, in: .plain, key: "name")
    }

    func place(_ body: SourceDocument, among paths: inout UniquePaths) -> PagePlace {
        var ending = "." + suffix
        let namesLocale = template?.names.contains("locale") ?? false
        if let locale = body.locale, locale != defaultLocale, !body.isFile, !namesLocale {
            ending = "." + FileName.component(locale, limit: 24) + ending
        }
        let stem = template.map { self.stem(for: body, from: $0) } ?? body.stemInInputFolder ?? body.usualStem
        var place = PagePlace(path: paths.claim(stem: stem, ending: ending, id: body.entryID ?? ""))
        if body.isFile, !body.origin.name.isEmpty, place.path != stem + ending {
            let message = "another input has the same name, so this one is written as \(place.path)"
            place.finding = Finding(.sameName, message, at: body.place)
        }
        return place
    }

    private func stem(for body: SourceDocument, from template: Placeholders) -> String {
        func value(_ name: String) -> String {
            switch name {
            case "slug": body.usualStem
            case "locale": body.locale ?? ""
            case "field": body.field ?? ""
            default: Self.text(at: name, in: body.entry)
            }
        }
        let filled = template.filled { FileName.component(value($0)) }
        // Several values in one part may add up to too much, or to nothing but dots.
        var parts = filled.pieces(separatedBy: "/").map {
            $0.utf8.count > 140 || $0.hasPrefix(".") ? FileName.component($0) : $0
        }
        if parts.last == "" { parts[parts.count - 1] = body.usualStem }
        return parts.filter { !$0.isEmpty }.joined(separator: "/")
    }

    /// A name must not change with another entry, so no link is followed.
    private static func text(at path: String, in entry: Resource?) -> String {
        guard let entry else { return "" }
        let context = ProviderContext(resources: ResourceSet(), locale: entry.locale)
        return EntryScope(of: entry, placeholders: nil, configuration: ProjectConfiguration(), context: context)
            .text(at: path)
    }

    func contents(for plan: FolderPlan) -> any FolderContents {
        Contents(layout: self, otherFields: plan.otherFields)
    }

    private struct Contents: FolderContents {
        let layout: PlainLayout
        let otherFields: [String]

        private var format: any PageFormat { layout.format }
        var siteMap: SiteMap? { nil }

        func write(_ page: Page, to output: inout PageOutput) throws { try format.write(page, to: &output) }

        func pathOfCopy(at path: String) -> String { path }

        func address(of path: String, from current: String) -> String? { path.relativeAddress(from: current) }

        func writtenAddress(of path: String, from current: String) -> String? {
            address(of: path, from: current)
        }

        func otherFiles(shared _: Page.Shared) -> [GeneratedFile] { [] }

        func findings(after checks: RunChecks) -> [Finding] {
            var findings = [checks.noteOnSkippedEntries(in: layout.source, selection: layout.selection)]
            if !otherFields.isEmpty, !format.writesAllFields, format.input.isStored {
                let message = "each file holds one field, which leaves out \(otherFields.listed(atMost: 10))"
                findings.append(Finding(.otherFields, message, severity: .note))
            }
            return findings.compactMap(\.self)
        }
    }
}
