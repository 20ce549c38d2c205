import RichTextModel
import RichTextRender

struct Passage {
    struct Heading {
        let level: Int
        let text: String
        let anchor: String
    }

    let text: String
    /// From the outermost down.
    let headings: [Heading]
}

/// Renders a page block by block, and packs the blocks of each section into passages.
struct Chunker<Target: RenderTarget> {
    /// One of these characters is written before each heading of a component, to find it again in the output.
    /// No text can hold them, since every format replaces control characters.
    private static var sectionMark: Unicode.Scalar { "\u{1}" }
    private static var innerHeadingMark: Unicode.Scalar { "\u{2}" }

    /// What rendering has found.
    private(set) var result: PageResult = PageResult()
    private let page: Page
    private var renderer: RichTextRenderer<Target>
    private let length: Int
    private let isMarkdown: Bool = Target.markup == .markdown
    private let memory: PageMemory = PageMemory()

    private var anchors: Anchors = Anchors()
    private var headings: [Passage.Heading] = []
    private var text: String = ""
    /// The Unicode scalars in `text`.
    private var count: Int = 0
    private var holdsOnlyHeadings: Bool = false
    private var finished: [Passage] = []

    /// `renderer` has been prepared for the page.
    init(page: Page, renderer: RichTextRenderer<Target>, length: Int) {
        self.page = page
        self.renderer = renderer
        self.length = length
    }

    private var separator: String { isMarkdown ? "\n\n" : "\n" }

    /// Skips a piece, but counts its headings, so that later anchors are numbered as on the page.
    mutating func pass(_ piece: PagePiece) {
        let rendering = renderer.render(
            [piece.part], resources: page.shared.context.resources, environment: page.environment)
        _ = titles(in: rendering)
    }

    /// Hands over the passages as they are completed.
    mutating func add(_ piece: PagePiece, write: ([Passage]) throws -> Void) throws {
        guard piece.source != nil else {
            addSections(of: piece)
            return try write(exchange(&finished, with: []))
        }
        // The latest paragraphs of code, which the next batch may continue.
        var code: [RichTextNode] = []
        var failure: (any Error)?
        piece.part.document.forEachBatch { blocks in
            var units = (code + blocks).renderedTogether
            let endsInCode = units.last?[0].isCodeLine ?? false
            code = endsInCode ? units.removeLast() : []
            for unit in units { add(unit) }
            do { try write(exchange(&finished, with: [])) } catch { failure = error }
            return failure == nil
        }
        if let failure { throw failure }
        add(code)
    }

    mutating func lastPassages() -> [Passage] {
        endPassage()
        result.findings = result.findings.uniqued().filter { $0.rule != .entryWithoutAddress }
        return finished
    }

    // MARK: Rendering

    private mutating func add(_ blocks: [RichTextNode]) {
        guard let block = blocks.first else { return }
        let rendering = render(page.piece(of: blocks), with: renderer)
        let titles = titles(in: rendering)
        var isHeading = false
        if case .heading = block, let title = titles.first {
            beginSection(under: title)
            isHeading = true
        }
        pack(pieces(of: block, rendered: rendering.output, room: room), areHeading: isHeading)
    }

    /// Components are rendered whole, so the output is cut afterwards where their headings are.
    private mutating func addSections(of piece: PagePiece) {
        var marking = renderer
        marking.override(\.headingRenderer) { heading, context, next in
            let place = context.environment
            let startsSection = place.list == nil && place.quoteDepth == 0 && !place.isInTable
            context.target.output.append(String(startsSection ? Self.sectionMark : Self.innerHeadingMark))
            next(heading, &context)
        }
        let rendering = render(piece, with: marking)
        var titles = titles(in: rendering)[...]
        let sections = rendering.output.pieces(separatedBy: Self.sectionMark)
        for (index, marked) in sections.enumerated() {
            let runs = marked.pieces(separatedBy: Self.innerHeadingMark)
            var lines = runs.joined().trimmed.lines[...]
            if index > 0, let title = titles.popFirst() {
                beginSection(under: title)
                pack(cut(lines.popFirst() ?? ""), areHeading: true)
            }
            titles = titles.dropFirst(runs.count - 1)
            pack(cut(lines.joined(separator: "\n")), areHeading: false)
        }
    }

    private mutating func render(_ piece: PagePiece, with renderer: RichTextRenderer<Target>) -> Rendering<
        String
    > {
        let rendering = page.string(of: [piece], with: renderer, memory: memory, reportingTo: &result)
        // The limit on what embeds bring in is for the whole page.
        if !rendering.preferences.embeddedEntries.isEmpty {
            self.renderer.configuration.limits.embeddedBytes -= rendering.output.utf8.count
        }
        return rendering
    }

    private mutating func titles(in rendering: Rendering<String>) -> [Passage.Heading] {
        rendering.preferences.headings.map {
            Passage.Heading(level: $0.level, text: $0.text, anchor: anchors.next(for: $0.text))
        }
    }

    // MARK: Packing

    /// A heading stays with the start of its text.
    private var room: Int {
        holdsOnlyHeadings && count < length / 2 ? max(length - count - separator.count, 1) : length
    }

    private func cut(_ rendered: String, room: Int? = nil) -> [String] {
        TextCutter(length: room ?? self.room, isMarkdown: isMarkdown).pieces(of: rendered)
    }

    /// A long table is cut between its rows, and each piece has the header.
    private mutating func pieces(of block: RichTextNode, rendered: String, room: Int) -> [String] {
        let size = rendered.unicodeScalars.count
        guard size > room, case .table(let table) = block, table.content.count > 2, table.headerRowCount > 0
        else {
            return cut(rendered, room: room)
        }
        let rows = table.content.dropFirst()
        let step = max(min(rows.count * room / size, (rows.count + 1) / 2), 1)
        return stride(from: rows.startIndex, to: rows.endIndex, by: step).flatMap { start in
            let part = RichTextNode.table(
                TableNode([table.content[0]] + rows[start...].prefix(step), data: table.data))
            return pieces(of: part, rendered: render(page.piece(of: [part]), with: renderer).output, room: room)
        }
    }

    /// A heading with no text of its own stays with the next one, since it would be a passage that says nothing.
    private mutating func beginSection(under title: Passage.Heading) {
        if !holdsOnlyHeadings { endPassage() }
        headings = headings.filter { $0.level < title.level } + [title]
    }

    private mutating func pack(_ pieces: [String], areHeading: Bool) {
        for piece in pieces {
            let size = piece.unicodeScalars.count
            if count + separator.count + size > length { endPassage() }
            count += size + (text.isEmpty ? 0 : separator.count)
            text += text.isEmpty ? piece : separator + piece
            holdsOnlyHeadings = areHeading
        }
    }

    private mutating func endPassage() {
        if !text.isEmpty { finished.append(Passage(text: text, headings: headings)) }
        text = ""
        count = 0
        holdsOnlyHeadings = false
    }
}
