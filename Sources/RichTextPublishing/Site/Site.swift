import RichTextModel
import RichTextRender
import RichTextSystem

/// A folder of pages that link to each other, with copies of the assets that they use.
///
/// It is the `InlineProvider` of the renderer that writes it.
package final class Site: InlineProvider {
    /// A file that would replace one of the inputs.
    package struct WouldOverwrite: Error, CustomStringConvertible {
        package let path: String
        package var description: String { "\(path) is an input, and is not overwritten" }

        package init(path: String) { self.path = path }
    }

    package let plan: SitePlan
    private let folder: String
    private let assetFolder: String?
    private let base: (any InlineProvider)?
    /// For the address of each asset that was used, the file to copy and its path in the site, if it is there.
    private let assets: Monitor<[String: (source: String, path: String)?]> = Monitor([:])

    package init(_ plan: SitePlan, folder: String, assetFolder: String?, base: (any InlineProvider)?) {
        self.plan = plan
        self.folder = folder
        self.assetFolder = assetFolder
        self.base = base
    }

    package func inlines(for resource: Resource, in context: ProviderContext) -> [RichTextNode]? {
        base?.inlines(for: resource, in: context)
    }

    package func address(for resource: Resource, in context: ProviderContext) -> String? {
        if let address = base?.address(for: resource, in: context) { return address }
        let path =
            resource.file.flatMap(copyPath) ?? plan.path(of: resource, locale: context.environment.locale)
        return path.map { FileName.address(of: $0, from: context.environment[CurrentFile.self]) }
    }

    private func copyPath(for file: AssetFile) -> String? {
        guard let assetFolder else { return nil }
        return assets.withLock { assets in
            if let known = assets[file.url] { return known?.path }
            let folder = "assets/" + String(Path.digest(of: file.url), radix: 36)
            let copy = Path.file(for: file.url, inside: assetFolder).map {
                (source: $0, path: folder + "/" + FileName.ofCopy(of: $0))
            }
            assets[file.url] = .some(copy)
            return copy?.path
        }
    }

    /// Writes the pages and then the assets, each file atomically. `didWrite` hears of each page, in order.
    ///
    /// Returns the addresses of the assets that the asset folder lacks, which stay remote.
    package func write(
        with writer: PageWriter, jobs: Int, protecting inputs: Set<FileStatus.Identity>,
        didWrite: ([PageWriter.Warning]) -> Void
    ) throws -> [String] {
        if let file = plan.files.first(where: {
            FileStatus(path: folder + "/" + $0.path).map { inputs.contains($0.identity) } == true
        }) {
            throw WouldOverwrite(path: folder + "/" + file.path)
        }
        try Path.createFolders(folder)
        try Parallel.map(plan.files, jobs: jobs) { file in
            Result {
                let output = try self.create(file.path)
                let warnings = try writer.write(file.page, resources: self.plan.resources, emit: output.write)
                try output.commit()
                return warnings
            }
        } consume: {
            didWrite(try $0.get())
        }

        let used = assets.withLock { $0.sorted { $0.key < $1.key } }
        for case (_, let copy?) in used {
            let (input, output) = (try File.open(copy.source), try create(copy.path))
            defer { input.close() }
            var chunk = ByteBuffer()
            while try input.readSome(into: &chunk) {
                try output.write(chunk)
                chunk.truncate(to: 0)
            }
            try output.commit()
        }
        return used.filter { $0.value == nil }.map(\.key)
    }

    private func create(_ path: String) throws(SystemError) -> AtomicFile {
        if path.utf8.contains(0x2F) { try Path.createFolders(folder + "/" + Path.folder(of: path)) }
        return try AtomicFile(folder + "/" + path, followsLinks: false)
    }
}
