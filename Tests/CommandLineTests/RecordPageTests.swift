import TestSupport
import Testing

/// The pages that other CMSs' records become.
struct RecordPageTests {
    private static let blocks = "[{'type':'paragraph','children':[{'type':'text','text':'Words'}]}]"

    private func output(of json: String, _ options: String) throws -> String {
        let scratch = try Scratch()
        try scratch.write("pages.json", json.replacing("'", with: "\"").utf8)
        return try scratch.run("richtext pages.json " + options).output
    }

    @Test func aTitleWithACapitalIsShownOnce() throws {
        let record =
            "{'documentId':'d','Title':'Tides','Parts':[{'__component':'a.tip','Text':\(Self.blocks)}]}"
        let page = try output(of: record, "--to html --standalone")
        #expect(page.contains("<h1>Tides</h1>"))
        #expect(!page.contains("<p>Tides</p>"))
    }

    @Test func aGroupOfFieldsIsShown() throws {
        let hero = "{'id':1,'heading':'Boats for hire','link':{'type':'custom','url':'/boats','label':'Book'}}"
        let record = "{'documentId':'d','slug':'home','hero':\(hero),'size':{'width':3},'text':\(Self.blocks)}"
        #expect(try output(of: record, "--to markdown") == "## Boats for hire\n\n[Book](/boats)\n\nWords\n")
    }

    @Test func aGroupForSearchEnginesGivesTheHead() throws {
        let seo = "{'metaTitle':'Boat hire','metaDescription':'By the day.'}"
        let record = "{'documentId':'d','title':'Home','seo':\(seo),'text':\(Self.blocks)}"
        let page = try output(of: record, "--to html --standalone")
        #expect(page.contains("<title>Boat hire</title>"))
        #expect(page.contains("content=\"By the day.\""))
    }

    @Test func prismicsLinksAndEmbedsKeepTheirLabels() throws {
        let links = "[{'link_type':'Web','url':'/a','text':'Book'},{'link_type':'Web','url':'/b','text':'Ask'}]"
        let video = "{'embed_url':'https://a.test/v','title':'The harbour'}"
        let text = "[{'type':'paragraph','text':'Words','spans':[]}]"
        let slice = "{'slice_type':'hero','primary':{'text':\(text),'buttons':\(links),'video':\(video)}}"
        let page = try output(
            of: "{'id':'Y','uid':'home','type':'page','lang':'en-us','data':{'slices':[\(slice)]}}",
            "--to markdown")
        #expect(page == "Words\n\n[Book](/a)\n\n[Ask](/b)\n\n[The harbour](https://a.test/v)\n")
    }

    @Test func aPostOfBlocksHasItsAuthorInASite() throws {
        let blocks = "[{'__component':'a.text','text':\(Self.blocks)}]"
        let record =
            "{'documentId':'d','title':'Tides','slug':'tides','author':{'name':'The crew'},'blocks':\(blocks)}"
        let page = try output(of: record, "--site html --out-dir out && cat out/*/tides.html")
        #expect(page.contains("<span>The crew</span>"))
    }

    @Test func aLinkToARecordIsAButton() throws {
        let link = "{'type':'reference','label':'Write to us','reference':{'relationTo':'pages','value':2}}"
        let home = "{'id':1,'_status':'published','slug':'home','layout':[{'blockType':'cta','link':\(link)}]}"
        let contact = "{'id':2,'_status':'published','title':'Contact','slug':'contact','text':\(Self.blocks)}"
        let page = try output(
            of: "{'docs':[\(home),\(contact)]}", "--to markdown --out-dir out && cat out/home.md")
        #expect(page == "[Write to us](contact.md)\n")
    }
}
