import RichTextModel

/// A project of MkDocs's.
final class MkDocsSources: GeneratorProject {
    private let docsFolder: String
    private let excluded: [String]
    private let drafts: [String]

    init?(root: String, names: Set<String>) throws {
        guard let file = ["mkdocs.yml", "mkdocs.yaml"].first(where: names.contains) else { return nil }
        let settings = try FrontValue.settings(at: root + "/" + file)
        func patterns(_ key: String) -> [String] {
            (settings.member(inAnyCase: key)?.oneOrMany ?? []).flatMap { $0.text?.lines ?? [] }
        }
        docsFolder = settings.member(inAnyCase: "docs_dir")?.text ?? "docs"
        excluded = ["/templates/"] + patterns("exclude_docs")
        drafts = patterns("draft_docs")
    }

    func treatment(of path: String) -> FileTreatment {
        guard path.isWithin(docsFolder) else { return .outsideContent(path) }
        let inDocs = path.path(below: docsFolder)
        guard !Glob.ignores(excluded, inDocs) else { return .excluded }
        var rules = FileRules()
        rules.isListedAsDraft = Glob.ignores(drafts, inDocs)
        return .content(rules)
    }
}

/// A project of Docusaurus's. Its settings are code, so only its defaults are known.
final class DocusaurusSources: GeneratorProject {
    init?(root _: String, names: Set<String>) {
        guard names.contains(where: { $0.hasPrefix("docusaurus.config.") }) else { return nil }
    }

    func treatment(of path: String) -> FileTreatment {
        if path.isWithin("build") || path.isWithin("static") { return .support }
        let isPartial = path.pathParts.contains { $0.hasPrefix("_") }
        return isPartial ? .outsideContent(path) : .content(FileRules())
    }
}
