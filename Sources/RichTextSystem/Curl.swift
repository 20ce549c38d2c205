import RichTextModel

/// A GET request, made by the `curl` program. It follows no redirect, so the caller can check each address.
package struct Curl {
    package struct Response {
        package let status: Int
        /// With names in lower case.
        package let headers: [String: String]
    }

    /// The request got no whole answer.
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
    }

    /// The program could not be started, so trying again is of no use.
    package struct Missing: Error, CustomStringConvertible {
        package let description: String
    }

    private static let causes: [Int32: String] = [
        6: "its name is unknown", 7: "the connection failed", 28: "it timed out",
        60: "its certificate isn't trusted",
    ]

    private let url: String
    private let headers: [String: String]
    /// The time for the whole request. Without one, it only ends where the server stalls.
    private let seconds: Double?

    package init(_ url: String, headers: [String: String] = [:], seconds: Double? = nil) {
        self.url = url
        self.headers = headers
        self.seconds = seconds
    }

    /// Hands the body to `receive` as it arrives.
    package func get(receive: ([UInt8]) throws -> Void) throws -> Response {
        var received: [UInt8] = []
        var response: Response?
        var failure: (any Error)?
        // A header may hold a token, which any user could read among the arguments.
        let input = headers.map { "\($0): \($1)\n" }.joined()
        func take(_ chunk: ByteBuffer) -> Bool {
            received += chunk.array
            if response == nil { response = Self.takeResponse(from: &received) }
            guard response != nil else { return received.count < 1 << 20 }
            do { try receive(received) } catch { failure = error }
            received = []
            return failure == nil
        }
        let status: Int32
        do {
            status = try Subprocess.stream(arguments, input: input, receive: take)
        } catch {
            throw Missing(description: error.description)
        }
        if let failure { throw failure }
        guard status == 0, let response else {
            let cause = Self.causes[status] ?? "the connection was lost (curl's status is \(status))"
            throw Failure(description: cause)
        }
        return response
    }

    private var arguments: [String] {
        var arguments = [
            "curl", "--disable", "--silent", "--globoff", "--proto", "=http,https", "--include",
            "--suppress-connect-headers", "--compressed", "--header", "@-",
            "--connect-timeout", "15", "--speed-limit", "100", "--speed-time", "30",
            "--url", url.percentEncoded { (0x21...0x7E).contains($0) },
        ]
        if let seconds { arguments += ["--max-time", String(max(seconds.rounded(.up), 1))] }
        // Over plain HTTP, a proxy could read the token.
        if url.hasPrefix("http:"), !headers.isEmpty { arguments += ["--noproxy", "*"] }
        return arguments
    }

    /// Takes the status line and the headers off the start, once they are complete.
    private static func takeResponse(from bytes: inout [UInt8]) -> Response? {
        while let end = bytes.firstRange(of: "\r\n\r\n".utf8) {
            let lines = String(decoding: bytes[..<end.lowerBound], as: UTF8.self).lines
            bytes.removeSubrange(..<end.upperBound)
            let status = lines[0].split(separator: " ").dropFirst().first.flatMap { Int($0) }
            guard let status, status >= 200 else { continue }
            var headers: [String: String] = [:]
            for line in lines.dropFirst() {
                let parts = line.split(separator: ":", maxSplits: 1).map { String($0).trimmed }
                if parts.count == 2 { headers[parts[0].lowercased()] = parts[1] }
            }
            return Response(status: status, headers: headers)
        }
        return nil
    }
}
