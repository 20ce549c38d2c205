import RichTextModel

// Pairs the places that an entry leads to with their labels.
extension ComponentReader {
    private func destination(in field: Field) -> Component.Destination? {
        guard field.role == .link else { return nil }
        guard let text = field.text else { return ResourceLink(field: field.value).map { .target($0) } }
        let isEmail = field.name.last == "email" && !text.isLinkAddress
        return .address(isEmail ? "mailto:" + text : text)
    }

    /// Takes the labels and the destinations out of `fields`, and returns the button for each destination's field.
    ///
    /// A destination without a label of its own takes the heading: as a link, or as its label if there is nothing else.
    func takeButtons(from fields: inout [Field], for component: inout Component) -> [String: Component.Content]
    {
        var labels = fields.filter { $0.role == .label && $0.text != nil }
        var buttons: [String: Component.Content] = [:]
        var unlabelled: [(field: Field, destination: Component.Destination)] = []
        for field in fields {
            guard let destination = destination(in: field) else { continue }
            let own = labels.firstIndex {
                $0.name.owner == field.name.owner && $0.name.number == field.name.number
            }
            if let own {
                buttons[field.id] = .button(labels.remove(at: own).text, destination)
            } else {
                unlabelled.append((field, destination))
            }
        }
        // A label that leads nowhere would look like a broken button. But a link entry is nothing without its words.
        let keepsLabels = context.roles[entry].role == .link && unlabelled.isEmpty && buttons.isEmpty
        fields.removeAll { $0.role == .link || ($0.role == .label && !keepsLabels) }

        for (field, destination) in unlabelled {
            let isMain = field.name.owner.isEmpty && buttons.isEmpty && component.headingDestination == nil
            if !labels.isEmpty {
                buttons[field.id] = .button(labels.removeFirst().text, destination)
            } else if isMain, let index = plainLabel(among: fields, hasHeading: component.heading != nil) {
                buttons[field.id] = .button(fields.remove(at: index).text, destination)
            } else if let (index, label) = labelInEntry(among: fields) {
                fields.remove(at: index)
                buttons[field.id] = .button(label, destination)
            } else if isMain, let heading = component.heading, fields.isEmpty {
                component.heading = nil
                buttons[field.id] = .button(heading, destination)
            } else if isMain, component.heading != nil, unlabelled.count == 1 {
                component.headingDestination = destination
            } else {
                buttons[field.id] = .button(label(of: field, leadingTo: destination), destination)
            }
        }
        return buttons
    }

    /// The `label` of a link, or the short `text` of one that has no heading.
    private func plainLabel(among fields: [Field], hasHeading: Bool) -> Int? {
        fields.firstIndex { field in
            guard let text = field.text, text.utf8.count <= 120 else { return false }
            return field.name.words == ["label"] || (field.name.words == ["text"] && !hasHeading)
        }
    }

    /// Some models keep a button's words in an entry of their own, which has nothing else.
    private func labelInEntry(among fields: [Field]) -> (index: Int, label: String)? {
        for (index, field) in fields.enumerated() where field.roles.role == .parts {
            guard field.name.ends(in: Vocabulary.button) else { continue }
            guard let target = ResourceLink(field: field.value).flatMap(context.shownResource) else { continue }
            let shown = context.roles[target].fields.filter { $0.role != .hidden && target[$0.id] != nil }
            if shown.count == 1, let label = target[shown[0].id]?.string { return (index, label) }
        }
        return nil
    }

    /// `twitterLink` is "Twitter". Where the name says nothing, an address stands for itself.
    private func label(of field: Field, leadingTo destination: Component.Destination) -> String? {
        guard case .address = destination else { return nil }
        let isNamed = !field.name.owner.isEmpty && field.name.last != "email"
        return isNamed ? field.name.owner.joined(separator: " ").humanized : field.text
    }
}

extension FieldName {
    /// The name without the words that only tell a button's label from its address: `primaryCtaText` is "primary".
    fileprivate var owner: [String] {
        let common = [
            Vocabulary.button, Vocabulary.label, Vocabulary.destination,
            ["slug", "reference", "embed", "entry"],
        ]
        return words.filter { word in !common.contains { $0.contains(word) } }
    }
}
