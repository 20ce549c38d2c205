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
        #expect(second.isUpdate)
        #expect(second.entryCount == 1)
        #expect(second.fetchedCount == 1)
        #expect(file(try puller(server).pull(updating: second)) == first, "a refused sync token starts afresh")
        var other = puller(server)
        other.environment = "staging"
        #expect(try !other.pull(updating: PulledSpace(json: first.utf8)).isUpdate)
        #expect(server.urls.allSatisfy { $0.hasPrefix("http://127.0.0.1:9/") })
        #expect(!first.contains("secret"))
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
        #expect(error?.status == status)
        #expect(error?.description.contains("secret") == false)
        #expect(server.urls.count == requests)
    }

    @Test(arguments: [
        "http://example.com", "http://127.0.0.1.example.com", "http://127.0.0.1:1@example.com",
        "https://a.example/path", "a.example",
    ])
    func refusesAnUnsafeHost(host: String) { #expect(!host.isSafeOrigin) }

    @Test(arguments: [1, 30, 150]) func aPreviewMissesNoEntryWhenOthersAreDeletedBetweenPages(deleted: Int)
        throws
    {
        let pagesSent = Monitor(0)
        let server = Server { url, _ in
            guard url.contains("/entries?") else { return nil }
            let isLate = pagesSent.withLock { exchange(&$0, with: $0 + 1) } >= 2
            let ids = (0..<350).dropFirst(isLate ? deleted : 0)
            let skip = Int(url.suffix(after: "=") ?? "") ?? 0
            let items = ids.dropFirst(skip).prefix(100).map { entryJSON("e\($0)", [:]) }
            return (200, ["items": JSONValue(items), "total": JSONValue(ids.count)])
        }
        var puller = puller(server)
        puller.isPreview = true
        let space = try puller.pull()
        #expect(space.entryCount == 350)
        #expect(space.fetchedCount == 350)
    }

    @Test func aPulledSpaceNeedsRequiredFieldsOnlyInItsDefaultLocale() throws {
        let type = contentTypeJSON("page", ["title": ["type": "Symbol", "required": true]])
        let locales: JSONValue = [["code": "en", "default": true], ["code": "de", "default": false]]
        let space = exportJSON(types: [type], [exported("a", ["title": "A"])], more: ["locales": locales])
        #expect(try source(of: space).modelFindings() == [])
    }

    private func space(withFileAt address: String, size: Int) -> PulledSpace {
        var space = PulledSpace(origin: [:])
        let file: JSONValue = ["url": JSONValue(address), "details": ["size": JSONValue(size)]]
        space.apply([["sys": ["type": "Asset", "id": "a"], "fields": ["file": ["en": file]]]])
        return space
    }

    @Test func aFileMustHaveTheSizeOfItsAsset() throws {
        let scratch = try Scratch()
        let puller = puller(Server { _, _ in (200, 12345) })
        let cut = puller.downloadAssets(of: space(withFileAt: "//127.0.0.1:8/a", size: 9), to: scratch.path)
        #expect(cut.errors.count == 1)
        #expect(try scratch.files() == [])

        try scratch.write("127.0.0.1:8/a", "12".utf8)
        _ = puller.downloadAssets(of: space(withFileAt: "//127.0.0.1:8/a", size: 5), to: scratch.path)
        #expect(try scratch.read("127.0.0.1:8/a") == "12345")
    }

    @Test func anEmbargoedFileNeedsSigning() throws {
        let space = space(withFileAt: "//images.secure.ctfassets.net/s/a/t/a.png", size: 5)
        let result = puller(Server { _, _ in nil }).downloadAssets(of: space, to: try Scratch().path)
        #expect(result.errors.first?.description.contains("signed address") == true)
        #expect(space.embargoedFileCount == 1)
    }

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
        #expect(result.count == 1)
        #expect(result.errors.count == 2)
        #expect(try scratch.files() == ["127.0.0.1:8/a/b c.png"])
        #expect(puller(server).downloadAssets(of: space, to: scratch.path).count == 0)
        #expect(server.requests.withLock { $0.map(\.hasToken) } == [false])
    }
}
