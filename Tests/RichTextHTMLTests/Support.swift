import RichTextHTML
import RichTextImport
import RichTextModel
import RichTextPublishing
import RichTextRender

/// What the pipeline makes of a file, as the program sets it up.
func convert(
    _ text: String, named name: String, to format: any PageFormat = MarkdownFormat(), selector: String? = nil
) throws -> String {
    var pipeline = Pipeline(format: format)
    var bytes: [UInt8] = []
    pipeline.sourceFormats = [MarkdownReader(), HTMLReader(selector: selector)]
    if format is JSONFormat { pipeline.transforms = [SchemaConformance()] }
    try pipeline.run([SourceInput(name: name, bytes: text.utf8)], to: &bytes)
    return String(decoding: bytes, as: UTF8.self)
}

let terminalFormat = RenderedFormat(RichTextRenderer(target: TerminalTarget(width: 30)), suffixes: [])
