import RichTextModel
import RichTextPublishing
import TestSupport
import Testing

/// Pages of Contentful Studio.
struct StudioTests {
    private static func node(_ kind: String, _ variables: JSONObject = [:], _ children: JSONValue...)
        -> JSONValue
    {
        ["definitionId": JSONValue(kind), "variables": JSONValue(variables), "children": JSONValue(children)]
    }

    private static func typed(_ key: JSONValue) -> JSONValue { ["type": "UnboundValue", "key": key] }
    private static func bound(_ path: JSONValue) -> JSONValue { ["type": "BoundValue", "path": path] }

    private func markdown(of node: JSONValue) throws -> String {
        let hole = Self.node("contentful-text", ["value": ["type": "ComponentValue", "key": "words"]])
        let pattern: JSONObject = [
            "title": "Pattern", "slug": "pattern", "componentTree": ["children": [hole, Self.node("pattern")]],
            "unboundValues": ["sample": ["value": "Placeholder"]],
            "componentSettings": [
                "variableDefinitions": ["words": ["type": "Text", "defaultValue": Self.typed("sample")]]
            ],
        ]
        let page: JSONObject = [
            "title": "Home", "slug": "home",
            "componentTree": ["breakpoints": [["id": "wide"]], "children": [node]],
            "dataSource": ["boat": linkJSON("Entry", "boat")], "usedComponents": [linkJSON("Entry", "pattern")],
            "unboundValues": [
                "a": ["value": "Sail with us"], "level": ["value": "h3"], "to": ["value": "/book"],
            ],
        ]
        let entries = [
            exported("home", type: "experience", page), exported("pattern", type: "experience", pattern),
            exported(
                "boat", type: "boat",
                ["name": "Yawl", "story": says("Two masts"), "maker": linkJSON("Entry", "yard")]),
            exported("yard", type: "yard", ["name": "Old yard"]),
        ]
        var pipeline = Pipeline(format: MarkdownFormat())
        pipeline.selection.entry = "home"
        var bytes: [UInt8] = []
        try pipeline.write(source(of: exportJSON(types: [], entries)), to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    @Test(
        arguments: [
            (node("contentful-heading", ["text": typed("a"), "type": typed("level")]), "### Sail with us\n"),
            (
                node(
                    "contentful-section", [:],
                    node("contentful-text", ["value": bound("/boat/fields/name/~locale")])), "Yawl\n"
            ),
            (
                node("contentful-text", ["value": bound("/boat/fields/maker/~locale/fields/name/~locale")]),
                "Old yard\n"
            ),
            (node("contentful-richText", ["value": bound("/boat/fields/story/~locale")]), "Two masts\n"),
            (node("contentful-button", ["label": typed("a"), "url": typed("to")]), "[Sail with us](/book)\n"),
            (node("pattern", ["words": typed("a")]), "Sail with us\n"), (node("pattern"), ""),
            (node("ownHero", ["headline": typed("a"), "tag": typed("level")]), "## Sail with us\n"),
            (
                node(
                    "contentful-text",
                    [
                        "value": typed("a"),
                        "cfVisibility": ["type": "DesignValue", "valuesByBreakpoint": ["wide": false]],
                    ]), ""
            ),
        ] as [(JSONValue, String)])
    func aNodeShows(node: JSONValue, expected: String) throws { #expect(try markdown(of: node) == expected) }
}
