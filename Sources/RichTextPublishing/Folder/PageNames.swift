import RichTextModel
import RichTextRender
import RichTextSystem

/// Names the file of each page: by a template, or else by its slug.
struct PageNames {
    /// The names that have a meaning in a template even where no entry has a value for them.
    private static let builtIn: Set<String> = ["slug", "locale", "field", "id", "contentType", "title"]

    private let template: Template?
    private let suffix: String
    /// The locale whose files don't need its code in their names.
    private let defaultLocale: String?
    /// Set where the pages are those of a site, which has a folder for each locale and content type.
    var generator: (any SiteGenerator)?
    private var taken: UniquePaths = UniquePaths()

    /// `bodies` has the main document of each page.
    init(_ name: String?, suffix: String, for bodies: [SourceDocument], defaultLocale: String?)
        throws(SettingError)
    {
        self.suffix = suffix
        template = try name.map { name throws(SettingError) in
            try Self.template(name, suffix: suffix)
        }
        self.defaultLocale = defaultLocale
        for name in template?.names ?? [] where !bodies.isEmpty && !Self.builtIn.contains(name) {
            guard bodies.contains(where: { $0.entry?.text(for: name, in: nil).isEmpty == false }) else {
                throw SettingError("name", "no entry has a value for ${\(name)}")
            }
        }
    }

    private static func template(_ name: String, suffix: String) throws(SettingError) -> Template {
        // `{slug}` serves too, since it needs no care in a shell.
        var source = name.contains("${") ? name : name.pieces(separatedBy: "{").joined(separator: "${")
        guard !source.hasPrefix("/"), !source.pieces(separatedBy: "/").contains("..") else {
            throw SettingError("name", "must stay inside the folder")
        }
        guard source.contains("${") || !source.contains("$") else {
            throw SettingError("name", "write a field as ${name}, with braces")
        }
        if source.hasSuffix("." + suffix) { source.removeLast(suffix.count + 1) }
        return try Template(source, in: .fileName, key: "name")
    }

    /// Keeps other pages from taking a path.
    mutating func reserve(_ path: String) { taken.reserve(path) }

    /// A path within the folder that no other page has.
    mutating func claimPath(for body: SourceDocument) -> String {
        var ending = "." + suffix
        if let generator {
            let folder = generator.folder(
                for: body.locale ?? defaultLocale, isDefault: body.locale ?? defaultLocale == defaultLocale)
            guard let entry = body.record else {
                return taken.claim(stem: folder + stem(for: body), ending: ending, id: "")
            }
            // These names would make the page its folder's index.
            let name = Self.usualStem(for: body)
            let stem =
                FileName.component(entry.contentType ?? "pages") + "/" + name
                + (["index", "_index", "readme"].contains(name.lowercased()) ? "-page" : "")
            return taken.claim(stem: folder + stem, ending: ending, id: entry.id)
        }
        if let locale = body.locale, locale != defaultLocale, body.record != nil || !body.isConverted,
            template?.names.contains("locale") != true
        {
            ending = "." + FileName.component(locale, limit: 24) + ending
        }
        return taken.claim(stem: stem(for: body), ending: ending, id: body.entryID ?? "")
    }

    func stem(for body: SourceDocument) -> String {
        // A file from a folder of inputs has a name that a file system accepts already.
        if template == nil, let path = body.origin.relativePath,
            path.pieces(separatedBy: "/").allSatisfy({ !["", ".", ".."].contains($0) })
        {
            return String(path.dropLast(Path.suffix(of: path).isEmpty ? 0 : Path.suffix(of: path).count + 1))
        }
        let usual = Self.usualStem(for: body)
        guard let template else { return usual }
        let filled = template.filled { name in
            switch name {
            case "slug": usual
            case "locale": body.locale ?? ""
            case "field": body.field ?? ""
            default: body.entry?.text(for: name, in: nil) ?? ""
            }
        }
        // Several values in one part may add up to too much, or to nothing but dots.
        var parts = filled.text.pieces(separatedBy: "/").map {
            $0.utf8.count > 140 || $0.hasPrefix(".") ? FileName.component($0) : $0
        }
        if parts.last == "" { parts[parts.count - 1] = usual }
        return parts.filter { !$0.isEmpty }.joined(separator: "/")
    }

    /// The slug, else the id, else the title, else the name of the input.
    private static func usualStem(for body: SourceDocument) -> String {
        func stem(_ text: String?) -> String? {
            text.map { FileName.component($0) }.flatMap { $0.isEmpty ? nil : $0 }
        }
        let entry = body.entry
        return stem(entry?["slug"]?.text.map { $0 == "/" ? "index" : $0 }) ?? stem(entry?.id) ?? stem(
            entry?.title)
            ?? stem(body.origin.name.contains(".") ? Path.stem(of: body.origin.name) : nil) ?? "document"
    }
}
