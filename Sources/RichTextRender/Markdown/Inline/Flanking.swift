import RichTextModel

/// What a character means to a delimiter beside it.
enum CharacterClass {
    case whitespace, punctuation, word
    /// Punctuation to CommonMark 0.31, and part of a word to earlier parsers.
    case symbol

    @inline(__always)
    init(_ value: UInt32) {
        if value >= 0x20, value < 0x7F {
            self = value == 0x20 ? .whitespace : UInt8(value).isAlphanumeric ? .word : .punctuation
        } else {
            self.init(rarer: value)
        }
    }

    private init(rarer value: UInt32) {
        guard !(0x09...0x0D).contains(value), value != 0x85 else {
            self = .whitespace
            return
        }
        // Dashes and curly quotes are common, and the tables of Unicode are slow.
        guard !(0x2010...0x2027).contains(value) else {
            self = .punctuation
            return
        }
        switch Unicode.Scalar(value)?.properties.generalCategory {
        case .spaceSeparator: self = .whitespace
        case .connectorPunctuation, .dashPunctuation, .openPunctuation, .closePunctuation, .initialPunctuation,
            .finalPunctuation, .otherPunctuation:
            // Parsers have older tables, which lack the punctuation of rarer scripts.
            self =
                value < 0x100 || (0x2010...0x205E).contains(value) || (0x3001...0x301F).contains(value)
                    || (0xFF01...0xFF65).contains(value) ? .punctuation : .symbol
        case .mathSymbol, .currencySymbol, .modifierSymbol, .otherSymbol, .control, .lineSeparator,
            .paragraphSeparator:
            self = .symbol
        default: self = .word
        }
    }

    /// Whether every parser lets a delimiter with this class inside it and `outer` outside it take effect.
    fileprivate func flanks(against outer: CharacterClass) -> Bool {
        self == .word || (self != .whitespace && (outer == .whitespace || outer == .punctuation))
    }
}

extension InlineTokens {
    /// Marks as HTML each pair whose `*`, `**` or `~~` a parser would not read as meant.
    mutating func chooseDelimiters(_ text: ByteView, breaksAreHTML: Bool) {
        // A pair that becomes HTML changes what its neighbours stand beside, so this repeats.
        for round in 0... {
            var isSettled = true
            var openStars = 0
            var starsShareRun = false
            for index in tokens.indices where isDelimiter(index) {
                let usesStars = tokens[index].style.usesStars
                if tokens[index].kind == .close {
                    if usesStars { openStars -= 1 }
                    continue
                }
                let neighbors = Neighbors(tokens: tokens, text: text, breaksAreHTML: breaksAreHTML)
                let continuesRun =
                    index > 0 && isDelimiter(index - 1) && tokens[index - 1].style.usesStars == usesStars
                let followsCloser = continuesRun && tokens[index - 1].kind == .close
                let joinsOpener = continuesRun && usesStars && !followsCloser
                // After `***`, a star in the middle of a word would close where it should open.
                let mustNotClose = usesStars && openStars > 0 && starsShareRun && !joinsOpener
                if round < 4, !followsCloser, neighbors.works(at: index, mustNotClose: mustNotClose),
                    neighbors.works(at: tokens[index].partner, mustNotClose: false)
                {
                    if usesStars {
                        starsShareRun = joinsOpener || (openStars > 0 && starsShareRun)
                        openStars += 1
                    }
                    continue
                }
                _ = consume neighbors
                tokens[index].usesHTML = true
                tokens[tokens[index].partner].usesHTML = true
                isSettled = false
            }
            if isSettled { return }
        }
    }

    private func isDelimiter(_ index: Int) -> Bool { tokens[index].isDelimiter }

    private struct Neighbors {
        let tokens: [Token]
        let text: ByteView
        let breaksAreHTML: Bool

        /// cmark-gfm looks past tildes for the neighbours of a star, and other parsers don't.
        func works(at index: Int, mustNotClose: Bool) -> Bool {
            func works(skipsTildes: Bool) -> Bool {
                let before = neighbor(of: index, step: -1, skipsTildes: skipsTildes)
                let after = neighbor(of: index, step: 1, skipsTildes: skipsTildes)
                let flanks =
                    tokens[index].kind == .open ? after.flanks(against: before) : before.flanks(against: after)
                let onlyOpens = before == .whitespace || (before == .punctuation && after == .word)
                return flanks && (onlyOpens || !mustNotClose)
            }
            return works(skipsTildes: false) && (!tokens[index].style.usesStars || works(skipsTildes: true))
        }

        private func neighbor(of index: Int, step: Int, skipsTildes: Bool) -> CharacterClass {
            let usesStars = tokens[index].style.usesStars
            var index = index + step
            while tokens.indices.contains(index), tokens[index].isDelimiter,
                tokens[index].style.usesStars == usesStars
            { index += step }
            while skipsTildes, tokens.indices.contains(index), tokens[index].isDelimiter,
                tokens[index].style == .strikethrough
            { index += step }
            guard tokens.indices.contains(index) else { return .whitespace }
            let token = tokens[index]
            guard token.kind == .text || token.kind == .space || token.kind == .raw else { return .punctuation }
            let start = step > 0 ? token.range.lowerBound : text.scalarStart(before: token.range.upperBound)
            if token.kind == .space, breaksAreHTML, token.range.contains(where: { text[$0].isNewline }),
                text[start] <= 0x20
            {
                return .punctuation
            }
            return CharacterClass(text.scalar(at: start).value)
        }
    }
}

extension InlineTokens.Token {
    /// Whether the token is written with stars or tildes.
    var isDelimiter: Bool {
        (kind == .open || kind == .close) && !usesHTML && (style.usesStars || style == .strikethrough)
    }
}
