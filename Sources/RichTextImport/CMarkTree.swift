import CCMark
import RichTextModel

/// A document that cmark-gfm has parsed, with all the extensions that GitHub uses.
final class CMarkTree {
    /// A node, which is valid while its tree lives.
    struct Node {
        fileprivate let pointer: OpaquePointer

        private func string(_ value: UnsafePointer<CChar>?) -> String {
            value.map { String(cString: $0) } ?? ""
        }

        var type: cmark_node_type { cmark_node_get_type(pointer) }
        /// Inline types have a bit set that those of blocks lack.
        var isBlock: Bool { type.rawValue & 0x4000 == 0 }
        /// The name of the type, which alone tells the nodes of extensions apart.
        var typeName: String { string(cmark_node_get_type_string(pointer)) }
        var literal: String { string(cmark_node_get_literal(pointer)) }
        var url: String { string(cmark_node_get_url(pointer)) }
        var title: String { string(cmark_node_get_title(pointer)) }
        var fenceInfo: String { string(cmark_node_get_fence_info(pointer)) }
        /// The line, less the blank one that is fed first.
        var line: Int { Int(cmark_node_get_start_line(pointer)) - 1 }
        var holdsInlines: Bool {
            type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING || typeName == "table_cell"
        }
        var column: Int { Int(cmark_node_get_start_column(pointer)) }
        var headingLevel: Int { Int(cmark_node_get_heading_level(pointer)) }
        var isOrdered: Bool { cmark_node_get_list_type(pointer) == CMARK_ORDERED_LIST }
        var listStart: Int { Int(cmark_node_get_list_start(pointer)) }
        var isChecked: Bool { cmark_gfm_extensions_get_tasklist_item_checked(pointer) }
        var columnCount: Int { Int(cmark_gfm_extensions_get_table_columns(pointer)) }
        var parent: Node? { cmark_node_parent(pointer).map(Node.init) }

        /// How a table aligns each column, or nil if they are all aligned left.
        var alignments: [String]? {
            let letters = UnsafeBufferPointer(
                start: cmark_gfm_extensions_get_table_alignments(pointer), count: columnCount)
            let names = letters.map { $0 == "c" ? "center" : $0 == "r" ? "right" : "left" }
            return names.allSatisfy { $0 == "left" } ? nil : names
        }
    }

    private let root: OpaquePointer

    /// Registering the extensions changes global state in the library, so it must happen only once.
    private static let extensions: [String] = {
        cmark_gfm_core_extensions_ensure_registered()
        return ["table", "strikethrough", "autolink", "tasklist"]
    }()

    /// The library keeps the characters of its extensions in global tables while it parses.
    private static let lock: Monitor<Void> = Monitor(())

    /// `checkInlines` sees the text and the line of each block that has inline content, before that is parsed.
    ///
    /// With `isPlain`, it has only tables and strikethrough: no footnotes, tasks or bare addresses.
    init<Failure>(
        _ markdown: String, isPlain: Bool = false, checkInlines: (ByteView, _ line: Int) throws(Failure) -> Void
    )
        throws(Failure)
    {
        let parser = cmark_parser_new(isPlain ? CMARK_OPT_DEFAULT : CMARK_OPT_FOOTNOTES)
        let spy = Self.makeSpy()
        defer {
            cmark_parser_free(parser)
            cmark_syntax_extension_free(cmark_get_default_mem_allocator(), spy)
        }
        for name in Self.extensions.prefix(isPlain ? 2 : 4) {
            cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name))
        }
        cmark_parser_attach_syntax_extension(parser, spy)
        cmark_parser_feed(parser, "\n", 1)
        markdown.withCString { cmark_parser_feed(parser, $0, markdown.utf8.count) }

        if let document = OpaquePointer(cmark_syntax_extension_get_private(spy)) {
            // A blank line ends the last paragraph, which takes the link definitions out of it.
            let last = sequence(first: document, next: { cmark_node_last_child($0) }).reduce(document) { $1 }
            if cmark_node_get_type(last) == CMARK_NODE_PARAGRAPH { cmark_parser_feed(parser, "\n", 1) }
            try Self.walk(document) { node, isEntering throws(Failure) in
                guard isEntering, node.holdsInlines, let text = cmark_node_get_string_content(node.pointer)
                else { return }
                let bytes = UnsafeBufferPointer(
                    start: UnsafeRawPointer(text).assumingMemoryBound(to: UInt8.self), count: strlen(text))
                try checkInlines(ByteView(bytes), node.line)
            }
        }

        var address = 0
        Self.lock.withLock { _ in address = Int(bitPattern: cmark_parser_finish(parser)) }
        root = OpaquePointer(bitPattern: address) ?? cmark_node_new(CMARK_NODE_DOCUMENT)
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

    deinit { cmark_node_free(root) }

    func removeFirstBlock() { cmark_node_free(cmark_node_first_child(root)) }

    /// Visits each node on the way in and, unless it is a leaf, on the way out. It needs no recursion.
    func walk<Failure>(_ visit: (Node, _ isEntering: Bool) throws(Failure) -> Void) throws(Failure) {
        try Self.walk(root, visit)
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

    /// The text that an entity such as `&copy;` stands for, or the entity itself if there is none.
    static func decode(entity: String) -> String {
        var text = ""
        CMarkTree(entity) { _, _ in }.walk { node, _ in text += node.literal }
        return text
    }
}
