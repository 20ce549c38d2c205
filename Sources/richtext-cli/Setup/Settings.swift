import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// The configuration file, the theme, and the options that all renderers share.
struct Settings {
    static let options: [Option] = [.config, .float, .assets, .allowScheme, .theme]

    let configuration: ProjectConfiguration
    var rendering: RenderingConfiguration = RenderingConfiguration()
    let theme: Theme
    let assetFolder: String?

    init(_ arguments: Arguments) throws {
        configuration = try Self.configuration(in: arguments)
        theme = try arguments[.theme].map(Self.theme) ?? configuration.theme ?? .default
        assetFolder = arguments[.assets]
        if let assetFolder, FileStatus(path: assetFolder)?.isFolder != true {
            throw Failure("--assets: there is no folder \(assetFolder)")
        }
        let floats: [String?: FloatPolicy] = ["left": .always(.left), "right": .always(.right), "none": .never]
        rendering.floats = floats[arguments[.float]] ?? .automatic
        rendering.allowedSchemes.formUnion(arguments.values(of: .allowScheme).map { $0.lowercased() })
    }

    static func configuration(in arguments: Arguments) throws -> ProjectConfiguration {
        try arguments[.config].map { try read($0, as: ProjectConfiguration.init) } ?? ProjectConfiguration()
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
        let bytes = try File.contents(of: path, limit: 16 << 20)
        do { return try make(JSONValue(json: bytes.array)) } catch { throw Failure("\(path): \(error)") }
    }
}

extension Option {
    static let config: Option = Option(
        .output, "config", value: .file, "How content types are shown, and a theme")
    fileprivate static let float: Option = Option(
        .output, "float", value: .choice(["auto", "left", "right", "none"]),
        "Where embeds float. auto floats a narrow one that has enough text after it")
    static let assets: Option = Option(
        .output, "assets", value: .folder,
        "An export's downloaded files: to draw in the terminal, or to copy into the folder. With pull and import: where to put them"
    )
    static let allowScheme: Option = Option(
        .output, "allow-scheme", value: .text("SCHEME"),
        "Link this scheme too, beside http, https, mailto and tel. Can be repeated")
    fileprivate static let theme: Option = Option(
        .terminal, "theme", value: .text("NAME", suggestions: Theme.builtIn.map(\.key)),
        "default, dark, light, ascii, or a theme file")
}
