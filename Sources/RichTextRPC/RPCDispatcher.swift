import RichTextModel

/// JSON-RPC 2.0 for one line at a time: requests, notifications, batches, and the errors for all else.
package struct RPCDispatcher {
    /// Gives the result as JSON.
    package typealias Method = (_ parameters: JSONObject) throws(RPCError) -> ByteBuffer

    private let methods: [String: Method]
    private let limits: Limits

    init(methods: [String: Method], limits: Limits) {
        self.methods = methods
        self.limits = limits
    }

    /// The line to answer with. It is empty where no reply is due.
    package func reply(to line: ByteBuffer) -> ByteBuffer {
        var reply = ByteBuffer()
        guard !line.withBytes({ $0.buffer.allSatisfy(\.isWhitespace) }) else { return reply }
        do {
            // One pass reads the message and its input, whose rich text stays as bytes until it is rendered.
            let message = try JSONValue(line, limits: limits, storesDocuments: true)
            if let batch = message.array, !batch.isEmpty {
                answer(batch: batch, in: &reply)
            } else {
                answer(message, in: &reply)
            }
        } catch {
            refuse(line, because: error, in: &reply)
        }
        if !reply.isEmpty { reply.append(literal: "\n") }
        return reply
    }

    private func answer(batch: [JSONValue], in reply: inout ByteBuffer) {
        for message in batch {
            var single = ByteBuffer()
            answer(message, in: &single)
            guard !single.isEmpty else { continue }
            reply.append(literal: reply.isEmpty ? "[" : ",")
            reply.append(single)
        }
        if !reply.isEmpty { reply.append(literal: "]") }
    }

    private func answer(_ message: JSONValue, in reply: inout ByteBuffer) {
        let id = message.plainObject?["id"]
        if let fault = Self.fault(in: message) {
            let knownID = id.flatMap { $0.isValidID ? $0 : nil }
            return Self.append(RPCError(.notARequest, fault), id: knownID ?? .null, to: &reply)
        }
        // No method has an effect beside its result, so a notification needn't be run.
        guard let id else { return }
        do {
            let result = try call(message["method"]?.string ?? "", with: message["params"] ?? .null)
            Self.open(&reply, id: id)
            reply.append(literal: "\"result\":")
            reply.append(result)
            reply.append(literal: "}")
        } catch {
            Self.append(error, id: id, to: &reply)
        }
    }

    /// Why the message is no request.
    private static func fault(in message: JSONValue) -> String? {
        guard let members = message.plainObject else {
            return "a request is an object with jsonrpc, id and method"
        }
        // A client may splice content into a line unparsed. So that content can't close `params` and open another member.
        let keys = members.map(\.key)
        guard keys.allSatisfy(["jsonrpc", "id", "method", "params"].contains),
            keys.uniqued().count == keys.count
        else { return "a request has only jsonrpc, id, method and params, and each once" }
        guard members["jsonrpc"]?.string == "2.0" else { return "jsonrpc must be \"2.0\"" }
        guard members["method"]?.string != nil else { return "method must be a string" }
        guard members["id"]?.isValidID ?? true else { return "id must be a string, a number or null" }
        guard members["params"]?.text == nil else { return "params must be an object" }
        return nil
    }

    private func call(_ name: String, with parameters: JSONValue) throws(RPCError) -> ByteBuffer {
        guard let method = methods[name] else {
            let known = methods.keys.sorted().listed()
            throw RPCError(.unknownMethod, "there is no method \"\(name.prefix(80))\"; there are \(known)")
        }
        if parameters.isNull || parameters.array?.isEmpty ?? false { return try method([:]) }
        guard let members = parameters.plainObject else {
            throw RPCError(.wrongParameters, "params must be an object, with the content as its input")
        }
        return try method(members)
    }

    /// A line that passes a limit may well be a request, whose sender waits for its id.
    private func refuse(_ line: ByteBuffer, because error: ReadingError, in reply: inout ByteBuffer) {
        if error.kind == .limitExceeded, let id = line.withBytes(Self.id) {
            var cause = error.finding
            cause.place = Finding.Place()
            return Self.append(RPCError(.unreadableInput, cause: cause), id: id, to: &reply)
        }
        let place = error.column.map { "column \($0): " } ?? ""
        Self.append(RPCError(.notJSON, place + error.message), id: .null, to: &reply)
    }

    /// Finds the outermost `id` without recursion, however deep the rest of the line nests.
    private static func id(in line: ByteView) -> JSONValue? {
        var depth = 0
        var index = 0
        while index < line.count {
            switch line[index].ascii {
            case "{", "[": depth += 1
            case "}", "]": depth -= 1
            case "\"":
                let isID = depth == 1 && line.has("\"id\"", at: index)
                index = line.closingQuote(after: index)
                if isID, let id = line.scalar(afterKeyEndingAt: index), id.isValidID { return id }
            default: break
            }
            index += 1
        }
        return nil
    }

    private static func open(_ reply: inout ByteBuffer, id: JSONValue) {
        reply.append(literal: "{\"jsonrpc\":\"2.0\",\"id\":")
        reply.append(json: id)
        reply.append(literal: ",")
    }

    private static func append(_ error: RPCError, id: JSONValue, to reply: inout ByteBuffer) {
        open(&reply, id: id)
        reply.append(literal: "\"error\":")
        reply.append(json: error.json)
        reply.append(literal: "}")
    }
}

extension JSONValue {
    fileprivate var isValidID: Bool { isNull || string != nil || double != nil }
}

extension ByteView {
    fileprivate func closingQuote(after opening: Int) -> Int {
        var index = opening + 1
        while index < count, self[index] != "\"" { index += self[index] == "\\" ? 2 : 1 }
        return index
    }

    /// Nil where the string that ends at `quote` is no key, or its value is no string or number.
    fileprivate func scalar(afterKeyEndingAt quote: Int) -> JSONValue? {
        guard let colon = (quote + 1..<count).first(where: { !self[$0].isWhitespace }), self[colon] == ":",
            let start = (colon + 1..<count).first(where: { !self[$0].isWhitespace })
        else { return nil }
        let end =
            self[start] == "\"" ? closingQuote(after: start) + 1 : find(from: start) { $0 == "," || $0 == "}" }
        return try? JSONValue(json: self[start..<Swift.min(end, count)].buffer)
    }
}
