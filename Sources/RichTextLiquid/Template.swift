import RichTextModel

/// A Liquid template. It is parsed once, and can then run on any number of threads.
///
///     let template = try Template("<b>{{ entry.name | upcase }}</b>", file: "entries/product.html")
///     var writer = EscapingWriter(language: .html, policy: policy)
///     try template.run(in: host, writer: &writer)
package final class Template: Sendable {
    /// A name that a template uses, such as `entry.author.name`, as far as it is known before the template runs.
    package struct Reference: Sendable, Hashable {
        package let path: [String]
        package let line: Int

        package init(path: [String], line: Int) {
            self.path = path
            self.line = line
        }
    }

    /// The names in a template, for checks that need no content.
    package struct Names: Sendable {
        package var variables: [Reference] = []
        package var partials: [Reference] = []
        /// What the template assigns, captures, loops over or passes to a partial.
        package var defined: Set<String> = []
    }

    /// What messages call the template.
    package let file: String
    package let names: Names
    let nodes: [Node]

    package init(_ source: String, file: String, limits: Limits = Limits()) throws(TemplateError) {
        self.file = file
        do {
            var parser = Parser(tokens: try Lexer.tokens(in: source), depthLimit: limits.templateDepth)
            nodes = try parser.parseAll()
            names = parser.names
        } catch {
            throw error.located(in: file, line: nil)
        }
    }

    /// A template that writes `text` as it is.
    package init(verbatim text: String, file: String) {
        self.file = file
        names = Names()
        nodes = [Node(kind: .literal(text), line: 1)]
    }

    /// A template that writes `literals` as they are, with the variables of these names between them.
    package init(literals: [String], between variables: [String], file: String) {
        self.file = file
        names = Names()
        let outputs = variables.map {
            Node.Kind.output(FilterChain(input: .variable(.name($0), members: [])))
        }
        nodes = zip(literals, outputs + [.literal("")]).flatMap {
            [Node(kind: .literal($0), line: 1), Node(kind: $1, line: 1)]
        }
    }

    /// Writes the template's output after what `writer` holds.
    package func run(in host: any TemplateHost, writer: inout EscapingWriter) throws(TemplateError) {
        var interpreter = Interpreter(host: host, template: self, writer: writer)
        // With a second reference to the buffer, the first write would copy it.
        writer.bytes = ByteBuffer()
        defer { writer = interpreter.writer }
        try interpreter.runToEnd()
    }
}

/// What a running template gets from the program around it.
package protocol TemplateHost: AnyObject {
    var budget: Budget { get }
    var addressPolicy: AddressPolicy { get }

    /// The value of a name that the template hasn't set itself.
    func variable(_ name: String) -> Value?

    /// The template for `render` and `include`.
    func partial(named name: String) throws(TemplateError) -> Template

    /// Markdown as something that can be written: the result of `markdownify`.
    func markdown(_ source: String) -> Value

    /// A path from the site's root, as the current page has to write it: the result of `relative_url`.
    func relativeAddress(_ path: String) -> String

    /// Whether the output may link to an address. A refusal is reported.
    func allows(address: String) -> Bool
}

/// A mistake in a template, or a limit that it has passed.
package struct TemplateError: Error, Sendable, Hashable, CustomStringConvertible {
    package let message: String
    package var file: String?
    package var line: Int?

    package init(_ message: String, file: String? = nil, line: Int? = nil) {
        self.message = ControlCharacters.neutralized(message)
        self.file = file
        self.line = line
    }

    /// The error for a name that is none of the `known` ones.
    package init(unknown noun: String, _ name: String, known: [String], line: Int? = nil) {
        let advice = known.sorted().nearest(to: name).map { "; did you mean \($0)?" } ?? ""
        self.init("there is no \(noun) \"\(name)\"\(advice)", line: line)
    }

    package var description: String {
        let place = [file, line.map(String.init)].compactMap(\.self).joined(separator: ":")
        return place.isEmpty ? message : "\(place): \(message)"
    }

    package var finding: Finding {
        var place = Finding.Place(file: file, line: line)
        place.isSourceCode = true
        return Finding(.template, message, severity: .error, at: place)
    }

    /// An error keeps its first place, which is the innermost.
    func located(in file: String, line: Int?) -> TemplateError {
        self.file == nil ? TemplateError(message, file: file, line: self.line ?? line) : self
    }
}
