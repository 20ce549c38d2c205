import Foundation
import RichTextAttributed
import RichTextModel
import RichTextRender

/// An article as the children of a stack. It takes the bytes of the response, whatever fetched them.
func segments(ofResponse data: Data) throws -> [AttributedSegment] {
    let source = try RichTextSource(json: data)
    let renderer = RichTextRenderer<AttributedTarget>(configuration: shopConfiguration())
    return source.select(field: "body").prefix(1).flatMap {
        renderer.renderValue($0, resources: source.resources).output.richTextSegments
    }
}

/// A format whose result is a value of your own: here, the words in bold.
struct KeyPhrases: ValueTarget {
    var phrases: [String] = []

    static func installRenderers(in renderer: inout RichTextRenderer<KeyPhrases>) {
        renderer.override(\.markRenderer) { marked, context, next in
            if marked.mark == .bold { context.target.phrases.append(marked.value) }
            next(marked, &context)
        }
    }

    func write(_ text: String) {}

    func makeValue() -> [String] { phrases }
}

#if canImport(SwiftUI)
import SwiftUI

struct ArticleView: View {
    let segments: [AttributedSegment]

    var body: some View {
        VStack(alignment: .leading, spacing: 12) {
            ForEach(segments) { segment in
                if let card = segment.embed?.view as? ProductCard {
                    Label(card.product.name, systemImage: "cart")
                } else if let url = segment.text.imageURL {
                    AsyncImage(url: url)
                } else {
                    Text(styled(segment.text))
                }
            }
        }
    }

    private func styled(_ text: AttributedString) -> AttributedString {
        var text = text
        for run in text.runs {
            let marks = run.richTextMarks ?? []
            if marks.contains(.underline) { text[run.range].underlineStyle = Text.LineStyle.single }
            if marks.contains(.superscript) { text[run.range].swiftUI.baselineOffset = 5 }
            if case .heading? = run.richTextBlocks?.first?.kind { text[run.range].font = Font.title2 }
        }
        return text
    }
}
#endif
