import RichTextModel

#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// What providers looked up and reported, until the render takes it over.
///
/// A provider's context is `Sendable`, so this needs a lock. `Mutex` would raise the lowest iOS to 18.
final class ProviderLog: @unchecked Sendable {
    enum Event {
        case found(ResourceLink, Resource)
        case missed(ResourceLink)
        case warning(RenderDiagnostic.Kind, String)
        case failure(any Error)
    }

    private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    private var events: [Event] = []

    init() { pthread_mutex_init(mutex, nil) }

    deinit {
        pthread_mutex_destroy(mutex)
        mutex.deallocate()
    }

    func add(_ event: Event) {
        pthread_mutex_lock(mutex)
        events.append(event)
        pthread_mutex_unlock(mutex)
    }

    func takeAll() -> [Event] {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        return exchange(&events, with: [])
    }
}
