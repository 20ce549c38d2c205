// Foundation has presentation intents only on Apple's platforms.
#if canImport(Darwin)
import Foundation
import RichTextModel

extension AttributedTarget.Surroundings {
    var inlineIntent: InlinePresentationIntent? {
        let intents: [Mark: InlinePresentationIntent] = [
            .bold: .stronglyEmphasized, .italic: .emphasized, .code: .code, .strikethrough: .strikethrough,
        ]
        let intent = marks.reduce(InlinePresentationIntent()) { $0.union(intents[$1] ?? []) }
        return intent.isEmpty ? nil : intent
    }

    var blockIntent: PresentationIntent? {
        blocks.reversed().reduce(PresentationIntent?.none) {
            PresentationIntent($1.kind.intent, identity: $1.identity, parent: $0)
        }
    }
}

extension AttributedBlock.Kind {
    fileprivate var intent: PresentationIntent.Kind {
        switch self {
        case .paragraph: .paragraph
        case .quote: .blockQuote
        case .rule: .thematicBreak
        case .orderedList: .orderedList
        case .unorderedList: .unorderedList
        case .tableHeaderRow: .tableHeaderRow
        case .heading(let level): .header(level: level)
        case .code(let language): .codeBlock(languageHint: language)
        case .listItem(let number): .listItem(ordinal: number)
        case .table(let columns):
            .table(columns: Array(repeating: PresentationIntent.TableColumn(alignment: .left), count: columns))
        case .tableRow(let index): .tableRow(rowIndex: index)
        case .tableCell(let column): .tableCell(columnIndex: column)
        }
    }
}
#endif
