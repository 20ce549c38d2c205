import RichTextModel
import RichTextSystem

/// A project of Hugo's, or of Zola's, which looks the same.
final class HugoSources: GeneratorProject {
    private static let settingsSuffixes: [String] = ["toml", "yaml", "yml", "json"]

    private let root: String
    private let settings: FrontValue
    private let contentFolders: [String]
    private let ignoredFiles: [Regex<AnyRegexOutput>]
    private let zoneOffsets: ClosedRange<Int>
    private var namesByFolder: [String: [String]] = [:]
    private var cascadesByFolder: [String: [FrontValue]] = [:]

    init?(root: String, names: Set<String>) throws {
        let inFolder = names.contains("config") ? (try? Path.names(in: root + "/config/_default")) ?? [] : []
        let files = names.sorted() + inFolder.sorted().map { "config/_default/" + $0 }
        func settingsFile(_ stem: String) -> String? {
            files.first { Path.stem(of: $0) == stem && Self.settingsSuffixes.contains(Path.suffix(of: $0)) }
        }
        guard names.contains(where: { $0.hasPrefix("hugo.") || $0.hasPrefix("config") }) else { return nil }
        // Other tools have a `config.toml` too, so that counts only beside a folder `content`.
        guard let file = settingsFile("hugo") ?? (names.contains("content") ? settingsFile("config") : nil),
            file != "config.json" || names.contains("archetypes") || names.contains("themes")
        else { return nil }

        var members = try FrontValue.settings(at: root + "/" + file).members ?? []
        for key in ["languages", "module", "cascade"] {
            guard let part = settingsFile(key), part.contains("/") else { continue }
            members.append((key, try FrontValue.settings(at: root + "/" + part)))
        }
        self.root = root
        settings = .map(members)
        contentFolders = Self.contentFolders(in: settings)
        let patterns = settings.member(inAnyCase: "ignorefiles")?.oneOrMany ?? []
        ignoredFiles = patterns.compactMap { $0.text.flatMap { try? Regex($0) } }
        let languages = settings.member(inAnyCase: "languages")?.members?.map(\.value) ?? []
        let zones = ([settings] + languages).compactMap { $0.member(inAnyCase: "timezone")?.text }
        zoneOffsets = ProjectClock.offsets(of: zones.filter { !$0.isEmpty }.uniqued())
    }

    /// The deepest comes first, since that of a language may lie inside the usual one.
    private static func contentFolders(in settings: FrontValue) -> [String] {
        let languages = settings.member(inAnyCase: "languages")?.members?.map(\.value) ?? []
        let mounts = settings.member(inAnyCase: "module")?.member(inAnyCase: "mounts")?.elements ?? []
        let mounted = mounts.filter { $0.member(inAnyCase: "target")?.text?.isWithin("content") ?? false }
        let folders =
            [settings.member(inAnyCase: "contentdir")?.text ?? "content"]
            + languages.compactMap { $0.member(inAnyCase: "contentdir")?.text }
            + mounted.compactMap { $0.member(inAnyCase: "source")?.text }
        return folders.sorted { $0.count > $1.count }
    }

    func treatment(of path: String) -> FileTreatment {
        guard let folder = contentFolders.first(where: path.isWithin) else {
            return path.isWithin("static") ? .support : .outsideContent(path)
        }
        let parts = path.path(below: folder).pathParts
        guard !parts.isEmpty, !isIgnored(path, below: folder) else { return .excluded }
        let sections = parts.indices.map { ([folder] + parts[..<$0]).joined(separator: "/") }
        if isBundleResource(path, among: sections.dropFirst()) { return .excluded }

        var rules = FileRules()
        rules.schedulesByDate = settings.member(inAnyCase: "base_url") == nil
        rules.publishesFuture = settings.member(inAnyCase: "buildfuture")?.bool ?? false
        rules.publishesExpired = settings.member(inAnyCase: "buildexpired")?.bool ?? false
        rules.zoneOffsets = zoneOffsets
        // A later value counts, so the nearest section comes last, and of its cascades the first.
        let outermost = settings.member(inAnyCase: "cascade")?.oneOrMany ?? []
        let all = outermost.reversed() + sections.flatMap { cascades(of: $0).reversed() }
        rules.inherited = all.filter { Self.reaches($0, parts) }.flatMap(\.asInherited)
        return .content(rules)
    }

    private func isIgnored(_ path: String, below folder: String) -> Bool {
        let zolaPatterns = settings.member(inAnyCase: "ignored_content")?.oneOrMany.compactMap(\.text) ?? []
        return ignoredFiles.contains { (root + "/" + path).contains($0) }
            || zolaPatterns.contains { Glob.matchesAcrossFolders($0, path.path(below: folder)) }
    }

    // MARK: Bundles and cascades

    /// In a folder that has an `index.md`, every other text is only material for that page.
    private func isBundleResource(_ path: String, among folders: ArraySlice<String>) -> Bool {
        guard Self.isPage(path), let bundle = folders.first(where: { !pages(named: "index", in: $0).isEmpty })
        else {
            return false
        }
        let isIndex = path.path(below: bundle).hasPrefix("index.")
        return !isIndex && pages(named: "_index", in: bundle).isEmpty
    }

    private func cascades(of section: String) -> [FrontValue] {
        if let known = cascadesByFolder[section] { return known }
        let found = pages(named: "_index", in: section).flatMap { name -> [FrontValue] in
            let bytes = try? File.contents(of: "\(root)/\(section)/\(name)", limit: Limits().markdownBytes)
            let members = bytes.flatMap(FrontMatter.init(of:))?.members ?? []
            return members.filter { $0.key.lowercased() == "cascade" }.flatMap(\.value.oneOrMany)
        }
        cascadesByFolder[section] = found
        return found
    }

    /// Whether a cascade's target takes in the page whose path below the content folder has these parts.
    private static func reaches(_ cascade: FrontValue, _ parts: [String]) -> Bool {
        guard let target = cascade.member(inAnyCase: "target") ?? cascade.member(inAnyCase: "_target") else {
            return true
        }
        func admits(_ key: String, anyOf values: [String]) -> Bool {
            guard let pattern = target.member(inAnyCase: key)?.text?.lowercased() else { return true }
            return values.contains { Glob.matches(pattern, $0.lowercased()) }
        }
        let stem = parts[parts.count - 1].pieces(separatedBy: ".")[0]
        let folder = parts.dropLast().joined(separator: "/")
        let page = stem == "index" || stem == "_index" ? folder : folder + "/" + stem
        let kind = stem != "_index" ? "page" : folder.isEmpty ? "home" : "section"
        // Older versions match the file's name with its extension.
        return admits("path", anyOf: [page, parts.joined(separator: "/")]) && admits("kind", anyOf: [kind])
            && admits("environment", anyOf: ["production"])
    }

    /// Its files such as `index.md` and `index.de.md`.
    private func pages(named stem: String, in folder: String) -> [String] {
        let names =
            namesByFolder[folder]
            ?? ((try? Path.names(in: root + "/" + folder)) ?? []).filter { $0.contains("index.") }.sorted()
        namesByFolder[folder] = names
        return names.filter { $0.hasPrefix(stem + ".") && Self.isPage($0) }
    }

    private static func isPage(_ path: String) -> Bool {
        ["md", "markdown", "html", "htm"].contains(path.suffix(after: ".")?.lowercased())
    }
}
