import RichTextLiquid
import RichTextModel
import RichTextRender

/// What a template in the configuration gets: one entry, outside any render. It is used by one thread.
final class EntryScope: TemplateScope, @unchecked Sendable {
    /// Stands in the output where rich text is going to be rendered. No value can write a control character.
    private static let cut: Unicode.Scalar = "\u{2}"

    let language: Language
    let addressPolicy: AddressPolicy
    let setup: TemplateSetup
    let context: ProviderContext
    private let entry: Resource
    /// Set where the variables are the names of placeholders.
    private let placeholders: Placeholders?
    /// The entries whose addresses are made of this one, as a page's may be of its parent's.
    private let askers: [String]
    private var documents: [RichTextDocument] = []
    /// Whether a placeholder had no value.
    private(set) var lacksValue: Bool = false
    /// The first address that a value has a part in, and that the policy refused.
    private(set) var refusedAddress: String?

    init(
        of entry: Resource, placeholders: Placeholders?, configuration: ProjectConfiguration,
        context: ProviderContext,
        policy: AddressPolicy = AddressPolicy(schemes: []), askers: [String] = []
    ) {
        self.entry = entry
        self.placeholders = placeholders
        self.context = context
        self.askers = askers
        language = placeholders?.language ?? .address
        addressPolicy = policy
        setup = TemplateSetup(configuration)
    }

    /// The output, cut where rich text belongs. Each piece but the last has the document that follows it.
    func run(_ template: Template) -> [(text: String, document: RichTextDocument?)] {
        var writer = EscapingWriter(language: language, policy: addressPolicy)
        writer.isFragment = true
        writer.markdownReader = .generator
        do { try template.run(in: self, writer: &writer) } catch {
            context.fail(with: error)
            return [("", nil)]
        }
        refusedAddress = writer.refusedAddresses.first
        let pieces = writer.bytes.string.pieces(separatedBy: Self.cut)
        return pieces.enumerated().map { ($1, documents.indices.contains($0) ? documents[$0] : nil) }
    }

    func variable(_ name: String) -> Value? {
        guard let placeholders else {
            return name == "entry" ? value(of: entry) : setup.configuration.values[name]
        }
        let found = value(at: name)
        if case .object(let text as ContentObject) = found, placeholders.hasRoomForBlocks(at: name) {
            return .object(text)
        }
        let text = text(of: found)
        if text.isEmpty { lacksValue = true }
        return .text(text)
    }

    /// The text for a field, for a path through links such as `author.name`, or for a key of `sys`.
    func text(at path: String) -> String { text(of: value(at: path)) }

    private func value(at path: String) -> Value {
        path.pieces(separatedBy: ".").reduce(value(of: entry), Self.member)
    }

    /// What `sys` has needs no `sys.` before it, unless a field has the same name.
    private static func member(of value: Value, _ name: String) -> Value {
        let own = value.ownMember(name) ?? .nothing
        return own.isNothing ? value.ownMember("sys")?.ownMember(name) ?? .nothing : own
    }

    /// An asset is its address, an entry its title, and a list its items with commas between them.
    private func text(of value: Value) -> String {
        switch value {
        case .object(let target as ResourceObject) where target.isAsset: target.address ?? ""
        case .list(let items): items.map(text).joined(separator: ", ")
        case .map(let members): members.map { text(of: $0.value) }.joined(separator: ", ")
        default: value.text
        }
    }

    func append(_ content: TemplateContent, to bytes: inout ByteBuffer) -> Bool {
        guard case .document(let document, _) = content else { return false }
        documents.append(document)
        bytes.append(String(Self.cut))
        return true
    }

    /// The policy is applied where the address is linked.
    func allows(address: String) -> Bool { true }

    func address(of resource: Resource) -> String? {
        guard language == .address else { return context.address(for: resource) }
        guard setup.configuration[resource]?.url != nil else {
            return resource.kind == .asset ? context.address(for: resource) : resource["url"]?.string
        }
        return setup.configuration.address(of: resource, in: context, askers: askers + [entry.id])
    }
}
