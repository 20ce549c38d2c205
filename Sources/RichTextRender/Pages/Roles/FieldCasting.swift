import RichTextModel

/// Settles the roles that depend on a type's own role or on other types: its heading, its summary and its references.
struct FieldCasting {
    typealias Guess = Decision<FieldRole>

    private let type: TypeSurvey
    private let typeRole: TypeRole
    private let space: SpaceSurvey
    /// The role of the type of an entry that a field refers to.
    private let roleOfTarget: (Resource) -> TypeRole
    private(set) var fields: [FieldSurvey]
    /// Where each field is in `fields`, by its id.
    private let positions: [String: Int]
    /// The fields whose roles the configuration gives.
    private var fixed: Set<String> = []

    init(
        _ type: TypeSurvey, as typeRole: TypeRole, settings: RoleSettings, in space: SpaceSurvey,
        roleOfTarget: @escaping (Resource) -> TypeRole
    ) {
        self.type = type
        self.typeRole = typeRole
        self.space = space
        self.roleOfTarget = roleOfTarget
        fields = type.fields
        positions = Dictionary(zip(fields.map(\.id), fields.indices)) { first, _ in first }
        let own = settings.contentType(type.representative)

        for field in fields {
            guard let role = own?.fields[field.id] ?? settings.fieldsOfAllTypes[field.id] else { continue }
            set(field, to: role, "the configuration says so")
            fixed.insert(field.id)
        }
        castAddresses()
        hideEditorsName()
        castLabels()
        castHeadings()
        if typeRole == .page { castFacts() }
        let mayBeFacts = open(.head).filter { $0.shape == .entries && $0.name.words == ["metadata"] }
        for field in open(.parts) + mayBeFacts where field.shape == .entries { cast(reference: field) }
        if let parts = own?.parts { keepOnly(parts) }
    }

    private mutating func set(_ field: FieldSurvey, to role: FieldRole, _ reason: String) {
        guard !fixed.contains(field.id), let index = positions[field.id] else {
            return
        }
        fields[index].guess = Guess(role, reason)
    }

    /// The fields with this role that the configuration leaves to guesses.
    private func open(_ role: FieldRole) -> [FieldSurvey] {
        fields.filter { $0.role == role && !fixed.contains($0.id) }
    }

    private var shortTexts: [FieldSurvey] { open(.text).filter { $0.isShortText && !$0.values.isEmpty } }

    private func has(_ role: FieldRole) -> Bool { fields.contains { $0.role == role && !$0.values.isEmpty } }

    // MARK: Addresses and labels

    private mutating func castAddresses() {
        guard typeRole != .page else {
            // Editors often keep a page's own address in it.
            for field in open(.link) where field.id == "url" || field.id == type.ownPath?.id {
                let isOnlyAddress = field.id == type.ownPath?.id && !has(.slug)
                set(field, to: isOnlyAddress ? .slug : .link, "it is the page's own address")
            }
            return
        }
        for field in open(.slug) {
            let leads = typeRole == .link || field.texts.allSatisfy(\.isLinkAddress)
            set(
                field, to: leads ? .link : .hidden,
                leads ? "it is where the entry leads" : "the entry has no page")
        }
        for field in open(.head)
        where field.shape == .text && typeRole == .component && field.name.words.first == "metadata" {
            set(field, to: .text, "the entry has no page whose head it could be for")
        }
        for field in open(.tags) { set(field, to: .hidden, "the entry has no page to file under them") }
        for field in open(.date) { set(field, to: .caption, "it is a date") }
    }

    private mutating func castLabels() {
        let leadsSomewhere = fields.contains { $0.role == .link || $0.shape == .entries }
        for field in shortTexts where field.name.isLabel && leadsSomewhere {
            set(field, to: .label, "it is named as the words of a button")
        }
        guard typeRole == .link else { return }
        if !has(.label),
            let label = shortTexts.first(where: { !$0.isDisplay && !Vocabulary.summary.contains($0.name.last) })
                ?? shortTexts.first
        {
            set(label, to: .label, "it is the text of a link")
        }
        for field in shortTexts where field.isDisplay {
            set(field, to: .hidden, "another field is the link's label")
        }
    }

    private mutating func hideEditorsName() {
        let display = shortTexts.first(where: \.isDisplay) ?? shortTexts.first { $0.name.words == ["name"] }
        guard let display, let reason = EditorsName(display, of: type).reasonToHide(as: typeRole, in: space)
        else { return }
        set(display, to: .hidden, reason)
    }

    // MARK: Headings

