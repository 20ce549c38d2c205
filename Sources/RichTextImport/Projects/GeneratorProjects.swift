import RichTextModel
import RichTextSystem

/// What a site generator does with a file of its project.
enum FileTreatment {
    /// A page, which these rules may still hold back, or a file beside the pages.
    case content(FileRules)
    /// A layout, a static file or the built site. It is no page, but a page may use it.
    case support
    /// Nothing of it is published.
    case excluded

    /// For a file that lies outside a project's content. A page may use a picture there, but not another text.
    static func outsideContent(_ path: String) -> FileTreatment {
        MarkdownReader().suffixes.contains(Path.suffix(of: path)) ? .excluded : .support
    }
}

/// The project of one site generator, with the rules of that generator's own documentation.
protocol GeneratorProject: AnyObject {
    /// Nil unless the folder, which has these names in it, is the root of such a project.
    init?(root: String, names: Set<String>) throws
    /// `path` is below the root.
    func treatment(of path: String) -> FileTreatment
}

/// Finds the project that a file is in.
package final class GeneratorProjects {
    private typealias Found = (root: String, project: any GeneratorProject)

    private static var kinds: [any GeneratorProject.Type] {
        [HugoSources.self, MkDocsSources.self, JekyllSources.self, DocusaurusSources.self]
    }

    private var byFolder: [String: Found?] = [:]

    package init() {}

    /// The rules for a file that was given by name, and so is read whatever its project excludes.
    package func rules(forFileAt path: String) throws -> FileRules {
        let file = Path.standardized(path)
        guard let (root, project) = try project(in: Self.parent(of: file)),
            case .content(let rules) = project.treatment(of: String(file.dropFirst(root.count + 1)))
        else { return FileRules() }
        return rules
    }

    /// Both paths are absolute. Where the folder that the user named is itself no content, its project has no say.
    func treatment(of file: String, namedFolder: String) throws -> FileTreatment {
        guard let (root, project) = try project(in: Self.parent(of: file)) else { return .content(FileRules()) }
        if namedFolder.count > root.count {
            let anyPage = namedFolder.dropFirst(root.count + 1) + "/index.md"
            guard case .content = project.treatment(of: String(anyPage)) else { return .content(FileRules()) }
        }
        return project.treatment(of: String(file.dropFirst(root.count + 1)))
    }

    /// The project whose root is the folder or the nearest one above it, within the same repository.
    private func project(in folder: String) throws -> Found? {
        if let known = byFolder[folder] { return known }
        let names = Set((try? Path.names(in: folder)) ?? [])
        var found: Found?
        for kind in Self.kinds where found == nil {
            found = try kind.init(root: folder, names: names).map { (folder, $0) }
        }
        let isTop = folder.isEmpty || names.contains(".git")
        let outer = isTop ? nil : try project(in: Self.parent(of: folder))
        // A theme has settings of its own, but it is a part of the project around it.
        if let outer,
            case .support = outer.project.treatment(of: folder.dropFirst(outer.root.count + 1) + "/index.html"),
            folder.pathParts.contains("themes")
        {
            found = nil
        }
        byFolder[folder] = .some(found ?? outer)
        return found ?? outer
    }

    private static func parent(of path: String) -> String {
        String(path.dropLast((path.suffix(after: "/")?.count ?? path.count) + 1))
    }
}

extension String {
    /// Whether this path is `folder` or lies below it. Every path lies below the empty folder.
    func isWithin(_ folder: String) -> Bool {
        pathParts.starts(with: folder.pathParts.filter { $0 != "." })
    }

    /// This path without the folder that it lies below.
    func path(below folder: String) -> String {
        pathParts.dropFirst(folder.pathParts.count { $0 != "." }).joined(separator: "/")
    }
}
