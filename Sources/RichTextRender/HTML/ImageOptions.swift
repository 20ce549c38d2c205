import RichTextModel

extension HTMLTarget {
    /// How pictures are written. All but `loadsLazily` apply only to those that Contentful's Images API serves.
    public struct ImageOptions: Sendable, Hashable {
        /// The widths in pixels for `srcset`. Those below the picture's own are used, and with none it has no `srcset`.
        public var widths: [Int] = [480, 960, 1440, 1920]
        /// How wide the page shows a picture, for `sizes`.
        public var sizes: String = "(max-width: 48rem) 100vw, 48rem"
        /// The format to convert to.
        public var format: ImageAddress.Format?
        /// The quality, from 1 to 100.
        public var quality: Int?
        /// Whether a picture is loaded only when it is about to be seen.
        public var loadsLazily: Bool = true

        /// Creates the default options.
        public init() {}

        /// The values of `src` and `srcset` for a picture whose address has passed the policy.
        func sources(for image: ImageView, at source: String) -> (source: String, set: String?) {
            guard var address = ImageAddress(source), address.isWorthScaling else { return (source, nil) }
            if let format { address = address.format(format) }
            if let quality { address = address.quality(quality) }
            let full = address.string

            // An address may ask for a size of its own, which the smaller versions must keep the shape of.
            let asked = ["w", "h"].map {
                address[$0].flatMap { Int($0) }.flatMap { (1...4_000).contains($0) ? Double($0) : nil }
            }
            let ratio = image.width.flatMap { width in image.height.map { Double(width) / Double(max($0, 1)) } }
            let derived = asked[1].flatMap { height in ratio.map { (height * $0).rounded() } }
            guard let width = asked[0] ?? derived ?? image.width.map(Double.init), !full.hasSuffix(",") else {
                return (full, nil)
            }
            let smaller = widths.sorted().filter { (1...4_000).contains($0) && Double($0) < width }.map {
                step in
                let scaled =
                    asked[1].map { address.height(Int(($0 * Double(step) / width).rounded())) } ?? address
                return "\(scaled.width(step).string) \(step)w, "
            }
            return (full, smaller.isEmpty ? nil : smaller.joined() + "\(full) \(JSONValue(width).json)w")
        }
    }
}
