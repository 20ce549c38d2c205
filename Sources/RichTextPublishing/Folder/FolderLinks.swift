import RichTextLiquid
import RichTextModel
import RichTextRender

/// Gives the relative addresses of a folder's pages and assets, and remembers which assets were used.
final class FolderLinks: InlineProvider {
    /// What templates have made of the site's lists in this run.
    let picks: SharedList.Picks = SharedList.Picks()
    /// A file in the folder of assets, and the path of its copy.
    typealias Copy = (source: String, path: String)

    private let plan: FolderPlan
    private let assetFolder: AssetFolder?
    private let contents: any FolderContents
    /// The copy for the address of each asset that was used, or nil where its file is missing.
    private let copies: Monitor<[String: Copy?]> = Monitor([:])
    /// The same for every asset that was asked for, also by a render that isn't published as it is.
    private let lookups: Monitor<[String: Copy?]> = Monitor([:])

    init(_ plan: FolderPlan, contents: any FolderContents, assetFolder: AssetFolder?) {
        self.plan = plan
        self.contents = contents
        self.assetFolder = assetFolder
    }

    var siteMap: SiteMap? { contents.siteMap }

    /// How the current file links to what is served at an address from the folder's root.
    func address(fromRoot address: String, in context: ProviderContext) -> String? {
        let path = address.withoutQuery
        let target = (siteMap?.site.generator.staticFolder ?? "") + path.percentDecoded
        return contents.writtenAddress(of: target, from: context.environment[CurrentFile.self]).map {
            ($0.isEmpty ? "./" : $0) + address.dropFirst(path.count)
        }
    }

    func hasPage(for entry: Resource) -> Bool { plan.path(of: entry, locale: nil) != nil }

    func assetFolderHas(_ address: String) -> Bool { assetFolder?.file(for: address) != nil }

    var usedAssets: [(address: String, copy: Copy?)] {
        copies.withLock { $0.sorted { $0.key < $1.key }.map { ($0.key, $0.value) } }
    }

    func address(for resource: Resource, in context: ProviderContext) -> String? {
        // A picture beside a converted file has its address already, unless the folder of assets has it.
        let localAddress = (resource.pictureParts?.url).flatMap { LocalReference($0) == nil ? nil : $0 }
        let staysAsItIs = localAddress.map { assetFolder?.file(for: $0) == nil } ?? false
        let copy =
            staysAsItIs
            ? nil : copyPath(for: resource, isUsed: context.environment[PagePurpose.self] == .itself)
        guard let path = copy ?? plan.path(of: resource, locale: context.environment.locale) else { return nil }
        return contents.address(of: path, from: context.environment[CurrentFile.self])
    }

    /// Has the file at `source` copied to `path`, and returns where that is in the folder.
    func copy(_ source: String, to path: String) -> String {
        let copy = contents.pathOfCopy(at: path)
        copies.withLock { $0[path] = (source, copy) }
        return copy
    }

    private func copyPath(for asset: Resource, isUsed: Bool) -> String? {
        guard let assetFolder, let url = asset.file?.url else { return nil }
        let copy = lookups.withLock { lookups in
            if let known = lookups[url] { return known }
            let folder = "assets/" + String(FNV1a.of(url), radix: 36)
            let copy: Copy? = assetFolder.file(for: url).map {
                (source: $0, path: contents.pathOfCopy(at: folder + "/" + FileName.ofCopy(of: $0)))
            }
            lookups[url] = .some(copy)
            return copy
        }
        if isUsed { copies.withLock { $0[url] = .some(copy) } }
        return copy?.path
    }
}

/// The path of the file that is being written, which its links are relative to.
enum CurrentFile: RenderEnvironmentKey {
    static let defaultValue: String = ""
}
