/// Runs work on a thread pool, and keeps the results in order.
package enum Parallel {
    private struct Queue<Result> {
        /// The index of the next element to start on, and how many results have been consumed.
        var next: Int = 0
        var consumed: Int = 0
        var results: [Int: Result] = [:]
    }

    /// Transforms the elements on up to `jobs` threads. `consume` gets the results on this one, in order.
    ///
    /// Only a few results wait at any time, so memory doesn't grow with the number of elements.
    package static func map<Element: Sendable, Result: Sendable>(
        _ elements: [Element], jobs: Int, _ transform: @escaping @Sendable (Element) -> Result,
        consume: (Result) throws -> Void
    ) rethrows {
        let queue = Monitor(Queue<Result>())
        let count = elements.count
        let window = jobs * 4
        @Sendable func work(on index: Int) {
            let result = transform(elements[index])
            queue.withLock { $0.results[index] = result }
        }
        let helpers = (1..<max(min(jobs, count), 1)).compactMap { _ in
            WorkerThread {
                while let index = queue.withLock(
                    when: { $0.next >= count || $0.next < $0.consumed + window },
                    { take(&$0.next, below: count) })
                { work(on: index) }
            }
        }
        defer {
            queue.withLock { $0.next = count }
            for helper in helpers { helper.join() }
        }
        var due = 0
        while due < count {
            // This thread works too, whenever the result that is due isn't there yet.
            func hasWork(_ state: Queue<Result>) -> Bool {
                state.results[due] != nil || state.next < min(count, due + window)
            }
            let (result, index) = queue.withLock(when: hasWork) { state -> (Result?, Int?) in
                guard let result = state.results.removeValue(forKey: due) else {
                    return (nil, take(&state.next, below: count))
                }
                state.consumed = due + 1
                return (result, nil)
            }
            if let index { work(on: index) }
            guard let result else { continue }
            try consume(result)
            due += 1
        }
    }

    /// `flatMap` over slices of at most `size` elements, on up to `jobs` threads.
    package static func flatMap<Element: Sendable, Result: Sendable>(
        _ elements: [Element], inSlicesOf size: Int, jobs: Int,
        _ transform: @escaping @Sendable (ArraySlice<Element>) -> [Result]
    ) -> [Result] {
        guard jobs > 1, elements.count > size else { return transform(elements[...]) }
        var results: [Result] = []
        map(Array(stride(from: 0, to: elements.count, by: size)), jobs: jobs) {
            transform(elements[$0...].prefix(size))
        } consume: {
            results += $0
        }
        return results
    }

    private static func take(_ next: inout Int, below count: Int) -> Int? {
        guard next < count else { return nil }
        next += 1
        return next - 1
    }

    /// Runs `prepare` for `count` steps in parallel, and `use` for each step on the thread that prepared it.
    ///
    /// `use` runs for one step at a time and in order, until it returns false. Keeping a step on its thread
    /// is far cheaper than freeing many small objects on another core.
    package static func inTurns<Step>(
        _ count: Int, threads: Int, prepare: @escaping @Sendable (Int) -> Step, use: (Step) -> Bool
    ) {
        let queue = Monitor((next: 0, turn: 0, isStopped: false))
        withoutActuallyEscaping(use) { use in
            // The turns make this safe: only one thread at a time calls it.
            nonisolated(unsafe) let use = use
            @Sendable func work() {
                while let index = queue.withLock({ $0.isStopped ? nil : take(&$0.next, below: count) }) {
                    let step = prepare(index)
                    let isStopped = queue.withLock(when: { $0.turn == index || $0.isStopped }, { $0.isStopped })
                    let goesOn = !isStopped && use(step)
                    queue.withLock {
                        $0.turn = index + 1
                        $0.isStopped = $0.isStopped || !goesOn
                    }
                    extendLifetime(step)
                }
            }
            let helpers = (1..<max(threads, 1)).compactMap { _ in WorkerThread(work) }
            work()
            for helper in helpers { helper.join() }
        }
    }
}
