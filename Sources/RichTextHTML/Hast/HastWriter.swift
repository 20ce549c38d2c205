import RichTextModel

/// Writes a list of HTML's nodes as JSON, as they come.
///
/// In the compact form, an element is `[tag, props, …children]` with React's props, a text is a string, and a hole
/// is its number.
struct HastWriter {
    private var json: ByteBuffer
    private let isCompact: Bool
    private let holes: HastBuilder.Holes

    init(after json: consuming ByteBuffer, isCompact: Bool, holes: @escaping HastBuilder.Holes) {
        self.json = json
        self.isCompact = isCompact
        self.holes = holes
        self.json.append(literal: "[")
    }

    /// Drops what has been written. `start` is where the list began.
    mutating func startAgain(at start: Int) { json.truncate(to: start + 1) }

    mutating func finished() -> ByteBuffer {
        json.append(literal: "]")
        return exchange(&json, with: ByteBuffer())
    }

    mutating func open(_ tag: ByteView, attributes: [(name: String, value: String)], isSVG: Bool = false) {
        beginNode()
        json.append(literal: isCompact ? #"[""# : #"{"type":"element","tagName":""#)
        json.append(jsonStringBody: tag)
        json.append(literal: isCompact ? #"","# : #"","properties":"#)
        let properties = attributes.map { name, value in
            let property = HastProperty(attribute: name, value: value, isInSVG: isSVG)
            return isCompact ? property.inReact(attribute: name, value: value) : (property.name, property.value)
        }
        if isCompact, properties.isEmpty {
            json.append(literal: "null")
        } else {
            json.append(json: JSONValue(JSONObject(properties)))
        }
        guard !isCompact else { return }
        json.append(literal: #","children":["#)
        if tag.equals("template") { json.append(literal: #"],"content":{"type":"root","children":["#) }
    }

    mutating func close(isTemplate: Bool = false) {
        json.append(literal: isCompact ? "]" : isTemplate ? "]}}" : "]}")
    }

    mutating func text(_ text: ByteView) {
        beginNode()
        json.append(literal: isCompact ? #"""# : #"{"type":"text","value":""#)
        json.append(jsonStringBody: text)
        json.append(literal: isCompact ? #"""# : #""}"#)
    }

    mutating func comment(_ text: ByteView) {
        if let number = holes(text) {
            append(isCompact ? JSONValue(number) : ["type": "hole", "hole": JSONValue(number)])
        } else if !isCompact {
            append(["type": "comment", "value": JSONValue(text.string)])
        }
    }

    mutating func doctype() {
        if !isCompact { append(["type": "doctype"]) }
    }

    private mutating func append(_ node: JSONValue) {
        beginNode()
        json.append(json: node)
    }

    private mutating func beginNode() {
        if json.last != "[" { json.append(literal: ",") }
    }
}
