import RichTextModel
import RichTextSystem

/// Makes the links in a Markdown or HTML file lead to the pages of the other inputs, and to copies of its pictures.
struct FileRelinker: Sendable {
    /// Where an address leads in the output.
    private enum Target {
        case path(String)
        /// An input that is withheld.
        case draft
    }

    private let links: FolderLinks
    private let contents: any FolderContents
    private let pathsByInput: [String: String]
    private let pagePaths: Set<String>
    private var inputs: InputFiles = InputFiles()
    /// The inputs that give their own addresses in their front matter, by those addresses.
    private var inputsByPermalink: [[String]: String] = [:]

    /// A plain folder goes into someone else's site, so there an address from the root is that site's to serve.
    private var ownsRoot: Bool { contents.siteMap != nil }

    /// `source` has the drafts too, so that a link to one is not taken for a link to an attachment.
    init(of source: RichTextSource, plan: FolderPlan, contents: any FolderContents, links: FolderLinks) {
        self.links = links
        self.contents = contents
        pathsByInput = plan.pathsByInput
        pagePaths = Set(pathsByInput.values)
        for file in source.documents where file.isFile && !file.origin.name.isEmpty {
            let name = file.origin.name
            inputs.add(name, relativePath: file.origin.relativePath, page: name)
            if let permalink = (file.frontMatter?["permalink"] ?? file.frontMatter?["url"])?.text {
                inputsByPermalink[permalink.pathParts] = name
            }
        }
    }

    /// `pagePath` is where the body's own page is written.
    func relinked(_ body: SourceDocument, at pagePath: String, reportingTo findings: inout [Finding])
        -> SourceDocument
    {
        guard body.isConverted, !body.origin.name.isEmpty else { return body }
        func moved(_ address: String, to path: String) -> String {
            let queryAndFragment = address.dropFirst(address.withoutQuery.count)
            return contents.writtenAddress(of: path, from: pagePath).map { $0 + queryAndFragment } ?? address
        }

        var relinked = body
        relinked.document = withCover(body, reportingTo: &findings).rewritten { node in
            switch node {
            case .hyperlink(let link):
                switch target(of: link.uri, in: body) {
                case .path(let path):
                    return [
                        .hyperlink(HyperlinkNode(uri: moved(link.uri, to: path), link.content, data: link.data))
                    ]
                case .draft:
                    let message = "\(link.uri) is a draft, so only the words of the link are shown"
                    findings.append(Finding(.brokenLink, message, at: body.place))
                    return link.content
                case nil: return [node]
                }
            case .embeddedBlock(var embed), .embeddedInline(var embed):
                guard let picture = embed.target.resolved, let url = picture.pictureParts?.url else {
                    return [node]
                }
                guard case .path(let path) = target(of: url, in: body) else {
                    if let note = note(onMissingPicture: url, in: body) { findings.append(note) }
                    return [node]
                }
                embed.target = ResourceLink(picture.moved(to: moved(url, to: path)))
                return [node.isInline ? .embeddedInline(embed) : .embeddedBlock(embed)]
            default: return [node]
            }
        }
        return relinked
    }

    /// A finished site shows the picture that the front matter names. Elsewhere it is only copied, for a theme to show.
    private func withCover(_ body: SourceDocument, reportingTo findings: inout [Finding]) -> RichTextDocument {
        var document = body.document
        guard let cover = body.frontMatter?.cover, let url = cover.pictureParts?.url else { return document }
        let isCopied = copyPath(for: url, in: body) != nil
        let isInBody = document.content.firstTarget { $0.resolved?.pictureParts?.url == url ? $0 : nil } != nil
        guard contents.siteMap?.site.kind == .html, !isInBody else { return document }
        if !isCopied, let note = note(onMissingPicture: url, in: body) {
            findings.append(note)
            return document
        }
        let startsWithTitle = document.content.first?.isTopHeading ?? false
        document.content.insert(.embed(ResourceLink(cover)), at: startsWithTitle ? 1 : 0)
        return document
    }

    private func target(of address: String, in body: SourceDocument) -> Target? {
        if let input = inputs.page(at: address, from: body.origin.name) ?? input(servedAt: address) {
            return pathsByInput[input].map(Target.path) ?? .draft
        }
        return copyPath(for: address, in: body).map(Target.path)
    }

    private func input(servedAt address: String) -> String? {
        guard ownsRoot, let reference = LocalReference(fromRoot: address) else { return nil }
        return inputsByPermalink[reference.path.pathParts] ?? inputs.page(servedAt: address)
    }

    /// Only a file inside the folder of inputs is copied, to the place that its address gives it.
    private func copyPath(for address: String, in body: SourceDocument) -> String? {
        guard let relative = body.origin.relativePath else { return nil }
        // Each has the folder to look in, below the root, and the path from there.
        let places: [(folder: String, path: String)]
        if let reference = LocalReference(address) {
            places = [("", Path.folder(of: relative) + "/" + reference.path)]
        } else if ownsRoot, let reference = LocalReference(fromRoot: address) {
            places = ["", "static/", "public/", "docs/"].map { ($0, reference.path) }
        } else {
            return nil
        }

        guard let root = Path.resolved(body.origin.name.dropLast(relative.count) + ".") else { return nil }
        for place in places {
            guard let source = Path.file(place.folder + place.path, inside: root) else { continue }
            let belowRoot = String(source.dropFirst(root.count + 1))
            let path = String(belowRoot.trimmingPrefix(place.folder))
            let isHidden = ("/" + belowRoot).contains("/.")
            let isWithheld = isHidden || !body.origin.fileRules.mayCopy(belowRoot)
            return isWithheld || pagePaths.contains(path) ? nil : links.copy(source, to: path)
        }
        return nil
    }

    private func note(onMissingPicture address: String, in body: SourceDocument) -> Finding? {
        let isLocal = LocalReference(address) ?? LocalReference(fromRoot: address) != nil
        guard ownsRoot, body.isFile, isLocal, !links.assetFolderHas(address) else { return nil }
        let message = "the picture \(address) is not in a folder of inputs, so the site has no copy of it"
        var note = Finding(.assetNotCopied, message, severity: .note, at: body.place)
        note.kind = "picture"
        return note
    }
}

extension Resource {
    /// The picture with another address.
    fileprivate func moved(to address: String) -> Resource {
        var picture = self
        picture.fields["file"] = [
            "url": JSONValue(address), "contentType": JSONValue(file?.mediaType ?? "image/*"),
        ]
        return picture
    }
}
