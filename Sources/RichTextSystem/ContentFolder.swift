import RichTextModel

/// The files below a folder of inputs, without a site generator's layouts and the site that it has built.
package struct ContentFolder {
    /// A site generator, known by a file at the root of its project.
    private struct Generator {
        let markers: [String]
        /// The folders beside that file which hold no content.
        let folders: [String]
    }

    /// Only Jekyll and Eleventy use these names, so they need no marker.
    private static let reservedFolders: Set<String> = ["_site", "_layouts", "_includes", "_data", "_plugins"]

    private static let generators: [Generator] = [
        Generator(markers: ["_config.yml", "_config.yaml", "_config.toml"], folders: ["vendor"]),
        Generator(markers: ["hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json"], folders: hugoFolders),
        Generator(markers: ["mkdocs.yml", "mkdocs.yaml"], folders: ["site", "overrides", "venv"]),
        Generator(markers: ["docusaurus.config.js", "docusaurus.config.ts"], folders: ["build", "static"]),
    ]

    /// Zola's projects look the same, but for `templates`.
    private static let hugoFolders: [String] = [
        "archetypes", "assets", "data", "i18n", "layouts", "public", "resources", "static", "templates",
        "themes",
    ]

    /// The paths below the folder, in their order.
    package private(set) var files: [String] = []
    private let path: String
    /// The files that are left out, each with the folder that is the reason.
    private var skipped: [(file: String, folder: String)] = []

    package init(_ path: String) throws(SystemError) {
        self.path = path
        let all = try Path.files(in: path)
        let generated = Self.generatedFolders(among: all)
        for file in all {
            if let folder = Self.skippedFolder(of: file, generated: generated) {
                skipped.append((file, folder))
            } else {
                files.append(file)
            }
        }
    }

    /// Names the folders that were left out although they have files with one of these extensions.
    package func note(forSuffixes suffixes: [String]) -> Finding? {
        let missed = skipped.filter { suffixes.contains(Path.suffix(of: $0.file)) }
        guard !missed.isEmpty else { return nil }
        let folders = missed.map(\.folder).uniqued().listed(atMost: 10)
        let message = """
            left out \(counted(missed.count, "file")) in \(folders), where a site generator keeps its layouts or \
            its output; to read such a folder, name it by itself
            """
        return Finding(.foldersSkipped, message, severity: .note, at: Finding.Place(file: path))
    }

    /// The paths of the folders that belong to a generator whose marker is among the files.
    private static func generatedFolders(among files: [String]) -> Set<String> {
        var folders: Set<String> = []
        for file in files {
            let name = file.suffix(after: "/") ?? file
            if let root = hugoRoot(of: file, named: name),
                files.contains(where: { $0.hasPrefix(root + "content/") })
            {
                folders.formUnion(hugoFolders.map { root + $0 })
            } else if let generator = generators.first(where: { $0.markers.contains(name) }) {
                folders.formUnion(generator.folders.map { file.dropLast(name.count) + $0 })
            }
        }
        return folders
    }

    /// Hugo also reads `config.toml`, and a folder of settings. Other tools use those names too, so they count only
    /// beside a folder `content`.
    private static func hugoRoot(of settingsFile: String, named name: String) -> String? {
        guard name.hasPrefix("config.") || name.hasPrefix("hugo.") else { return nil }
        guard ["toml", "yaml", "yml"].contains(Path.suffix(of: name)) else { return nil }
        var folders = settingsFile.pathParts.dropLast()
        if folders.suffix(2) == ["config", "_default"] { folders.removeLast(2) }
        return folders.map { $0 + "/" }.joined()
    }

    private static func skippedFolder(of file: String, generated: Set<String>) -> String? {
        var folder = ""
        for name in file.pathParts.dropLast() {
            folder += folder.isEmpty ? name : "/" + name
            if reservedFolders.contains(name) || generated.contains(folder) { return folder }
        }
        return nil
    }
}
