import RichTextModel
import RichTextSystem
import TestSupport
import Testing

@testable import RichTextImages

/// Answers HTTP requests on loopback until it is released.
private final class Server: Sendable {
    let origin: String
    let requests = Monitor([String]())
    private let listener: Int32

    /// `answer` gives the head and the body for a path, or nil to stay silent.
    init(answer: @escaping @Sendable (String) -> (head: String, body: [UInt8])?) {
        #if canImport(Darwin)
        let listener = socket(AF_INET, SOCK_STREAM, 0)
        #else
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #endif
        var (address, size) = (sockaddr_in(), socklen_t(MemoryLayout<sockaddr_in>.size))
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                _ = (bind(listener, $0, size), getsockname(listener, $0, &size))
            }
        }
        listen(listener, 8)
        self.listener = listener
        origin = "http://127.0.0.1:\(address.sin_port.bigEndian)"
        signal(SIGPIPE, SIG_IGN)
        _ = WorkerThread { [requests] in
            while case let client = accept(listener, nil, nil), client >= 0 {
                var request = [UInt8](repeating: 0, count: 4096)
                let path =
                    read(client, &request, 4096) > 0
                    ? String(decoding: request, as: UTF8.self).pieces(separatedBy: " ")[1] : ""
                requests.withLock { $0.append(path) }
                guard let (head, body) = answer(path) else { continue }
                let response = Array("HTTP/1.1 \(head)\r\nConnection: close\r\n\r\n".utf8) + body
                write(client, response, response.count)
                shutdown(client, Int32(SHUT_RDWR))
                close(client)
            }
        }
    }

    deinit { shutdown(listener, Int32(SHUT_RDWR)) }
}

@Suite(.serialized) struct DownloaderTests {
    private func downloader(for server: Server, cache: Scratch? = nil) -> PictureDownloader {
        var downloader = PictureDownloader()
        downloader.origins = [server.origin]
        downloader.cacheFolder = cache?.path
        return downloader
    }

    private func failure(_ downloader: PictureDownloader, _ address: String, limits: Limits = Limits())
        -> String
    {
        #expect(throws: PictureError.self) { try downloader.picture(at: address, width: 10, limits: limits) }?
            .reason ?? ""
    }

    @Test func asksForTheSizeNeededFollowsRedirectsAndCaches() throws {
        let server = Server {
            $0.hasPrefix("/old") ? ("302 Found\r\nLocation: /new", []) : ("200 OK", flag().png.array)
        }
        let cache = try Scratch()
        for _ in 0..<2 {
            #expect(
                try downloader(for: server, cache: cache).picture(
                    at: server.origin + "/old.jpg", width: 400, limits: Limits()) == flag())
        }
        #expect(server.requests.withLock { $0 } == ["/old.jpg?w=400&fm=png", "/new"])
        #expect(try cache.files().count == 1)
    }

    @Test func asksNoOtherOriginEvenAfterARedirect() {
        let other = Server { _ in ("200 OK", flag().png.array) }
        let server = Server { [origin = other.origin] _ in ("302 Found\r\nLocation: \(origin)/p.png", []) }
        for address in [
            other.origin + "/p.png", server.origin + "/p.png",
            server.origin + "@" + other.origin.dropFirst(7) + "/p.png",
        ] {
            #expect(failure(downloader(for: server), address).contains("not an allowed origin"))
        }
        #expect(other.requests.withLock { $0 } == [])
        #expect(
            PictureDownloader().origins.allSatisfy {
                $0.hasSuffix(".ctfassets.net") || $0.hasSuffix(".contentful.com")
            })
    }

    @Test func stopsAtLimitsAndErrors() {
        let server = Server {
            $0.hasPrefix("/slow")
                ? nil
                : $0.hasPrefix("/large")
                    ? ("200 OK", Array(repeating: 0, count: 50_000)) : ("404 Not Found", [])
        }
        var downloader = downloader(for: server)
        var limits = Limits()
        limits.pictureBytes = 1_000
        #expect(failure(downloader, server.origin + "/large", limits: limits).contains("pictureBytes"))
        #expect(failure(downloader, server.origin + "/gone").contains("404"))
        downloader.seconds = 1
        #expect(failure(downloader, server.origin + "/slow").contains("timed out"))
    }
}
