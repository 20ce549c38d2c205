import RichTextModel

/// Walks a page's elements, and makes blocks of what a browser would show.
struct HTMLConverter {
    /// Starts the comment that stands for a node of another format.
    static let placeholder: String = "richtext-node "

    let tree: HTMLTree
    let limits: Limits
    let base: String?
    var flow: Flow = Flow()
    /// Set by a checkbox in the current item.
    var checkbox: Bool?
    /// The marker that Word wrote for the current paragraph, such as `1.`.
    var wordMarker: String = ""
    var wordPress: WordPressText
    var linkCount: Int = 0
    private(set) var hasHeadingIDs: Bool = false
    private(set) var findings: [Finding] = []

    private let classRules: [String: Declarations]
    private let lineOffset: Int
    /// The nodes that placeholders stand for, each until it has been used.
    private var nodes: [RichTextNode?]
    private var containerDepth: Int = 0
    private var elementDepth: Int = 0

    init(_ tree: HTMLTree, limits: Limits, lineOffset: Int = 0, nodes: [RichTextNode?] = []) {
        self.tree = tree
        self.limits = limits
        self.lineOffset = lineOffset
        self.nodes = nodes
        let head = tree.root.elements.first { $0.name == "head" }?.elements ?? []
        base = head.first { $0.name == "base" }?["href"]?.trimmed
        classRules = Declarations.byClass(in: head.filter { $0.name == "style" }.map(\.text).joined())
        wordPress = WordPressText(tree)
    }

    mutating func convert(_ root: Element) throws(ReadingError) -> [RichTextNode] {
        var style = TextStyle()
        // Many pages say `ltr` once at the top, whatever their texts are.
        if StatedDirection(of: tree.root) == .rtl { style.direction = .rtl }
        try visit(root, style, evenIfHidden: true)
        // An element that nothing closes, such as a frame, must not take the rest of a Markdown file with it.
        for index in nodes.indices { insertNode(at: index, TextStyle()) }
        flow.endBlock()
        return flow.blocks
    }

    func line(of element: Element) -> Int { element.line + lineOffset }

    mutating func warnOfLoss(_ message: String, at element: Element) {
        findings.append(Finding(.contentLeftOut, message, at: Finding.Place(line: line(of: element))))
    }

    mutating func note(_ message: String, at element: Element) {
        let finding = Finding(
            .markupSimplified, message, severity: .note, at: Finding.Place(line: line(of: element)))
        if findings.last != finding { findings.append(finding) }
    }

    mutating func heading(level: Int, of element: Element) -> TextStyle.Heading {
        let id = element.idOfHeading
        if id != nil { hasHeadingIDs = true }
        return TextStyle.Heading(level: level, line: line(of: element), id: id)
    }

    func css(of element: Element) -> Declarations {
        guard element.hasAttributes else { return Declarations() }
        let own = Declarations(element["style"] ?? "")
        return classRules.isEmpty
            ? own : element.classes.compactMap { classRules[$0] }.reduce(Declarations(), +) + own
    }

    func isHidden(_ element: Element, _ css: Declarations) -> Bool {
        // A script shows each tab in its turn.
        if element["role"] == "tabpanel" { return false }
        return Tags.unshown.contains(element.name) || element["hidden"] ?? "until-found" != "until-found"
            || css["display"] == "none" || css["visibility"] == "hidden"
            || (element.name == "dialog" && element["open"] == nil)
    }

    mutating func visitChildren(of element: Element, _ style: TextStyle) throws(ReadingError) {
        for child in element.children { try visit(child, in: element, style) }
    }

    mutating func visit(_ child: Element.Child, in parent: Element, _ style: TextStyle) throws(ReadingError) {
        switch child {
        case .element(let element): try visit(element, style)
        case .text(let text) where wordPress.isActive: addWordPressText(text, in: parent, style)
        case .text(let text): flow.add(text: text, style)
        case .comment(let comment): if let index = placeholderIndex(comment) { insertNode(at: index, style) }
        }
    }

    /// The blocks that `fill` adds, in place of adding them.
    mutating func blocks(in element: Element, _ fill: (inout Self) throws(ReadingError) -> Void)
        throws(ReadingError) -> [RichTextNode]
    {
        // Each container can be three nodes deep, as a table is.
        guard containerDepth * 3 + 6 < limits.nodeDepth else {
            throw .limit(
                "nodeDepth", limits.nodeDepth, "lists, quotes and tables are nested too deeply",
                line: line(of: element))
        }
        flow.endBlock()
        let outer = exchange(&flow, with: Flow())
        containerDepth += 1
        try fill(&self)
        containerDepth -= 1
        flow.endBlock()
        return exchange(&flow, with: outer).blocks
    }

