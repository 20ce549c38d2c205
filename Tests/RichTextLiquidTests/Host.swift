import RichTextLiquid
import RichTextModel

/// Runs templates with variables from JSON and partials from memory.
final class Host: TemplateHost {
    let budget: Budget
    var variables: [String: Value]
    private let partials: [String: String]
    private(set) var refusedAddresses: [String] = []

    init(_ variables: JSONObject = [:], partials: [String: String] = [:], limits: Limits = Limits()) {
        self.variables = Dictionary(uniqueKeysWithValues: variables.map { ($0.key, Value($0.value)) })
        self.partials = partials
        budget = Budget(limits)
    }

    let addressPolicy = AddressPolicy(schemes: ["http", "https", "mailto"])

    func allows(address: String) -> Bool { addressPolicy.check(address) != nil }

    func variable(_ name: String) -> Value? { variables[name] }

    func partial(named name: String) throws(TemplateError) -> Template {
        guard let source = partials[name] else {
            throw TemplateError(unknown: "partial", name, known: Array(partials.keys))
        }
        return try Template(source, file: name)
    }

    func markdown(_ source: String) -> Value { .text(source) }

    func relativeAddress(_ path: String) -> String { ".." + path }

    func output(of source: String, in language: Language = .plain) throws(TemplateError) -> String {
        var writer = EscapingWriter(language: language, policy: addressPolicy, isPage: true)
        try Template(source, file: "t").run(in: self, writer: &writer)
        refusedAddresses += writer.refusedAddresses
        return writer.bytes.string
    }

    /// The message with its place, or else the output.
    func outcome(of source: String, in language: Language = .plain) -> String {
        do { return try output(of: source, in: language) } catch { return "error: \(error)" }
    }
}
