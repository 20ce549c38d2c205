/// A thread with the stack size of a main thread.
package struct Thread {
    private final class Work {
        let run: () -> Void
        init(_ run: @escaping () -> Void) { self.run = run }
    }

    private let handle: pthread_t?

    /// The cores that the program may use.
    package static var coreCount: Int { max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 1) }

    /// Starts `body`. Returns nil where the system has no thread to spare.
    package init?(_ body: @escaping @Sendable () -> Void) {
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        pthread_attr_setstacksize(&attributes, 8 << 20)
        defer { pthread_attr_destroy(&attributes) }
        #if canImport(Darwin)
        var handle: pthread_t?
        #else
        var handle = pthread_t()
        #endif
        let work = Unmanaged.passRetained(Work(body))
        let status = pthread_create(
            &handle, &attributes,
            { (pointer: UnsafeMutableRawPointer?) in
                if let pointer { Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().run() }
                return nil
            }, work.toOpaque())
        guard status == 0 else {
            work.release()
            return nil
        }
        self.handle = handle
    }

    package func join() {
        if let handle { pthread_join(handle, nil) }
    }
}

/// A value behind a lock, which threads can wait on.
package final class Monitor<Value>: @unchecked Sendable {
    private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    private let changed: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
    private var value: Value

    package init(_ value: Value) {
        self.value = value
        pthread_mutex_init(mutex, nil)
        pthread_cond_init(changed, nil)
    }

    deinit {
        pthread_cond_destroy(changed)
        pthread_mutex_destroy(mutex)
        changed.deallocate()
        mutex.deallocate()
    }

    /// Waits until `isReady` holds, and then runs `body` under the lock.
    package func withLock<Result>(
        when isReady: (Value) -> Bool = { _ in true }, _ body: (inout Value) -> Result
    ) -> Result {
        pthread_mutex_lock(mutex)
        while !isReady(value) { pthread_cond_wait(changed, mutex) }
        let result = body(&value)
        pthread_mutex_unlock(mutex)
        pthread_cond_broadcast(changed)
        return result
    }
}
