import CPango
import Foundation
import RichTextAttributed

/// Draws blocks one below the other, from `y` down.
struct Column {
    let cairo: OpaquePointer
    let assets: String
    var x: Double
    var y: Double
    var width: Double
    /// The room that a float leaves for text, down to its bottom.
    var beside: (left: Double, right: Double, bottom: Double) = (0, 0, 0)

    /// The edges of the next line.
    var left: Double { y < beside.bottom ? max(x, beside.left + indent) : x }
    var right: Double { y < beside.bottom ? min(x + width, beside.right) : x + width }
    var indent: Double = 0

    mutating func draw(_ blocks: some Sequence<TreeTarget.Node>) {
        for block in blocks {
            switch block.kind {
            case .paragraph(let role):
                draw(block.attributedText, font: role == .caption ? "Sans 9" : "Serif 12")
            case .heading(let level, _): draw(block.attributedText, font: "Sans Bold \(24 - 3 * min(level, 4))")
            case .code(let view): draw(AttributedString(view.code), font: "Monospace 10")
            case .picture(let view): draw(view)
            case .item(let item):
                var marker = self
                marker.draw(AttributedString(item.marker), font: "Serif 12")
                drawIndented(block.children)
            case .quote:
                let (edge, top) = (left, y)
                drawIndented(block.children)
                outline(x: edge + 6, top: top, width: 1)
            case .card:
                var inner = part(x: x + 12, width: width - 24)
                inner.y += 12
                inner.draw(block.children)
                let top = exchange(&y, with: inner.y + 12)
                outline(x: x, top: top, width: width)
            case .row, .columns:
                let each = width / Double(block.children.count)
                var cells = block.children.indices.map { part(x: x + Double($0) * each, width: each - 12) }
                for index in cells.indices { cells[index].draw(block.children[index].children) }
                y = cells.map(\.y).max() ?? y
                if case .cell(let cell)? = block.children.first?.kind, cell.isHeader { drawRule() }
            case .rule: drawRule()
            case .float(let placement): draw(block.children, floating: placement)
            default: draw(block.children)
            }
        }
    }

    private mutating func draw(_ blocks: [TreeTarget.Node], floating placement: FloatPlacement) {
        guard let own = placement.width(in: width, characterWidth: 8.5) else { return draw(blocks) }
        let isLeft = placement.side == .left
        var float = part(x: isLeft ? x : x + width - own, width: own)
        float.draw(blocks.prefix(1))
        beside = isLeft ? (x + own + 16, x + width, float.y) : (x, x + width - own - 16, float.y)
        draw(blocks.dropFirst())
        y = max(y, float.y)
    }

    /// Sets one line at a time, since each may have another width.
    private mutating func draw(_ text: AttributedString, font: String) {
        let layout = pango_cairo_create_layout(cairo)
        var rest = text[text.startIndex...]
        while !rest.characters.isEmpty {
            pango_layout_set_width(layout, Int32(right - left) * PANGO_SCALE)
            pango_layout_set_markup(layout, "<span font='\(font)'>\(markup(of: rest))</span>", -1)
            let line = pango_layout_get_line_readonly(layout, 0)
            let ascent = Double(pango_layout_get_baseline(layout) / PANGO_SCALE)
            cairo_move_to(cairo, left, y + ascent)
            pango_cairo_show_layout_line(cairo, line)
            y += ascent * 1.5
            guard let next = pango_layout_get_line_readonly(layout, 1) else { break }
            let shown = String(rest.characters).utf8.prefix(Int(next.pointee.start_index))
            rest = rest[rest.index(rest.startIndex, offsetByCharacters: Substring(shown).count)...]
        }
        y += 10
        g_object_unref(UnsafeMutableRawPointer(layout))
    }

    private func markup(of text: AttributedSubstring) -> String {
        let tags: [Mark: String] = [
            .bold: "b", .italic: "i", .underline: "u", .code: "tt", .superscript: "sup", .subscript: "sub",
        ]
        return text.runs.map { run in
            let words = HTMLTarget.escape(String(text[run.range].characters))
            let marked = (run.richTextMarks ?? []).compactMap { tags[$0] }.reduce(words) {
                "<\($1)>\($0)</\($1)>"
            }
            return run.link == nil ? marked : "<span color='#0b62a4'>\(marked)</span>"
        }.joined()
    }

    private mutating func draw(_ picture: ImageView) {
        let surface = cairo_image_surface_create_from_png(assets + picture.url.trimmingPrefix("https:/"))
        defer { cairo_surface_destroy(surface) }
        guard cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS else {
            return draw(AttributedString(picture.description), font: "Sans 9")
        }
        let scale = min(width / Double(cairo_image_surface_get_width(surface)), 1)
        cairo_save(cairo)
        cairo_translate(cairo, x, y)
        cairo_scale(cairo, scale, scale)
        cairo_set_source_surface(cairo, surface, 0, 0)
        cairo_paint(cairo)
        cairo_restore(cairo)
        y += Double(cairo_image_surface_get_height(surface)) * scale + 6
        draw(AttributedString(picture.caption ?? ""), font: "Sans 9")
    }

    private mutating func drawIndented(_ blocks: [TreeTarget.Node]) {
        var inner = part(x: x + 26, width: width - 26)
        inner.beside = beside
        inner.indent = indent + 26
        inner.draw(blocks)
        y = inner.y
    }

    private mutating func drawRule() {
        y += 12
        outline(x: x, top: y - 12, width: width)
    }

    private func part(x: Double, width: Double) -> Column {
        Column(cairo: cairo, assets: assets, x: x, y: y, width: width)
    }

    /// A box that ends just above `y`.
    private func outline(x: Double, top: Double, width: Double) {
        cairo_set_line_width(cairo, 0.6)
        cairo_rectangle(cairo, x, top, width, y - 12 - top)
        cairo_stroke(cairo)
    }
}
