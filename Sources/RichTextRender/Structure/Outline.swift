import RichTextModel

/// A heading, for a table of contents.
public struct OutlineHeading: Sendable, Hashable {
    /// The level, from 1 to 6.
    public let level: Int
    /// The words.
    public let text: String
    /// The anchor that GitHub would give the heading, unique on its page.
    public let anchor: String

    package static func outline(of titles: [(level: Int, text: String)]) -> [OutlineHeading] {
        var anchors = Anchors()
        return titles.map { OutlineHeading(level: $0.level, text: $0.text, anchor: anchors.next(for: $0.text)) }
    }
}

extension RichTextDocument {
    /// The headings with the anchors that a page gives them, those of embedded entries too.
    ///
    /// This renders the document. Where you render it anyway, use the rendering's `preferences.headings`.
    public func outline(
        resources: any ResourceResolver, locale: String? = nil,
        configuration: RenderingConfiguration = RenderingConfiguration()
    ) -> [OutlineHeading] {
        RichTextRenderer<HTMLTarget>(configuration: configuration).render(
            self, resources: resources, locale: locale
        ).preferences.headings
    }

    /// The document's own headings. Where it has embeds, their titles and headings can change the anchors.
    public var outline: [OutlineHeading] { OutlineHeading.outline(of: headings) }

    /// The same without the anchors, which take longer to make than the headings do to find.
    package var headings: [(level: Int, text: String)] {
        var titles: [(level: Int, text: String)] = []
        content.walkSkippingTexts {
            if case .heading(let heading) = $0 { titles.append((heading.level, heading.content.plainText)) }
        }
        return titles
    }
}

extension SourceDocument {
    /// The headings with the anchors that the document's page gives them, those of embedded entries too.
    public func outline(
        resources: any ResourceResolver, configuration: RenderingConfiguration = RenderingConfiguration()
    ) -> [OutlineHeading] {
        RichTextRenderer<HTMLTarget>(configuration: configuration).render(self, resources: resources)
            .preferences.headings
    }
}
