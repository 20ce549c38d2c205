import Foundation
import RichTextImport
import RichTextModel
import RichTextPublishing
import RichTextReview
import RichTextSpace

func site(of source: RichTextSource) throws -> [String: [UInt8]] {
    var configuration = ProjectConfiguration()
    configuration.templates = try Templates(["partials/footer.html": "<footer>{{ company }}</footer>"])
    configuration.variables = ["company": "Boats & Co"]
    var options = Folder.Options()
    options.site = Site(.html, baseURL: "https://example.com/")

    let pipeline = Pipeline(format: HTMLFormat(), configuration: configuration)
    var files: [String: [UInt8]] = [:]
    try Folder(of: source, pipeline: pipeline, options: options).forEachFile { files[$0] = $1 }
    return files
}

func brokenLinks(in source: RichTextSource) -> [ResourceLink] {
    var checker = SpaceChecker()
    checker.markdownReader = MarkdownReader()
    let findings = checker.faults(in: source).map(\.finding)
    return findings.filter { $0.rule == .brokenLink }.compactMap(\.target)
}

func changesAsJSON(from old: RichTextSource, to new: RichTextSource) throws -> Data {
    try JSONEncoder().encode(SpaceDiff(old: old, new: new).changes)
}

func importFile(for markdown: String) -> (json: String?, findings: [Finding]) {
    var importer = SpaceImporter()
    importer.contentType = "post"
    importer.createsModel = true
    let file = importer.makeFile(inputs: [SourceInput(name: "welcome.md", bytes: markdown.utf8)])
    return (file.hasErrors ? nil : file.json, file.findings)
}
