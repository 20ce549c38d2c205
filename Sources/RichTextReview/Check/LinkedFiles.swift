import RichTextModel
import RichTextSystem

/// Checks the links from one Markdown or HTML file to another.
struct LinkedFiles: Sendable {
    /// The inputs that are files, by their names.
    private var documents: [String: SourceDocument] = [:]
    private var inputs: InputFiles = InputFiles()
    private let anchors: PageAnchors

    init(_ source: RichTextSource, anchors: PageAnchors) {
        self.anchors = anchors
        for file in source.documents where file.isFile && !file.origin.name.isEmpty {
            documents[file.origin.name] = file
            inputs.add(file.origin.name, relativePath: file.origin.relativePath, page: file.origin.name)
        }
    }

    func fault(of address: String, in document: SourceDocument) -> Finding? {
        let name = document.origin.name
        guard document.isFile, !name.isEmpty else { return nil }
        guard let target = inputs.page(at: address, from: name).flatMap({ documents[$0] }) else {
            // An input that has only a name, and is no file on disk, has nothing beside it to look at.
            guard let reference = LocalReference(address), FileStatus(path: name) != nil else { return nil }
            let exists = reference.files(beside: name).contains { FileStatus(path: $0) != nil }
            guard !exists else { return nil }
            return Finding(.brokenLink, "there is no file \(reference.path.prefix(200))", severity: .error)
        }
        let path = address.withoutQuery.percentDecoded
        if target.isDraft, !document.isDraft {
            return Finding(.brokenLink, "\(path) is a draft", severity: .error)
        }
        guard let anchor = address.anchor, !anchors.has(anchor, onPageOf: target) else { return nil }
        return Finding(
            .brokenAnchor, "no heading in \(path) has the anchor #\(anchor)", severity: .error)
    }
}

extension String {
    /// The heading that an address leads to. It is nil for the top of a page, and for a route of a web app.
    var anchor: String? {
        let fragment = String(drop { $0 != "#" }.dropFirst())
        let isTop = fragment.isEmpty || fragment == "top"
        let isRoute = fragment.hasPrefix("/") || fragment.hasPrefix("!")
        return isTop || isRoute ? nil : fragment.percentDecoded
    }
}
