import RichTextModel
import RichTextRender

/// A value in a configuration file, with the keys that lead to it.
struct Setting {
    let name: String
    let key: String
    let value: JSONValue

    func members() throws(SettingError) -> [Setting] {
        try expect(\.object, "an object").map {
            Setting(name: $0.key, key: key.isEmpty ? $0.key : "\(key).\($0.key)", value: $0.value)
        }
    }

    /// What `read` makes of the value. `form` says what it must be, for the error.
    func expect<Value>(_ read: (JSONValue) -> Value?, _ form: String) throws(SettingError) -> Value {
        guard let result = read(value) else { throw SettingError(key, "must be \(form)") }
        return result
    }

    func list<Value>(_ read: (JSONValue) -> Value?, _ form: String) throws(SettingError) -> [Value] {
        try expect({ $0.array.flatMap { $0.allSatisfy { read($0) != nil } ? $0.compactMap(read) : nil } }, form)
    }

    func bool() throws(SettingError) -> Bool { try expect(\.bool, "true or false") }
}

extension JSONValue {
    func int(in range: ClosedRange<Int>) -> Int? { int.flatMap { range.contains($0) ? $0 : nil } }
}
