import RichTextModel
import RichTextSystem

/// The files below a folder of inputs, without those that a site generator wouldn't make pages of.
package struct ContentFolder: Sendable {
    /// Only Jekyll and Eleventy use these names, so they need no settings beside them.
    private static let reservedFolders: Set<String> = ["_site", "_layouts", "_includes", "_data", "_plugins"]

    /// The paths below the folder, in their order.
    package private(set) var files: [String] = []
    private let path: String
    private var rulesByFile: [String: FileRules] = [:]
    /// The files that are left out, each with what a message calls it: its folder, or else itself.
    private var skipped: [(file: String, name: String)] = []
    /// The files that their project keeps to itself.
    private var withheld: Set<String> = []

    /// It throws where the folder, or the settings of its project, can't be read.
    package init(_ path: String) throws {
        self.path = path
        let projects = GeneratorProjects()
        let root = Path.standardized(path)
        for file in try Path.files(in: path) {
            switch try Self.treatment(of: file, in: root, projects: projects) {
            case .content(let rules):
                files.append(file)
                rulesByFile[file] = rules
            case .support:
                skipped.append((file, file.pathParts[0]))
            case .excluded:
                skipped.append((file, file))
                withheld.insert(file)
            }
        }
    }

    private static func treatment(of file: String, in root: String, projects: GeneratorProjects) throws
        -> FileTreatment
    {
        if file.pathParts.dropLast().contains(where: reservedFolders.contains) { return .support }
        return try projects.treatment(of: root + "/" + file, namedFolder: root)
    }

    package func rules(for file: String) -> FileRules {
        var rules = rulesByFile[file] ?? FileRules()
        rules.mayCopy = { [withheld] in !withheld.contains($0) }
        return rules
    }

    /// Whether a page's link to a file may bring that into a site or a space.
    package func mayCopy(_ file: String) -> Bool { !withheld.contains(file) }

    /// Names what was left out although it has one of these extensions.
    package func note(forSuffixes suffixes: [String]) -> Finding? {
        let missed = skipped.filter { suffixes.contains(Path.suffix(of: $0.file)) }
        guard !missed.isEmpty else { return nil }
        let message = """
            left out \(counted(missed.count, "file")) in \(missed.map(\.name).uniqued().listed(atMost: 10)), which a site \
            generator makes no pages of; to read such a file or folder, name it by itself
            """
        return Finding(.foldersSkipped, message, severity: .note, at: Finding.Place(file: path))
    }
}
