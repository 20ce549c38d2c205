import RichTextModel
import RichTextRender
import RichTextSystem

/// Gives the relative addresses of a folder's pages and assets, and remembers which assets were used.
final class FolderLinks: InlineProvider {
    /// A file in the folder of assets, and the path of its copy.
    typealias Copy = (source: String, path: String)

    private let plan: FolderPlan
    private let assetFolder: String?
    /// The copy for the address of each asset that was used, or nil where its file is missing.
    private let copies: Monitor<[String: Copy?]> = Monitor([:])

    init(_ plan: FolderPlan, assetFolder: String?) {
        self.plan = plan
        self.assetFolder = assetFolder
    }

    var usedAssets: [(address: String, copy: Copy?)] {
        copies.withLock { $0.sorted { $0.key < $1.key }.map { ($0.key, $0.value) } }
    }

    func address(for resource: Resource, in context: ProviderContext) -> String? {
        let path =
            resource.file.flatMap(copyPath) ?? plan.path(of: resource, locale: context.environment.locale)
        return path?.relativeAddress(from: context.environment[CurrentFile.self])
    }

    private func copyPath(for file: AssetFile) -> String? {
        guard let assetFolder else { return nil }
        return copies.withLock { copies in
            if let known = copies[file.url] { return known?.path }
            let folder = "assets/" + String(Path.digest(of: file.url), radix: 36)
            let copy = Path.file(for: file.url, inside: assetFolder).map {
                (source: $0, path: folder + "/" + FileName.ofCopy(of: $0))
            }
            copies[file.url] = .some(copy)
            return copy?.path
        }
    }
}

/// The path of the file that is being written, which its links are relative to.
enum CurrentFile: RenderEnvironmentKey {
    static let defaultValue: String = ""
}
