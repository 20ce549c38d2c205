import RichTextModel

/// Guesses what the entries of a content type are, from its fields and from who refers to it.
struct TypeGuesser {
    typealias Guess = Decision<TypeRole>

    let space: SpaceSurvey

    /// `isSurveyed` is false for an entry that has to be judged by itself.
    func guess(for type: TypeSurvey, isSurveyed: Bool) -> Guess {
        if type.name.isForPersonalization, type.name.last != "mergetag" {
            return Guess(.hidden, "it is for personalisation")
        }
        if type.isOfStudio { return Guess(.page, "it is a page of Contentful Studio") }
        if let guess = guess(bySlugOf: type) { return guess }
        if isForHead(type) { return Guess(.head, "it is named for search engines") }
        if isLink(type) { return Guess(.link, "it has only a label and a destination") }
        guard isSurveyed else { return Guess(.component, "it has no slug") }

        let holder = space.holder(ofType: type.id)
        if let reason = reasonToFrame(type, holder: holder) { return Guess(.site, reason) }
        if let holder, !isOnlyInMenus(type, holder: holder), !isOnlyListed(type, by: holder) {
            return Guess(.component, "entries of \(holder) hold it")
        }
        return guess(forUnused: type)
    }

    /// Articles that refer to their category, which lists them in turn, are no parts of it.
    private func isOnlyListed(_ type: TypeSurvey, by holder: String) -> Bool {
        type.hasBody && space.survey(ofType: holder)?.hasBody == false
            && space.holder(ofType: holder) == type.id
            && space.survey(ofType: holder)?.has(.slug) == false
    }

    /// "Metadata" may also be facts for visitors, which shows in texts that no head has.
    private func isForHead(_ type: TypeSurvey) -> Bool {
        guard !type.name.has(anyOf: Vocabulary.frame) else { return false }
        let others = type.shownFields.count {
            $0.role == .text && !$0.name.ends(in: ["title", "description", "name", "value"])
        }
        return type.name.words.contains("seo") || (type.name.has(anyOf: ["meta", "metadata"]) && others < 2)
    }

    // MARK: Slugs

    private func guess(bySlugOf type: TypeSurvey) -> Guess? {
        guard let slug = type.shownFields.first(where: { $0.role == .slug }) else {
            return guess(byPathOf: type)
        }
        let hasContent = type.hasBody || type.references.contains(where: \.holdsTargets)
        if !hasContent, leadsElsewhere(type, slug: slug) { return Guess(.link, "its slug is where it leads") }
        let hasLooseLabel =
            type.shownFields.contains(where: \.name.isLabel) && !type.has(.link) && type.references.isEmpty
        if hasLooseLabel, slug.texts.allSatisfy(\.isLinkAddress), space.holder(ofType: type.id) != nil {
            return Guess(.component, "its slug is where its button leads")
        }
        if slug.definition?.widget == "slugEditor" {
            return Guess(.page, "editors give it a slug with the slug editor")
        }

        // Where the space's pages have the slug editor, a slug without one is mostly the anchor of a card or a section.
        let usesEditor = space.facts.usesSlugEditor
        let isNamedAsPart = type.name.has(anyOf: Vocabulary.sections) && !type.name.words.contains("page")
        let filesPages = type.name.ends(in: Vocabulary.byline.union(["tag"]))
        guard (usesEditor && !hasContent && !filesPages) || isNamedAsPart,
            let holder = space.holder(ofType: type.id)
        else {
            return Guess(.page, "it has a slug")
        }
        return Guess(.component, "entries of \(holder) hold it, and its slug is none of a page")
    }

    /// A page may keep its own address in a field such as `url`.
    private func guess(byPathOf type: TypeSurvey) -> Guess? {
        guard type.hasBody || type.references.contains(where: \.isList), type.ownPath != nil else { return nil }
        let isPage = type.name.words.contains("page") || space.holder(ofType: type.id) == nil
        return isPage && !type.isNamedAsFrame
            ? Guess(.page, "each entry has a path of its own, and content") : nil
    }

    private func leadsElsewhere(_ type: TypeSurvey, slug: FieldSurvey) -> Bool {
        let isNamedAsLink = type.name.has(anyOf: Vocabulary.button) || type.isNamedAsMenu
        if isNamedAsLink || type.shownFields.contains(where: \.name.isLabel) { return true }
        let owners = space.facts.ownersOfSlugs
        let leading = slug.texts.count { text in
            let isOfOtherType = owners[text.pathParts]?.contains { $0 != type.id } ?? false
            return text.isWebAddress || text.hasPrefix("#") || isOfOtherType
        }
        return leading * 2 > slug.texts.count
    }

    // MARK: Links and the frame

    private func isLink(_ type: TypeSurvey) -> Bool {
        let fields = type.shownFields.filter { $0.role != .icon }
        let destinations = fields.filter { $0.role == .link || ($0.shape == .entries && !$0.holdsTargets) }
        let texts = fields.filter {
            $0.role == .text && $0.isShortText && !$0.name.ends(in: ["heading", "headline"])
        }
        guard !destinations.isEmpty, destinations.count + texts.count == fields.count else { return false }
        let isNamedSo = type.name.ends(in: Vocabulary.button)
        return (1...2).contains(destinations.count) && texts.count <= (isNamedSo ? 2 : 1)
    }

