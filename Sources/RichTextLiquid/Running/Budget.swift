import RichTextModel

/// What one run of a template may still do.
package struct Budget: Sendable {
    /// How much text a filter handles for the price of one step.
    static let bytesPerStep: Int = 16

    /// What it costs to render rich text or an entry, beside the bytes that come of it.
    static let stepsPerRender: Int = 100

    private let stepLimit: Int
    private let depthLimit: Int
    private let byteLimit: Int
    private var steps: Int = 0
    private var depth: Int = 0

    package init(_ limits: Limits) {
        stepLimit = limits.templateSteps
        depthLimit = limits.templateDepth
        byteLimit = limits.templateBytes
    }

    @inline(__always)
    mutating func spend(_ count: Int = 1) throws(TemplateError) {
        steps += count
        guard steps <= stepLimit else {
            throw Self.passed("the template does too much work", "templateSteps", stepLimit)
        }
    }

    /// Pays for handling a value, and refuses one that is too large.
    mutating func spend(on value: Value) throws(TemplateError) {
        if case .object = value { try spend(Self.stepsPerRender) }
        let weight = value.weight
        try spend(1 + weight / Self.bytesPerStep)
        try check(size: weight)
    }

    @inline(__always)
    func check(size: Int) throws(TemplateError) {
        guard size <= byteLimit else {
            throw Self.passed("the template makes too much text", "templateBytes", byteLimit)
        }
    }

    mutating func descend() throws(TemplateError) {
        depth += 1
        guard depth <= depthLimit else { throw Self.tooDeep(depthLimit, line: nil) }
    }

    mutating func ascend() { depth -= 1 }

    static func tooDeep(_ limit: Int, line: Int?) -> TemplateError {
        var error = passed("blocks and partials nest too deeply", "templateDepth", limit)
        error.line = line
        return error
    }

    @inline(never)
    private static func passed(_ effect: String, _ name: String, _ limit: Int) -> TemplateError {
        TemplateError("\(effect) (the limit \(name) is \(limit))")
    }
}
