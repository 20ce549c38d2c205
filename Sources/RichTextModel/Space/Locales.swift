/// The locales of a space, and the order in which they stand in for each other.
package struct Locales: Sendable {
    /// The default locale, if an export named it.
    package internal(set) var declaredDefault: String?
    /// The locales that an export lists, each with its `fallbackCode`.
    var fallbacks: [String: String?] = [:]
    /// The locales that the Delivery API doesn't serve.
    package internal(set) var undelivered: Set<String> = []
    /// The locales in which a required field may stay empty.
    var optional: Set<String> = []
    /// What the space calls its locales, such as "German (Germany)".
    package private(set) var names: [String: String] = [:]
    /// Whether every chain ends in the default, as it does for a translator, who needs the text to translate.
    var alwaysFallsBack: Bool = false
    /// How many values each locale has.
    private var uses: [String: Int] = [:]

    mutating func declare(_ locale: JSONObject) {
        guard let code = locale["code"]?.string else { return }
        fallbacks[code] = .some(locale["fallbackCode"]?.string)
        names[code] = locale["name"]?.string
        if locale["default"]?.bool == true { declaredDefault = code }
        if locale["contentDeliveryApi"]?.bool == false { undelivered.insert(code) }
        // The Delivery API doesn't say, and serves only entries that passed the check when they were published.
        if locale["optional"]?.bool ?? true { optional.insert(code) }
    }

    mutating func merge(_ other: Locales) {
        declaredDefault = declaredDefault ?? other.declaredDefault
        fallbacks.merge(other.fallbacks) { $1 }
        undelivered.formUnion(other.undelivered)
        optional.formUnion(other.optional)
        names.merge(other.names) { $1 }
    }

    mutating func remove(_ code: String) {
        fallbacks[code] = nil
        uses[code] = nil
    }

    mutating func count(_ locale: String) { uses[locale, default: 0] += 1 }
    mutating func mention(_ locale: String) { uses[locale, default: 0] += 0 }

    package var all: [String] { Set(uses.keys).union(fallbacks.keys).sorted() }

    /// Without an export, it is the locale with the most values, since a field that isn't localised has its
    /// value there. `en-US` wins a tie.
    package var defaultLocale: String? {
        func rank(_ use: (key: String, value: Int)) -> (Int, Int, String) {
            (-use.value, use.key == "en-US" ? 0 : 1, use.key)
        }
        return declaredDefault ?? uses.min { rank($0) < rank($1) }?.key
    }

    /// The locales to try for a field, best first.
    ///
    /// The default comes last, except for a field that is known to be localised: there the space's own
    /// chain decides.
    package func chain(from locale: String?, isLocalized: Bool = false) -> [String] {
        var chain: [String] = []
        var next = locale
        while let current = next, !chain.contains(current) {
            chain.append(current)
            next = fallbacks[current] ?? nil
        }
        if isLocalized, !alwaysFallsBack, let locale, fallbacks[locale] != nil { return chain }
        return chain + [defaultLocale].compactMap(\.self)
    }
}
