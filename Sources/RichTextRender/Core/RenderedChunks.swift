import RichTextModel

/// The output of a render as chunks of UTF-8, which are made only as fast as they are taken.
///
///     for try await chunk in renderer.chunks(of: document) { try await response.write(chunk) }
///
/// Each iteration renders on a thread of its own, at most four chunks of about 16 KB ahead. Leaving the loop or
/// cancelling its task ends the render. Task-local values don't reach renderers, so use the environment.
public struct RenderedChunks: AsyncSequence, Sendable {
    let produce: @Sendable (inout ChunkQueue) throws -> Void

    /// Takes the chunks of one render.
    public final class AsyncIterator: AsyncIteratorProtocol {
        fileprivate let queue: ChunkQueue = ChunkQueue()

        deinit { queue.cancel() }

        /// The next chunk. It throws where the task is cancelled, or a renderer or a provider failed the render.
        public func next() async throws -> [UInt8]? {
            try await withTaskCancellationHandler { [queue] in
                try await withCheckedThrowingContinuation(queue.take)
            } onCancel: { [queue] in
                queue.cancel()
            }
        }
    }

    /// Starts a render.
    public func makeAsyncIterator() -> AsyncIterator {
        let iterator = AsyncIterator()
        // A render can't be suspended, since a renderer of the whole document may be on its stack.
        let thread = WorkerThread { [queue = iterator.queue, produce] in
            var sink = queue
            queue.finish(Result { try produce(&sink) })
        }
        if let thread { thread.detach() } else { iterator.queue.finish(.failure(NoThread())) }
        return iterator
    }

    private struct NoThread: Error, CustomStringConvertible {
        let description: String = "the system has no thread to spare for a render"
    }
}

/// Hands chunks from a thread that may block to a task that may not.
struct ChunkQueue: OutputSink, Sendable {
    private struct State {
        var chunks: [[UInt8]] = []
        var end: Result<Void, any Error>?
        var taker: CheckedContinuation<[UInt8]?, any Error>?

        /// Answers the task that waits, if there is something to tell it.
        mutating func answer() {
            guard !chunks.isEmpty || end != nil, let taker = taker.take() else { return }
            if chunks.isEmpty, let end {
                taker.resume(with: end.map { nil })
            } else {
                taker.resume(returning: chunks.removeFirst())
            }
        }
    }

    private let state: Monitor<State> = Monitor(State())

    func write(_ bytes: [UInt8]) throws {
        let hasRoom = { (state: State) in state.chunks.count < 4 }
        let isOpen = state.withLock(when: hasRoom) { state in
            guard state.end == nil else { return false }
            state.chunks.append(bytes)
            state.answer()
            return true
        }
        if !isOpen { throw CancellationError() }
    }

    func take(_ taker: CheckedContinuation<[UInt8]?, any Error>) { update { $0.taker = taker } }

    func finish(_ end: Result<Void, any Error>) { update { $0.end = $0.end ?? end } }

    func cancel() {
        update {
            $0.chunks = []
            $0.end = .failure(CancellationError())
        }
    }

    private func update(_ change: (inout State) -> Void) {
        state.withLock { state in
            change(&state)
            state.answer()
        }
    }
}

extension RichTextRenderer {
    /// The output for a document as an asynchronous sequence. Its bytes are those of `render`.
    ///
    /// `completion` gets the findings and preferences before the sequence ends.
    public func chunks(
        of document: some RenderableDocument, resources: any ResourceResolver = ResourceSet(),
        locale: String? = nil, environment: RenderEnvironment = RenderEnvironment(),
        completion: @escaping @Sendable (Rendering<Void>) -> Void = { _ in }
    ) -> RenderedChunks {
        RenderedChunks {
            completion(
                try render(document, resources: resources, locale: locale, environment: environment, into: &$0))
        }
    }
}
