import RichTextModel
import RichTextRender
import RichTextSystem

/// Which entries become files, in which locales, and under which names.
package struct SitePlan: Sendable {
    package struct Options: Sendable {
        /// The template for names, which may have folders.
        package var name: String?
        /// The extension of the files, without its dot.
        package var suffix: String
        package var includesDrafts: Bool = false

        package init(suffix: String) { self.suffix = suffix }
    }

    package struct File: Sendable {
        /// The path within the folder.
        package let path: String
        package let page: Page
    }

    package private(set) var files: [File] = []
    /// How many entries were left out as drafts or as archived.
    package private(set) var skippedCount: Int = 0
    /// The rich text fields that are not the body of their entry's page.
    package private(set) var otherFields: [String] = []
    /// The resources that the pages may show, which are without those entries.
    package private(set) var resources: ResourceSet
    /// The path for each entry in each of its locales.
    private var paths: [String: [(locale: String?, path: String)]] = [:]

    /// `documents` has all the locales that are wanted, unless `locale` names the one that they were chosen for.
    package init(
        _ documents: [SourceDocument], locale: String?, resources: ResourceSet,
        configuration: ProjectConfiguration, options: Options
    ) throws(SettingError) {
        self.resources = resources
        self.resources.withholdsUnpublished = !options.includesDrafts
        let template = try options.name.map { name throws(SettingError) in
            try Self.template(name, suffix: options.suffix)
        }

        var entries: [[SourceDocument]] = []
        var positions: [Int: Int] = [:]
        for document in documents {
            if positions[document.entryNumber] == nil {
                positions[document.entryNumber] = entries.count
                entries.append([])
            }
            entries[positions[document.entryNumber] ?? 0].append(document)
        }
        if !options.includesDrafts {
            skippedCount = entries.count { $0[0].entry?.isUnpublished == true }
            entries.removeAll { $0[0].entry?.isUnpublished == true }
        }

        let pages = entries.flatMap { locale == nil ? Self.translations(of: $0, resources) : [$0] }.compactMap {
            Page.body(among: $0, configuration)
        }
        let usualLocale =
            Set(pages.map(\.locale)).count == 1 ? pages.first?.locale : resources.locales.defaultLocale
        if let unknown = template?.names.first(where: { name in
            !pages.isEmpty && !["slug", "locale", "field", "id", "contentType", "title"].contains(name)
                && pages.allSatisfy { $0.entry?.text(for: name, in: nil) ?? "" == "" }
        }) {
            throw SettingError("--name", "no entry has a value for ${\(unknown)}")
        }
        let bodies = Set(pages.map { "\($0.entryNumber) \($0.field ?? "")" })
        otherFields = Set(
            entries.joined().filter { !bodies.contains("\($0.entryNumber) \($0.field ?? "")") }.compactMap(
                \.field)
        ).sorted()
        var unique = UniquePaths()
        for body in pages {
            let isMarked = body.locale != usualLocale && template?.names.contains("locale") != true
            let ending =
                (isMarked ? body.locale.map { "." + FileName.component($0, limit: 24) } ?? "" : "") + "."
                + options.suffix
            let path = unique.claim(
                stem: Self.stem(for: body, template: template), ending: ending, id: body.entry?.id ?? "")
            var page = Page(body)
            page.environment[CurrentFile.self] = path
            files.append(File(path: path, page: page))
            if let id = body.entry?.id, !id.isEmpty { paths[id, default: []].append((body.locale, path)) }
        }
    }

    /// The file of an entry in a locale, or else in the nearest locale that it has one in.
    func path(of entry: Resource, locale: String?) -> String? {
        guard entry.kind == .entry, let all = paths[entry.id] else { return nil }
        return
            (resources.locales.chain(from: locale).lazy.compactMap { code in all.first { $0.locale == code } }
            .first ?? all.first)?.path
    }

    /// The documents of one entry, for each locale that any of its fields has a value in.
    private static func translations(of documents: [SourceDocument], _ resources: ResourceSet)
        -> [[SourceDocument]]
    {
        var locales = documents.compactMap(\.locale)
        if let record = documents[0].record, record.holdsAllLocales {
            locales += record.fields.flatMap { $0.value.object?.map(\.key) ?? [] }
        }
        var seen: Set<String> = []
        locales = locales.filter { seen.insert($0).inserted }
        return locales.count < 2
            ? [documents] : locales.map { DocumentSelection.choose(from: documents, locale: $0, resources) }
    }

    private static func template(_ name: String, suffix: String) throws(SettingError) -> Template {
        // `{slug}` serves too, since it needs no care in a shell.
        let source = name.contains("${") ? name : name.pieces(separatedBy: "{").joined(separator: "${")
        guard !source.hasPrefix("/"), !source.pieces(separatedBy: "/").contains("..") else {
            throw SettingError("--name", "must stay inside the folder")
        }
        guard source.contains("${") || !source.contains("$") else {
            throw SettingError("--name", "write a field as ${name}, with braces")
        }
        return try Template(
            source.hasSuffix("." + suffix) ? String(source.dropLast(suffix.count + 1)) : source, in: .fileName,
            key: "--name")
    }

    private static func stem(for body: SourceDocument, template: Template?) -> String {
        let slug = body.entry?["slug"]?.text.map { $0 == "/" ? "index" : $0 }
        let input = Path.name(of: body.origin.name).pieces(separatedBy: ".").dropLast().joined(separator: ".")
        let usual =
            [slug, body.entry?.id, body.entry?.title, input].lazy.compactMap {
                $0.map { FileName.component($0) }
            }.first { !$0.isEmpty } ?? "document"
        guard let template else { return usual }
        let filled = template.filled {
            $0 == "slug"
                ? usual
                : $0 == "locale"
                    ? body.locale ?? ""
                    : $0 == "field" ? body.field ?? "" : body.entry?.text(for: $0, in: nil) ?? ""
        }.text
        // Several values in one part may add up to too much, or to nothing but dots.
        var parts = filled.pieces(separatedBy: "/").map {
            $0.utf8.count > 140 || $0.hasPrefix(".") ? FileName.component($0) : $0
        }
        if parts.last == "" { parts[parts.count - 1] = usual }
        return parts.filter { !$0.isEmpty }.joined(separator: "/")
    }
}

/// The path of the file that is being written, which its links are relative to.
enum CurrentFile: RenderEnvironmentKey {
    static let defaultValue: String = ""
}
