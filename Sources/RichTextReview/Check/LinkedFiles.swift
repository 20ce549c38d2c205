import RichTextModel
import RichTextSystem

/// Checks the links from one Markdown or HTML file to another.
struct LinkedFiles: Sendable {
    /// The inputs that are files, by their absolute paths.
    private let documents: [String: SourceDocument]
    private let anchors: PageAnchors

    init(_ source: RichTextSource, anchors: PageAnchors) {
        let files = source.documents.filter { $0.isFile && !$0.origin.name.isEmpty }
        documents = Dictionary(files.map { (Path.standardized($0.origin.name), $0) }) { $1 }
        self.anchors = anchors
    }

    func fault(of address: String, in document: SourceDocument) -> Finding? {
        guard document.isFile, !document.origin.name.isEmpty, let reference = LocalReference(address) else {
            return nil
        }
        let paths = reference.files(beside: document.origin.name)
        guard let target = paths.lazy.compactMap({ documents[$0] }).first else {
            // An input that has only a name, and is no file on disk, has nothing beside it to look at.
            let isOnDisk = FileStatus(path: document.origin.name) != nil
            guard isOnDisk, !paths.contains(where: { FileStatus(path: $0) != nil }) else { return nil }
            return Finding(.brokenLink, "there is no file \(reference.path.prefix(200))", severity: .error)
        }
        if target.isDraft, !document.isDraft {
            return Finding(.brokenLink, "\(reference.path) is a draft", severity: .error)
        }
        guard let anchor = address.anchor, !anchors.has(anchor, onPageOf: target) else { return nil }
        return Finding(
            .brokenAnchor, "no heading in \(reference.path) has the anchor #\(anchor)", severity: .error)
    }
}

extension String {
    /// The heading that an address leads to. It is nil for the top of a page, and for a route of a web app.
    var anchor: String? {
        let fragment = String(drop { $0 != "#" }.dropFirst())
        return ["", "top"].contains(fragment) || fragment.hasPrefix("/") || fragment.hasPrefix("!")
            ? nil : fragment.percentDecoded
    }
}
