import RichTextModel
import RichTextPublishing
import RichTextSpace

/// The `params` of a request, as the options that they stand for.
struct RPCRequest {
    /// The options of every method. None names a file.
    static let commonOptions: [Option] = [
        .from, .select, .entry, .contentType, .field, .locale, .everything, .flavor, .allowScheme, .strict,
        .edits, .drafts,
    ]
    static let renderingOptions: [Option] =
        commonOptions + [.to, .chunks, .float, .width, .color, .bidi]
        + OutputFormat.options.filter { $0.name != Option.flavor.name }

    /// The options of the request, over those that the program was started with.
    private(set) var arguments: Arguments
    private(set) var callbacks: JSONValue?
    private var input: JSONValue?

    init(_ parameters: JSONObject, over defaults: Arguments, isRendering: Bool) throws(UsageError) {
        arguments = defaults
        let options = isRendering ? Self.renderingOptions : Self.commonOptions
        for (key, value) in parameters {
            if key == "input" {
                input = value.isNull ? nil : value
            } else if key == "callbacks", isRendering {
                callbacks = value.isNull ? nil : value
            } else if let option = options.first(where: { $0.name == key }) {
                let values = value.isNull ? defaults.values(of: option) : try Self.values(of: option, in: value)
                arguments.set(option, to: values)
            } else {
                throw Self.unknown(key, known: options.map(\.name) + ["input", "callbacks"])
            }
        }
    }

    private static func values(of option: Option, in value: JSONValue) throws(UsageError) -> [String] {
        guard let kind = option.value else {
            guard let isSet = value.bool else { throw UsageError("\(option.name) takes true or false") }
            return isSet ? [""] : []
        }
        let values = option.name == Option.allowScheme.name ? value.array ?? [value] : [value]
        return try values.map { value throws(UsageError) in
            guard let text = value.text, value.bool == nil else {
                throw UsageError("\(option.name) takes \(kind.placeholder), as a string or a number")
            }
            return try kind.checked(text, for: option.name)
        }
    }

    private static func unknown(_ key: String, known: [String]) -> UsageError {
        if Option.all.contains(where: { $0.name == key }) || known.contains(key) {
            let isForStart = Command.rpc.options.contains { $0.name == key }
            let isForRender = key == "callbacks" || renderingOptions.contains { $0.name == key }
            let refusal = "this request can't have \(key)"
            if isForRender { return UsageError(refusal + "; it goes with render") }
            if isForStart { return UsageError(refusal + "; give it to richtext rpc at the start") }
            return UsageError(refusal)
        }
        let advice = known.nearest(to: key).map { "; did you mean \($0)?" } ?? ""
        return UsageError("there is no parameter \"\(key.prefix(80))\"\(advice)")
    }

    var readers: [any SourceFormat] {
        Readers.table(selector: arguments[.select], isLossless: arguments.isLossless)
    }

    /// The input with its reader, or nil where the request has none.
    func source() throws(UsageError) -> (input: SourceInput, format: any SourceFormat)? {
        guard let input else { return nil }
        let readers = readers
        let format = readers.first { $0.name == arguments[.from] } ?? readers[0]
        if let text = input.string { return (SourceInput(bytes: text.utf8), format) }
        guard !["markdown", "html"].contains(arguments[.from]) else {
            throw UsageError("input in \(format.name) must be a string")
        }
        var parsed = SourceInput(bytes: [])
        parsed.parsed = input
        return (parsed, format)
    }
}
