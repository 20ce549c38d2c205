/// Work on several cores whose results keep their order.
package enum Parallel {
    /// Transforms the elements on up to `jobs` threads, and hands each result to `consume` on this one, in order.
    ///
    /// Only a few results wait at any time, so memory doesn't grow with the number of elements.
    package static func map<Element: Sendable, Result: Sendable>(
        _ elements: [Element], jobs: Int, _ transform: @escaping @Sendable (Element) -> Result,
        consume: (Result) throws -> Void
    ) rethrows {
        let queue = Monitor((next: 0, consumed: 0, results: [Int: Result]()))
        let (count, window) = (elements.count, jobs * 4)
        @Sendable func work(on index: Int) {
            let result = transform(elements[index])
            queue.withLock { $0.results[index] = result }
        }
        let helpers = (1..<max(min(jobs, count), 1)).compactMap { _ in
            Thread {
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
            let (result, index) = queue.withLock(when: {
                $0.results[due] != nil || $0.next < min(count, due + window)
            }) { state -> (Result?, Int?) in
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

    private static func take(_ next: inout Int, below count: Int) -> Int? {
        guard next < count else { return nil }
        next += 1
        return next - 1
    }

    /// Runs `produce` a few steps ahead on another thread. Either side stops the other by returning false.
    ///
    /// Each element goes back to be freed by the thread that made it, which is much quicker for the allocator.
    package static func runAhead<Element: Sendable>(
        _ produce: @escaping @Sendable (_ emit: (Element) -> Bool) -> Void, consume: (Element) -> Bool
    ) {
        let channel = Monitor((ready: [Element](), spent: [Element](), isOpen: true, isDone: false))
        let producer = Thread {
            produce { element in
                let (spent, isOpen) = channel.withLock(when: { $0.ready.count < 8 || !$0.isOpen }) { state in
                    state.ready.append(element)
                    return (exchange(&state.spent, with: []), state.isOpen)
                }
                _ = consume spent
                return isOpen
            }
            channel.withLock { $0.isDone = true }
        }
        guard let producer else { return produce(consume) }
        var current: Element?
        repeat {
            current = channel.withLock(when: { !$0.ready.isEmpty || $0.isDone }) { state in
                if let spent = current.take() { state.spent.append(spent) }
                return state.ready.isEmpty ? nil : state.ready.removeFirst()
            }
        } while current.map(consume) == true
        channel.withLock { $0.isOpen = false }
        producer.join()
    }
}
