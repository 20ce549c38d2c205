import RichTextModel
import RichTextPublishing
import RichTextRender

/// The `params` of a request.
struct RPCRequest {
    /// The options of the request, over those that the program was started with. None names a file.
    private(set) var job: Job
    private(set) var callbacks: JSONValue?
    /// Whether holes and trees are wanted in their short form.
    private(set) var isCompact: Bool = false
    private var input: JSONValue?

    /// The options that name files, and so can only be given when the program starts.
    private static let startOptions: [String] = ["config", "templates", "with", "theme"]

    init(_ parameters: JSONObject, over defaults: Job, isRendering: Bool) throws(SettingError) {
        job = defaults
        let options = isRendering ? Job.optionNames : Job.readingOptions
        // The last of two equal keys counts, so a client can undo with null what crafted input put before its own keys.
        let lastValues = Dictionary(parameters.map { ($0.key, $0.value) }) { $1 }
        for key in parameters.map(\.key).uniqued() {
            let value = lastValues[key] ?? .null
            switch key {
            case "input": input = value.isNull ? nil : value
            case "callbacks" where isRendering: callbacks = value.isNull ? nil : value
            case "compact" where isRendering: isCompact = value.bool ?? false
            case _ where options.contains(key): try job.set(key, to: value)
            default: throw Self.unknown(key, known: options + ["input", "callbacks"])
            }
        }
    }

    private static func unknown(_ key: String, known: [String]) -> SettingError {
        if key == "callbacks" || Job.optionNames.contains(key) { return SettingError(key, "goes with render") }
        if startOptions.contains(key) {
            return SettingError(key, "can't be in a request; give it to richtext rpc at the start")
        }
        let advice = known.nearest(to: key).map { "; did you mean \($0)?" } ?? ""
        return SettingError(String(key.prefix(80)), "is no parameter\(advice)")
    }

    /// The input with its reader, or nil where the request has none.
    func source() throws(SettingError) -> (input: SourceInput, format: any SourceFormat)? {
        guard let input else { return nil }
        let format = job.chosenReader ?? job.readers[0]
        if let text = input.string { return (SourceInput(bytes: text.utf8), format) }
        guard !["markdown", "html"].contains(job.reader) else {
            throw SettingError("input", "in \(format.name) must be a string")
        }
        var parsed = SourceInput(bytes: [])
        parsed.parsed = input
        return (parsed, format)
    }
}
