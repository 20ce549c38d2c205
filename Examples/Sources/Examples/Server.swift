import Foundation
import RichTextModel
import RichTextRender

/// A response of your own API, with a rich text field among the others.
struct Post: Decodable {
    let title: String
    let body: RichTextDocument
}

/// Serves any number of requests at once with one renderer.
struct PostService: Sendable {
    let renderer: RichTextRenderer<HTMLTarget>
    /// Asks a cache or an API for some entries or assets, and returns the JSON of each that it finds.
    let fetch: @Sendable ([ResourceLink]) async throws -> [Data]

    func respond(to json: Data, send: ([UInt8]) async throws -> Void) async throws {
        let post = try JSONDecoder().decode(Post.self, from: json)
        var resources = ResourceSet()
        try await resources.fetchMissing(for: post.body) { try await fetch($0).map { try Resource(json: $0) } }
        for try await chunk in renderer.chunks(of: post.body, resources: resources) { try await send(chunk) }
    }
}

/// A product without a price must not reach the page.
struct PriceCheck: ViewProvider {
    struct NoPrice: Error {}

    func view(for entry: Resource, in context: ProviderContext) -> (any BlockView)? {
        if entry.contentType == "product", entry["price"] == nil { context.fail(with: NoPrice()) }
        return nil
    }
}

/// A resolver of your own answers from whatever you hold in memory.
struct Catalogue: ResourceResolver {
    let names: [String: String]

    func resource(for link: ResourceLink, locale: String?) -> Resource? {
        names[link.id].map { Resource(.entry, id: link.id, fields: ["title": JSONValue($0)]) }
    }
}
