import RichTextModel
import RichTextRender

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension TreeTarget.Node {
    /// The words of a paragraph or a heading, with the attributes for their marks, links and inline embeds.
    public var attributedText: AttributedString {
        var surroundings = AttributedTarget.Surroundings()
        surroundings.direction = isRightToLeft ? .rightToLeft : nil
        var target = AttributedTarget()
        target.current = surroundings
        write(to: &target)
        return target.makeValue()
    }

    private func write(to target: inout AttributedTarget) {
        let outer = target.current
        switch kind {
        case .mark(let mark): target.current.marks.insert(mark)
        case .link(let address): target.current.link = URL(string: address)
        case .inlineEmbed(let resource):
            target.embedCount += 1
            target.current.embed = AttributedEmbed(id: target.embedCount, resource: resource, view: nil)
        case .paragraph, .heading, .code: target.pending.separator = "\n"
        default: break
        }
        target.write(text)
        for child in children { child.write(to: &target) }
        target.current = outer
    }
}