    private mutating func castHeadings() {
        let candidates = open(.text).filter {
            $0.shape == .text && !$0.isList && $0.texts.allSatisfy(\.isShortText)
        }
        if typeRole == .page, !has(.title) {
            let named = candidates.filter { !$0.values.isEmpty && $0.name.rankAsHeading != nil }
            let display = shortTexts.first(where: \.isDisplay)
            let title =
                named.first { $0.id == "title" && display?.name.rankAsHeading == nil } ?? display
                ?? named.first { $0.name.ends(in: ["title", "name"]) } ?? named.first
                ?? shortTexts.first { $0.id == "label" }
            if let title {
                set(title, to: .title, title.isDisplay ? "it is the display field" : "it is named as a title")
            }
        }
        if typeRole == .page || !has(.title) { castNamedHeadings(among: Set(candidates.map(\.id))) }
        let isOnlyHeading = Vocabulary.heading.dropLast(2).contains(type.name.last) && shortTexts.count == 1
        if typeRole == .component, isOnlyHeading, !has(.heading) {
            set(shortTexts[0], to: .heading, "its type is named as a heading")
        }
        let hasHiddenName = fields.contains { $0.isDisplay && $0.role == .hidden } && !has(.figure)
        if typeRole != .page, hasHiddenName, !has(.heading), !has(.link),
            let label = shortTexts.first(where: { $0.id == "label" })
        {
            set(label, to: .heading, "it is the entry's label for visitors")
        }
        guard typeRole != .page, !has(.heading), !has(.title),
            let display = shortTexts.first(where: \.isDisplay),
            !display.name.isProse,
            display.name.number == nil || fields.count(where: { $0.name.number != nil }) < 2
        else { return }
        set(display, to: .heading, "it is the display field")
    }

    /// Numbered fields, such as `step1Title` and `step2Title`, have a heading for each number.
    private mutating func castNamedHeadings(among candidates: Set<String>) {
        let numbersWithHeading = Set(fields.filter { $0.role == .heading }.map(\.name.number))
        let groups = Dictionary(grouping: open(.text).filter { candidates.contains($0.id) }, by: \.name.number)
        for (number, group) in groups where !numbersWithHeading.contains(number) {
            if let best = bestHeading(among: group) { set(best, to: .heading, "it is named as a heading") }
        }
    }

    private func bestHeading(among fields: [FieldSurvey]) -> FieldSurvey? {
        let ranked = fields.compactMap { field -> (field: FieldSurvey, rank: Int)? in
            guard let rank = field.name.rankAsHeading else { return nil }
            guard typeRole != .page || field.name.number != nil || field.name.ends(in: ["headline", "heading"])
            else { return nil }
            // A person's `title` is their job.
            let isPersonsName = field.name.last == "name" && type.isPerson
            return (field, field.values.isEmpty ? .max : isPersonsName ? -1 : rank)
        }
        return ranked.min { $0.rank < $1.rank }?.field
    }

    // MARK: The facts of a page

    private mutating func castFacts() {
        let dates = open(.date).filter { !$0.values.isEmpty }
        let own =
            dates.first { $0.name.words.first?.hasPrefix("publi") ?? false }
            ?? dates.first { $0.name.words == ["date"] }
        for field in open(.date) where field.id != own?.id {
            set(field, to: .detail, "it is a date, and not the page's")
        }

        for field in fields
        where [.text, .hidden].contains(field.role) && field.name.isOne(of: Vocabulary.byline) {
            if field.shape != .richText {
                set(field, to: .byline, "it is named for who wrote the page or where it is filed")
            }
        }

        guard !has(.summary) else { return }
        let texts = open(.text).filter { $0.shape == .text && !$0.isList && !$0.values.isEmpty }
        // A description of several paragraphs is the page's text.
        let short = texts.filter { field in
            field.texts.allSatisfy { $0.utf8.count <= 600 && !$0.includes("\n\n") }
        }
        let named = Vocabulary.summary.lazy.compactMap { word in short.first { $0.name.last == word } }
        guard let summary = named.first else { return }
        let isAllThereIs =
            summary.isLongText
            && !fields.contains {
                $0.id != summary.id && ($0.isLong || $0.role == .parts) && !$0.values.isEmpty
            }
        if !isAllThereIs { set(summary, to: .summary, "it is named as a summary") }
    }

    // MARK: References

