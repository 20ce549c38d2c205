import RichTextModel

/// Something that a provider looked up or reported, which waits until the render takes it over.
enum ProviderEvent {
    case found(ResourceLink, Resource)
    case missed(ResourceLink)
    case shown(ShownField)
    case warning(Finding.Rule, String)
    case failure(any Error)
}

/// A provider's context is `Sendable`, so its events need a lock.
typealias ProviderLog = Monitor<[ProviderEvent]>

extension ProviderLog {
    func add(_ event: ProviderEvent) { withLock { $0.append(event) } }

    func takeAll() -> [ProviderEvent] { withLock { exchange(&$0, with: []) } }
}
