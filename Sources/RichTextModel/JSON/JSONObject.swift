/// The members of a JSON object, in the order in which they were written.
public struct JSONObject: Sendable, RandomAccessCollection, ExpressibleByDictionaryLiteral {
    /// A key with its value.
    public typealias Element = (key: String, value: JSONValue)

    /// Nil where there are none, as in the `data` of most nodes: that is the cheapest to copy.
    @usableFromInline var storage: [Element]?

    package var members: [Element] {
        get { storage ?? [] }
        _modify {
            var members = storage.take() ?? []
            defer { storage = members.isEmpty ? nil : members }
            yield &members
        }
    }

    /// Creates an empty object.
    @inlinable public init() {}

    /// Creates an object from its members.
    public init(_ members: [(key: String, value: JSONValue)]) { storage = members.isEmpty ? nil : members }

    /// Creates an object from a literal.
    public init(dictionaryLiteral members: (String, JSONValue)...) { self.init(members) }

    /// The position of the first member.
    @inlinable public var startIndex: Int { 0 }
    /// The position after the last member.
    @inlinable public var endIndex: Int { storage?.count ?? 0 }
    /// The member at a position.
    @inlinable public subscript(position: Int) -> Element {
        guard let storage else { preconditionFailure("Index out of range") }
        return storage[position]
    }

    /// The value for `key`.
    ///
    /// Where there is none, a key that differs only by a capital first letter serves, as .NET writes
    /// them. Setting `nil` removes the member.
    public subscript(key: String) -> JSONValue? {
        get { position(of: key).flatMap { storage?.withElement(at: $0) { $0.value } } }
        set {
            switch (position(of: key), newValue) {
            case (let index?, let value?): members[index].value = value
            case (let index?, nil): members.remove(at: index)
            case (nil, let value?): members.append((key, value))
            case (nil, nil): break
            }
        }
    }

    /// The key of the member that the subscript finds, as it is written.
    func storedKey(for key: String) -> String? { position(of: key).map { members[$0].key } }

    private func position(of key: String) -> Int? {
        guard let members = storage else { return nil }
        let length = key.utf8.count
        var capitalized: Int?
        for index in members.indices.reversed()
        where members.withElement(at: index, { $0.key.utf8.count == length }) {
            if members.withElement(at: index, { $0.key == key }) { return index }
            if members.withElement(at: index, { $0.key.isCapitalized(key) }) { capitalized = index }
        }
        return capitalized
    }

    var isDocument: Bool { self["nodeType"]?.string == "document" }
}

extension JSONObject: Hashable {
    private var dictionary: [String: JSONValue] { Dictionary(members) { $1 } }

    /// Compares members without regard to their order.
    public static func == (left: JSONObject, right: JSONObject) -> Bool {
        left.isEmpty || right.isEmpty ? left.isEmpty == right.isEmpty : left.dictionary == right.dictionary
    }

    /// Hashes the members without regard to their order.
    public func hash(into hasher: inout Hasher) {
        if !isEmpty { hasher.combine(dictionary) }
    }
}

extension JSONObject {
    /// An object of strings, with null for each that is nil.
    package init(texts: KeyValuePairs<String, String?>) {
        self.init(texts.map { ($0.key, $0.value.map { JSONValue($0) } ?? .null) })
    }
}

extension String {
    /// Whether this is `other` with a capital in place of its small first letter.
    fileprivate func isCapitalized(_ other: String) -> Bool {
        withBytes { own in
            own[0].isLetter && own[0] < 0x60
                && other.withBytes {
                    $0[0] == own[0] | 0x20 && $0[1..<$0.count].hasSameBytes(as: own[1..<own.count])
                }
        }
    }
}
