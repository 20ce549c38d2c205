import RichTextDialects
import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct DialectTests {
    private func read(_ json: String, as format: any SourceFormat = ContentfulReader.withDialects)
        -> RichTextSource
    {
        var collector = SourceCollector()
        collector.read(SourceInput(bytes: json.replacing("'", with: "\"").utf8), as: format)
        return collector.source
    }

    static let samples: [(json: String, markdown: String)] = [
        (
            "[{'_type':'block','listItem':'bullet','markDefs':[{'_key':'k','_type':'link','href':'/a'}],'children':[{'text':'sea ','marks':['k']},{'text':'map','marks':['k','em']}]},{'_type':'block','listItem':'number','level':2,'children':[{'text':'north'}]}]",
            "- [sea *map*](/a)\n  1. north"
        ),
        (
            "[{'_type':'block','markDefs':[{'_key':'f','_type':'footnote','text':'At noon.'}],'children':[{'text':'High ','marks':['f']},{'text':'tide','marks':['f','em']},{'text':' today'}]},{'_type':'break','style':'lineBreak'},{'_type':'latex','body':'h^2'}]",
            "High *tide* (At noon.) today\n\n---\n\n```math\nh^2\n```"
        ),
        (
            "[{'_type':'block','markDefs':[{'_key':'f','_type':'footnote','note':[{'_type':'block','children':[{'text':'Log','marks':['em']}]}]}],'children':[{'text':'Calm','marks':['f']}]}]",
            "Calm (*Log*)"
        ),
        (
            "{'id':1,'_status':'published','text':[{'type':'h2','children':[{'text':'Ebb'}]},{'children':[{'text':'a','bold':true},{'text':' '},{'type':'link','url':'/b','children':[{'text':'b'}]}]},{'type':'ol','children':[{'type':'li','children':[{'text':'c'}]},{'type':'li','children':[{'type':'ul','children':[{'type':'li','children':[{'text':'d'}]}]}]}]},{'type':'upload','value':{'url':'/e.png','alt':'E'},'children':[{'text':' '}]}]}",
            "## Ebb\n\n**a** [b](/b)\n\n1. c\n   - d\n\n![E](/e.png)"
        ),
        ("[{'_type':'block','children':[]},{'_type':'code','code':'ls','language':'sh'}]", "```sh\nls\n```"),
        (
            "{'type':'doc','content':[{'type':'taskList','content':[{'type':'taskItem','attrs':{'checked':true},'content':[{'type':'mention','attrs':{'label':'crew'}}]}]}]}",
            "- [x] @crew"
        ),
        (
            "{'type':'doc','content':[{'type':'paragraph','content':[{'type':'date','attrs':{'timestamp':'86400000'}}]},{'type':'image','attrs':{'src':'/a.png','alt':'Cove'}}]}",
            "1970-01-02\n\n![Cove](/a.png)"
        ),
        (
            "{'root':{'type':'root','children':[{'type':'heading','tag':'h2','children':[{'type':'text','text':'Ebb','format':2}]}]}}",
            "## *Ebb*"
        ),
        (
            "[{'type':'list','format':'ordered','children':[{'type':'list-item','children':[{'type':'text','text':'a'}]},{'type':'list','children':[{'type':'list-item','children':[{'type':'text','text':'b','bold':true}]}]}]}]",
            "1. a\n   - **b**"
        ),
        (
            "{'schema':'dast','document':{'type':'root','children':[{'type':'blockquote','attribution':'Log','children':[{'type':'paragraph','children':[{'type':'span','value':'Calm'}]}]}]}}",
            "> Calm\n>\n> *— Log*"
        ),
        (
            "[{'type':'paragraph','text':'🌊 high tide','spans':[{'start':3,'end':99,'type':'hyperlink','data':{'url':'/t'}},{'start':3,'end':7,'type':'strong'}]}]",
            "🌊 [**high** tide](/t)"
        ),
    ]

    @Test(arguments: samples) func readsEachDialect(json: String, markdown: String) throws {
        var document = try #require(read("{'data':{'page':\(json)}}").documents.first)
        #expect(RichTextRenderer<MarkdownTarget>().render(document.document).output.trimmed == markdown)
        _ = document.apply([SchemaConformance()], resources: ResourceSet())
        #expect(document.violations().isEmpty)
    }

    @Test func aRecordIsAnEntryAndACustomBlockIsEmbedded() throws {
        let source = read(
            "{'result':[{'_id':'p','_type':'post','title':'Tides','slug':{'current':'tides'},'body':[{'_type':'block','children':[]},{'_type':'tip','parts':[{'text':[{'_type':'block','children':[{'text':'Deep'}]}]}]}]}]}"
        )
        let document = try #require(source.documents.first)
        #expect(
            [document.entry?.id, document.entry?.contentType, document.entry?["slug"]?.string, document.field]
                == ["p", "post", "tides", "body"])
        #expect(document.document.content.last?.target?.resolved?.contentType == "tip")
        #expect(RichTextRenderer<HTMLTarget>().render(document.document).output.contains("<p>Deep</p>"))
    }

    @Test(arguments: [
        "{'data':[RECORD],'meta':{'pagination':{'total':2}}}", "{'data':[RECORD],'meta':{'total_count':2}}",
        "{'docs':[RECORD],'totalDocs':2}", "{'results':[RECORD],'total_results_size':2}",
    ])
    func saysWhenPagesOfAQueryAreMissing(response: String) {
        let pages = [1, 2].map {
            response.replacing("RECORD", with: "{'id':\($0),'text':\(Self.samples[0].json)}")
        }
        #expect(read(pages[0]).findings.map(\.rule) == [.morePages])
        #expect(read(pages.joined(separator: "\n")).findings.isEmpty)
    }

    @Test func aFilesDescriptionIsKept() throws {
        let file = "{'_type':'file','_sanityAsset':'file@https://a.test/t.pdf','description':'Tide table'}"
        let source = read("{'_id':'p','_type':'post','table':\(file),'body':\(Self.samples[0].json)}")
        let link = try #require(source.documents.first?.entry?.links(in: "table").first)
        #expect(link.resolved?["description"] == "Tide table")
    }

    @Test func anUnknownNodeKeepsItsText() throws {
        let document = try #require(
            read("{'type':'doc','content':[{'type':'aside','content':[{'type':'text','text':'kept'}]}]}")
                .documents.first)
        let rendering = RichTextRenderer<PlainTextTarget>().render(document.document)
        #expect(rendering.output == "kept\n")
        #expect(rendering.findings.first?.message.contains("aside") == true)
    }

    @Test func aFieldOfOnlyUnknownBlocksKeepsItsText() {
        let source = read(#"[{"type": "callout", "children": [{"type": "text", "text": "Mind the step"}]}]"#)
        #expect(source.documents.map(\.document.content.plainText.trimmed) == ["Mind the step"])
    }

    @Test func contentfulComesFirstUnlessADialectIsNamed() {
        let both = Self.samples.first { $0.markdown == "## *Ebb*" }!.json + "\n" + says("Own").json
        #expect(read(both).documents.map(\.document.content.plainText) == ["Own"])
        #expect(read(both, as: DialectReader.lexical).documents.map(\.document.content.plainText) == ["Ebb"])
    }

    @Test(arguments: [
        "[]", "[{'type':'user','children':[{'name':'a'}]}]", "[{'_type':'author'}]",
        "{'type':'doc','content':'text'}", "{'root':{'type':'root'}}",
    ])
    func ignoresWhatOnlyLooksAlike(json: String) { #expect(read(json).documents.isEmpty) }

    @Test func refusesAListThatIsTooDeep() {
        #expect(
            read("[{'_type':'block','listItem':'bullet','level':9000000000000000000,'children':[]}]").findings
                .map(\.rule.id) == ["limit-exceeded"])
    }
}
