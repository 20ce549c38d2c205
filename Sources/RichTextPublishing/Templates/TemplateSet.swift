import RichTextLiquid
import RichTextModel
import RichTextRender
import RichTextSystem

/// The parsed files of a folder of templates.
struct TemplateSet: Sendable {
    /// The templates for one thing, in each language that it has one in.
    struct Variants: Sendable {
        var html: Template?
        var markdown: Template?
        var text: Template?

        var all: [Template] { [html, markdown, text].compactMap(\.self) }
    }

    /// Templates by the ids of content types.
    struct ByType: Sendable {
        private(set) var variants: [String: Variants] = [:]
        /// The ids by what they have in common with their other spellings, such as GraphQL's.
        private var idsByKey: [String: String] = [:]

        var values: some Collection<Variants> { variants.values }

        subscript(type: String) -> Variants {
            get { variants[type] ?? Variants() }
            set {
                variants[type] = newValue
                idsByKey[type.contentTypeKey] = type
            }
        }

        func name(for entry: Resource) -> String? {
            guard !variants.isEmpty, let type = entry.contentType else { return nil }
            return variants[type] == nil ? idsByKey[type.contentTypeKey] : type
        }

        subscript(entry: Resource) -> Variants? { name(for: entry).flatMap { variants[$0] } }
    }

    /// The pages that are no content type's.
    static let ownPages: [String] = ["page", "home", "list", "404"]
    private static let folders: [String] = ["entries", "inlines", "nodes", "pages", "partials", "static"]

    private(set) var entries: ByType = ByType()
    private(set) var inlines: ByType = ByType()
    private(set) var pages: ByType = ByType()
    private(set) var nodes: [NodeName: Variants] = [:]
    /// For the HTML templates of nodes that are simple enough to have one.
    private(set) var shortcuts: [NodeName: Shortcut] = [:]
    /// By their paths in `partials/`, and the static files that templates write, by `static/` and their paths.
    private(set) var partials: [String: Template] = [:]
    private(set) var staticFiles: [String: FolderFile.Contents] = [:]
    /// The files in `static/` that end in `.liquid`, by their paths without that.
    private(set) var staticTemplates: [String: Template] = [:]
    /// The files that nothing will use.
    private(set) var findings: [Finding] = []
    /// Whether a template asks for the anchors of headings, which then have to be made.
    private(set) var usesAnchors: Bool = false

    private(set) var hasMarkdown: Bool = false

    /// The templates for pages that are unchanged copies of built-in ones.
    private var builtInCopies: Set<String> = []

    /// Where the templates for entries and nodes may leave words out.
    var omissions: Omissions {
        let nodesKeepWords = nodes.allSatisfy { name, variants in
            variants.all.allSatisfy { $0.showsAll(in: name.slot) }
        }
        guard nodesKeepWords, inlines.values.isEmpty else { return .anywhere }
        return entries.values.isEmpty ? .nowhere : .inEmbeddedEntries
    }

    func isCopyOfBuiltIn(_ template: Template) -> Bool { builtInCopies.contains(template.file) }

    var templates: [Template] {
        let variants = Array(entries.values) + inlines.values + pages.values + nodes.values
        return (variants.flatMap(\.all) + partials.values + staticTemplates.values).sorted { $0.file < $1.file }
    }

    init() {}

    /// `prefix` comes before the paths in messages.
    init(_ files: [String: FolderFile.Contents], prefix: String = "", isBuiltIn: Bool = false, limits: Limits)
        throws
    {
        for (path, contents) in files.sorted(by: { $0.key < $1.key }) {
            try add(TemplateFile(path: path, label: prefix + path, contents: contents, limits: limits))
        }
        for (name, variants) in nodes where name.nodeType == nil {
            shortcuts[name] = variants.html.flatMap { Shortcut($0, for: name.slot) }
        }
        for (path, contents) in files where !isBuiltIn && path.hasPrefix("pages/") {
            let text = try contents.bytes(limit: limits.templateBytes).string
            if text == Look.siteFiles[path] { builtInCopies.insert(prefix + path) }
        }
        for template in templates {
            for partial in template.names.partials {
                let name = partial.path[0]
                if name.hasPrefix("static/"), let contents = files[name] {
                    let file = TemplateFile(
                        path: name, label: prefix + name, contents: contents, limits: limits)
                    partials[name] = Template(verbatim: try file.text(), file: file.label)
                }
                if !isBuiltIn { try checkPartial(partial, in: template) }
            }
            let names = template.names.variables.flatMap { $0.path.dropFirst() }
            usesAnchors = usesAnchors || names.contains("anchor") || names.contains("contents")
        }
    }

    /// A partial that is missing is a mistake even in a branch that today's content doesn't take.
    private func checkPartial(_ partial: Template.Reference, in template: Template) throws(TemplateError) {
        let name = partial.path[0]
        guard [Language.html, .markdown].allSatisfy({ (try? partialOrBuiltIn(named: name, in: $0)) == nil })
        else { return }
        do { _ = try partialOrBuiltIn(named: name, in: .plain) } catch {
            throw TemplateError(error.message, file: template.file, line: partial.line)
        }
    }

