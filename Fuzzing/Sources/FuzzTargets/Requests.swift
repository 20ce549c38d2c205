import RichTextRender

@testable import RichTextModel
@testable import RichTextPublishing

/// Any line gets at most one line in reply, which is JSON. Only a notification or a blank line gets none.
func answer(_ bytes: [UInt8]) {
    var limits = Limits()
    limits.jsonDepth = 24
    let dispatcher = RPCDispatcher(methods: ["render": render], limits: limits)
    let line = bytes.filter { $0 != UInt8(ascii: "\n") }
    let reply = dispatcher.reply(to: ByteBuffer(line)).array
    guard !reply.isEmpty else {
        let message = try? JSONValue(json: line)
        let messages = message.map { $0.array ?? [$0] } ?? []
        precondition(message != nil || line.allSatisfy { $0 <= 0x20 })
        precondition(messages.allSatisfy { $0["method"]?.string != nil && $0["id"] == nil })
        return
    }
    precondition(reply.firstIndex(of: UInt8(ascii: "\n")) == reply.count - 1)
    precondition((try? JSONValue(json: reply)) != nil)
}

/// Renders the input with the request's callbacks, and gives the parts and the holes.
private func render(_ parameters: JSONObject) throws(RPCError) -> ByteBuffer {
    let callbacks = try Callbacks(parameters["callbacks"] ?? [:], isForHTML: false) { markup, _, tokens in
        tokens.parts(of: markup, in: .markdown)
    }
    var input = SourceInput(bytes: [])
    input.parsed = parameters["input"] ?? .null
    var pipeline = Pipeline(format: MarkdownFormat())
    pipeline.configuration.callbacks = callbacks
    var output: [UInt8] = []
    do { try pipeline.run([input], to: &output) } catch { throw RPCError(.unreadableInput, "\(error)") }
    let parts = callbacks.tokens.parts(of: String(decoding: output, as: UTF8.self), in: .markdown)
    return ByteBuffer(JSONValue([parts] + callbacks.takeHoles()).json.utf8)
}
