/// Builds values from JSON. Given an `input` to point into, it leaves rich text documents as bytes.
struct JSONParser {
    var scanner: JSONScanner
    let limits: Limits
    /// The buffer that `scanner` reads, if documents are to be stored and not expanded.
    private let input: ByteBuffer?
    /// Whether to take lists out of the wrappers that .NET's serialiser can put around them.
    var readsDotNet: Bool
    /// How many threads may parse a long array near the top.
    var jobs: Int = 1
    /// For how many more arrays they may be started. Wrong guesses for any number of them would take quadratic time.
    private var speculationsLeft: Int = 6
    /// How many enclosing `content` arrays were skipped and then proved not to be rich text.
    private var wrongGuesses: Int = 0
    /// The members of the objects that are open. Each is moved out at its exact size once it ends.
    private var pending: [JSONObject.Element] = []
    private var storedInput: StoredDocument.Input?
    private var recent: RecentObjects = RecentObjects()

    init(_ bytes: ByteView, at position: Int = 0, limits: Limits, storingDocumentsIn input: ByteBuffer? = nil) {
        scanner = JSONScanner(bytes, at: position, limits: limits)
        self.limits = limits
        self.input = input
        readsDotNet = input != nil
    }

    mutating func value() throws(JSONFault) -> JSONValue {
        switch scanner.peek().ascii {
        case "\"": JSONValue(try scanner.string().string)
        case "{": try object()
        case "[": try jobs > 1 && scanner.depth < 2 && speculationsLeft > 0 ? arrayInParallel() : array()
        default: try scanner.scalar()
        }
    }

    private mutating func array() throws(JSONFault) -> JSONValue {
        var elements: [JSONValue] = []
        if try scanner.open(until: "]") {
            repeat { elements.append(try value()) } while try scanner.next(until: "]")
        }
        return JSONValue(elements)
    }

    private mutating func arrayInParallel() throws(JSONFault) -> JSONValue {
        var elements: [JSONValue] = []
        guard try scanner.open(until: "]") else { return JSONValue(elements) }
        var previous = scanner.position
        var hasSpeculated = false
        // Only an array that has been long so far is likely to go on.
        let threshold = scanner.position + 128 << 10
        repeat {
            elements.append(try value())
            if !hasSpeculated, scanner.position > threshold, elements.count > 1, let input {
                hasSpeculated = true
                speculationsLeft -= 1
                if let speculation = Speculation(after: self, previous: previous, in: input) {
                    try append(partsOf: speculation, to: &elements)
                }
            }
            previous = scanner.position
        } while try scanner.next(until: "]")
        return JSONValue(elements)
    }

    /// Takes each part whose guess proves right, and parses what lies between them. It stops after the last element.
    private mutating func append(partsOf speculation: Speculation, to elements: inout [JSONValue])
        throws(JSONFault)
    {
        struct EndOfArray: Error {}
        do {
            try Parallel.map(speculation.shares, jobs: jobs) {
                speculation.part(in: $0)
            } consume: { part in
                while scanner.position < part.start {
                    guard scanner.peek() == ",", try scanner.next(until: "]") else { throw EndOfArray() }
                    elements.append(try value())
                }
                guard scanner.position == part.start else { return }
                elements += part.elements
                scanner.position = part.end
            }
        } catch {
            if let fault = error as? JSONFault { throw fault }
        }
    }

    /// `nodeType` usually comes last, so any `content` array is skipped on the guess that it is a document's.
    private mutating func object() throws(JSONFault) -> JSONValue {
        let start = scanner.position
        guard try scanner.open(until: "}") else { return JSONValue(JSONObject()) }
        let base = pending.count

        var skipped: (member: Int, position: Int)?
        var survey = JSONScanner.Survey.unknown
        var mayHaveType = false

        repeat {
            let key = try scanner.key()
            let isContent = input != nil && key.utf8.count == 7 && (key == "content" || key == "Content")
            if key.utf8.count == "nodeType".utf8.count { mayHaveType = true }
            // Guessing again inside wrong guesses would take quadratic time.
            if isContent, skipped == nil, wrongGuesses < 3, scanner.peek() == "[" {
                skipped = (pending.count - base, scanner.position)
                survey = try scanner.surveyArray()
                pending.append((key, .null))
            } else {
                if isContent { survey = .unknown }
                let value = input != nil && scanner.peek() == "{" ? try sharedObject(under: key) : try value()
                pending.append((key, value))
            }
        } while try scanner.next(until: "}")

        var members = takePending(from: base)
        if let input, mayHaveType, case let object = JSONObject(members), object.isDocument {
            return try store(object, from: start, in: input, survey)
        }
        if let skipped { members[skipped.member].value = try reread(at: skipped.position) }
        if readsDotNet, members.allSatisfy({ $0.key.utf8.first == UInt8(ascii: "$") }),
            let elements = JSONValue(JSONObject(members)).listElements
        {
            return JSONValue(elements)
        }
        return JSONValue(JSONObject(members))
    }

    private mutating func sharedObject(under key: String) throws(JSONFault) -> JSONValue {
        let start = scanner.position
        let bucket = RecentObjects.bucket(for: key)
        if let known = recent.take(from: &scanner, bucket: bucket) { return known }
        let value = try object()
        recent.insert(value, from: start, in: scanner, bucket: bucket)
        return value
    }

    /// Moves the members one by one, since copying them would retain and release each.
    private mutating func takePending(from base: Int) -> [JSONObject.Element] {
        var members: [JSONObject.Element] = []
        members.reserveCapacity(pending.count - base)
        while pending.count > base { members.append(pending.removeLast()) }
        members.reverse()
        return members
    }

    private mutating func store(
        _ object: JSONObject, from start: Int, in input: ByteBuffer, _ survey: JSONScanner.Survey
    ) throws(JSONFault)
        -> JSONValue
    {
        if survey.deepest - scanner.depth > limits.nodeDepth {
            // Only decoding tells whether it is the nodes that nest so deep, and later it must not fail.
            var reader = NodeReader(scanner.bytes, at: start, limits: limits)
            _ = try reader.document()
        }
        let shared = storedInput ?? StoredDocument.Input(input, limits: limits)
        storedInput = shared
        let document = StoredDocument(
            input: shared, range: start..<scanner.position, survey: survey,
            data: object["data"]?.object ?? [:])
        return JSONValue(storage: .document(document))
    }

    private mutating func reread(at position: Int) throws(JSONFault) -> JSONValue {
        let after = scanner
        scanner.position = position
        scanner.depth += 1
        wrongGuesses += 1
        defer {
            wrongGuesses -= 1
            scanner = after
        }
        return try array()
    }
}

extension JSONValue {
    /// Reads one JSON value in UTF-8.
    public init(json: some Sequence<UInt8>, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(ByteBuffer(json), limits: limits, storesDocuments: false)
    }

    /// Reads one JSON value from text.
    public init(json: String, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(json: json.utf8, limits: limits)
    }

    /// With `storesDocuments`, rich text is left as bytes.
    package init(_ input: ByteBuffer, limits: Limits, storesDocuments: Bool, keepsFractions: Bool = false)
        throws(ReadingError)
    {
        let text = try JSONText(input, limits: limits)
        self = try text.read { bytes throws(JSONFault) in
            var parser = JSONParser(
                bytes, limits: limits, storingDocumentsIn: storesDocuments ? text.buffer : nil)
            parser.scanner.keepsFractions = keepsFractions
            let value = try parser.value()
            try parser.scanner.expectEnd()
            return value
        }
    }
}
