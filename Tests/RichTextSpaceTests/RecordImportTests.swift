import RichTextModel
import RichTextSpace
import TestSupport
import Testing

/// What the exports of other CMSs keep beside, around and inside their records.
struct RecordImportTests {
    private struct Imported {
        let entries: [JSONValue]
        let assets: [JSONValue]

        func entry(titled title: String) throws -> JSONValue {
            try #require(entries.first { $0["fields"]?["title"]?["en-US"]?.string == title })
        }

        func link(to record: JSONValue) -> JSONValue {
            linkJSON(record["sys"]?["type"]?.string ?? "", record["sys"]?["id"]?.string ?? "")
        }
    }

    private static let blocks = "[{'type':'paragraph','children':[{'type':'text','text':'Words'}]}]"
    private static let dast = "{'schema':'dast','document':{'type':'root','children':[]}}"

    private func imported(_ files: KeyValuePairs<String, String>, as type: String? = nil) throws -> Imported {
        var importer = SpaceImporter()
        importer.createsModel = true
        importer.publishes = true
        importer.contentType = type
        let file = importer.makeFile(
            inputs: files.map { SourceInput(name: $0.key, bytes: $0.value.replacing("'", with: "\"").utf8) })
        #expect(file.findings.filter { $0.severity > .note } == [])
        let json = try JSONValue(json: file.json)
        return Imported(entries: json["entries"]?.array ?? [], assets: json["assets"]?.array ?? [])
    }

    private func strapi(_ locale: String, _ title: String, more: String = "") -> String {
        "{'id':\(title.count),'documentId':'d','locale':'\(locale)','title':'\(title)','text':\(Self.blocks)\(more)}"
    }

    @Test func aTranslationInsideAStrapiRecordArrives() throws {
        let record = strapi("en", "Tides", more: ",'localizations':[\(strapi("fr", "Marées"))]")
        let result = try imported(["posts.json": "{'data':[\(record)]}"])
        #expect(result.entries.map { $0["fields"]?["title"] } == [["en-US": "Tides", "fr": "Marées"]])
    }

    @Test func aTranslationInsideARecordOfVersion4Arrives() throws {
        let french = "{'id':2,'attributes':{'locale':'fr','title':'Marées','text':\(Self.blocks)}}"
        let fields = "'locale':'en','title':'Tides','text':\(Self.blocks),'localizations':{'data':[\(french)]}"
        let result = try imported(["posts.json": "{'data':[{'id':1,'attributes':{\(fields)}}]}"])
        #expect(result.entries.map { $0["fields"]?["title"] } == [["en-US": "Tides", "fr": "Marées"]])
    }

    @Test(arguments: [true, false]) func aWholeTranslationWinsOverItsCopy(isOneFile: Bool) throws {
        let english = strapi("en", "Tides", more: ",'port':'Ely','localizations':[\(strapi("fr", "Marées"))]")
        let french = strapi("fr", "Marées", more: ",'port':'Rye','localizations':[\(strapi("en", "Tides"))]")
        let result =
            isOneFile
            ? try imported(["posts.json": "{'data':[\(english),\(french)]}"], as: "post")
            : try imported(["en.json": "{'data':[\(english)]}", "fr.json": "{'data':[\(french)]}"], as: "post")
        #expect(result.entries.map { $0["fields"]?["port"] } == [["en-US": "Ely", "fr": "Rye"]])
    }

    @Test func aBackupOfDatoCMSHasItsModelsLinksDraftsAndFiles() throws {
        let result = try imported([
            "records.json": """
            [{'id':'101','type':'item','item_type':{'id':'9'},'title':'Tides','author':'102','berths':102,
              'cover':{'upload_id':'55','alt':'At dusk'},'text':\(Self.dast),'meta':{'status':'draft'}},
             {'id':'102','type':'item','item_type':{'id':'7'},'title':'Office','meta':{'status':'published'}}]
            """,
            "assets.json": """
            [{'id':'55','type':'upload','url':'https://a.test/q.png','mime_type':'image/png',
              'default_field_metadata':{'en':{'alt':'A quay'}}}]
            """,
        ])
        let post = try result.entry(titled: "Tides")
        #expect(post["sys"]?["contentType"]?["sys"]?["id"] == "9")
        #expect(post["sys"]?["publishedVersion"] == nil)
        #expect(post["fields"]?["author"] == ["en-US": result.link(to: try result.entry(titled: "Office"))])
        #expect(post["fields"]?["berths"] == ["en-US": 102])
        #expect(post["fields"]?["cover"] == ["en-US": result.link(to: try #require(result.assets.first))])
        #expect(post["fields"]?["coverAlt"] == ["en-US": "At dusk"])
    }

