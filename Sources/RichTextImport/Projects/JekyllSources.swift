import RichTextModel
import RichTextSystem

/// A project of Jekyll's, or of Hexo's, whose settings have the same name.
final class JekyllSources: GeneratorProject {
    private let settings: FrontValue
    private let isHexo: Bool
    private let zoneOffsets: ClosedRange<Int>

    init?(root: String, names: Set<String>) throws {
        guard let file = ["_config.yml", "_config.yaml", "_config.toml"].first(where: names.contains) else {
            return nil
        }
        settings = try FrontValue.settings(at: root + "/" + file)
        isHexo = settings.member(inAnyCase: "source_dir") != nil
        let zone = settings.member(inAnyCase: "timezone")?.text
        zoneOffsets = ProjectClock.offsets(of: [zone == "" ? nil : zone])
    }

    func treatment(of fullPath: String) -> FileTreatment {
        let source = settings.member(inAnyCase: isHexo ? "source_dir" : "source")?.text ?? ""
        guard fullPath.isWithin(source) else { return .outsideContent(fullPath) }
        let path = fullPath.path(below: source)
        guard !path.isWithin("vendor") else { return .support }
        let collection = collection(of: path)
        if !isListed(path, under: "include") {
            let hasSpecialName = path.pathParts.contains {
                Self.isSpecial($0) && $0 != collection.map { "_" + $0 }
            }
            if hasSpecialName || isListed(path, under: "exclude") { return .excluded }
        }

        var rules = FileRules()
        rules.publishesFuture = settings.member(inAnyCase: "future")?.bool ?? isHexo
        rules.schedulesByDate = collection != nil
        rules.zoneOffsets = zoneOffsets
        rules.isListedAsDraft = collection.map { !hasPage(path, in: $0) } ?? false
        rules.inherited = defaults(for: path, type: collection ?? "pages")
        return .content(rules)
    }

    private static func isSpecial(_ name: String) -> Bool {
        "_#~".contains(name.first ?? " ") || name.hasSuffix("~")
    }

    /// Jekyll takes a pattern, or the start of a path.
    private func isListed(_ path: String, under key: String) -> Bool {
        let patterns = settings.member(inAnyCase: key)?.oneOrMany.compactMap(\.text) ?? []
        let parts = path.pathParts
        let pathAndFolders = parts.indices.map { parts[...$0].joined(separator: "/") }
        return patterns.map { String($0.trimmingPrefix("./").trimmingPrefix("/")) }.contains { pattern in
            let isNamed = key == "include" && parts.contains(pattern)
            return isNamed || path.hasPrefix(pattern)
                || pathAndFolders.contains { Glob.matchesAcrossFolders(pattern, $0) }
        }
    }

    // MARK: Collections

    private var collections: FrontValue? { settings.member(inAnyCase: "collections") }

    private func collection(of path: String) -> String? {
        let own = collections?.members?.map(\.key) ?? collections?.elements?.compactMap(\.text) ?? []
        let folders = path.pathParts.dropLast()
        return (["posts", "drafts"] + own).first { folders.contains("_" + $0) }
    }

    /// A post needs a date in its name, and another collection has pages only where it asks for them.
    private func hasPage(_ path: String, in collection: String) -> Bool {
        guard collection != "posts" else { return isHexo || path.suffix(after: "/")?.first?.isNumber ?? false }
        return collections?.member(inAnyCase: collection.lowercased())?.member(inAnyCase: "output")?.bool
            ?? false
    }

    /// Those of a longer path come last, and so count.
    private func defaults(for path: String, type: String) -> [FrontMatter.Member] {
        func scope(_ key: String, of item: FrontValue) -> String? {
            item.member(inAnyCase: "scope")?.member(inAnyCase: key)?.text
        }
        let matching = (settings.member(inAnyCase: "defaults")?.elements ?? []).filter { item in
            let folder = scope("path", of: item) ?? ""
            let isInScope = path.isWithin(folder) || Glob.matches(folder + "/**", path)
            return isInScope && scope("type", of: item) ?? type == type
        }
        let ordered = matching.sorted { scope("path", of: $0)?.count ?? 0 < scope("path", of: $1)?.count ?? 0 }
        return ordered.flatMap { $0.member(inAnyCase: "values")?.asInherited ?? [] }
    }
}