    private mutating func add(_ file: TemplateFile) throws {
        let parts = file.path.pieces(separatedBy: "/")
        let folder = parts.count > 1 ? parts[0] : ""
        let inner = parts.dropFirst().joined(separator: "/")
        if file.language == .markdown, folder != "static" { hasMarkdown = true }
        switch folder {
        case "static" where file.isLiquid:
            staticTemplates[String(inner.dropLast(".liquid".count))] = try file.template()
        case "static": staticFiles[inner] = file.contents
        case _ where file.isLeftover: break
        case "partials":
            partials[file.isLiquid ? String(inner.dropLast(".liquid".count)) : inner] = try file.template()
        case _ where file.language == nil && !Self.folders.contains(folder): break
        case _ where !Self.folders.contains(folder) || parts.count > 2:
            let advice = Self.folders.nearest(to: folder.lowercased()).flatMap {
                $0 == folder ? nil : "; did you mean \($0)/?"
            }
            ignore(
                file,
                "a template has to lie directly in \(Self.folders.dropLast().map { $0 + "/" }.listed())\(advice ?? "")"
            )
        case _ where file.language == nil || (file.language == .plain && folder != "pages"):
            ignore(file, "a template here ends in .html or .md" + (folder == "pages" ? ", or in .txt" : ""))
        case "entries": try entries[file.name].add(file)
        case "inlines": try inlines[file.name].add(file)
        case "pages": try pages[file.name].add(file)
        default: try addNode(file)
        }
    }

    private mutating func addNode(_ file: TemplateFile) throws {
        let name = NodeName(file.name)
        let slot = name.slot
        if let meant = name.meant {
            return ignore(file, "there is no node \"\(file.name)\"; did you mean \(meant)?")
        }
        guard !slot.isPart || file.language == .html else {
            return ignore(
                file, "Markdown has no way to write a \(slot.rawValue) by itself, so this has to be .html")
        }
        try nodes[name, default: Variants()].add(file)
    }

    private mutating func ignore(_ file: TemplateFile, _ reason: String) {
        findings.append(
            Finding(.template, "the file is not used: \(reason)", at: Finding.Place(file: file.label)))
    }

    /// A partial's suffix may be left out where it is that of the template which asks for it.
    func partial(named name: String, in language: Language) -> Template? {
        let suffix = language == .html ? ".html" : language == .markdown ? ".md" : ".txt"
        return partials[name + suffix] ?? partials[name]
    }
}

extension Template {
    /// Whether it is sure to write all the words and the address of any node in the slot.
    fileprivate func showsAll(in slot: Slot) -> Bool {
        guard !alwaysWrites("next") else { return true }
        return switch slot {
        case .hr: true
        case .hyperlink: alwaysWrites("content") && alwaysWrites("node.url")
        case .image, .media, .asset, .disclosure: false
        default: Slot.nodes.contains(slot) && alwaysWrites("content")
        }
    }
}

extension TemplateSet.Variants {
    fileprivate mutating func add(_ file: TemplateFile) throws {
        let template = try file.template()
        switch file.language {
        case .html: html = template
        case .markdown: markdown = template
        default: text = template
        }
    }
}

/// One file in a folder of templates.
private struct TemplateFile {
    private static let languages: [String: Language] = [
        "html": .html, "htm": .html, "md": .markdown, "markdown": .markdown, "txt": .plain,
    ]

    let path: String
    let label: String
    let contents: FolderFile.Contents
    let limits: Limits

    /// Editors highlight a file as Liquid if `.liquid` follows its suffix.
    var isLiquid: Bool { Path.suffix(of: path) == "liquid" }
    private var plainPath: String { isLiquid ? String(path.dropLast(".liquid".count)) : path }
    var name: String { Path.stem(of: plainPath) }
    var language: Language? { Self.languages[Path.suffix(of: plainPath)] ?? (isLiquid ? .html : nil) }

    /// What editors, file managers and repositories leave in a folder.
    var isLeftover: Bool {
        path.hasSuffix("~") || ["bak", "orig", "db", "ini"].contains(Path.suffix(of: path))
            || ["README", "LICENSE"].contains(name.uppercased())
    }

    func text() throws -> String {
        let bytes = try contents.bytes(limit: limits.templateBytes)
        do { return try SourceInput(name: label, buffer: bytes).text() } catch {
            throw TemplateError(error.message, file: label, line: error.line)
        }
    }

    func template() throws -> Template {
        var source = try text()
        if language == .html || language == .markdown {
            // An editor ends a file with a line break, which is no part of an inline entry or a link.
            let lines = source.lines
            source = lines.dropLast(lines.reversed().prefix(while: \.trimmed.isEmpty).count).joined(
                separator: "\n")
        }
        return try Template(source, file: label, limits: limits)
    }
}

extension Template {
    /// What the template reads of `entry`, without that first name.
    var entryPaths: [Reference] {
        guard !names.defined.contains("entry") else { return [] }
        return names.variables.filter { $0.path.count > 1 && $0.path[0] == "entry" }.map {
            Reference(path: Array($0.path.dropFirst()), line: $0.line)
        }
    }
}
