import RichTextLiquid
import RichTextModel
import RichTextRender

/// Why a page is being rendered.
enum PagePurpose: RenderEnvironmentKey, Sendable {
    case itself
    /// To learn what its templates show. It has no excerpts, since those depend on the answer.
    case trial
    /// For its copy in Markdown, which may leave out some of what is rendered.
    case copy

    static let defaultValue: PagePurpose = .itself
}

/// Where markup of the user's own may leave words out. Only there does a page have to be compared with what quotes it.
enum Omissions: Comparable { case nowhere, inEmbeddedEntries, anywhere }

/// What a page's HTML has in it. A template may leave out anything, as a paywall does, and then so must all that quotes
/// the page: its summary, its cards, the feed and its copy in Markdown.
///
/// Only letters and digits are compared, so that markup and white space make no difference.
final class ShownText: Sendable {
    private let html: String
    /// Its letters are worked out only once they are asked for.
    private let visible: Monitor<ByteBuffer?> = Monitor(nil)
    /// With its attributes, such as addresses and the description in its head.
    private let everything: Monitor<ByteBuffer?> = Monitor(nil)
    /// Texts are asked for in their order, so each search starts where the last one ended. But a text is asked for again
    /// for each block around it, which `found` answers by its hash.
    private let search: Monitor<(position: Int, found: Set<UInt64>)> = Monitor((0, []))

    init(html: String) { self.html = html }

    func shows(_ text: String) -> Bool {
        let hash = FNV1a.of(text)
        return search.withLock { search in
            if search.found.contains(hash) { return true }
            guard let end = end(of: text, from: search.position) ?? end(of: text, from: 0) else { return false }
            search.position = end
            search.found.insert(hash)
            return true
        }
    }

    func mentions(_ text: String) -> Bool {
        let everything = everything.value { Self.letters(of: HTMLText.decodingEntities(in: html)) }
        return Self.end(of: text, in: everything, from: 0) != nil
    }

    /// As much of the start of an excerpt as the page shows. Its words may have other things between them there.
    func shownStart(of excerpt: String) -> String? {
        let words = excerpt.split(separator: " ")
        var position = 0
        let shown = words.prefix { word in
            guard let end = end(of: String(word), from: position) else { return false }
            position = end
            return true
        }
        if shown.count == words.count { return excerpt }
        // A few common words are on any page.
        return shown.count < 5 ? nil : shown.joined(separator: " ") + "…"
    }

    private func end(of text: String, from start: Int) -> Int? {
        Self.end(of: text, in: visible.value { Self.letters(of: HTMLText.words(in: html)) }, from: start)
    }

    private static func end(of text: String, in page: ByteBuffer, from start: Int) -> Int? {
        let wanted = letters(of: text)
        guard !wanted.isEmpty else { return start }
        let index = page.withBytes { page in wanted.withBytes { page.index(of: $0, from: start) } }
        return index < page.count ? index + wanted.count : nil
    }

    private static func letters(of text: String) -> ByteBuffer {
        // A few capitals have a longer small letter.
        ByteBuffer(writingAtMost: text.utf8.count * 2) { writer in
            text.withBytes { write(lettersOf: $0, to: &writer) }
        }
    }

    private static func write(lettersOf bytes: ByteView, to writer: inout ByteWriter) {
        var index = 0
        while index < bytes.count {
            guard bytes[index] >= 0x80 else {
                if bytes[index].isAlphanumeric { writer.append(bytes[index] | 0x20) }
                index += 1
                continue
            }
            let (value, length) = bytes.scalar(at: index)
            let properties = (Unicode.Scalar(value) ?? " ").properties
            if properties.changesWhenLowercased {
                properties.lowercaseMapping.withBytes { writer.append($0) }
            } else if properties.isAlphabetic || properties.numericType != nil {
                writer.append(bytes[index..<index + length])
            }
            index += length
        }
    }
}
