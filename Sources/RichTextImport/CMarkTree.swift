import CCMark
import RichTextModel

/// A document that cmark-gfm has parsed, with all the extensions that GitHub uses.
final class CMarkTree {
    /// A node, which is valid while its tree lives.
    struct Node {
        fileprivate let pointer: OpaquePointer

        private func string(_ value: UnsafePointer<CChar>?) -> String { ByteView(cString: value).string }

        var type: cmark_node_type { cmark_node_get_type(pointer) }
        /// Inline types have a bit set that those of blocks lack.
        var isBlock: Bool { type.rawValue & 0x4000 == 0 }
        /// The name of the type, which alone tells the nodes of extensions apart.
        var typeName: ByteView { ByteView(cString: cmark_node_get_type_string(pointer)) }
        var literal: String { literalBytes.string }
        var literalBytes: ByteView { ByteView(cString: cmark_node_get_literal(pointer)) }
        var url: String { string(cmark_node_get_url(pointer)) }
        var title: String { string(cmark_node_get_title(pointer)) }
        var fenceInfo: String { string(cmark_node_get_fence_info(pointer)) }
        /// The line, less the blank one that is fed first.
        var line: Int { Int(cmark_node_get_start_line(pointer)) - 1 }
        var holdsInlines: Bool {
            type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING || typeName.equals("table_cell")
        }
        var column: Int { Int(cmark_node_get_start_column(pointer)) }
        var headingLevel: Int { Int(cmark_node_get_heading_level(pointer)) }
        var isOrdered: Bool { cmark_node_get_list_type(pointer) == CMARK_ORDERED_LIST }
        var listStart: Int { Int(cmark_node_get_list_start(pointer)) }
        var isChecked: Bool { cmark_gfm_extensions_get_tasklist_item_checked(pointer) }
        var columnCount: Int { Int(cmark_gfm_extensions_get_table_columns(pointer)) }
        var next: Node? { cmark_node_next(pointer).map(Node.init) }
        var firstChild: Node? { cmark_node_first_child(pointer).map(Node.init) }
        var parent: Node? { cmark_node_parent(pointer).map(Node.init) }

        var alignments: [ColumnAlignment] {
            let letters = UnsafeBufferPointer(
                start: cmark_gfm_extensions_get_table_alignments(pointer), count: columnCount)
            return letters.map { $0 == "c" ? .center : $0 == "r" ? .trailing : .leading }
        }
    }

    private let parser: OpaquePointer?
    private let spy: OpaquePointer? = makeSpy()
    /// Nil until the inlines are parsed.
    private var root: OpaquePointer?
    /// How many bytes of the Markdown it stands for.
    private(set) var length: Int = 0

    /// Registering the extensions changes global state in the library, so it must happen only once.
    private static let registration: Void = cmark_gfm_core_extensions_ensure_registered()

    /// The library keeps the characters of its extensions in global tables while it parses.
    private static let lock: Lock = Lock()

