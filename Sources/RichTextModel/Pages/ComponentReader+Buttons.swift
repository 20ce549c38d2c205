// Pairs the places that an entry leads to with their labels.

extension ComponentReader {
    /// The address in a field of text, unless it is that of a picture.
    func address(in field: Field) -> String? {
        guard let text = field.text, !text.hasNewline else { return nil }
        if text.isLinkAddress { return text.isPrintableASCII || field.name.isDestination ? text : nil }
        if field.name.last == "email", text.isPrintableASCII, text.contains("@") { return "mailto:" + text }
        // Under these names, `#prices` and `contact` are addresses too.
        return field.name.ends(in: ["url", "href", "link"]) && text.isPrintableASCII ? text : nil
    }

    /// A `reference` may be anything, but beside a label it is where a link leads, as in Payload's templates.
    private func isNamedAsDestination(_ field: Field) -> Bool {
        field.name.isDestination || (field.id == "reference" && entry["label"] != nil)
    }

    private func destination(in field: Field) -> Component.Destination? {
        if field.value.string != nil {
            return field.name.isPicture && !field.name.ends(in: ["link"])
                ? nil : address(in: field).map { .address($0) }
        }
        guard isNamedAsDestination(field), let references = field.references, !references.isList else {
            return nil
        }
        return references.sample.first.map { .target($0) }
    }

    /// Takes the labels and the destinations out of `fields`, and returns the button for each destination's field.
    ///
    /// A destination without a label of its own takes the heading: as a link, or as its label if there is nothing else.
    func takeButtons(from fields: inout [Field], for component: inout Component) -> [String: Component.Content]
    {
        var labels = fields.filter { $0.name.isLabel && $0.text != nil && address(in: $0) == nil }
        var used = Set(labels.map(\.id))
        var buttons: [String: Component.Content] = [:]
        var unlabelled: [(field: Field, destination: Component.Destination)] = []
        for field in fields where !used.contains(field.id) {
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

        for (field, destination) in unlabelled {
            if !labels.isEmpty {
                buttons[field.id] = .button(labels.removeFirst().text, destination)
                continue
            }
            // A reference to a button is a component, which has its own label.
            if case .target(let link) = destination, holdsComponent(link) { continue }
            used.insert(field.id)
            let rest = fields.filter { !used.contains($0.id) && buttons[$0.id] == nil }
            let isMain = isNamedAsDestination(field) && buttons.isEmpty && component.headingDestination == nil
            if isMain, let label = plainLabel(among: rest, hasHeading: component.heading != nil) {
                used.insert(label.id)
                buttons[field.id] = .button(label.text, destination)
            } else if isMain, let heading = component.heading, rest.isEmpty {
                component.heading = nil
                buttons[field.id] = .button(heading, destination)
            } else if isMain, component.heading != nil, unlabelled.count == 1 {
                component.headingDestination = destination
            } else {
                buttons[field.id] = .button(label(of: field, leadingTo: destination), destination)
            }
        }
        // A label that leads nowhere would look like a broken button, so it shows only where it was asked for.
        if isConfigured { used.subtract(labels.map(\.id)) }
        fields.removeAll { used.contains($0.id) || buttons[$0.id] != nil }
        return buttons
    }

    private func holdsComponent(_ link: ResourceLink) -> Bool {
        guard link.kind == .entry, let target = context.resource(for: link) else { return false }
        return !context.isPage(target)
    }

    /// The `label` of a link, or the short `text` of one that has no heading.
    private func plainLabel(among fields: [Field], hasHeading: Bool) -> Field? {
        fields.first { field in
            guard let text = field.text, text.utf8.count <= 120 else { return false }
            return field.name.words == ["label"] || (field.name.words == ["text"] && !hasHeading)
        }
    }

    /// `twitterLink` is "Twitter". Where the name says nothing, an address stands for itself.
    private func label(of field: Field, leadingTo destination: Component.Destination) -> String? {
        guard case .address = destination else { return nil }
        let isNamed = !field.name.owner.isEmpty && field.name.last != "email"
        return isNamed ? field.name.owner.joined(separator: " ").humanized : field.text
    }
}
