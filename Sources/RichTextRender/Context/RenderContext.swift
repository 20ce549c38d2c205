import RichTextModel

/// What a node renderer works with: the output, its surroundings, and the way to render children.
///
/// Each format adds its own ways to write, such as `element(_:_:_:)` for HTML.
public struct RenderContext<Target: RenderTarget>: ~Copyable {
    /// The node's surroundings. To change them for its children, use `withEnvironment(_:_:)`.
    public internal(set) var environment: RenderEnvironment
    /// What has been reported so far.
    public internal(set) var preferences: RenderPreferences = RenderPreferences()
    /// Values of your own that last for this render.
    public var state: RenderState = RenderState()

    /// The renderer's configuration.
    public let configuration: RenderingConfiguration

    /// The writer of the format.
    public var target: Target

    /// The renderer. A context can't be copied, and so can't outlive the call that lends it.
    let slots: Borrowed<RichTextRenderer<Target>>
    package let addressPolicy: AddressPolicy
    let resources: any ResourceResolver

    /// Hands finished output on, and returns false once that has failed.
    let drain: ((inout OutputBuffer) -> Bool)?

    /// Whether the output will be cut, read or thrown away, and so must hold the real text of each node.
    package var isScratch: Bool = false
    var depth: Int = 0
    /// The node that is being rendered. It is kept up to date only where something asks for it.
    var node: RichTextNode?
    private(set) var tracksNodes: Bool = false
    /// Set while a view that renders itself is unwound, so that one which does so twice ends too.
    var isAbandoningViews: Bool = false
    var isInView: Bool = false
    var anchors: Anchors = Anchors()
    var repeats: ComponentRepeats = ComponentRepeats()
    /// How many lists of each kind are open.
    var openLists: (ordered: Int, unordered: Int) = (0, 0)
    /// The nodes that could flow around the embed that is being rendered.
    var nodesAfterEmbed: ArraySlice<RichTextNode> = []
    var findings: [Finding] = []
    private var messages: Set<String> = []

    /// Set while the nodes that a template has made are rendered.
    var holeFiller: HoleFiller?
    /// Set while those nodes take the place of a heading, which is then in the outline already.
    var standsForHeading: Bool = false
    /// What templates are writing, outermost first.
    var fieldsInProgress: [ShownField] = []

    /// What the embeds of the current document have brought in.
    var embeddedBytes: Int = 0
    /// Which of a page's documents is being rendered.
    var partIndex: Int = 0
    let providerLog: ProviderLog = ProviderLog([])
    private let forProviders: ProviderContext.Shared
    /// Why the render was stopped.
    var failure: (any Error)?
    /// The content types of the entry links that had no address, so that each note is worded only once.
    var unlinkedTypes: [String?] = []

    init(
        slots: Borrowed<RichTextRenderer<Target>>, resources: any ResourceResolver,
        environment: RenderEnvironment,
        drain: ((inout OutputBuffer) -> Bool)?
    ) {
        self.slots = slots
        (configuration, target) = slots.with { ($0.configuration, $0.target) }
        addressPolicy = AddressPolicy(schemes: configuration.allowedSchemes)
        self.resources = resources
        var environment = environment
        forProviders = ProviderContext.Shared(
            configuration, resources: resources, pages: environment.pages.take(), log: providerLog)
        self.environment = environment
        self.drain = drain
        if let memory = self.environment.memory.take() { (anchors, repeats) = memory.take() }
        tracksNodes = Target.self == HTMLTarget.self && (target as? HTMLTarget)?.customizeTag != nil
    }

    var limits: Limits { configuration.limits }
    var mends: Bool { !configuration.rendersAsWritten }

    /// What providers get to see.
    package var providerContext: ProviderContext {
        ProviderContext(environment: environment, shared: forProviders)
    }

    /// Writes text, escaped as the format needs.
    public mutating func write(_ text: String) { target.write(text) }

    /// Writes a node's value without its marks. It is quicker than `write(text.value)`.
    public mutating func write(_ text: TextNode) { target.write(text) }

    /// Runs `body` with a value of your own set in the environment.
    public mutating func withEnvironment<Key: RenderEnvironmentKey>(
        _ key: Key.Type, _ value: Key.Value, _ body: (inout Self) throws -> Void
    ) {
        let outer = environment[key]
        environment[key] = value
        attempt(body)
        environment[key] = outer
    }

    /// Reports a value upwards, to be combined with those before it.
    public mutating func report<Key: RenderPreferenceKey>(_ key: Key.Type, _ value: Key.Value) {
        preferences.report(key, value)
    }

    /// Adds a warning for the current node, unless there is one with this message already.
    public mutating func warn(_ rule: Finding.Rule, _ message: String) { report(Finding(rule, message)) }

    package mutating func report(_ finding: consuming Finding) {
        guard messages.insert(finding.message).inserted else { return }
        finding.message = ControlCharacters.neutralized(finding.message)
        finding.place.part = partIndex
        findings.append(finding)
    }

    /// Stops the render: no further node is rendered, and a sink gets no further chunk.
    ///
    /// A render into a sink throws `error`. Any other has an empty `output`, and its `get()` throws.
    public mutating func fail(with error: any Error) {
        if failure == nil { failure = error }
    }

    /// Runs a closure of the user's. An error stops the render, so the caller can go on to close what it opened.
    @inline(__always)
    package mutating func attempt(_ body: (inout Self) throws -> Void) {
        do { try body(&self) } catch { fail(with: error) }
    }

    /// The address in a form that is safe to link, or nil where it is empty or its scheme isn't allowed.
    ///
    /// A refusal is reported as a diagnostic.
    public mutating func address(_ uri: String) -> String? {
        guard let address = addressPolicy.check(uri) else {
            warn(
                .refusedAddress,
                "the address \"\(uri.prefix(80))\" is not linked, because its scheme isn't allowed")
            return nil
        }
        guard !address.isEmpty else { return nil }
        preferences.links.append(address)
        return address
    }

    mutating func warn(limit name: String, _ value: Int, _ effect: String) {
        warn(.limitReached, "\(effect) (the limit \(name) is \(value))")
    }

    /// Runs `body`, and drops what it warns of.
    package mutating func quietly(_ body: (inout Self) -> Void) {
        readProviderLog()
        let earlier = (findings: exchange(&findings, with: []), messages: exchange(&messages, with: []))
        body(&self)
        readProviderLog()
        findings = earlier.findings
        messages = earlier.messages
    }

    /// Points findings at the current node, where the nodes below it are not the document's own.
    mutating func clearPaths(from first: Int) {
        for index in first..<findings.count { findings[index].place.path = nil }
    }

    mutating func begin(_ part: DocumentPart, index: Int) {
        let isNextPage =
            index > 0 && !repeats.isEmpty
            && (part.owner?.id != environment.entry?.id || part.locale != environment.locale)
        if isNextPage { repeats = ComponentRepeats() }
        environment.localeDirection = TextDirection(locale: part.locale)
        environment.locale = part.locale
        environment.entry = part.owner
        if let owner = part.owner { admit(owner) }
        partIndex = index
        embeddedBytes = 0
        unlinkedTypes = []
        messages.removeAll()
    }
}
