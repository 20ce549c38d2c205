import RichTextModel
import RichTextSystem
import Testing

struct ParallelTests {
    private struct Stop: Error {}

    @Test(arguments: [1, 2, 8]) func resultsKeepTheirOrder(jobs: Int) {
        var results: [Int] = []
        Parallel.map(Array(0..<2_000), jobs: jobs, { $0 * 2 }, consume: { results.append($0) })
        #expect(results == (0..<2_000).map { $0 * 2 })
    }

    @Test func workStaysCloseToTheConsumerAndEndsWithItsError() {
        let started = Monitor(0)
        #expect(throws: Stop.self) {
            try Parallel.map(Array(0..<10_000), jobs: 4) { number in
                started.withLock { $0 += 1 }
                return number
            } consume: {
                if $0 == 10 { throw Stop() }
            }
        }
        #expect((11...11 + 4 * 4).contains(started.withLock { $0 }))
    }

    @Test func nothingToDoIsNoWait() {
        Parallel.map([Int](), jobs: 4, { $0 }, consume: { _ in Issue.record("consumed a result") })
    }

    @Test(arguments: [1, 3]) func stepsAreUsedInOrderUntilOneSaysStop(threads: Int) {
        var used: [String] = []
        Parallel.inTurns(500, threads: threads, prepare: String.init(describing:)) {
            used.append($0)
            return used.count < 300
        }
        #expect(used == (0..<300).map(String.init))
    }
}
