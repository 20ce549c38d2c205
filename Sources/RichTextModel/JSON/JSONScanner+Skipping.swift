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
        var (start, goesOn) = (position, true)
        while goesOn {
            try skipValue(noting: &survey)
            let end = position
            goesOn = try next(until: "]")
            guard end - start >= 2 << 10 || !goesOn else { continue }
            survey.sections.append(start..<end)
            start = position
        }
        return survey
    }

    /// Checks and passes one value without building anything.
    private mutating func skipValue(noting survey: inout Survey) throws(JSONFault) {
        switch peek().ascii {
        case "\"": try skipString()
        case "{": try skipObject(noting: &survey)
        case "[": try skipArray(noting: &survey)
        default: _ = try scalar()
        }
    }

    private mutating func skipArray(noting survey: inout Survey) throws(JSONFault) {
        guard try open(until: "]") else { return }
        survey.deepest = max(survey.deepest, depth)
        repeat {
            if peek() == "{" { try skipObject(noting: &survey) } else { try skipValue(noting: &survey) }
        } while try next(until: "]")
    }

    private mutating func skipObject(noting survey: inout Survey) throws(JSONFault) {
        guard try open(until: "}") else { return }
        survey.deepest = max(survey.deepest, depth)
        repeat {
            guard peek() == "\"" else { throw fault(.expectedKey) }
            // Most of rich text is these few keys, and a comparison is quicker than a search for the quote.
            if depth < depthLimit, take("\"data\":{}") || take("\"marks\":[]") { continue }
            if take("\"nodeType\":\"text\"") || take("\"nodeType\":\"paragraph\"") { continue }
            if !(take("\"value\"") || take("\"content\"") || take("\"nodeType\"")) {
                let start = position + 1
                try skipString()
                if bytes.has("arget\"", at: start + 1) { survey.mayHoldLinks = true }
                if bytes.has("ields\"", at: start + 1) || bytes[start] == "$" { survey.mayHoldResources = true }
            }
            try expectColon()
            switch peek().ascii {
            case "\"": try skipString()
            case "[": try skipArray(noting: &survey)
            default: try skipValue(noting: &survey)
            }
        } while try next(until: "}")
    }
}
