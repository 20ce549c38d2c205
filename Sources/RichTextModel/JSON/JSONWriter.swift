extension JSONValue {
    /// The value as compact JSON.
    public var json: String {
        var buffer = ByteBuffer()
        buffer.append(json: self)
        return buffer.withBytes { $0.validatedString() }
    }
}

extension JSONValue: CustomStringConvertible {
    /// The value as compact JSON.
    public var description: String { json }
}

extension JSONObject: CustomStringConvertible {
    /// The object as compact JSON.
    public var description: String { JSONValue(self).json }
}

extension ByteBuffer {
    package mutating func append(json value: JSONValue) {
        switch value.storage {
        case .null: append(literal: "null")
        case .bool(let value): append(String(value))
        case .integer(let value): append(String(value))
        case .longInteger(let digits): append(digits)
        case .number(let value): append(String(value))
        case .string(let value): append(jsonString: value)
        case .array(let values):
            append(literal: "[")
            for index in values.indices {
                if index > 0 { append(literal: ",") }
                append(json: values[index])
            }
            append(literal: "]")
        case .object(let object): append(jsonObject: object)
        case .document(let document): append(jsonObject: document.object)
        }
    }

    mutating func append(jsonObject object: JSONObject) {
        append(literal: "{")
        for index in object.indices {
            if index > 0 { append(literal: ",") }
            append(jsonString: object[index].key)
            append(literal: ":")
            append(json: object[index].value)
        }
        append(literal: "}")
    }

    package mutating func append(jsonString text: String) {
        append(literal: "\"")
        text.withBytes { append(jsonStringBody: $0) }
        append(literal: "\"")
    }

    /// Appends valid UTF-8 as the inside of a string. Characters that would drive a terminal are escaped too.
    package mutating func append(jsonStringBody bytes: ByteView) {
        var start = 0
        while true {
            // Beyond ASCII, only U+0080 to U+00BF, some punctuation and U+F000 on may need an escape.
            let stop = append(bytes, from: start) {
                $0 == "\"" || $0 == "\\" || $0.control || $0 == "\u{7F}" || $0 == "\u{C2}" || $0 == "\u{EF}"
                    || ($0 == "\u{E2}" && $0.within("\u{A6}", "\u{AE}").mayPrecedeByTwo)
            } with: {
                $0 == "\"" ? #"\""# : $0 == "\n" ? #"\n"# : nil
            }
            guard stop < bytes.count else { break }
            let (scalar, length) = bytes.scalar(at: stop)
            switch scalar {
            case 0x5C: append(literal: "\\\\")

            case 0x0D: append(literal: "\\r")
            case 0x09: append(literal: "\\t")
            case 0..<0xA0, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF:
                append("\\u" + UInt8(scalar >> 8).hex + UInt8(scalar & 0xFF).hex)
            default: append(bytes[stop..<stop + length])
            }
            start = stop + length
        }
    }
}
