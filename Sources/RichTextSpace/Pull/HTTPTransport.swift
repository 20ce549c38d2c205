import RichTextModel

/// Makes the requests of a `SpacePuller`, with the HTTP client of your choice.
public protocol HTTPTransport: Sendable {
    /// Sends a GET request and waits for the answer, whose body goes to `receive` as it arrives.
    ///
    /// It must not follow a redirect, and must throw where the connection is lost or times out.
    func get(_ url: String, headers: [String: String], receive: ([UInt8]) throws -> Void) throws -> HTTPResponse
}

/// The status and the headers of an answer.
public struct HTTPResponse: Sendable {
    let status: Int
    /// With names in lower case.
    let headers: [String: String]

    /// Creates a response.
    public init(status: Int, headers: [String: String] = [:]) {
        self.status = status
        self.headers = Dictionary(headers.map { ($0.key.lowercased(), $0.value) }) { $1 }
    }
}

/// A pull that can't go on. Its message never holds the token.
public struct PullError: Error, CustomStringConvertible {
    /// The cause in words.
    public let description: String
    /// The status with which the server refused, if it did.
    public let status: Int?

    /// Creates an error. One that a transport throws ends the pull, where any other is tried again.
    public init(_ description: String, status: Int? = nil) {
        self.description = description
        self.status = status
    }

    /// Whether a smaller page would be answered.
    var isTooBig: Bool {
        status == 400 && ["Response size too big", "Too many links"].contains { description.contains($0) }
    }
}
