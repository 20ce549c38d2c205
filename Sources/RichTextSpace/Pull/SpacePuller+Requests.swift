import RichTextModel

extension SpacePuller {
    typealias Query = [String: String?]

    /// Far above the 7 MB that Contentful sends at most.
    private static let replyBytes: Int = 64 << 20

    /// One page of a list.
    func list(at path: String, query: Query) throws(PullError) -> (page: JSONValue, items: [JSONValue]) {
        func encoded(_ text: String) -> String {
            text.percentEncoded { $0.isUnreserved || $0 == "*" || $0 == "," }
        }
        let pairs = query.compactMapValues(\.self).sorted(by: <).map { "\($0)=\(encoded($1))" }
        let url =
            "\(origin)/spaces/\(encoded(space))/environments/\(encoded(environment))/\(path)?"
            + pairs.joined(separator: "&")
        var headers = ["Authorization": "Bearer " + token]
        // Where a space publishes each locale by itself, this makes the API go by each locale's status.
        if !isPreview { headers["X-Contentful-Locale-Based-Publishing"] = "true" }
        var body = ByteBuffer()
        let response = try retrying(origin) {
            body = ByteBuffer()
            return try transport.get(url, headers: headers) { bytes in
                body.append(ByteBuffer(bytes))
                if body.count > Self.replyBytes {
                    throw PullError("\(origin) sent a reply of more than \(Self.replyBytes >> 20) MB")
                }
            }
        }
        let page = try? JSONValue(body, limits: Limits(), storesDocuments: true)
        if response.status == 200, let page, let items = page["items"]?.array { return (page, items) }
        let said = [page?["sys"]?["id"]?.string, page?["message"]?.string].compactMap(\.self).joined(
            separator: ": ")
        let cause =
            switch response.status {
            case 200: "something that is no list of \(path)"
            case 300..<400: "a redirect, which isn't followed since the token would go along"
            case 404 where path == "locales":
                "status 404 (\(said)); check the space's id, and that the token covers the environment \(environment)"
            default: "status \(response.status)" + (said.isEmpty ? "" : " (\(said))")
            }
        throw PullError(redacted("\(origin) answered with \(cause)"), status: response.status)
    }

    /// Waits out rate limits, and tries again after a server's error or a lost connection, each a few times.
    func retrying(_ host: String, _ request: () throws -> HTTPResponse) throws(PullError) -> HTTPResponse {
        var failures = 0
        var limits = 0
        while true {
            do {
                let response = try request()
                if response.status == 429, limits < 10 {
                    limits += 1
                    let seconds = ["x-contentful-ratelimit-reset", "retry-after"].lazy.compactMap {
                        response.headers[$0].flatMap { Int($0) }
                    }.first
                    guard seconds ?? 0 <= 600 else {
                        throw PullError(
                            "\(host) asks to wait \(seconds ?? 0) seconds; try again then", status: 429)
                    }
                    wait(Double(max(seconds ?? limits, 0)) + 0.1)
                    continue
                }
                guard response.status >= 500, failures < 5 else { return response }
            } catch let error as PullError {
                throw error
            } catch {
                guard failures < 5 else { throw PullError(redacted("\(host) can't be reached: \(error)")) }
            }
            wait(0.25 * Double(1 << failures))
            failures += 1
        }
    }

    /// A server or a transport may repeat the token in what it says.
    private func redacted(_ message: String) -> String {
        String(message.replacing(token, with: "[token]").prefix(600))
    }
}
