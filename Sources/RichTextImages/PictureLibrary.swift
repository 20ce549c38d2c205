import RichTextModel
import RichTextRender
import RichTextSystem

/// Finds pictures in local folders or else by download, and draws them in a terminal.
///
///     var renderer = RichTextRenderer(target: TerminalTarget(width: 80, colors: .trueColor))
///     PictureLibrary(style: PictureStyle(.blocks), columns: 80, assetFolder: "assets").install(in: &renderer)
public final class PictureLibrary: Sendable {
    private typealias Loaded = Result<Picture, PictureError>

    /// The size of the cache, in pixels. Pictures that don't fit are decoded on each use.
    private static let cachedPixels: Int = 32 << 20

    private let style: PictureStyle
    private let folders: [String]
    private let downloader: PictureDownloader?
    /// False with only `documentFolders`: a remote picture is then left out without a warning.
    private let expectsRemotePictures: Bool
    private let pixelWidth: Int
    private let limits: Limits
    private let cache: Monitor<(pictures: [String: Loaded], pixels: Int)> = Monitor(([:], 0))

    /// Creates a library. Any number of renderers can share it.
    ///
    /// - Parameters:
    ///   - style: How pictures are drawn.
    ///   - columns: The widest layout. No picture is kept or fetched larger than that needs.
    ///   - assetFolder: The files of `contentful space export --download-assets`.
    ///   - documentFolders: Where relative addresses, such as those in Markdown, are looked up.
    ///   - downloader: Fetches what the folders lack. Without one, the network is never used.
    ///   - limits: The bounds on a picture's bytes and pixels.
    public init(
        style: PictureStyle, columns: Int, assetFolder: String? = nil, documentFolders: [String] = [],
        downloader: PictureDownloader? = nil, limits: Limits = Limits()
    ) {
        self.style = style
        folders = [assetFolder].compactMap(\.self) + documentFolders
        expectsRemotePictures = assetFolder != nil || downloader != nil
        self.downloader = downloader
        self.limits = limits
        // Rounding up lets windows of about the same width share the cache.
        let cellWidth = style.method == .blocks ? 8 : max(style.cell.x, 8)
        pixelWidth = (min(columns, Kitty.maximumCells) * cellWidth + 399) / 400 * 400
    }

    /// Makes the renderer draw pictures. One that can't be had keeps its placeholder, and gets a warning.
    public func install(in renderer: inout RichTextRenderer<TerminalTarget>) {
        renderer.override(\.imageRenderer) { [self] image, context, next in
            guard expectsRemotePictures || !image.url.lowercased().hasPrefix("http") else {
                return next(image, &context)
            }
            switch load(image) {
            case .success(let picture):
                context.box(.stack(spacing: 0)) { context in
                    context.draw(picture)
                    if !image.description.isEmpty {
                        context.render(view: TextView(image.label, role: .caption))
                    }
                }
            case .failure(let error):
                context.warn(error.rule, "the picture \(image.url.prefix(200)) is not shown: \(error.reason)")
                next(image, &context)
            }
        }
    }

    /// Downloads what the documents will show, a few pictures at a time. A first render tells which they are.
    package func prefetch(
        _ documents: [SourceDocument], resources: any ResourceResolver,
        renderer: RichTextRenderer<TerminalTarget>
    ) {
        prefetch(parts: documents.map { DocumentPart($0) }, resources: resources, renderer: renderer)
    }

    package func prefetch(
        parts: @autoclosure () -> [DocumentPart], resources: any ResourceResolver,
        renderer: RichTextRenderer<TerminalTarget>
    ) {
        guard downloader != nil else { return }
        var survey = renderer
        survey.override(\.imageRenderer) { image, context, _ in context.report(Images.self, [image]) }
        var seen: Set<String> = []
        let shown = survey.record(parts(), resources: resources).preferences[Images.self]
        let images = shown.filter { seen.insert($0.url).inserted }
        Parallel.map(images, jobs: 4, { _ = self.load($0) }, consume: { _ in })
    }

    private enum Images: RenderPreferenceKey {
        static let defaultValue: [ImageView] = []
        static func reduce(_ images: inout [ImageView], with next: [ImageView]) { images += next }
    }

    private func load(_ image: ImageView) -> Loaded {
        let path = folders.lazy.compactMap { Path.file(for: image.url, inside: $0) }.first
        // A file that is saved again gets another key, and so is read again.
        let key = image.url + (path.flatMap(FileStatus.init(path:)).map { " \($0.version)" } ?? "")
        if let known = cache.withLock({ $0.pictures[key] }) { return known }
        let loaded = Result { () throws(PictureError) in
            let bitmap = try bitmap(for: image, path: path)
            let width = min(bitmap.width, pixelWidth)
            let height = min(max(bitmap.height * width / bitmap.width, 1), 4000)
            return Picture(
                bitmap: bitmap.scaled(width: width, height: height), identity: FNV1a.of(key),
                style: style)
        }
        cache.withLock { cache in
            let pixels = (try? loaded.get().bitmap.pixels.count) ?? 0
            if cache.pixels + pixels <= Self.cachedPixels {
                cache.pictures[key] = loaded
                cache.pixels = cache.pixels + pixels
            }
        }
        return loaded
    }

    private func bitmap(for image: ImageView, path: String?) throws(PictureError) -> Bitmap {
        if let path {
            let file: ByteBuffer
            do { file = try File.contents(of: path, limit: limits.pictureBytes) } catch {
                throw PictureError(error.description)
            }
            return try Bitmap(decoding: file, limits: limits)
        }
        guard let downloader, let address = AddressPolicy(schemes: ["http", "https"]).check(image.url),
            address.lowercased().hasPrefix("http")
        else {
            throw PictureError(
                folders.isEmpty
                    ? "it has no web address" : "its file is not in \(folders.joined(separator: " or "))")
        }
        return try downloader.picture(
            at: address, width: min(image.width ?? pixelWidth, pixelWidth), limits: limits)
    }
}
