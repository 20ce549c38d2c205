import RichTextModel
import RichTextRender

/// What a render needs to know from the client before it can write: an entry's address, or whether it is hidden.
///
/// The reply then has the open questions in place of documents, and the client asks again with its answers.
final class Questions: Sendable {
    private let answers: [String: JSONValue]
    private let open: Monitor<[String: JSONValue]> = Monitor([:])

    init(answers: JSONObject) { self.answers = Dictionary(answers.map { ($0.key, $0.value) }) { $1 } }

    var unanswered: [JSONValue] { open.withLock { $0.sorted { $0.key < $1.key }.map(\.value) } }

    /// Nil until the client has answered.
    func answer(_ kind: String, name: String? = nil, about entry: Resource, object: () -> JSONValue)
        -> JSONValue?
    {
        // A GraphQL query may leave out the id.
        let identity = entry.id.isEmpty ? String(FNV1a.of(entry.json), radix: 36) : entry.id
        let key = [kind, entry.space ?? "", entry.locale ?? "", identity].joined(separator: "/")
        if let answer = answers[key] { return answer }
        guard open.withLock({ $0[key] == nil }) else { return nil }
        var question: JSONObject = ["key": JSONValue(key), "kind": JSONValue(kind), "entry": object()]
        question["name"] = name.map { JSONValue($0) }
        open.withLock { $0[key] = JSONValue(question) }
        return nil
    }
}

extension Callbacks {
    func installQuestions<Target>(in renderer: inout RichTextRenderer<Target>) {
        if names.givesAddresses {
            let others = renderer.configuration.inlineProvider
            renderer.configuration.inlineProvider = ClientAddresses(callbacks: self)
            renderer.configuration.append(inlines: others)
            renderer.override(\.resourceHyperlinkRenderer) { link, context, next in
                context.withEnvironment(LinkTarget.self, link.target.id) { next(link, &$0) }
            }
        }
        let kinds = [
            (Slot.entry, Kind.entries, names.mayHide.entries, names.entries),
            (.inlineEntry, .inlines, names.mayHide.inlines, names.inlines),
        ]
        for (slot, kind, types, replaced) in kinds where !types.isEmpty {
            // A callback of the request's own for that very type is asked in its place.
            renderer.fill(slot) {
                types.name(for: $0) != nil && replaced.ownName(for: $0) == nil
            } with: { [self] node, context, next in
                guard let entry = node.resource else { return }
                let isHidden = questions.answer(kind.rawValue, name: types.name(for: entry), about: entry) {
                    objects(in: context.providerContext, keepsRichText: false).object(for: entry) { entry in
                        Self.words(ofRichTextIn: entry)
                    }
                }
                if isHidden?.bool != true { next(node, &context) }
            }
        }
    }

    /// Such a callback's result isn't used, so the plain words stand in for markup.
    private static func words(ofRichTextIn entry: Resource) -> JSONValue {
        let fields = entry.fields.compactMap { name, value in
            value.document.map { (name, JSONValue([JSONValue($0.content.plainText)])) }
        }
        return JSONValue(JSONObject(fields))
    }
}

/// The id of the entry that the link being rendered leads to.
private enum LinkTarget: RenderEnvironmentKey {
    static let defaultValue: String? = nil
}

private struct ClientAddresses: InlineProvider {
    let callbacks: Callbacks

    func address(for entry: Resource, in context: ProviderContext) -> String? {
        // Every card asks for an address. A function that is written for pages would fail on the others.
        let mayHaveOne =
            entry.slug != nil || context.isTeaser(entry) || context.environment[LinkTarget.self] == entry.id
        guard entry.kind == .entry, mayHaveOne else { return nil }
        let answer = callbacks.questions.answer("address", about: entry) {
            var objects = callbacks.objects(in: context.withoutProviders, keepsRichText: false)
            objects.hasAddresses = false
            return objects.object(for: entry.removingSourceMaps)
        }
        return answer?.string
    }
}