    private mutating func cast(reference field: FieldSurvey) {
        let targets = space.targets(of: field)
        let roles = targets.map(roleOfTarget)
        func allAre(_ wanted: TypeRole...) -> Bool { !roles.isEmpty && roles.allSatisfy(wanted.contains) }

        if allAre(.head) { return set(field, to: .head, "it refers to an entry for search engines") }
        if allAre(.hidden) { return set(field, to: .hidden, "it refers to hidden entries") }
        if field.role == .head, roles.isEmpty { return }
        let isAround =
            field.name.ends(in: ["parent", "breadcrumb", "breadcrumbs", "theme"])
            || field.name.words.first == "parent"
        let isFrame =
            typeRole == .page && field.name.ends(in: Vocabulary.menu.union(Vocabulary.frame)) && roles.isEmpty
        if allAre(.site)
            || ((isAround || isFrame) && !(field.values.first.flatMap(References.init)?.areBlocks ?? false))
        {
            return set(field, to: .hidden, "it refers to what surrounds a page")
        }
        if isOnMostTypes(field), allAre(.page, .site) {
            return set(field, to: .hidden, "most types have it, to say where an entry belongs")
        }
        let isLabelled = field.id == "reference" && fields.contains { $0.id == "label" }
        // A link entry has a label of its own, which serves unless this entry has one.
        let leadsOn = roles.allSatisfy { $0 == .page || ($0 == .link && (typeRole == .link || has(.label))) }
        if !field.isList, field.isNamedAsDestination || isLabelled || typeRole == .link, leadsOn {
            return set(field, to: .link, "it leads to a page")
        }
        guard typeRole == .page else { return set(field, to: .parts, "it refers to entries") }
        if field.name.words == ["tags"] { return set(field, to: .tags, "it is named as tags") }
        if field.name.ends(in: Vocabulary.byline) {
            return set(field, to: .byline, "it is named for who wrote the page or where it is filed")
        }
        if makesPage(field, of: targets.filter { roleOfTarget($0) != .page }) {
            set(field, to: .parts, "it holds the components that make the page")
        } else {
            set(field, to: .related, "it refers to entries beside the page's own content")
        }
    }

    private func isOnMostTypes(_ field: FieldSurvey) -> Bool {
        guard !field.isList, !field.isNamedAsDestination, !field.name.ends(in: Vocabulary.byline),
            type.model != nil
        else { return false }
        let count = space.facts.referenceCounts[field.id] ?? 0
        return count >= 3 && count * 2 > space.facts.usedCount
    }

    /// An article's references are mostly about it, so beside a text it takes more to be the page's content.
    private func makesPage(_ field: FieldSurvey, of components: [Resource]) -> Bool {
        let isNamedSo = field.name.has(anyOf: Vocabulary.sections)
        // Another CMS's section exists nowhere but on this page.
        if components.contains(where: \.isCustomBlock) { return true }
        let hasText = fields.contains { field in
            field.isLong
                && field.values.contains { $0.isDocument || $0.byteCount > FieldLimits.symbolCharacters }
        }
        let surveys = components.map(space.survey)
        guard hasText else {
            let hasTargets = !space.targets(of: field).isEmpty
            let holdsMore = surveys.contains {
                $0.fields.contains { $0.shape == .richText }
                    || (!$0.isPerson && $0.references.contains(where: \.isList))
            }
            return (field.isList && hasTargets) || isNamedSo || holdsMore
        }
        let guesser = TypeGuesser(space: space)
        return surveys.contains {
            (isNamedSo || (field.isList && !$0.isPerson)) && guesser.hasContent($0, depth: 0)
        }
    }

    // MARK: The configuration's parts

    private mutating func keepOnly(_ parts: [String]) {
        for field in fields where ![.title, .slug, .head].contains(field.role) {
            // GraphQL adds a word to the name of a list.
            guard parts.contains(where: { $0 == field.id || $0 + "Collection" == field.id }) else {
                let isFact = typeRole == .page && [.summary, .date, .tags, .byline].contains(field.role)
                if !isFact { set(field, to: .hidden, "the configuration's parts leave it out") }
                continue
            }
            let isShown = ![.hidden, .summary, .date, .tags, .byline, .related].contains(field.role)
            let isUnpaired = field.role == .label && !has(.link)
            guard !isShown || isUnpaired else { continue }
            let role: FieldRole =
                switch field.shape {
                case .entries: .parts
                case .assets: .picture
                case .number, .boolean: .detail
                case .date: .caption
                default: .text
                }
            set(field, to: role, "it is among the configuration's parts")
        }
    }
}

extension FieldName {
    /// How well the field serves as a heading, from 0 for the best. Nil where it doesn't.
    var rankAsHeading: Int? {
        guard !has(anyOf: Vocabulary.notHeading), !has(anyOf: Vocabulary.picture), !isLabel else { return nil }
        // `headerText` is a header.
        let last = last == "text" && words.count > 1 ? words[words.count - 2] : last
        // `displayName` says that another name isn't displayed.
        if words.first == "display", Vocabulary.heading.contains(last) { return 0 }
        return Vocabulary.heading.firstIndex(of: last).map { $0 * 2 + (words.count > 1 ? 1 : 0) }
    }
}

extension TypeSurvey {
    var isPerson: Bool { name.has(anyOf: Vocabulary.person) || fields.contains { $0.id == "avatar" } }
}
