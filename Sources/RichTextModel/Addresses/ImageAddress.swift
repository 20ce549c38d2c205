/// The address of a picture at Contentful's Images API, which scales and converts it on request.
///
///     let thumbnail = ImageAddress(file.url)?.width(320).height(320).fit(.fill).format(.webp).string
///
/// A query that the address has already is kept, but for the parameters that you set.
public struct ImageAddress: Sendable, Hashable, CustomStringConvertible {
    /// A file format to convert to.
    public enum Format: String, Sendable, CaseIterable { case jpg, png, webp, gif, avif }

    /// How a picture is fitted into both a width and a height.
    public enum Fit: String, Sendable { case pad, fill, scale, crop, thumb }

    private let base: String
    private var parameters: [String]

    /// Returns nil for an address on any other host.
    public init?(_ address: String) {
        let address = address.withScheme
        guard ContentfulHosts.imagesAPI.contains(where: address.hasOrigin) else { return nil }
        base = address.withoutQuery
        let query = address.utf8.dropFirst(base.utf8.count).prefix { $0 != "#" }.dropFirst()
        parameters = query.split(separator: UInt8(ascii: "&")).map { String(decoding: $0, as: UTF8.self) }
    }

    /// The value of a parameter, such as `f` for the focus or `bg` for the background. Nil removes it.
    public subscript(name: String) -> String? {
        get {
            parameters.last { $0.hasPrefix(name + "=") }.map {
                String($0.dropFirst(name.count + 1)).percentDecoded
            }
        }
        set {
            parameters.removeAll { $0.hasPrefix(name + "=") }
            guard let newValue else { return }
            func encoded(_ text: String) -> String { text.percentEncoded { $0.isUnreserved || $0 == ":" } }
            parameters.append(encoded(name) + "=" + encoded(newValue))
        }
    }

    /// The address with a width in pixels, which is kept from 1 to 4,000.
    public func width(_ pixels: Int) -> ImageAddress { setting("w", String(min(max(pixels, 1), 4_000))) }

    /// The address with a height in pixels, which is kept from 1 to 4,000.
    public func height(_ pixels: Int) -> ImageAddress { setting("h", String(min(max(pixels, 1), 4_000))) }

    /// The address with a format.
    public func format(_ format: Format) -> ImageAddress { setting("fm", format.rawValue) }

    /// The address with a quality, which is kept from 1 to 100.
    public func quality(_ percent: Int) -> ImageAddress { setting("q", String(min(max(percent, 1), 100))) }

    /// The address with a way to fit.
    public func fit(_ fit: Fit) -> ImageAddress { setting("fit", fit.rawValue) }

    /// The whole address.
    public var string: String { parameters.isEmpty ? base : base + "?" + parameters.joined(separator: "&") }

    /// The whole address.
    public var description: String { string }

    /// False for SVG, which the API leaves alone, and for GIF, which it would make larger.
    package var isWorthScaling: Bool { !["svg", "gif"].contains(base.suffix(after: ".")?.lowercased()) }

    private func setting(_ name: String, _ value: String) -> ImageAddress {
        var address = self
        address[name] = value
        return address
    }
}
