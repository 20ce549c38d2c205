import RichTextLiquid
import RichTextModel
import RichTextRender

/// What all the templates of a renderer share.
final class TemplateSetup: Sendable {
    let configuration: ProjectConfiguration
    let templates: TemplateSet
    let budget: Budget
    /// Set in a folder.
    let links: FolderLinks?

    /// By default the templates are the configuration's.
    init(
        _ configuration: ProjectConfiguration, templates: TemplateSet? = nil, links: FolderLinks? = nil,
        limits: Limits = Limits()
    ) {
        self.configuration = configuration
        self.links = links
        self.templates = templates ?? configuration.templates?.set ?? TemplateSet()
        budget = Budget(limits)
    }
}

/// Something that a template can have rendered.
enum TemplateContent {
    /// `content` and `next`.
    case inside, next
    /// Rich text, with the field that it is, if it is one.
    case document(RichTextDocument, source: (entry: Resource, field: String)?)
    /// An entry or an asset.
    case reference(ResourceLink, Resource)
    case view(ViewGroup)

    /// Whether it is the node or the page that the template is for.
    var isOfSubject: Bool {
        switch self {
        case .inside, .next: true
        case .document, .reference, .view: false
        }
    }
}

/// The surroundings of one run of a template. It is used by one thread, and only during that run.
protocol TemplateScope: TemplateHost, Sendable {
    var setup: TemplateSetup { get }
    var language: Language { get }
    var context: ProviderContext { get }

    func address(of resource: Resource) -> String?
    func words(of content: TemplateContent) -> String
    func isEmpty(_ content: TemplateContent) -> Bool
    /// The content as a string in the template's language.
    func markup(of content: TemplateContent) -> Value
    /// The same for a filter, which could cut apart what stands for a client's callback.
    func markupForFilter(of content: TemplateContent) -> Value
    func markupInCell(of content: TemplateContent) -> Value
    /// Appends it without making a string. Returns false to have `markup(of:)` used.
    func append(_ content: TemplateContent, to bytes: inout ByteBuffer) -> Bool
}

extension TemplateScope {
    var budget: Budget { setup.budget }

    func words(of content: TemplateContent) -> String { ownWords(of: content) }
    func isEmpty(_ content: TemplateContent) -> Bool { words(of: content).isEmpty }
    func markup(of content: TemplateContent) -> Value { .text(words(of: content)) }
    func markupForFilter(of content: TemplateContent) -> Value { markup(of: content) }
    func markupInCell(of content: TemplateContent) -> Value { markup(of: content) }
    func append(_ content: TemplateContent, to bytes: inout ByteBuffer) -> Bool { false }

    /// The words of rich text and of entries, which need no node to be known.
    func ownWords(of content: TemplateContent) -> String {
        switch content {
        case .document(let document, let source):
            if let source { context.noteShown(source.field, of: source.entry) }
            return context.words(of: document)
        case .reference(_, let resource): return setup.configuration.title(of: resource) ?? ""
        case .inside, .next, .view: return ""
        }
    }

    func partial(named name: String) throws(TemplateError) -> Template {
        try setup.templates.partialOrBuiltIn(named: name, in: language)
    }

    func markdown(_ source: String) -> Value {
        .object(
            ContentObject(.document(context.rules.read(markdown: source).document, source: nil), in: self))
    }

    func relativeAddress(_ path: String) -> String {
        let isElsewhere = path.hasPrefix("//") || path.hasPrefix("#") || path.prefix { $0 != "/" }.contains(":")
        guard !isElsewhere else { return path }
        let fromRoot = path.drop { $0 == "/" }
        return setup.links?.address(fromRoot: String(fromRoot), in: context) ?? "/" + fromRoot
    }
}

extension TemplateSet {
    /// The built-in site's partials serve where the user has none of that name.
    func partialOrBuiltIn(named name: String, in language: Language) throws(TemplateError) -> Template {
        if let partial = partial(named: name, in: language)
            ?? Look.site.partial(named: name, in: language)
        {
            return partial
        }
        // A partial in another language is named with its suffix, which shows why it wasn't found.
        let names = partials.keys.map {
            $0.pieces(separatedBy: ".")[0] == name ? $0 : $0.pieces(separatedBy: ".")[0]
        }
        throw TemplateError(unknown: "partial", name, known: names)
    }
}

/// Rich text, `content` or `next` as a value.
final class ContentObject: LiquidObject {
    private let content: TemplateContent
    private let scope: any TemplateScope

    init(_ content: TemplateContent, in scope: any TemplateScope) {
        self.content = content
        self.scope = scope
    }

    var words: String { scope.words(of: content) }
    var address: String? { words }
    var markup: Value { scope.markupForFilter(of: content) }
    var writtenMarkup: Value { scope.markup(of: content) }
    var markupInCell: Value { scope.markupInCell(of: content) }
    var isEmpty: Bool { scope.isEmpty(content) }

    func appendMarkup(to bytes: inout ByteBuffer) -> Bool { scope.append(content, to: &bytes) }
}

/// An object whose members are worked out once, when a template asks for them. It is used by one thread.
final class LazyObject: LiquidObject, @unchecked Sendable {
    let words: String
    let identity: String?
    private let names: [String]
    private let value: @Sendable (String) -> Value?
    private var known: [Value.Member] = []

    /// `names` are the members that `json` writes.
    init(
        words: String = "", identity: String? = nil, names: [String] = [],
        value: @escaping @Sendable (String) -> Value?
    ) {
        self.words = words
        self.identity = identity
        self.names = names
        self.value = value
    }

    var address: String? { value("url").flatMap { $0.isNothing ? nil : $0.text } }
    var json: JSONValue { JSONValue(JSONObject(names.map { ($0, value($0)?.json ?? .null) })) }

    func member(_ name: String) -> Value? {
        if let index = known.firstIndex(where: { $0.key == name }) { return known[index].value }
        let member = value(name) ?? .nothing
        // A template can compute any number of names, and the search must stay short.
        if known.count < 32 { known.append((name, member)) }
        return member
    }
}
