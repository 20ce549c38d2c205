import RichTextModel

/// An attribute as hast has it: named as in the DOM, and with a list, a number or a Boolean as its value.
struct HastProperty {
    let name: String
    let value: JSONValue

    init(attribute: String, value: String, isInSVG: Bool) {
        name = Self.name(of: attribute, isInSVG: isInSVG)
        self.value = isInSVG && name != "className" ? JSONValue(value) : Self.value(value, of: name)
    }

    /// The same attribute as a prop. React has hast's names but for a few, and takes lists as text.
    func inReact(attribute: String, value text: String) -> (String, JSONValue) {
        let keepsDashes = attribute.hasPrefix("data-") || attribute.hasPrefix("aria-")
        let isFlag = value.bool != nil
        return (keepsDashes ? attribute : Self.reactNames[name] ?? name, isFlag ? value : JSONValue(text))
    }

    private static let reactNames: [String: String] = [
        "strokeLineCap": "strokeLinecap", "strokeLineJoin": "strokeLinejoin",
        "strokeDashArray": "strokeDasharray",
        "strokeDashOffset": "strokeDashoffset", "strokeMiterLimit": "strokeMiterlimit",
        "xLinkHref": "xlinkHref",
        "xmlnsXLink": "xmlnsXlink", "itemId": "itemID",
    ]

    private static func name(of attribute: String, isInSVG: Bool) -> String {
        if let name = names[attribute] { return name }
        if attribute.hasPrefix("data-") { return camelCased(attribute, keepsOtherDashes: true) }
        return isInSVG || attribute.hasPrefix("aria-")
            ? camelCased(attribute, keepsOtherDashes: false) : attribute
    }

    /// In a `data-` attribute, a dash that no letter follows stays, so that the name can be turned back.
    private static func camelCased(_ attribute: String, keepsOtherDashes: Bool) -> String {
        let words = attribute.split(omittingEmptySubsequences: false) {
            $0 == "-" || ($0 == ":" && !keepsOtherDashes)
        }
        let rest = words.enumerated().dropFirst().map { index, word in
            let startsWithLetter = word.first?.isLetter ?? false
            let dash = keepsOtherDashes && !startsWithLetter && index > 1 ? "-" : ""
            return dash + word.prefix(1).uppercased() + word.dropFirst()
        }
        return words[0] + rest.joined()
    }

    private static func value(_ text: String, of name: String) -> JSONValue {
        if spaceSeparated.contains(name) {
            return JSONValue(text.split(whereSeparator: \.isWhitespace).map { JSONValue(String($0)) })
        }
        if name == "accept" || name == "coords" {
            return JSONValue(
                text.split(separator: ",").map { value(String($0).trimmed, of: name == "coords" ? "span" : "") }
            )
        }
        if numbers.contains(name), let number = Double(text), number.isFinite { return JSONValue(number) }
        if booleans.contains(name), text.isEmpty || text.lowercased() == name.lowercased() { return true }
        return JSONValue(text)
    }

    private static func set(_ names: String) -> Set<String> {
        Set(names.split(whereSeparator: \.isWhitespace).map(String.init))
    }

    private static let spaceSeparated: Set<String> = set(
        """
        className rel headers htmlFor sandbox acceptCharset accessKey autoComplete blocking controlsList httpEquiv
        itemProp itemRef itemType ping ariaControls ariaDescribedBy ariaFlowTo ariaLabelledBy ariaOwns
        ariaRoleDescription
        """)

    private static let numbers: Set<String> = set(
        """
        width height colSpan rowSpan start span size rows cols tabIndex maxLength minLength low high optimum border
        ariaLevel ariaColCount ariaColIndex ariaColSpan ariaRowCount ariaRowIndex ariaRowSpan ariaPosInSet ariaSetSize
        ariaValueMax ariaValueMin ariaValueNow
        """)

    private static let booleans: Set<String> = set(
        """
        allowFullScreen async autoFocus autoPlay checked controls default defer disabled download formNoValidate hidden
        inert isMap itemScope loop multiple muted noModule noValidate open playsInline readOnly required reversed
        selected
        """)

    /// The properties whose capitals the attribute's name doesn't show.
    private static let compounds: Set<String> = set(
        """
        accessKey allowFullScreen autoCapitalize autoComplete autoFocus autoPlay cellPadding cellSpacing charSet colSpan
        contentEditable controlsList crossOrigin dateTime dirName encType enterKeyHint fetchPriority formAction
        formEncType formMethod formNoValidate formTarget frameBorder hrefLang imageSizes imageSrcSet inputMode isMap
        itemId itemProp itemRef itemScope itemType marginHeight marginWidth maxLength minLength noModule noValidate
        playsInline popoverTarget popoverTargetAction readOnly referrerPolicy rowSpan spellCheck srcDoc srcLang srcSet
        tabIndex useMap vAlign onBlur onChange onClick onError onFocus onInput onKeyDown onKeyUp onLoad onSubmit onToggle
        """)

    private static let dashedCompounds: Set<String> = set(
        """
        ariaActiveDescendant ariaAutoComplete ariaColCount ariaColIndex ariaColSpan ariaDescribedBy ariaErrorMessage
        ariaFlowTo ariaHasPopup ariaKeyShortcuts ariaLabelledBy ariaMultiLine ariaMultiSelectable ariaPosInSet
        ariaReadOnly ariaRoleDescription ariaRowCount ariaRowIndex ariaRowSpan ariaSetSize ariaValueMax ariaValueMin
        ariaValueNow ariaValueText
        """)

    private static let names: [String: String] = {
        var names = [
            "class": "className", "for": "htmlFor", "http-equiv": "httpEquiv",
            "accept-charset": "acceptCharset",
            "xlink:href": "xLinkHref", "xmlns:xlink": "xmlnsXLink", "stroke-linecap": "strokeLineCap",
            "stroke-linejoin": "strokeLineJoin", "stroke-dasharray": "strokeDashArray",
            "stroke-dashoffset": "strokeDashOffset", "stroke-miterlimit": "strokeMiterLimit",
        ]
        for name in compounds { names[name.lowercased()] = name }
        for name in dashedCompounds { names["aria-" + name.dropFirst("aria".count).lowercased()] = name }
        return names
    }()
}
