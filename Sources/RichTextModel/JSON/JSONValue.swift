/// Any JSON value: a node's `data`, or a field of an entry.
///
///     let price = product["price"]?.double
///     let data: JSONObject = ["tone": "warm", "columns": 2]
public struct JSONValue: Sendable {
    package enum Storage: Sendable, Hashable {
        case null
        case bool(Bool)
        case integer(Int)
        /// The digits of a whole number that an `Int` can't hold.
        case longInteger(String)
        case number(Double)
        case string(String)
        case array([JSONValue])
        case object(JSONObject)
        /// An object that is a rich text document, kept as bytes or as nodes.
        case document(StoredDocument)
    }

    package let storage: Storage

    package init(storage: Storage) { self.storage = storage }

    /// JSON's `null`.
    public static var null: JSONValue { JSONValue(storage: .null) }

    /// Creates a Boolean.
    public init(_ value: Bool) { storage = .bool(value) }
    /// Creates a whole number.
    public init(_ value: Int) { storage = .integer(value) }
    /// Creates a string.
    public init(_ value: String) { storage = .string(value) }
    /// Creates an array.
    public init(_ value: [JSONValue]) { storage = .array(value) }
    /// Creates an object.
    public init(_ value: JSONObject) { storage = .object(value) }
    /// Creates the JSON of a document, to serve as a rich text field.
    public init(_ value: RichTextDocument) { storage = .document(StoredDocument(value)) }

    /// Creates a number. One that JSON can't hold, such as infinity, becomes `null`.
    public init(_ value: Double) {
        storage = Int(exactly: value).map(Storage.integer) ?? (value.isFinite ? .number(value) : .null)
    }

    // Inlined into another module, these accessors can crash the optimiser of Swift 6.3.1.

    /// Whether the value is `null`.
    @inline(never)
    public var isNull: Bool { if case .null = storage { true } else { false } }
    /// The value, if it is a Boolean.
    @inline(never)
    public var bool: Bool? { if case .bool(let value) = storage { value } else { nil } }
    /// The value, if it is a whole number.
    @inline(never)
    public var int: Int? {
        switch storage {
        case .integer(let value): value
        case .number(let value): Int(exactly: value)
        default: nil
        }
    }
    /// The value, if it is a number.
    @inline(never)
    public var double: Double? {
        switch storage {
        case .integer(let value): Double(value)
        case .longInteger(let digits): Double(digits)
        case .number(let value): value
        default: nil
        }
    }
    /// The value, if it is a string.
    @inline(never)
    public var string: String? { if case .string(let value) = storage { value } else { nil } }
    /// The elements, if the value is an array.
    @inline(never)
    public var array: [JSONValue]? { if case .array(let value) = storage { value } else { nil } }

    /// The members, if the value is an object.
    public var object: JSONObject? { storedDocument?.object ?? plainObject }

    /// The document, if the value is rich text. Each use decodes it anew.
    public var document: RichTextDocument? {
        if let storedDocument { return storedDocument.decoded() }
        return plainObject.flatMap { $0.isDocument ? NodeParts($0).document : nil }
    }

    /// A string, number or Boolean as text.
    public var text: String? {
        switch storage {
        case .string(let value): value
        case .bool, .integer, .longInteger, .number: json
        default: nil
        }
    }

    /// The member of an object, found as `JSONObject` finds it.
    public subscript(key: String) -> JSONValue? { object?[key] }

    package var storedDocument: StoredDocument? {
        if case .document(let value) = storage { value } else { nil }
    }
    /// The members of an object that is not a stored document, which costs nothing to ask.
    package var plainObject: JSONObject? { if case .object(let value) = storage { value } else { nil } }
    /// The elements of an array, also where .NET has wrapped it as `{"$type": …, "$values": […]}`.
    package var listElements: [JSONValue]? { array ?? plainObject?["$values"]?.array }

    package var isDocument: Bool { storedDocument != nil || plainObject?.isDocument == true }

    /// Roughly the size of the value as JSON.
    package var byteCount: Int {
        switch storage {
        case .string(let value): value.utf8.count + 2
        case .array(let values): values.reduce(2) { $0 + $1.byteCount }
        case .object(let object): object.reduce(2) { $0 + $1.key.utf8.count + $1.value.byteCount }
        case .document(let document): document.byteCount
        default: 4
        }
    }
}

extension JSONValue: Hashable {
    private var expanded: Storage { storedDocument.map { .object($0.object) } ?? storage }

    /// Compares values as JSON does, without regard to the order of keys.
    public static func == (left: JSONValue, right: JSONValue) -> Bool { left.expanded == right.expanded }

    /// Hashes the value without regard to the order of keys.
    public func hash(into hasher: inout Hasher) { hasher.combine(expanded) }
}

extension JSONValue: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    /// Creates a Boolean.
    public init(booleanLiteral value: Bool) { storage = .bool(value) }
    /// Creates a whole number.
    public init(integerLiteral value: Int) { storage = .integer(value) }
    /// Creates a number.
    public init(floatLiteral value: Double) { self.init(value) }
    /// Creates a string.
    public init(stringLiteral value: String) { storage = .string(value) }
    /// Creates an array.
    public init(arrayLiteral elements: JSONValue...) { storage = .array(elements) }
    /// Creates an object.
    public init(dictionaryLiteral members: (String, JSONValue)...) { storage = .object(JSONObject(members)) }
}
