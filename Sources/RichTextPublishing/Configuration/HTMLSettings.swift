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

    /// What was set in code wins.
    func apply(to target: inout HTMLTarget) {
        if !classes.isEmpty { target.classes.merge(classes) { own, _ in own } }
        if !attributes.isEmpty { target.attributes.merge(attributes) { own, _ in own } }
        if let images, target.images == HTMLTarget.ImageOptions() { target.images = images }
    }
}
