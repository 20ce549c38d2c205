import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// The configuration file, the theme, and the options that all renderers share.
struct Settings {
    static let options: [Option] = [.config, .templates, .float, .assets, .allowScheme, .theme]

    let configuration: ProjectConfiguration
    /// The file as it was written.
    let configurationJSON: JSONObject
    let theme: Theme
    let assetFolder: String?

    init(_ arguments: Arguments) throws {
        let file = try arguments[.config].map {
            try Self.read($0) { (json: $0, read: try ProjectConfiguration(json: $0)) }
        }
        configurationJSON = file?.json.object ?? [:]
        var configuration = file?.read ?? ProjectConfiguration()
        configuration.templates = try Self.templateFolder(in: arguments, configuration).map { folder in
            guard FileStatus(path: folder)?.isFolder ?? false else {
                throw Failure("there is no folder of templates \(folder)")
            }
            return try Templates(directory: folder)
        }
        self.configuration = configuration
        theme = try arguments[.theme].map(Self.theme) ?? configuration.theme ?? .default
        assetFolder = arguments[.assets]
        if let assetFolder, !(FileStatus(path: assetFolder)?.isFolder ?? false) {
            throw Failure("--assets: there is no folder \(assetFolder)")
        }
    }

    static func configuration(in arguments: Arguments) throws -> ProjectConfiguration {
        try arguments[.config].map { try read($0, as: ProjectConfiguration.init) } ?? ProjectConfiguration()
    }

    private static func templateFolder(in arguments: Arguments, _ configuration: ProjectConfiguration)
        -> String?
    {
        if let folder = arguments[.templates] { return folder }
        guard let folder = configuration.templateFolder, let file = arguments[.config] else { return nil }
        let base = file.hasPrefix("{") ? "." : Path.folder(of: file)
        return folder.hasPrefix("/") || base == "." ? folder : base + "/" + folder
    }

    /// A configuration that can't be read names none. That is reported where it is read for use.
    static func templateFolder(in arguments: Arguments) -> String? {
        // A pipe can be read only once.
        let isFile = arguments[.config].flatMap { FileStatus(path: $0)?.isRegular } ?? false
        let configuration = isFile ? try? configuration(in: arguments) : nil
        return templateFolder(in: arguments, configuration ?? ProjectConfiguration())
    }

    /// The files among the templates as they are now, with those that were added since the last run.
    static func templateFiles(in arguments: Arguments) -> [String] {
        guard let folder = templateFolder(in: arguments) else { return [] }
        return ((try? Templates.paths(in: folder)) ?? []).map { folder + "/" + $0 }
    }

    /// The files that settings are read from.
    static func files(in arguments: Arguments) -> [String] {
        [arguments[.config], arguments[.theme].flatMap { Theme.named($0) == nil ? $0 : nil }].compactMap(\.self)
    }

    private static func theme(named name: String) throws -> Theme {
        if let theme = Theme.named(name) { return theme }
        guard FileStatus(path: name) != nil else {
            let names = Theme.builtIn.map(\.key).joined(separator: ", ")
            throw UsageError("--theme takes \(names) or a file, and not \"\(name)\"")
        }
        return try read(name, as: Theme.init)
    }

    private static func read<Value>(_ path: String, as make: (JSONValue) throws -> Value) throws -> Value {
        let isInline = path.hasPrefix("{")
        let bytes = isInline ? ByteBuffer(path.utf8) : try File.contents(of: path, limit: 16 << 20)
        do {
            return try make(JSONValue(bytes, limits: Limits(), storesDocuments: false, keepsFractions: true))
        } catch let error as ReadingError where error.kind == .noRichText {
            throw Failure("\(path): the file is empty")
        } catch {
            throw Failure("\(isInline ? "--config" : path): \(error)")
        }
    }
}

extension Option {
    static let config: Option = Option(
        .output, "config", value: .file, "How content types are shown, and a theme: a file, or the JSON itself")
    static let templates: Option = Option(
        .output, "templates", value: .folder, "Liquid templates for entries, nodes and pages")
    static let float: Option = Option(
        .output, "float", value: .choice(["auto", "left", "right", "none"]),
        "Where embeds float. auto floats a narrow one that has enough text after it")
    static let assets: Option = Option(
        .output, "assets", value: .folder,
        "An export's downloaded files: to draw in the terminal, or to copy into the folder. With pull and import: where to put them"
    )
    static let allowScheme: Option = Option(
        .output, "allow-scheme", value: .text("SCHEME"),
        "Link this scheme too, beside http, https, mailto and tel. Can be repeated")
    static let theme: Option = Option(
        .terminal, "theme", value: .text("NAME", suggestions: Theme.builtIn.map(\.key)),
        "default, dark, light, ascii, or a theme file")
}
