/// The output would show edits that aren't published, since an export has only an entry's latest text.
///
/// Get the published text from the Delivery API, or accept the edits with `source.delivered(acceptingEdits: true)`.
public struct UnpublishedEdits: Error, CustomStringConvertible {
    /// The entries and assets that would be shown with such edits.
    public let resources: [Resource]
    /// Whether the input was pulled from the Preview API, so that any of its texts may be an edit.
    package let isPreview: Bool

    /// The cause, with the titles and ids of the first of them.
    public var description: String {
        if isPreview {
            return "the input was pulled from the Preview API, so any of its texts may be unpublished"
        }
        let names = resources.map { resource in
            resource.title.map { "\"\($0.prefix(60))\" (\(resource.id))" } ?? resource.id
        }
        let subject = counted(resources.count, "\(noun.one) has", plural: "\(noun.many) have")
        return "\(subject) edits that aren't published yet: \(names.listed())"
    }

    private var noun: (one: String, many: String) {
        if resources.allSatisfy({ $0.kind == .entry }) { return ("entry", "entries") }
        return resources.allSatisfy { $0.kind == .asset } ? ("asset", "assets") : ("", "entries and assets")
    }

    package var finding: Finding { Finding(.unpublishedEdits, description, severity: .error) }
}

/// Collects the refused resources that a trial run shows, so that one message can name them all.
package final class EditTrial: Sendable {
    private let shown: Monitor<[ResourceSet.Key: Resource]> = Monitor([:])
    private let isPreview: Bool

    /// Runs `body` on the source, and throws if that has shown any unpublished edit.
    ///
    /// Most sources have none, and then `body` isn't run.
    package static func run(on source: RichTextSource, _ body: (RichTextSource) throws -> Void) throws {
        guard source.resources.refusesEdits else { return }
        let trial = EditTrial(isPreview: source.resources.isPulledPreview)
        var resources = source.resources
        resources.editTrial = trial
        try body(source.replacing(documents: source.documents, entries: source.entries, resources: resources))
        let shown = trial.shown.withLock { Array($0.values) }
        guard !shown.isEmpty else { return }
        throw UnpublishedEdits(resources: shown.sorted { $0.id < $1.id }, isPreview: trial.isPreview)
    }

    private init(isPreview: Bool) { self.isPreview = isPreview }

    fileprivate func note(_ resource: Resource) {
        let key = ResourceSet.Key(kind: resource.kind, id: resource.id)
        shown.withLock { $0[key] = $0[key] ?? resource }
    }
}

extension ResourceResolver {
    /// Call this wherever output shows something of a resource. An error that it returns must stop the output.
    package func admit(_ resource: Resource) -> UnpublishedEdits? {
        guard resource.isRefused else { return nil }
        let set = self as? ResourceSet
        guard let trial = set?.editTrial else {
            return UnpublishedEdits(resources: [resource], isPreview: set?.isPulledPreview ?? false)
        }
        trial.note(resource)
        return nil
    }
}

extension Resource {
    /// Whether the gate has refused its unpublished edits.
    package var isRefused: Bool {
        guard let refused = contents.refusedLocales else { return false }
        return refused.isEmpty || locale.map(refused.contains) ?? true
    }
}
