import RichTextModel
import RichTextRender

struct Passage {
    let text: String
    let headings: [(level: Int, text: String, anchor: String)]
}

/// Renders a document block by block, and packs the blocks of each section into passages.
struct Chunker<Target: RenderTarget> {
    private(set) var findings: [Finding] = []
    private var renderer: RichTextRenderer<Target>
    private var source: SourceDocument
    private let resources: ResourceSet
    private let length: Int
    private let separator: String = Target.self == MarkdownTarget.self ? "\n\n" : "\n"

    private var anchors: Anchors = Anchors()
    private var headings: [(level: Int, text: String, anchor: String)] = []
    /// The latest paragraphs of code, which the next blocks may continue.
    private var code: [RichTextNode] = []
    private var text: String = ""
    private var count: Int = 0
    private var holdsOnlyHeading: Bool = false
    private var finished: [Passage] = []

    init(renderer: RichTextRenderer<Target>, source: SourceDocument, resources: ResourceSet, length: Int) {
        self.renderer = renderer
        self.source = source
        self.resources = resources
        self.length = length
    }

    /// The passages that these blocks complete.
    mutating func passages(adding blocks: [RichTextNode]) -> [Passage] {
        var units = (code + blocks).renderedTogether
        code = units.last?[0].isCodeLine == true ? units.removeLast() : []
        for unit in units { add(unit) }
        return exchange(&finished, with: [])
    }

    mutating func lastPassages() -> [Passage] {
        add(exchange(&code, with: []))
        endPassage()
        return finished
    }

    private mutating func add(_ blocks: [RichTextNode]) {
        guard let block = blocks.first else { return }
        let rendering = render(blocks)
        findings += rendering.findings.map { Finding($0.rule, $0.message, severity: $0.severity) }
        // The limit on what embeds bring in is for the whole document.
        if !rendering.preferences.embeddedEntries.isEmpty {
            renderer.configuration.limits.embeddedBytes -= rendering.output.utf8.count
        }
        let titles = rendering.preferences.headings.map {
            (level: $0.level, text: $0.text, anchor: anchors.next(for: $0.text))
        }
        var isHeading = false
        if case .heading = block, let title = titles.first {
            endPassage()
            headings = headings.filter { $0.level < title.level } + [title]
            isHeading = true
        }
        // A heading stays with the start of its text.
        let room = holdsOnlyHeading && count < length / 2 ? length - count - separator.count : length
        for piece in pieces(of: block, rendered: rendering.output, room: max(room, 1)) {
            let size = piece.unicodeScalars.count
            if count + separator.count + size > length { endPassage() }
            count += size + (text.isEmpty ? 0 : separator.count)
            text += text.isEmpty ? piece : separator + piece
            holdsOnlyHeading = isHeading
        }
    }

    private mutating func pieces(of block: RichTextNode, rendered: String, room: Int) -> [String] {
        let size = rendered.unicodeScalars.count
        guard size > room, case .table(let table) = block,
            table.content.first?.content.allSatisfy({ $0.nodeType == "table-header-cell" }) == true,
            table.content.count > 2
        else {
            return TextCutter(length: room, isMarkdown: Target.self == MarkdownTarget.self).pieces(of: rendered)
        }
        let rows = table.content.dropFirst()
        let step = max(min(rows.count * room / size, (rows.count + 1) / 2), 1)
        return stride(from: rows.startIndex, to: rows.endIndex, by: step).flatMap { start in
            let part = RichTextNode.table(
                TableNode([table.content[0]] + rows[start...].prefix(step), data: table.data))
            return pieces(of: part, rendered: render([part]).output, room: room)
        }
    }

    private mutating func render(_ blocks: [RichTextNode]) -> Rendering<String> {
        source.document = RichTextDocument(blocks)
        return renderer.render(source, resources: resources)
    }

    private mutating func endPassage() {
        if !text.isEmpty { finished.append(Passage(text: text, headings: headings)) }
        text = ""
        count = 0
        holdsOnlyHeading = false
    }
}
