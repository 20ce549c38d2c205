import RichTextModel

extension HTMLTarget {
    /// The start tag of an element that is about to be written, for `customizeTag`.
    public struct StartTag: Sendable {
        /// The element's name, such as `h2`.
        public let name: String
        /// The node that the element is for: the text for a mark, and the embed for the elements of its view.
        public let node: RichTextNode?
        var attributes: [Attribute]

        /// The value of an attribute, not yet escaped. Nil removes it.
        public subscript(attribute: String) -> String? {
            get { attributes.first { $0.key == attribute }?.value }
            set {
                let index = attributes.firstIndex { $0.key == attribute } ?? attributes.count
                attributes.replaceSubrange(
                    index..<min(index + 1, attributes.count), with: [(attribute, newValue)])
            }
        }

        /// Adds one class or several to those that the element has.
        public mutating func addClass(_ names: String) {
            self["class"] = self["class"].map { $0 + " " + names } ?? names
        }
    }
}

extension RenderContext<HTMLTarget> {
    @inline(never)
    mutating func openCustomized(_ name: String, _ attributes: [HTMLTarget.Attribute]) -> HTMLElementKind {
        let attributes = customized(name, attributes)
        return target.open(name, attributes)
    }

    /// The attributes after the target's tables and its closure have had their say.
    mutating func customized(_ name: String, _ original: [HTMLTarget.Attribute]) -> [HTMLTarget.Attribute] {
        var tag = HTMLTarget.StartTag(name: name, node: node, attributes: original)
        let ownClasses = tag["class"]?.pieces(separatedBy: " ").map { "." + $0 } ?? []
        for key in [name == "code" && target.isInCodeBlock ? "pre code" : name] + ownClasses {
            if let names = target.classes[key] { tag.addClass(names) }
            for (attribute, value) in target.attributes[key]?.sorted(by: <) ?? [] {
                if attribute == "class" { tag.addClass(value) } else { tag[attribute] = value }
            }
        }
        target.customizeTag?(&tag, environment)
        return tag.attributes.compactMap { attribute in
            guard let value = attribute.value else { return nil }
            return original.contains { $0 == attribute } ? attribute : checked(attribute.key, value)
        }
    }

    private mutating func checked(_ name: String, _ value: String) -> HTMLTarget.Attribute? {
        guard HTMLTarget.isAttributeName(name) else {
            warn(
                .refusedAttribute,
                "\"\(name.prefix(80))\" is no name for an attribute, and is left out")
            return nil
        }
        let lowercased = name.lowercased()
        guard AddressPolicy.attributes.contains(lowercased) else { return (name, value) }
        guard lowercased == "srcset" || lowercased == "ping" else { return address(value).map { (name, $0) } }
        let isAllowed = value.split { $0 == "," || $0.isWhitespace }.allSatisfy { address(String($0)) != nil }
        return isAllowed ? (name, value) : nil
    }
}

extension HTMLTarget {
    /// Frameworks use `:`, `.` and `@` in names too.
    package static func isAttributeName(_ name: String) -> Bool {
        !name.isEmpty && name.utf8.allSatisfy { $0.isAlphanumeric || "-_:.@".utf8.contains($0) }
    }
}
