import RichTextSpace
import RichTextSystem

struct CurlTransport: HTTPTransport {
    func get(_ url: String, headers: [String: String], receive: ([UInt8]) throws -> Void) throws -> HTTPResponse
    {
        do {
            let response = try Curl(url, headers: headers).get(receive: receive)
            return HTTPResponse(status: response.status, headers: response.headers)
        } catch let error as Curl.Missing {
            throw PullError("\(error); pull needs curl")
        }
    }
}
