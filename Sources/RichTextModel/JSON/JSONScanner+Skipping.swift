extension JSONScanner {
    /// What skipping noticed, which saves a second look at most documents.
    struct Survey {
        var deepest: Int = 0
        /// Whether a key suggests that an SDK put whole entries or assets in place of links.
        var mayHoldResources: Bool = false
        /// Whether a key suggests a link to an entry or an asset.
        var mayHoldLinks: Bool = false
        /// Runs of whole elements of the outermost array.
        var sections: [Range<Int>] = []

        /// What must be assumed of a value that was not surveyed.
        static var unknown: Survey { Survey(deepest: .max, mayHoldResources: true, mayHoldLinks: true) }
    }

    /// Checks and passes the array that comes next, and notes where it can be cut into sections.
    mutating func surveyArray() throws(JSONFault) -> Survey {
        var survey = Survey()
        guard try open(until: "]") else { return survey }
        var start = position
        var hasMore = true
        while hasMore {
            try skipValue(&survey)
            let end = position
            hasMore = try next(until: "]")
            guard end - start >= 2 << 10 || !hasMore else { continue }
            // A document of one section is decoded whole.
            if hasMore || !survey.sections.isEmpty { survey.sections.append(start..<end) }
            start = position
        }
        return survey
    }

    /// Checks and passes one value without building anything.
    private mutating func skipValue(_ survey: inout Survey) throws(JSONFault) {
        switch peek().ascii {
        case "\"": try string()
        case "{": try skipObject(&survey)
        case "[": try skipArray(&survey)
        default: _ = try scalar()
        }
    }

    private mutating func skipArray(_ survey: inout Survey) throws(JSONFault) {
        guard try open(until: "]") else { return }
        survey.deepest = max(survey.deepest, depth)
        repeat {
            if peek() != "{" {
                try skipValue(&survey)
            } else if try commonText() == nil {
                try skipObject(&survey)
            } else {
                survey.deepest = max(survey.deepest, depth &+ 1)
            }
        } while try next(until: "]")
    }

    private mutating func skipObject(_ survey: inout Survey) throws(JSONFault) {
        guard try open(until: "}") else { return }
        survey.deepest = max(survey.deepest, depth)
        if depth < depthLimit, takeUpToContent() {
            try skipArray(&survey)
            guard !closeParagraph(), !closeListItem(), try next(until: "}") else { return }
        }
        repeat {
            guard peek() == "\"" else { throw fault(.expectedKey) }
            // Most of rich text is these few keys, and a comparison is quicker than a search for the quote.
            if depth < depthLimit, take("\"data\":{}") || take("\"marks\":[]") { continue }
            if !(take("\"content\"") || take("\"nodeType\"") || take("\"value\"") || take("\"marks\"")) {
                let key = try string().body
                if key.count == 6, key.has("arget", at: 1) { survey.mayHoldLinks = true }
                if key.count == 6 && key.has("ields", at: 1) || key[0] == "$" {
                    survey.mayHoldResources = true
                }
            }
            try expectColon()
            switch peek().ascii {
            case "\"": try string()
            case "[": try skipArray(&survey)
            default: try skipValue(&survey)
            }
        } while try next(until: "}")
    }
}
