import CCMark

/// The functions that cmark allocates with. Like its own, they end the process where memory runs out.
enum CMarkMemory {
    /// It is never changed or freed.
    nonisolated(unsafe) static let allocator: UnsafeMutablePointer<cmark_mem> = {
        let allocator = UnsafeMutablePointer<cmark_mem>.allocate(capacity: 1)
        allocator.initialize(
            to: cmark_mem(
                calloc: { count, size in
                    // glibc's calloc passes over its per-thread cache. The spare byte keeps the optimiser from making this one.
                    memset(malloc(count * size + 1)!, 0, count * size)
                },
                realloc: { old, size in
                    let new = realloc(old, max(size, 1))!
                    // cmark leaves the text of an empty heading or cell without its closing zero.
                    if old == nil { new.storeBytes(of: 0, as: UInt8.self) }
                    return new
                },
                free: { free($0) }))
        return allocator
    }()
}
