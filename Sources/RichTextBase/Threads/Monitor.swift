#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// A value behind a lock, which threads can wait on. `Mutex` would raise the lowest iOS to 18.
///
/// Locking is inlinable, since unspecialised generic code would cost several times what the lock does.
@usableFromInline
package final class Monitor<Value>: @unchecked Sendable {
    @usableFromInline let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    @usableFromInline let changed: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
    /// The lock keeps accesses apart, so the runtime needn't check that too.
    @usableFromInline @exclusivity(unchecked) var value: Value

    package init(_ value: Value) {
        self.value = value
        pthread_mutex_init(mutex, nil)
        pthread_cond_init(changed, nil)
    }

    deinit {
        // Orders this after the last use on another thread, for the thread sanitizer, which can't see reference counts.
        pthread_mutex_lock(mutex)
        pthread_mutex_unlock(mutex)
        pthread_cond_destroy(changed)
        pthread_mutex_destroy(mutex)
        changed.deallocate()
        mutex.deallocate()
    }

    @inlinable
    package func withLock<Result>(_ body: (inout Value) -> Result) -> Result {
        withLock(when: { _ in true }, body)
    }

    /// Waits until `isReady` holds, and then runs `body` under the lock.
    @inlinable
    package func withLock<Result>(
        when isReady: (Value) -> Bool, _ body: (inout Value) -> Result
    ) -> Result {
        pthread_mutex_lock(mutex)
        while !isReady(value) { pthread_cond_wait(changed, mutex) }
        let result = body(&value)
        pthread_cond_broadcast(changed)
        pthread_mutex_unlock(mutex)
        return result
    }

    /// The value, which `make` gives if there is none yet. Other threads wait for it meanwhile.
    @inlinable
    package func value<Wrapped>(orMake make: () -> Wrapped) -> Wrapped where Value == Wrapped? {
        withLock { known in
            let value = known ?? make()
            known = value
            return value
        }
    }
}

/// A lock around something that is no Swift value, such as the global state of a C library.
package struct Lock: Sendable {
    /// The value isn't `Void`, whose address the thread sanitizer confuses with the object's header.
    private let monitor: Monitor<Bool> = Monitor(false)

    package init() {}

    package func withLock<Value, Failure>(_ body: () throws(Failure) -> Value) throws(Failure) -> Value {
        try monitor.withLock { _ in Result(catching: body) }.get()
    }
}
