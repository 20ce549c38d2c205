import Foundation
import RichTextModel
import RichTextRender

/// A response of your own API, with a rich text field among the others.
struct Post: Decodable {
    let title: String
    let body: RichTextDocument
}

/// Hands each chunk to whatever sends the response.
struct ChunkSink: OutputSink {
    let send: @Sendable ([UInt8]) throws -> Void

    func write(_ bytes: [UInt8]) throws { try send(bytes) }
}

/// Serves any number of requests at once with one renderer.
struct PostService: Sendable {
    let renderer: RichTextRenderer<HTMLTarget> = RichTextRenderer(configuration: shopConfiguration())
    /// Looks up one entry or asset, in a cache or an API.
    let fetch: @Sendable (ResourceLink) async throws -> Resource?

    func respond(to json: Data, send: @escaping @Sendable ([UInt8]) throws -> Void) async throws
        -> [RenderDiagnostic]
    {
        let post = try JSONDecoder().decode(Post.self, from: json)
        let resources = try await withThrowingTaskGroup { group in
            for link in post.body.links { group.addTask { try await fetch(link) } }
            return ResourceSet(try await group.compactMap { $0 }.reduce(into: []) { $0.append($1) })
        }
        var sink = ChunkSink(send: send)
        return try renderer.render(post.body, resources: resources, into: &sink).diagnostics
    }
}

/// A resolver of your own answers from whatever you hold in memory.
struct Catalogue: ResourceResolver {
    let names: [String: String]

    func resource(for link: ResourceLink, locale: String?) -> Resource? {
        names[link.id].map { Resource(.entry, id: link.id, fields: ["title": JSONValue($0)]) }
    }
}
