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

    /// The state of one survey.
    private struct Skipping {
        var survey: Survey = Survey()
        let lookahead: Lookahead.Cursor?
        /// Before this position, the lookahead needn't be asked.
        var shortcutStart: Int
    }

    /// Checks and passes the array that comes next, and notes where it can be cut into sections.
    mutating func surveyArray(with lookahead: Lookahead.Cursor?) throws(JSONFault) -> Survey {
        var state = Skipping(lookahead: lookahead, shortcutStart: lookahead?.nextStart ?? .max)
        if position >= state.shortcutStart, let sections = takeShortcut(&state) {
            state.survey.sections = sections
            return state.survey
        }
        guard try open(until: "]") else { return state.survey }
        var (start, goesOn) = (position, true)
        while goesOn {
            try skipValue(&state)
            let end = position
            goesOn = try next(until: "]")
            guard end - start >= 2 << 10 || !goesOn else { continue }
            state.survey.sections.append(start..<end)
            start = position
        }
        return state.survey
    }

    /// Passes an array that the lookahead has checked, and returns its sections.
    @inline(never)
    private mutating func takeShortcut(_ state: inout Skipping) -> [Range<Int>]? {
        let checked = state.lookahead?.array(at: position)
        state.shortcutStart = state.lookahead?.nextStart ?? .max
        guard let (end, survey) = checked, depth + survey.deepest + 2 < depthLimit else { return nil }
        position = end
        state.survey.deepest = max(state.survey.deepest, depth + max(survey.deepest, 1))
        if survey.mayHoldResources { state.survey.mayHoldResources = true }
        if survey.mayHoldLinks { state.survey.mayHoldLinks = true }
        return survey.sections
    }

    /// Checks and passes one value without building anything.
    private mutating func skipValue(_ state: inout Skipping) throws(JSONFault) {
        switch peek().ascii {
        case "\"": try string()
        case "{": try skipObject(&state)
        case "[": try skipArray(&state)
        default: _ = try scalar()
        }
    }

    private mutating func skipArray(_ state: inout Skipping) throws(JSONFault) {
        if position >= state.shortcutStart, takeShortcut(&state) != nil { return }
        guard try open(until: "]") else { return }
        state.survey.deepest = max(state.survey.deepest, depth)
        repeat {
            if peek() != "{" {
                try skipValue(&state)
            } else if try plainText() == nil {
                try skipObject(&state)
            } else {
                state.survey.deepest = max(state.survey.deepest, depth &+ 1)
            }
        } while try next(until: "]")
    }

    private mutating func skipObject(_ state: inout Skipping) throws(JSONFault) {
        guard try open(until: "}") else { return }
        state.survey.deepest = max(state.survey.deepest, depth)
        repeat {
            guard peek() == "\"" else { throw fault(.expectedKey) }
            // Most of rich text is these few keys, and a comparison is quicker than a search for the quote.
            if depth < depthLimit, take("\"data\":{}") || take("\"marks\":[]") { continue }
            if !(take("\"content\"") || take("\"nodeType\"") || take("\"value\"") || take("\"marks\"")) {
                let key = try string().body
                if key.count == 6, key.has("arget", at: 1) { state.survey.mayHoldLinks = true }
                if key.count == 6 && key.has("ields", at: 1) || key[0] == "$" {
                    state.survey.mayHoldResources = true
                }
            }
            try expectColon()
            switch peek().ascii {
            case "\"": try string()
            case "[": try skipArray(&state)
            default: try skipValue(&state)
            }
        } while try next(until: "}")
    }
}
