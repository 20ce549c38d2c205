extension RichTextDocument {
    /// Each reason for which the Management API would refuse `json`.
    ///
    /// Reading mends missing and extra keys. To see those too, ask the `SourceDocument`.
    public func violations() -> [Finding] { Validator.violations(in: jsonValue) }
}

/// Checks plain JSON, since decoded nodes no longer show which keys they had.
package struct Validator {
    private var violations: [Finding] = []
    private var path: NodePath = NodePath()
    private var characterCount: Int = 0

    package static func violations(in document: JSONValue) -> [Finding] {
        if document.storedDocument?.withBytes(QuickValidator.accepts) == true { return [] }
        var validator = Validator()
        validator.check(document, inside: nil)
        validator.checkSize(of: document)
        return validator.violations
    }

    static func allows(data: JSONValue, _ rule: NodeRule.Data) -> Bool {
        var validator = Validator()
        validator.checkData(data, of: "", rule)
        return validator.violations.isEmpty
    }

    static func areMarks(_ value: JSONValue) -> Bool {
        value.array?.allSatisfy { $0["type"]?.string != nil } == true
    }

    private mutating func checkSize(of document: JSONValue) {
        var message: String?
        if characterCount > FieldLimits.richTextCharacters {
            message = "the document has \(characterCount) characters, and a field holds at most 200,000"
        } else if document.byteCount > FieldLimits.richTextBytes / 2, case let size = document.json.utf8.count,
            size > FieldLimits.richTextBytes
        {
            message = "the document is \(size) bytes of JSON, and a field holds at most 1 MB"
        }
        if let message { report(message, rule: .fieldSize) }
    }

    private mutating func report(_ message: String, rule: Finding.Rule = .schema) {
        violations.append(Finding(rule, message, severity: .error, at: Finding.Place(path: path)))
    }

    private mutating func check(_ value: JSONValue, inside parent: String?) {
        guard let node = value.object else { return report("a node must be an object") }
        guard let type = node["nodeType"]?.string else { return report("the node has no nodeType") }
        let rule = NodeRule.all[type]
        if rule == nil, type != "text" {
            report("\"\(type)\" is not a node type")
        } else {
            if let parent, NodeRule.all[parent]?.children.contains(type) == false {
                report("\(type) is not allowed in \(parent)")
            }
            checkKeys(
                of: node, called: type,
                required: rule == nil
                    ? ["nodeType", "data", "value", "marks"] : ["nodeType", "data", "content"])
            if rule == nil { checkText(node) }
            if let data = node["data"] { checkData(data, of: type, rule?.data ?? .any) }
        }

        guard let content = node["content"] else { return }
        guard let children = content.array else { return report("content must be an array") }
        if children.isEmpty, rule?.needsChildren == true { report("\(type) must not be empty") }
        for (index, child) in children.enumerated() {
            path.indices.append(index)
            check(child, inside: type)
            path.indices.removeLast()
        }
    }

    private mutating func checkKeys(
        of object: JSONObject, called name: String, required: [String], optional: [String] = []
    ) {
        for key in required where object[key] == nil { report("\(name) lacks \"\(key)\"") }
        let allowed = required + optional
        for (key, _) in object where !allowed.contains(key) {
            let meant = allowed.first { $0.lowercased() == key.lowercased() }
            report(
                meant.map { "\(name) has \"\(key)\" in place of \"\($0)\"" }
                    ?? "\(name) must not have \"\(key)\"")
        }
    }

    private mutating func checkText(_ node: JSONObject) {
        characterCount += node["value"]?.string?.characterCount ?? 0
        if let value = node["value"], value.string == nil { report("the value of text must be a string") }
        if let marks = node["marks"], !Self.areMarks(marks) {
            report("marks must be an array of objects with a type")
        }
    }

    private mutating func checkData(_ value: JSONValue, of type: String, _ rule: NodeRule.Data) {
        guard let data = value.object else { return report("the data of \(type) must be an object") }
        let name = "the data of \(type)"
        switch rule {
        case .any:
            break
        case .uri:
            checkKeys(of: data, called: name, required: ["uri"])
            if let uri = data["uri"], uri.string == nil { report("uri must be a string") }
        case .spans:
            checkKeys(of: data, called: name, required: [], optional: ["colspan", "rowspan"])
            for key in ["colspan", "rowspan"] where data[key] != nil && data[key]?.double == nil {
                report("\(key) must be a number")
            }
        case .link(let linkType):
            checkTarget(
                in: data, of: type, expecting: ["type": "Link", "linkType": JSONValue(linkType)], name: "id")
        case .resourceLink:
            checkTarget(
                in: data, of: type, expecting: ["type": "ResourceLink", "linkType": "Contentful:Entry"],
                name: "urn")
        }
    }

    private mutating func checkTarget(
        in data: JSONObject, of type: String, expecting fixed: JSONObject, name: String
    ) {
        checkKeys(of: data, called: "the data of \(type)", required: ["target"])
        guard let target = data["target"] else { return }
        guard let system = target["sys"]?.object else { return report("the target of \(type) lacks \"sys\"") }
        if ["Entry", "Asset"].contains(system["type"]?.string) {
            return report("the target of \(type) is resolved, and must be a plain link")
        }
        checkKeys(of: system, called: "target.sys", required: fixed.map(\.key) + [name])
        for (key, value) in fixed where system[key] != nil && system[key] != value {
            report("target.sys.\(key) must be \(value.json)")
        }
        if let id = system[name], id.string == nil { report("target.sys.\(name) must be a string") }
    }
}
