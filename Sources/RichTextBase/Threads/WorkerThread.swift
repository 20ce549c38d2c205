#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// A thread with the stack size of a main thread.
package struct WorkerThread {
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

    /// Lets the thread end by itself, in place of being joined.
    package func detach() {
        if let handle { pthread_detach(handle) }
    }

    func join() {
        if let handle { pthread_join(handle, nil) }
    }
}
