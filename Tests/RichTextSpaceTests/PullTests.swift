import RichTextModel
import TestSupport
import Testing

@testable import RichTextSpace

/// Answers from a function, and keeps the requests.
private struct Server: HTTPTransport {
    let requests = Monitor<[(url: String, hasToken: Bool)]>([])
    let answer: @Sendable (_ url: String, _ count: Int) throws -> (Int, JSONValue)?

    func get(_ url: String, headers: [String: String], receive: ([UInt8]) throws -> Void) throws -> HTTPResponse
    {
        let count = requests.withLock {
            $0.append((url, headers["Authorization"] != nil))
            return $0.count
        }
        let (status, body) = try answer(url, count) ?? (200, ["items": [], "total": 0])
        try receive(Array(body.json.utf8))
        return HTTPResponse(
            status: status,
            headers: ["X-Contentful-RateLimit-Reset": "7", "Location": "https://elsewhere.example/"])
    }

    var urls: [String] { requests.withLock { $0.map(\.url) } }
}

private func page(_ items: [JSONValue], next key: String = "nextSyncUrl", _ token: String) -> (Int, JSONValue) {
    (
        200,
        JSONValue(
            JSONObject([
                ("items", JSONValue(items)),
                (key, JSONValue("https://elsewhere.example/sync?sync_token=\(token)")),
            ]))
    )
}

struct PullTests {
    private let waits = Monitor<[Double]>([])

    private func puller(_ server: Server) -> SpacePuller {
        var puller = SpacePuller(space: "s", token: "secret", transport: server)
        puller.host = "http://127.0.0.1:9"
        puller.wait = { [waits] seconds in waits.withLock { $0.append(seconds) } }
        return puller
    }

    private func file(_ space: PulledSpace) -> String {
        var text = ""
        space.write { text += $0 }
        return text
    }

    @Test func aLaterPullFetchesOnlyChanges() throws {
        let server = Server { url, _ in
            if url.contains("initial") {
                return page([exported("a", ["body": says("A")])], next: "nextPageUrl", "one")
            }
            if url.hasSuffix("=one") {
                return page(
                    [exported("b", sys: ["version": .null, "publishedVersion": .null], ["body": says("B")])],
                    "two")
            }
            return url.hasSuffix("=two")
                ? page([["sys": ["type": "DeletedEntry", "id": "a"]]], "three")
                : url.hasSuffix("=three") ? (400, [:]) : nil
        }
        let first = file(try puller(server).pull())
        #expect(try RichTextSource(json: first).documents.map { $0.entry?.isUnpublished } == [false, false])
        let second = try puller(server).pull(updating: PulledSpace(json: first.utf8))
        #expect(second.isUpdate && second.entryCount == 1 && second.fetchedCount == 1)
        #expect(file(try puller(server).pull(updating: second)) == first, "a refused sync token starts afresh")
        var other = puller(server)
        other.environment = "staging"
        #expect(try !other.pull(updating: PulledSpace(json: first.utf8)).isUpdate)
        #expect(server.urls.allSatisfy { $0.hasPrefix("http://127.0.0.1:9/") } && !first.contains("secret"))
    }

    @Test func waitsRetriesAndShrinksItsPages() throws {
        let server = Server { url, count in
            if count == 1 { return (429, [:]) }
            if count == 2 { throw CancellationError() }
            guard url.contains("entries?") else { return nil }
            guard url.contains("limit=25") else { return (400, ["message": "Response size too big."]) }
            return (200, ["total": 2, "items": [exported(url.contains("skip=0") ? "a" : "b", [:])]])
        }
        var preview = puller(server)
        preview.isPreview = true
        #expect(try preview.pull().entryCount == 2)
        #expect(waits.withLock { $0 } == [7.1, 0.25])
    }

    @Test(arguments: [(500, 6), (429, 11), (302, 1), (401, 1)]) func givesUpWithoutNamingTheToken(
        status: Int, requests: Int
    ) {
        let server = Server { _, _ in (status, ["message": "Bad token secret"]) }
        let error = #expect(throws: PullError.self) { try puller(server).pull() }
        #expect(
            error?.status == status && error?.description.contains("secret") == false
                && server.urls.count == requests)
    }

    @Test(arguments: [
        "http://example.com", "http://127.0.0.1.example.com", "http://127.0.0.1:1@example.com",
        "https://a.example/path", "a.example",
    ])
    func refusesAnUnsafeHost(host: String) { #expect(!host.isSafeOrigin) }

    @Test func downloadsEachFileOnceAndWithoutTheToken() throws {
        let scratch = try Scratch()
        let server = Server { _, _ in (200, "bytes") }
        var space = PulledSpace(origin: [:])
        space.apply(
            ["//127.0.0.1:8/a/b%20c.png", "//127.0.0.1:8/../../x", "//elsewhere.example/y"].map {
                [
                    "sys": ["type": "Asset", "id": JSONValue($0)],
                    "fields": ["file": ["en": ["url": JSONValue($0)]]],
                ]
            })
        let result = puller(server).downloadAssets(of: space, to: scratch.path)
        #expect(result.count == 1 && result.errors.count == 2)
        #expect(try scratch.files() == ["127.0.0.1:8/a/b c.png"])
        #expect(puller(server).downloadAssets(of: space, to: scratch.path).count == 0)
        #expect(server.requests.withLock { $0.map(\.hasToken) } == [false])
    }
}
