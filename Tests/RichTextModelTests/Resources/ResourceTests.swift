import RichTextModel
import TestSupport
import Testing

struct ResourceTests {
    @Test func aChangeLeavesCopiesAlone() {
        let original = Resource(.entry, id: "lamp", fields: ["title": "Lamp"])
        var changed = original
        changed.fields["title"] = "Torch"
        #expect([original.title, changed.title] == ["Lamp", "Torch"])
        #expect(changed != original)
    }

    @Test func linksAreEqualByTheirTargets() {
        let lamp = Resource(.entry, id: "lamp", fields: ["title": "Lamp"])
        #expect(Set([ResourceLink(lamp), entryLink("lamp")]).count == 1)
        #expect(entryLink("lamp") != ResourceLink(.asset, id: "lamp"))
        let nameless = ["a", "b"].map {
            ResourceLink(Resource(.entry, id: "", fields: ["title": JSONValue($0)]))
        }
        #expect(nameless[0] != nameless[1])
    }

    @Test func aFileTakesSizesThatAreWrittenAsText() {
        let file = Resource(.asset, id: "a", fields: ["url": "/a.png", "width": "640", "height": "tall"]).file
        #expect(file?.width == 640)
        #expect(file?.height == nil)
    }

    @Test func aDraftIsThereOnlyForThoseWhoAsk() throws {
        let export = try source(fixture: "export/input.json")
        #expect(export.resources.resource(for: entryLink("secret"), locale: nil) == nil)

        let withDrafts = export.delivered(includingDrafts: true)
        #expect(withDrafts.resources.resource(for: entryLink("secret"), locale: nil)?.isUnpublished == true)
    }
}
