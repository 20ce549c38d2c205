import RichTextImport
import RichTextModel
import RichTextRender
import RichTextReview

func render(_ bytes: [UInt8], to target: some RenderTarget) -> String {
    let output = RichTextRenderer(target: target).render(document(from: bytes)).output
    precondition(isUTF8(Array(output.utf8)))
    return output
}

func layOut(_ bytes: [UInt8]) {
    let width = 10 + Int(bytes.first ?? 0) % 70
    var renderer = RichTextRenderer(
        target: TerminalTarget(width: width, colors: bytes.count % 2 == 0 ? .plain : .ansi256))
    renderer.configuration.floats = [.automatic, .always(.left), .always(.right)][bytes.count % 3]
    let document = document(from: bytes)
    _ = renderer.render(document)
    precondition(
        renderer.record(document).output.lines(width: width).allSatisfy {
            $0.width <= width && !$0.text.utf8.contains(0x1B)
        })
}

/// Any document comes back from lossless Markdown as it was.
func roundTrip(_ bytes: [UInt8]) {
    var original = document(from: bytes)
    // Few trees are valid by chance, and the writer falls back to JSON for the others.
    if bytes.count % 4 > 0 { original = conforming(original) }
    guard let stored = try? RichTextDocument(json: original.json), stored.violations().isEmpty else { return }
    let markdown = RichTextRenderer.losslessFlavor().render(stored).output
    let result = source(Array(markdown.utf8), as: LosslessMarkdownReader())
    precondition(result.documents.map(\.document.normalized) == [stored.normalized], markdown)
}

/// Tokens lie in order, within the code, and never inside a character.
func highlight(_ bytes: [UInt8]) {
    let languages =
        "swift js ts json html css sh python ruby go rust java kotlin c cpp csharp php sql yaml toml graphql diff"
        .split(separator: " ")
    let code = String(decoding: bytes.dropFirst(), as: UTF8.self)
    let text = Array(code.utf8) + [0]
    let language = languages[Int(bytes.first ?? 0) % languages.count]
    var end = 0
    for range in BuiltInHighlighter().tokens(in: code, language: String(language)).map(\.range) {
        precondition(range.lowerBound >= end && range.upperBound < text.count)
        precondition(
            !UTF8.isContinuation(text[range.lowerBound]) && !UTF8.isContinuation(text[range.upperBound]))
        end = range.upperBound
    }
}

/// Compares a document with itself, and with a copy that lacks some bytes from the middle.
func compare(_ bytes: [UInt8]) {
    let start = bytes.count * Int(bytes.first ?? 0) / 256
    let edited = Array(bytes[..<start] + bytes[start...].dropFirst(Int(bytes.last ?? 0)))
    let old = RichTextSource(documents: [SourceDocument(document(from: bytes))])
    let new = RichTextSource(documents: [SourceDocument(document(from: edited))])
    precondition(SpaceDiff(old: old, new: old).changes.isEmpty)
    let diff = SpaceDiff(old: old, new: new)
    precondition(diff.changes.isEmpty == SpaceDiff(old: new, new: old).changes.isEmpty)
    precondition(!diff.html(title: "").contains("<script") && !diff.text(isColored: false).utf8.contains(0x1B))
}
