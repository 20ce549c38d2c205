import Foundation
import RichTextDialects
import RichTextHTML
import RichTextImport
import RichTextModel
import RichTextRender

private let target: String = ProcessInfo.processInfo.environment["FUZZ_TARGET"] ?? ""

/// Gives one input to the target that `FUZZ_TARGET` names. A broken promise traps, as a crash does.
@_cdecl("LLVMFuzzerTestOneInput")
func testOneInput(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    let bytes = Array(UnsafeBufferPointer(start: start, count: count))
    switch target {
    case "reader": readJSON(bytes)
    case "import": convert(bytes, from: MarkdownReader())
    case "html": precondition(!render(bytes, to: HTMLTarget()).contains("<script"))
    case "markdown": _ = render(bytes, to: MarkdownTarget())
    case "text": precondition(!render(bytes, to: PlainTextTarget()).utf8.contains(0x1B))
    case "terminal": layOut(bytes)
    case "html-reader": convert(bytes, from: HTMLReader())
    case "dialects": convert(bytes, from: ContentfulReader.withDialects)
    case "lossless":
        roundTrip(bytes)
        _ = source(bytes, as: LosslessMarkdownReader())
    case "front-matter": importFrontMatter(bytes)
    case "highlighter": highlight(bytes)
    case "diff": compare(bytes)
    case "replies": pull(bytes)
    case "templates": runTemplate(bytes)
    case "shortcuts": compareShortcut(bytes)
    case "escaper": escapeValue(bytes)
    case "requests": answer(bytes)
    default: fatalError("FUZZ_TARGET names no target")
    }
    return 0
}