    private func reasonToFrame(_ type: TypeSurvey, holder: String?) -> String? {
        let holderType = holder.flatMap(space.survey)
        if type.name.last == "footer" || (type.name.words.first == "footer" && holder == nil) {
            return "it is named as a footer"
        }
        // The groups inside a menu are often named as menus too.
        let isOfItems =
            holderType.map { $0.isNamedAsMenu || $0.name.words.contains("footer") } ?? false && type.count > 1
        let leadsToLinks = self.leadsToLinks(type, depth: 0)
        if type.isNamedAsMenu, leadsToLinks, !isOfItems, !type.name.ends(in: ["link", "item", "group"]) {
            return "it is named as a menu, and leads to links"
        }
        guard holder == nil, type.count == 1, space.isWhole else { return nil }
        if type.isNamedAsFrame, !hasSections(type) { return "it is a lone entry, named for the whole site" }
        let hasOnlyShortFields = !type.hasBody && type.references.isEmpty && type.has(.text)
        return hasOnlyShortFields && hasOtherPages(than: type)
            ? "it is a lone entry with short texts, which nothing refers to" : nil
    }

    /// Whether some of what it refers to is a link or a page, directly or through groups.
    private func leadsToLinks(_ type: TypeSurvey, depth: Int) -> Bool {
        guard depth < 3 else { return false }
        return type.references.filter { $0.isList || depth > 0 }.flatMap(space.targets).map(space.survey)
            .contains { target in
                target.has(.slug) || (target.has(.link) && !target.hasBody) || isLink(target)
                    || leadsToLinks(target, depth: depth + 1)
            }
    }

    private func isOnlyInMenus(_ type: TypeSurvey, holder: String) -> Bool {
        (space.survey(ofType: holder)?.isNamedAsMenu ?? false) && !type.isNamedAsFrame && hasSections(type)
    }

    // MARK: Types that nothing holds

    private func guess(forUnused type: TypeSurvey) -> Guess {
        if space.isOnlyLinked(type) {
            return Guess(.component, "it has no slug, and came only as the target of links")
        }
        let isNamedAsPage = type.name.has(anyOf: Vocabulary.home.union(["page"])) && type.name.words.count <= 3
        let hasOtherPages = hasOtherPages(than: type)
        if hasOtherPages, !isNamedAsPage || type.name.has(anyOf: Vocabulary.sections) {
            if let other = space.facts.typeWithPlace(forType: type.id), space.isWhole {
                return Guess(.component, "the model has a place for it in \(other), though no entry uses it")
            }
            if type.name.has(anyOf: ["section", "block", "component", "module", "hero"]) {
                return Guess(.component, "it is named as a part of a page, though no page uses it")
            }
        }
        if hasSections(type) || (!hasOtherPages && listsContent(type)) {
            return Guess(.page, "it lists components, and nothing holds it")
        }
        if type.has(.code), !type.hasBody { return Guess(.component, "it is a snippet of code") }
        if type.hasBody, isNamedAsPage || !isShort(type) || !hasOtherPages {
            return Guess(.page, "it has a text of its own, and nothing holds it")
        }
        guard
            type.shownFields.contains(where: { $0.shape == .text || $0.shape == .richText })
                || listsContent(type)
        else {
            return Guess(.component, "it has nothing to read, and nothing holds it")
        }
        return Guess(.list, "its entries are short, and nothing holds them")
    }

    private func hasOtherPages(than type: TypeSurvey) -> Bool {
        space.facts.likelyPages.contains { $0 != type.id }
    }

    /// Whether it has an ordered list of mixed components, or one that is named as its sections.
    private func hasSections(_ type: TypeSurvey) -> Bool {
        type.references.filter(\.holdsTargets).contains { field in
            let components = space.targets(of: field).map(space.survey).filter { hasContent($0, depth: 0) }
            let isNamedSo =
                field.name.has(anyOf: Vocabulary.sections)
                || type.name.has(anyOf: Vocabulary.home.union(["page"]))
            return components.count >= (isNamedSo ? 1 : 2)
        }
    }

    private func listsContent(_ type: TypeSurvey) -> Bool {
        type.references.filter(\.isList).flatMap(space.targets).contains {
            hasContent(space.survey(of: $0), depth: 0)
        }
    }

    /// Whether a component has something to read or to look at, where a menu has only names and links.
    func hasContent(_ type: TypeSurvey, depth: Int) -> Bool {
        let isFrame = type.name.last == "footer" || (type.isNamedAsMenu && !type.hasBody)
        guard depth < 4, !type.has(.slug), !isLink(type), !isFrame else { return false }
        if type.hasBody || type.has(.code) || type.has(.picture) { return true }
        if type.shownFields.count(where: { $0.shape == .text && $0.role != .link }) > 1 { return true }
        return type.references.flatMap(space.targets).contains {
            hasContent(space.survey(of: $0), depth: depth + 1)
        }
    }

    /// Whether its texts are a few lines each, as answers to questions are.
    private func isShort(_ type: TypeSurvey) -> Bool {
        if type.fields.contains(where: { $0.name.last == "question" }) { return true }
        let lengths = type.shownFields.filter(\.isLong).flatMap(\.values).map { value in
            value.string?.utf8.count
                ?? (value.byteCount > 8_000 ? .max : value.document?.content.plainText.utf8.count ?? 0)
        }
        return type.count >= 2 && space.isWhole && lengths.allSatisfy { $0 < 600 }
    }
}

extension TypeSurvey {
    /// The field in which each entry has another path from the site's root.
    var ownPath: FieldSurvey? {
        shownFields.first { field in
            let arePaths =
                field.role == .link && field.texts.allSatisfy { $0.hasPrefix("/") && !$0.hasPrefix("//") }
            let isNamedSo = field.name.words.count == 1 || field.name.words.first == "page"
            return arePaths && isNamedSo && !field.texts.isEmpty && Set(field.texts).count == sample.count
        }
    }
}

extension FieldName {
    /// Whether it is named as the words of a button, as `ctaText` is.
    var isLabel: Bool {
        has(anyOf: Vocabulary.button)
            && (ends(in: Vocabulary.label) || ends(in: ["cta", "button", "action", "copy"]))
    }
}
