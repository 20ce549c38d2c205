#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// Counts how deeply the bodies of views are nested on this thread.
///
/// A `body` is evaluated as soon as its view is put into another, where no render context is at hand.
enum BodyNesting {
    private static let limit: Int = 100
    /// Added to the depth once the limit is reached. It stays until the outermost body returns, so that a view which
    /// holds itself twice doesn't take exponential time.
    private static let exceeded: Int = 1 << 16

    private static let key: pthread_key_t = {
        var key = pthread_key_t()
        pthread_key_create(&key, nil)
        return key
    }()

    private static var depth: Int {
        get { Int(bitPattern: pthread_getspecific(key)) }
        set { pthread_setspecific(key, UnsafeRawPointer(bitPattern: newValue)) }
    }

    /// Evaluates a body, or returns nil if bodies nest too deeply.
    static func entering(_ body: () -> ViewGroup) -> ViewGroup? {
        let outer = depth
        guard outer < limit else {
            depth = outer | exceeded
            return nil
        }
        depth = outer + 1
        defer { depth = outer == 0 ? 0 : outer | depth & exceeded }
        return body()
    }
}
