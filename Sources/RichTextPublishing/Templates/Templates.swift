import RichTextLiquid
import RichTextModel
import RichTextSystem

/// Liquid templates for entries, nodes and pages. docs/templates.md describes the files and their variables.
///
///     var configuration = ProjectConfiguration()
///     configuration.templates = try Templates(["entries/product.html": "<b>{{ entry.name }}</b>"])
///     configuration.install(in: &renderer)
///
/// They are parsed once. A mistake is thrown as an error that names its file and line.
public struct Templates: Sendable {
    let set: TemplateSet

    /// Reads templates from memory, by their paths within a folder of templates.
    public init(_ files: [String: String], limits: Limits = Limits()) throws {
        set = try TemplateSet(files.mapValues { .bytes(ByteBuffer($0.utf8)) }, limits: limits)
    }

    /// Reads a folder of templates. A symbolic link that leads out of it is an error.
    public init(directory: String, limits: Limits = Limits()) throws {
        let prefix = directory.hasSuffix("/") ? directory : directory + "/"
        var files: [String: FolderFile.Contents] = [:]
        for path in try Self.paths(in: directory) {
            guard let file = Path.file(path, inside: directory) else {
                throw TemplateError("this is no file inside the folder of templates", file: prefix + path)
            }
            files[path] = .copy(of: file)
        }
        set = try TemplateSet(files, prefix: prefix, limits: limits)
    }

    /// The files of a folder that count. Of the hidden ones, those that web servers look for do.
    package static func paths(in directory: String) throws(SystemError) -> [String] {
        try Path.files(in: directory, alsoHidden: [".well-known", ".nojekyll", ".htaccess"])
    }

    /// The files of the built-in site.
    package static var builtInFiles: [String: String] { Look.siteFiles }

    /// Whether `--standalone` has a template to write in the terminal, or with `isText` in plain text.
    package func hasPages(isText: Bool) -> Bool {
        self.set.pages.values.contains { $0.markdown != nil || (isText && $0.text != nil) }
    }
}
