import RichTextLiquid
import RichTextModel
import RichTextRender

/// The `url` of a content type.
enum AddressTemplate: Sendable {
    case placeholders(Placeholders)
    case liquid(Template)

    init(_ source: String, key: String) throws(SettingError) {
        // A site generator's own tags, as in `{{ site.baseurl }}/${slug}`, are passed on as they always were.
        let isLiquid =
            !source.contains("${") && source.contains("entry")
            && (source.contains("{{") || source.contains("{%"))
        guard isLiquid else {
            self = .placeholders(try Placeholders(source, in: .address, key: key))
            return
        }
        do { self = .liquid(try Template(source, file: key)) } catch { throw SettingError(key, error.message) }
    }

    /// The fields that it reads, each with what it reads of that in turn.
    var paths: [[String]] {
        switch self {
        case .placeholders(let text): text.names.map { $0.pieces(separatedBy: ".") }
        case .liquid(let template): template.entryPaths.map(\.path)
        }
    }
}

extension ProjectConfiguration {
    /// Nil where the type has no `url`, or the entry lacks a field for it.
    ///
    /// `askers` are the entries whose addresses are made of this one, as a page's may be of its parent's.
    func address(of entry: Resource, in context: ProviderContext, askers: [String] = []) -> String? {
        switch self[entry]?.url {
        case nil: return nil
        case .placeholders(let template):
            guard template.names.allSatisfy({ !entry.text(for: $0, in: context).isEmpty }) else { return nil }
            // The policy is applied where the address is linked.
            let filled = template.filled { entry.text(for: $0, in: context) }
            return filled.refusedAddress ?? filled.text
        case .liquid(let template):
            guard !askers.contains(entry.id), askers.count < 32 else { return nil }
            let scope = AddressScope(of: entry, setup: TemplateSetup(self), context: context, askers: askers)
            var writer = EscapingWriter(language: .address, policy: AddressPolicy(schemes: []))
            do { try template.run(in: scope, writer: &writer) } catch {
                context.fail(with: error)
                return nil
            }
            let address = (writer.refusedAddresses.first ?? writer.bytes.string).trimmed
            return address.isEmpty ? nil : address
        }
    }
}

/// What a `url` in Liquid gets: the entry and the configuration's variables.
private final class AddressScope: TemplateScope {
    let language: Language = .address
    /// The policy is applied where the address is linked.
    let addressPolicy: AddressPolicy = AddressPolicy(schemes: [])
    let setup: TemplateSetup
    let context: ProviderContext
    private let entry: Resource
    private let askers: [String]

    init(of entry: Resource, setup: TemplateSetup, context: ProviderContext, askers: [String]) {
        self.entry = entry
        self.setup = setup
        self.context = context
        self.askers = askers
    }

    func allows(address: String) -> Bool { true }

    func variable(_ name: String) -> Value? {
        name == "entry" ? value(of: entry) : setup.configuration.values[name]
    }

    func address(of resource: Resource) -> String? {
        guard setup.configuration[resource]?.url != nil else {
            return resource.file?.url ?? resource["url"]?.string
        }
        return setup.configuration.address(of: resource, in: context, askers: askers + [entry.id])
    }
}