    /// Parses the blocks. `checkInlines` sees the text and the line of each that has inline content.
    ///
    /// With `isPlain`, it has only tables and strikethrough: no footnotes, tasks or bare addresses. After `sectionSize`
    /// bytes, it stops at the first place where no block goes on.
    init<Failure>(
        _ markdown: ByteView, isPlain: Bool = false, sectionSize: Int,
        checkInlines: (ByteView, _ line: Int) throws(Failure) -> Void
    ) throws(Failure) {
        Self.registration
        let parser = cmark_parser_new_with_mem(
            isPlain ? CMARK_OPT_DEFAULT : CMARK_OPT_FOOTNOTES, CMarkMemory.allocator)
        self.parser = parser
        func attach(_ name: String) {
            cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name))
        }
        func feed(_ bytes: ByteView) {
            bytes.buffer.withMemoryRebound(to: CChar.self) {
                cmark_parser_feed(parser, $0.baseAddress, $0.count)
            }
        }
        attach("table")
        attach("strikethrough")
        if !isPlain { attach("tasklist") }
        cmark_parser_attach_syntax_extension(parser, spy)
        feed(ByteView("\n"))

        let document = OpaquePointer(cmark_syntax_extension_get_private(spy))
        repeat {
            let end = markdown.startOfParagraph(from: max(length, sectionSize))
            feed(markdown[length..<end])
            length = end
            // Only code and HTML go on past a blank line into text that isn't indented.
        } while length < markdown.count
            && [CMARK_NODE_CODE_BLOCK, CMARK_NODE_HTML_BLOCK].contains(
                cmark_node_get_type(cmark_node_last_child(document)))
        if markdown[length - 1] != "\n" { feed(ByteView("\n")) }

        // Looking for bare addresses takes cmark longer than all the rest, so it does that only where there may be any.
        var findsAddresses = false
        if let document {
            // A blank line ends the last paragraph, which takes the link definitions out of it.
            let last = sequence(first: document, next: { cmark_node_last_child($0) }).reduce(document) { $1 }
            if cmark_node_get_type(last) == CMARK_NODE_PARAGRAPH { feed(ByteView("\n")) }
            try Self.walk(document) { node, isEntering throws(Failure) in
                guard isEntering, node.holdsInlines else { return }
                let text = ByteView(cString: cmark_node_get_string_content(node.pointer))
                try checkInlines(text, node.line)
                findsAddresses = findsAddresses || !isPlain && text.mayHaveBareAddress
            }
        }
        if findsAddresses { attach("autolink") }
    }

    /// The second step of parsing. It happens only once, at the latest when the tree is first used.
    func parseInlines() {
        if root == nil { root = Self.lock.withLock { cmark_parser_finish(parser) } }
    }

    /// An extension that only remembers the document node, which cmark has no other way to give before the end.
    ///
    /// It is offered the blank line that is fed first, whose container is the document.
    private static func makeSpy() -> OpaquePointer? {
        let spy = cmark_syntax_extension_new("spy")
        cmark_syntax_extension_set_open_block_func(spy) { spy, _, _, container, _, _ in
            if cmark_syntax_extension_get_private(spy) == nil {
                cmark_syntax_extension_set_private(spy, UnsafeMutableRawPointer(container), nil)
            }
            return nil
        }
        return spy
    }

    deinit {
        if let root { cmark_node_free(root) }
        cmark_parser_free(parser)
        cmark_syntax_extension_free(cmark_get_default_mem_allocator(), spy)
    }

    func removeFirstBlock() {
        parseInlines()
        cmark_node_free(cmark_node_first_child(root))
    }

    /// Visits each node on the way in and, unless it is a leaf, on the way out. It needs no recursion.
    ///
    /// A block is freed once it has been left, so that what is built from the tree takes over its memory.
    func consume<Failure>(_ visit: (Node, _ isEntering: Bool) throws(Failure) -> Void) throws(Failure) {
        parseInlines()
        guard let root else { return }
        try Self.walk(root) { node, isEntering throws(Failure) in
            try visit(node, isEntering)
            if !isEntering, node.isBlock, node.pointer != root { cmark_node_free(node.pointer) }
        }
    }

    private static func walk<Failure>(
        _ root: OpaquePointer, _ visit: (Node, _ isEntering: Bool) throws(Failure) -> Void
    ) throws(Failure) {
        let iterator = cmark_iter_new(root)
        defer { cmark_iter_free(iterator) }
        while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
            try visit(Node(pointer: cmark_iter_get_node(iterator)), event == CMARK_EVENT_ENTER)
        }
    }

}

extension ByteView {
    fileprivate init(cString: UnsafePointer<CChar>?) {
        self.init(
            UnsafeBufferPointer(
                start: UnsafeRawPointer(cString)?.assumingMemoryBound(to: UInt8.self),
                count: cString.map(strlen).map { Int($0) } ?? 0))
    }
}