    @Test func aStoryHasItsRelationsAndTranslations() throws {
        let result = try imported([
            "stories.json": """
            {'stories':[
              {'uuid':'u-1','content':{'component':'post','title':'Tides','title__i18n__de':'Gezeiten',
                'note__i18n__de':'Ebbe','lead':'Low','lead__i18n__de':'','related':['u-2'],
                'text':{'type':'doc','content':[{'type':'paragraph'}]}}},
              {'uuid':'u-2','content':{'component':'page','title':'Knots'}}]}
            """
        ])
        let fields = try result.entry(titled: "Tides")["fields"]
        #expect(fields?["title"] == ["en-US": "Tides", "de": "Gezeiten"])
        #expect(fields?["note"] == ["de": "Ebbe"])
        #expect(fields?["lead"] == ["en-US": "Low"])
        #expect(fields?["related"] == ["en-US": [result.link(to: try result.entry(titled: "Knots"))]])
    }

    @Test func aStorysTableIsRichText() throws {
        let result = try imported([
            "story.json": """
            {'uuid':'u-1','content':{'component':'post','title':'Fees',
              'fees':{'thead':[{'value':'Boat','component':'_table_head'},{'value':'Fee','component':'_table_head'}],
                'tbody':[{'component':'_table_row','body':[{'value':'Yawl'},{'value':''}]}]},
              'unused':{'thead':[{'value':''}],'tbody':[{'body':[{'value':''}]}]},
              'text':{'type':'doc','content':[{'type':'paragraph'}]}}}
            """
        ])
        let fields = try result.entry(titled: "Fees")["fields"]
        let table = try #require(fields?["fees"]?["en-US"]?.document?.content.first)
        #expect(table.content.map { $0.content.map(\.plainText) } == [["Boat", "Fee"], ["Yawl", ""]])
        #expect(table.content[0].content[0].nodeType == "table-header-cell")
        #expect(fields?["unused"] == nil)
    }

    @Test(arguments: [
        "{'url':'https://a.test/q.png','alt':'A','caption':'The quay','copyright':'Port office'}",
        "{'_type':'image','_sanityAsset':'image@https://a.test/q.png','caption':'The quay','attribution':'Port office'}",
        "{'fieldtype':'asset','filename':'https://a.test/q.png','title':'The quay','copyright':'Port office'}",
        """
        {'url':'https://a.test/q.png','mimeType':'image/png','credit':'Port office','caption':{'root':{'children':[
          {'children':[{'text':'The '},{'text':'quay','format':1}]}]}}}
        """,
    ])
    func aPictureKeepsItsCaptionAndItsCredit(picture: String) throws {
        let result = try imported(["a.json": "{'id':1,'cover':\(picture),'text':\(Self.blocks)}"], as: "post")
        #expect(result.assets.map { $0["fields"]?["title"] } == [["en-US": "The quay · Port office"]])
    }

    @Test func theLastValueOfARepeatedKeyCounts() throws {
        let record = "{'id':1,'title':{'en':'Tides','de':'Gezeiten'},'title':'Sea','text':\(Self.blocks)}"
        let result = try imported(["a.json": record], as: "post")
        #expect(result.entries.first?["fields"]?["title"] == ["en-US": "Sea"])
    }

    @Test func aPrismicLinkKeepsItsLabel() throws {
        let link = "{'link_type':'Web','url':'https://a.test','text':'Book'}"
        let text = "[{'type':'paragraph','text':'Words','spans':[]}]"
        let result = try imported([
            "a.json": "{'id':'Y','type':'page','lang':'en-us','data':{'cta':\(link),'text':\(text)}}"
        ])
        #expect(result.entries.first?["fields"]?["ctaText"] == ["en-US": "Book"])
    }
}
