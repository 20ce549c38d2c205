import RichTextModel

/// The error in a reply. docs/rpc.md lists the codes.
package struct RPCError: Error {
    package enum Code: Int, Sendable {
        case notJSON = -32700
        case notARequest = -32600
        case unknownMethod = -32601
        case wrongParameters = -32602
        case unreadableInput = 1
        case noMatch = 2
        case renderFailed = 3
        case warnedWhileStrict = 4
    }

    package let code: Code
    package let message: String
    package let findings: [Finding]

    package init(_ code: Code, _ message: String, findings: [Finding] = []) {
        self.code = code
        self.message = message
        self.findings = findings
    }

    /// The error whose cause is one finding. `others` are those that came up before it.
    package init(_ code: Code, cause: Finding, after others: [Finding] = []) {
        self.init(code, cause.description, findings: others + [cause])
    }

    var json: JSONValue {
        var members: JSONObject = ["code": JSONValue(code.rawValue), "message": JSONValue(message)]
        if !findings.isEmpty {
            members["data"] = ["findings": JSONValue(findings.map { JSONValue($0.members) })]
        }
        return JSONValue(members)
    }
}
