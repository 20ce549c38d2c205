import RichTextBase
import RichTextModel
import RichTextPublishing
import RichTextRPC

/// Any line gets at most one line in reply, which is JSON. Only a notification or a blank line gets none.
func answer(_ bytes: [UInt8]) {
    var limits = Limits()
    limits.jsonDepth = 24
    let service = RPCService(
        defaults: Job(), configuration: ProjectConfiguration(), linked: SourceCollector(limits: limits),
        served: nil, programVersion: "0")
    let line = bytes.filter { $0 != UInt8(ascii: "\n") }
    let reply = service.dispatcher.reply(to: ByteBuffer(line)).array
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
