extension String {
    /// The languages of ISO 639-1.
    private static let languages: Set<Substring> = Set(
        """
        aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el \
        en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it \
        iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt \
        my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl \
        sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo \
        za zh zu
        """.split(separator: " "))

    /// Whether it is a language, perhaps with a script or a region, such as `de`, `en-us` or `zh-Hans`.
    package var isLocaleCode: Bool {
        let parts = split(separator: "-", omittingEmptySubsequences: false)
        guard parts.count <= 3, Self.languages.contains(parts[0]) else { return false }
        return parts.dropFirst().allSatisfy { part in
            let isScript = part.count == 4 && part.first?.isUppercase ?? false
            return (part.count == 2 && part.allSatisfy(\.isLetter)) || isScript || part == "419"
        }
    }
}
