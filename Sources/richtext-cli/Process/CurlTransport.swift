import RichTextModel
import RichTextSpace
import RichTextSystem

/// Makes requests with the `curl` program, which gets their headers on its standard input.
struct CurlTransport: HTTPTransport {
    func get(_ url: String, headers: [String: String], receive: ([UInt8]) throws -> Void) throws -> HTTPResponse
    {
        let arguments = [
            "curl", "--disable", "--silent", "--globoff", "--proto", "=http,https", "--include",
            "--suppress-connect-headers", "--compressed", "--header", "@-",
            "--connect-timeout", "15", "--speed-limit", "100", "--speed-time", "30", "--url",
            url.percentEncoded { (0x21...0x7E).contains($0) },
        ]
        // Plain HTTP is for loopback alone, and a proxy could read the token.
        let direct = url.hasPrefix("http:") ? ["--noproxy", "*"] : []
        var head: [UInt8] = []
        var response: HTTPResponse?
        var failure: (any Error)?
        let status: Int32
        do {
            status = try Subprocess.stream(arguments + direct, input: headers.map { "\($0): \($1)\n" }.joined())
            { chunk in
                head += chunk.array
                if response == nil { response = Self.takeResponse(from: &head) }
                do { if response != nil { try receive(exchange(&head, with: [])) } } catch { failure = error }
                return failure == nil && head.count < 1 << 20
            }
        } catch {
            throw PullError("\(error); pull needs curl")
        }
        if let failure { throw failure }
        guard status == 0, let response else {
            let causes: [Int32: String] = [
                6: "its name is unknown", 7: "the connection failed", 28: "it timed out",
                60: "its certificate isn't trusted",
            ]
            throw Failure(causes[status] ?? "the connection was lost (curl's status is \(status))")
        }
        return response
    }

    /// Takes the status line and the headers off the start, once they are complete.
    private static func takeResponse(from bytes: inout [UInt8]) -> HTTPResponse? {
        while let end = bytes.firstRange(of: "\r\n\r\n".utf8) {
            let lines = String(decoding: bytes[..<end.lowerBound], as: UTF8.self).lines
            bytes.removeSubrange(..<end.upperBound)
            guard let status = lines[0].split(separator: " ").dropFirst().first.flatMap({ Int($0) }),
                status >= 200
            else { continue }
            let fields = lines.dropFirst().map {
                $0.split(separator: ":", maxSplits: 1).map { String($0).trimmed }
            }.filter { $0.count == 2 }
            return HTTPResponse(status: status, headers: Dictionary(fields.map { ($0[0], $0[1]) }) { $1 })
        }
        return nil
    }
}
