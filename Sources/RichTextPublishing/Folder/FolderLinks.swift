import RichTextModel
import RichTextRender
import RichTextSystem

/// Gives the relative addresses of a folder's pages and assets, and remembers which assets were used.
final class FolderLinks: InlineProvider {
    /// A file in the folder of assets, and the path of its copy.
    typealias Copy = (source: String, path: String)

    private let plan: FolderPlan
    private let pagePaths: Set<String>
    private let assetFolder: AssetFolder?
    private let contents: any FolderContents
    /// The copy for the address of each asset that was used, or nil where its file is missing.
    private let copies: Monitor<[String: Copy?]> = Monitor([:])

    init(_ plan: FolderPlan, contents: any FolderContents, assetFolder: AssetFolder?) {
        self.plan = plan
        self.contents = contents
        self.assetFolder = assetFolder
        pagePaths = Set(plan.pathsByInput.values)
    }

    var overrulesConfiguration: Bool { contents.overrulesConfiguration }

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

    var usedAssets: [(address: String, copy: Copy?)] {
        copies.withLock { $0.sorted { $0.key < $1.key }.map { ($0.key, $0.value) } }
    }

    func address(for resource: Resource, in context: ProviderContext) -> String? {
        // A picture beside a converted file has its address already, unless the folder of assets has it.
        let localAddress = (resource.pictureParts?.url).flatMap { LocalReference($0) == nil ? nil : $0 }
        let staysAsItIs = localAddress.map { assetFolder?.file(for: $0) == nil } ?? false
        let copy = staysAsItIs ? nil : copyPath(for: resource)
        guard let path = copy ?? plan.path(of: resource, locale: context.environment.locale) else { return nil }
        return contents.address(of: path, from: context.environment[CurrentFile.self])
    }

    /// A converted file whose links lead to the pages of other inputs, and to copies of the files beside it.
    func relinked(_ body: SourceDocument, at pagePath: String) -> SourceDocument {
        guard body.isConverted, !body.origin.name.isEmpty else { return body }
        func moved(_ address: String) -> String {
            guard let reference = LocalReference(address) else { return address }
            let page = reference.files(beside: body.origin.name).lazy.compactMap { self.plan.pathsByInput[$0] }
                .first
            guard let path = page ?? copyPath(for: reference, beside: body),
                let moved = contents.writtenAddress(of: path, from: pagePath)
            else { return address }
            return moved + reference.suffix
        }
        var body = body
        body.document = body.document.rewritten { node in
            switch node {
            case .hyperlink(let link):
                return [.hyperlink(HyperlinkNode(uri: moved(link.uri), link.content, data: link.data))]
            case .embeddedBlock(var embed), .embeddedInline(var embed):
                guard var picture = embed.target.resolved, let url = picture.pictureParts?.url else {
                    return [node]
                }
                picture.fields["file"] = [
                    "url": JSONValue(moved(url)),
                    "contentType": JSONValue(picture.file?.mediaType ?? "image/*"),
                ]
                embed.target = ResourceLink(picture)
                return [node.isInline ? .embeddedInline(embed) : .embeddedBlock(embed)]
            default: return [node]
            }
        }
        return body
    }

    /// Only a file inside the folder of inputs is copied, to the same place in the output.
    private func copyPath(for reference: LocalReference, beside body: SourceDocument) -> String? {
        guard let relative = body.origin.relativePath,
            let root = Path.resolved(String(body.origin.name.dropLast(relative.count)) + "."),
            let source = Path.file(Path.folder(of: relative) + "/" + reference.path, inside: root),
            case let path = String(source.dropFirst(root.count + 1)),
            !("/" + path).contains("/."), !pagePaths.contains(path)
        else { return nil }
        let copy = contents.pathOfCopy(at: path)
        copies.withLock { $0[path] = (source, copy) }
        return copy
    }

    private func copyPath(for asset: Resource) -> String? {
        guard let assetFolder, let file = asset.file else { return nil }
        return copies.withLock { copies in
            if let known = copies[file.url] { return known?.path }
            let folder = "assets/" + String(FNV1a.of(file.url), radix: 36)
            let copy = assetFolder.file(for: file.url).map {
                (source: $0, path: contents.pathOfCopy(at: folder + "/" + FileName.ofCopy(of: $0)))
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
