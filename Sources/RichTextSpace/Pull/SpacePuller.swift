import RichTextModel
import RichTextSystem

/// Saves a space from the Delivery or the Preview API, in the shape of an export.
///
///     let puller = SpacePuller(space: "abc123", token: token, transport: transport)
///     let space = try puller.pull(updating: try? PulledSpace(json: savedBytes))
///     try space.write { try save($0) }
///
/// Its calls block until they are done. The token goes to `host`, and nowhere else.
public struct SpacePuller: Sendable {
    /// The environment.
    public var environment: String = "master"
    /// Whether to ask the Preview API, which has the latest drafts and needs a token of its own.
    public var isPreview: Bool = false
    /// The scheme and host: `https`, or `http` on loopback. By default it is Contentful's own for the API.
    public var host: String?

    let space: String
    let token: String
    let transport: any HTTPTransport
    var wait: @Sendable (_ seconds: Double) -> Void = { _ = File.readable(among: [], within: $0) }

    /// Creates a puller.
    public init(space: String, token: String, transport: any HTTPTransport) {
        self.space = space
        self.token = token
        self.transport = transport
    }

    var origin: String {
        host?.origin ?? (isPreview ? "https://preview.contentful.com" : "https://cdn.contentful.com")
    }

    /// Fetches the space. Given an earlier pull of the same space and model, it fetches only what changed since.
    ///
    /// `progress` gets the number of entries and assets that have come so far.
    public func pull(updating earlier: PulledSpace? = nil, progress: (Int) -> Void = { _ in }) throws(PullError)
        -> PulledSpace
    {
        guard host?.isSafeOrigin ?? true else {
            throw PullError("the host must be https://NAME, or http on loopback")
        }
        guard token.isPrintableASCII, (1...1_000).contains(token.utf8.count) else {
            throw PullError("the token is empty, or holds what no token has")
        }
        var pulled = PulledSpace(origin: [
            "format": 1, "api": isPreview ? "preview" : "delivery", "host": JSONValue(origin),
            "space": JSONValue(space), "environment": JSONValue(environment),
        ])
        for (key, path) in [("locales", "locales"), ("contentTypes", "content_types"), ("tags", "tags")] {
            var items: [JSONValue] = []
            try page(through: path, query: [:]) { items += $0 }
            pulled.model[key] = JSONValue(items)
        }
        guard !isPreview else {
            for path in ["entries", "assets"] {
                try page(
                    through: path,
                    query: [
                        "locale": "*", "order": "sys.createdAt,sys.id",
                        "include": path == "entries" ? "0" : nil,
                    ]
                ) {
                    pulled.apply($0)
                    progress(pulled.fetchedCount)
                }
            }
            return pulled
        }
        if var updated = earlier, let token = updated.syncToken, updated.canContinue(as: pulled) {
            updated.model = pulled.model
            updated.fetchedCount = 0
            updated.isUpdate = true
            do { return try sync(updated, query: ["sync_token": token], progress: progress) } catch {
                // Such a status means that the sync token is refused, so the pull starts afresh.
                guard [400, 404, 410, 422].contains(error.status) else { throw error }
            }
        }
        // The size of pages is fixed in a sync's token, so smaller ones need a new start.
        var limit = 100
        while true {
            do {
                return try sync(pulled, query: ["initial": "true", "limit": String(limit)], progress: progress)
            } catch {
                guard error.isTooBig, limit > 1 else { throw error }
                limit /= 2
            }
        }
    }

    private func sync(_ start: PulledSpace, query: Query, progress: (Int) -> Void) throws(PullError)
        -> PulledSpace
    {
        var pulled = start
        var query = query
        var seen: Set<String> = []
        while true {
            let (page, items) = try list(at: "sync", query: query)
            pulled.apply(items)
            progress(pulled.fetchedCount)
            // Only the token is taken from the address, which may name any host.
            let address = (page["nextPageUrl"]?.string ?? page["nextSyncUrl"]?.string ?? "").split {
                $0 == "?" || $0 == "&"
            }
            guard
                let token = address.first(where: { $0.hasPrefix("sync_token=") }).map({
                    String($0.dropFirst("sync_token=".count)).percentDecoded
                })
            else {
                throw PullError("\(origin) sent a sync page without a token for the next")
            }
            pulled.syncToken = token
            guard page["nextPageUrl"]?.string != nil else { return pulled }
            guard seen.insert(token).inserted else {
                throw PullError("\(origin) sent the same sync page twice")
            }
            query = ["sync_token": token]
        }
    }

    /// Each page starts with the last item of the one before. If it doesn't, items were deleted meanwhile and the rest
    /// have moved up, so it steps back.
    private func page(through path: String, query: Query, receive: ([JSONValue]) -> Void) throws(PullError) {
        func id(of item: JSONValue) -> JSONValue { item["sys"]?["id"] ?? item }
        var skip = 0
        var limit = 100
        var seen: Set<JSONValue> = []
        var previous: (skip: Int, first: JSONValue?)?
        var expectsOverlap = false
        var stepsBack = 0
        while true {
            let page: JSONValue
            let items: [JSONValue]
            do {
                let range: Query = ["skip": String(skip), "limit": String(limit)]
                (page, items) = try list(at: path, query: query.merging(range) { _, new in new })
            } catch {
                guard error.isTooBig, limit > 1 else { throw error }
                limit /= 2
                continue
            }
            let first = items.first.map(id)
            if expectsOverlap, skip > 0, !(first.map(seen.contains) ?? false) {
                stepsBack += 1
                guard stepsBack <= 1_000 else {
                    throw PullError("the \(path) at \(origin) keep changing their order")
                }
                skip = max(skip - limit, 0)
                previous = nil
                continue
            }
            if let previous, previous.skip != skip, previous.first == first {
                throw PullError("\(origin) sent the same page of \(path) twice")
            }
            receive(items.filter { seen.insert(id(of: $0)).inserted })
            if items.isEmpty || skip + items.count >= page["total"]?.int ?? 0 { return }
            previous = (skip, first)
            expectsOverlap = items.count > 1
            skip += items.count - (expectsOverlap ? 1 : 0)
        }
    }
}

extension String {
    /// Whether an origin is this machine.
    var isLoopback: Bool {
        let parts = origin.hostAndPath.pieces(separatedBy: ":")
        let host = (parts.count > 1 && Int(parts[parts.count - 1]) != nil ? parts.dropLast() : parts[...])
            .joined(separator: ":")
        let numbers = host.pieces(separatedBy: ".")
        return ["localhost", "[::1]"].contains(host)
            || (numbers.count == 4 && numbers[0] == "127" && numbers.allSatisfy { UInt8($0) != nil })
    }

    /// Whether it is only a scheme and a host, to which a token can travel unread.
    package var isSafeOrigin: Bool {
        [origin, origin + "/"].contains(self) && !origin.hostAndPath.isEmpty
            && origin.hostAndPath.utf8.allSatisfy { $0.isUnreserved || "[]:".utf8.contains($0) }
            && origin == origin.withoutQuery
            && (hasPrefix("https://") || (hasPrefix("http://") && isLoopback))
    }
}
