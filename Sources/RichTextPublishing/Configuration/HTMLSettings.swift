import RichTextModel
import RichTextRender

/// The `html` section of a configuration.
struct HTMLSettings: Sendable {
    private var classes: [String: String] = [:]
    private var attributes: [String: [String: String]] = [:]
    private var images: HTMLTarget.ImageOptions?

    init(_ section: Setting) throws(SettingError) {
        for setting in try section.members() {
            switch setting.name {
            case "classes":
                for element in try setting.members() {
                    classes[element.name] = try element.expect(\.string, "a string")
                }
            case "attributes":
                for element in try setting.members() {
                    for attribute in try element.members() {
                        guard HTMLTarget.isAttributeName(attribute.name) else {
                            throw SettingError(attribute.key, "is no name for an attribute")
                        }
                        attributes[element.name, default: [:]][attribute.name] = try attribute.expect(
                            \.text, "a string")
                    }
                }
            case "images": images = try Self.images(setting)
            default: throw .unknownKey(setting.key, known: ["classes", "attributes", "images"])
            }
        }
    }

    private static func images(_ section: Setting) throws(SettingError) -> HTMLTarget.ImageOptions {
        var images = HTMLTarget.ImageOptions()
        for setting in try section.members() {
            switch setting.name {
            case "widths":
                images.widths = try setting.list(
                    { $0.int(in: 1...4_000) }, "an array of numbers from 1 to 4000")
            case "sizes": images.sizes = try setting.expect(\.string, "a string")
            case "format":
                images.format = try setting.expect(
                    { $0.string.flatMap(ImageAddress.Format.init) }, "jpg, png, webp, gif or avif")
            case "quality":
                images.quality = try setting.expect({ $0.int(in: 1...100) }, "a number from 1 to 100")
            case "lazy": images.loadsLazily = try setting.bool()
            default: throw .unknownKey(setting.key, known: ["widths", "sizes", "format", "quality", "lazy"])
            }
        }
        return images
    }

    /// The elements that the built-in renderers write.
    private static let elements: [String] = [
        "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "hr", "table", "thead",
        "tbody", "tr",
        "th", "td", "a", "strong", "em", "u", "s", "sup", "sub", "code", "pre", "pre code", "span", "figure",
        "img",
        "figcaption", "video", "audio", "div", "section", "nav", "details", "summary",
    ]
    /// What people write for those: other elements, and the names of nodes.
    private static let synonyms: [String: String] = [
        "b": "strong", "bold": "strong", "i": "em", "italic": "em", "del": "s", "strike": "s", "paragraph": "p",
        "hyperlink": "a", "link": "a", "image": "img", "quote": "blockquote", "heading": "h2", "list": "ul",
    ]

    /// The keys that no built-in element can match.
    var findings: [Finding] {
        let keys =
            classes.keys.sorted().map { ("classes", $0) } + attributes.keys.sorted().map { ("attributes", $0) }
        return keys.compactMap { section, key in
            Self.fault(inKey: key).map {
                Finding(.configuration, "html.\(section).\(key): \($0.message)", severity: $0.severity)
            }
        }
    }

    private static func fault(inKey key: String) -> (message: String, severity: Finding.Severity)? {
        let ownClasses = HTMLTarget.classNames.map { "." + $0 }
        let isOwnClass = ownClasses.contains(key) || key.hasPrefix(".language-") || key.hasPrefix(".rt-is-")
        guard !elements.contains(key), !isOwnClass else { return nil }
        let isOneName = key.utf8.dropFirst(key.hasPrefix(".") ? 1 : 0).allSatisfy {
            $0.isAlphanumeric || $0 == "-" || $0 == "_"
        }
        guard isOneName else { return ("a key is one element or one class, and no selector", .warning) }
        let nearest = synonyms[key.lowercased()] ?? (elements + ownClasses).nearest(to: key.lowercased())
        // A renderer of the user's own may write any element.
        guard let nearest else { return ("no built-in renderer writes this element or class", .note) }
        return ("no built-in renderer writes this; did you mean \(nearest)?", .warning)
    }

    /// What was set in code wins.
    func apply(to target: inout HTMLTarget) {
        if !classes.isEmpty { target.classes.merge(classes) { own, _ in own } }
        if !attributes.isEmpty { target.attributes.merge(attributes) { own, _ in own } }
        if let images, target.images == HTMLTarget.ImageOptions() { target.images = images }
    }
}
