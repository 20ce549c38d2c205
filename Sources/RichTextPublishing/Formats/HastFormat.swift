import RichTextHTML
import RichTextModel

/// Writes what an HTML format would, as a hast tree on one line of JSON.
struct HastFormat: PageFormat {

    let html: any PageFormat

    var suffixes: [String] { Job.Format.hast.suffixes }
    /// One tree holds all documents.
    var grouping: PageGrouping { html.grouping == .titled ? .joined : html.grouping }

    func write(_ page: Page, to output: inout PageOutput) throws {
        var line = ByteBuffer()
        try output.bytes(of: page, as: html).withBytes { try HastBuilder().appendRoot(of: $0, to: &line) }
        line.append(literal: "\n")
        try output.write(line)
    }
}
