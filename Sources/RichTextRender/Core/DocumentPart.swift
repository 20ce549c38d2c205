import RichTextModel

/// What a renderer takes: a `RichTextDocument`, or a `SourceDocument`, which also knows its entry and its locale.
public protocol RenderableDocument: Sendable {
    /// The document as a render holds it.
    var documentPart: DocumentPart { get }
}

extension RichTextDocument: RenderableDocument {
    /// The document, without a locale.
    public var documentPart: DocumentPart { DocumentPart(self) }
}

extension SourceDocument: RenderableDocument {
    /// The document in its own locale. Where it embeds its own entry, that is a cycle.
    public var documentPart: DocumentPart { DocumentPart(self) }
}

/// One of the documents or views on a page.
public struct DocumentPart: Sendable {
    private enum Content {
        case decoded(RichTextDocument)
        case stored(JSONValue)
        case view(ViewGroup)
    }

    private var content: Content
    package var locale: String?
    /// The entry that holds the document, which is then a cycle if the document embeds it.
    package var owner: Resource?
    /// The size as JSON, where it is known.
    var byteCount: Int?

    package init(_ document: RichTextDocument, locale: String? = nil, owner: Resource? = nil) {
        content = .decoded(document)
        self.locale = locale
        self.owner = owner
    }

    package init(_ view: ViewGroup, locale: String?, owner: Resource?) {
        content = .view(view)
        self.locale = locale
        self.owner = owner
    }

    /// `batched` stands for the found document, where that is not to be decoded at once.
    package init(_ found: SourceDocument, batched: RichTextDocument? = nil) {
        content = batched.map(Content.decoded) ?? .stored(found.value)
        locale = found.locale
        owner = found.entry
        byteCount = found.value.byteCount
    }

    /// A locale of the caller's takes the place of the document's own.
    init(_ document: some RenderableDocument, in locale: String?) {
        self = document.documentPart
        self.locale = locale ?? self.locale
    }

    package var isView: Bool { view != nil }

    var view: ViewGroup? { if case .view(let view) = content { view } else { nil } }

    /// It is decoded on each use, so that a page of many documents holds only one at a time.
    package var document: RichTextDocument {
        switch content {
        case .decoded(let document): document
        case .stored(let value): value.document ?? RichTextDocument()
        case .view: RichTextDocument()
        }
    }

    /// The same part, where a large document is decoded as it is rendered and so is never held whole.
    var inBatches: DocumentPart {
        guard case .stored(let value) = content, let batched = value.storedDocument?.inBatches else {
            return self
        }
        var part = self
        part.content = .decoded(batched)
        return part
    }
}