    mutating func blocks(of element: Element, _ style: TextStyle) throws(ReadingError) -> [RichTextNode] {
        try blocks(in: element) { converter throws(ReadingError) in
            try converter.visitChildren(of: element, style)
        }
    }

    mutating func visit(_ element: Element, _ outer: TextStyle, evenIfHidden: Bool = false) throws(ReadingError)
    {
        let css = css(of: element)
        if css["mso-list"] == "ignore" {
            wordMarker = element.text
            // A heading is no item, so its number stays a part of its text.
            if outer.heading != nil { flow.add(text: wordMarker.filter { !$0.isWhitespace } + " ", outer) }
            return
        }
        // The script that holds a formula is never shown itself.
        let role = HTMLSources.role(of: element)
        let isFormula = role != nil && element.name == "script"
        guard evenIfHidden || isFormula || !isHidden(element, css) else { return discardNodes(in: element) }
        guard elementDepth < limits.htmlDepth * 2 else {
            throw .limit(
                "htmlDepth", limits.htmlDepth, "elements are nested too deeply", line: line(of: element))
        }
        elementDepth += 1
        defer { elementDepth -= 1 }

        if let role { return try visit(element, as: role, outer) }
        var style = outer
        if let level = element.headingLevel { style.heading = heading(level: level, of: element) }
        style.apply(element, css)
        if Tags.special.contains(element.name) && !Tags.inlineSpecial.contains(element.name)
            || css["display"] == "block" || element.name == "xmp"
        {
            if let stated = StatedDirection(of: element), element.name != "body" || stated == .rtl {
                style.direction = stated
            }
            flow.endBlock()
            try visitBlock(element, style, css)
            flow.endBlock()
        } else if !addLeaf(element, style) {
            try visitInline(element, style)
        }
    }

    private mutating func visitInline(_ element: Element, _ style: TextStyle) throws(ReadingError) {
        var style = style
        if element.name == "a", let href = element["href"] {
            style.link = link(to: href, from: element) ?? style.link
        }
        if element.name == "sub" || element.name == "sup" {
            let words = words(in: element).collapsed
            if words.count >= TextNode.shortestSmallPrint, words.contains(" ") { style.isSmall = true }
        }
        let (before, after) =
            ["q": ("“", "”"), "rt": ("(", ")"), "button": (" ", " "), "textarea": (" ", " ")][element.name] ?? (
                "", ""
            )
        // Two keys side by side would read as one word.
        if element.name == "kbd", flow.endsInCode { flow.add(text: " ", TextStyle()) }
        let isolate = StatedDirection(of: element)
        if let isolate { flow.add(isolateControl: isolate.startOfIsolate, style) }
        defer { if isolate != nil { flow.add(isolateControl: StatedDirection.endOfIsolate, style) } }
        flow.add(text: before, style)
        try visitChildren(of: element, style)
        flow.add(text: after, style)
    }

    // MARK: Nodes of another format

    func placeholderIndex(_ comment: String) -> Int? {
        guard !nodes.isEmpty, comment.hasPrefix(Self.placeholder),
            let index = Int(comment.dropFirst(Self.placeholder.count)), nodes.indices.contains(index)
        else { return nil }
        return index
    }

    mutating func takeNode(at index: Int) -> RichTextNode? { nodes[index].take() }

    private mutating func insertNode(at index: Int, _ style: TextStyle) {
        guard let node = takeNode(at: index) else { return }
        guard Structure.isBlock(node) else { return flow.add(node, style) }
        guard Structure.isParagraph(node), style.link != nil || style.heading != nil || !style.marks.isEmpty,
            node.data.isEmpty
        else { return flow.add(block: style.direction?.applied(to: node) ?? node) }
        flow.endBlock()
        for inline in node.content { flow.add(inline, style) }
        flow.endBlock()
    }

    private func words(in element: Element) -> String {
        element.children.prefix(20).map { child in
            switch child {
            case .text(let text): text
            case .element(let inner): inner.name == element.name ? "" : words(in: inner)
            case .comment(let comment): placeholderIndex(comment).flatMap { nodes[$0]?.plainText } ?? ""
            }
        }.joined()
    }

    mutating func discardNodes(in element: Element) {
        guard !nodes.isEmpty else { return }
        for child in element.children {
            if case .element(let inner) = child { discardNodes(in: inner) }
            if case .comment(let comment) = child, let index = placeholderIndex(comment) { nodes[index] = nil }
        }
    }
}

extension Element {
    fileprivate var headingLevel: Int? {
        if name == "p", hasAttributes, self["class"] == "MsoTitle" { return 1 }
        return isHeading ? Int(name.dropFirst()) : nil
    }
}
