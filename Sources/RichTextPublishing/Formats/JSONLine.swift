import RichTextModel

/// Writes an object of JSON on one line, member by member, so that a long value needn't be built first.
package struct JSONLine {
    private var bytes: ByteBuffer = ByteBuffer()
    private var isEmpty: Bool = true

    package init(_ members: JSONObject, capacity: Int) {
        bytes.reserve(capacity)
        bytes.append(literal: "{")
        for (key, value) in members { add(key) { $0.append(json: value) } }
    }

    /// `writeValue` appends the value's JSON. It may also take out what has been written so far, to send it on.
    package mutating func add(_ key: String, _ writeValue: (inout ByteBuffer) throws -> Void) rethrows {
        if !isEmpty { bytes.append(literal: ",") }
        isEmpty = false
        bytes.append(jsonString: key)
        bytes.append(literal: ":")
        try writeValue(&bytes)
    }

    /// The object, without the end of its line.
    package consuming func closed() -> ByteBuffer {
        bytes.append(literal: "}")
        return bytes
    }

    package consuming func finished() -> ByteBuffer {
        bytes.append(literal: "}\n")
        return bytes
    }
}
