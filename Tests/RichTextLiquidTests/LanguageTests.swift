import RichTextLiquid
import RichTextModel
import Testing

/// Standard Liquid, in plain text, where nothing is escaped.
struct LanguageTests {
    private let host = Host(
        [
            "name": "Dinghy", "price": 40, "ratio": 2.5, "none": .null, "no": false, "space": " ",
            "numbers": [3, 1, 2], "words": ["b", "A", "c", "b"],
            "boats": [
                ["name": "Skiff", "size": ["feet": 12], "free": true],
                ["name": "Ketch", "size": ["feet": 40], "free": false],
            ],
        ],
        partials: [
            "tag": "[{{ tag }}{{ secret }}]", "row": "{{ forloop.index }}{{ boat.name }} ",
            "stop": "{% break %}",
        ])

    @Test(arguments: [
        ("{{ name }} {{ name.size }} {{ missing.deeper }}|", "Dinghy 6 |"),
        ("{{ boats[1].name }} {{ boats.first['name'] }} {{ boats[-1].size.feet }}", "Ketch Skiff 40"),
        ("a  {{- name -}}\n b", "aDinghyb"),
        ("{%\u{A0}if name %}{{\u{A0}name |\u{A0}append: '\u{A0}!' }}{% endif %}", "Dinghy\u{A0}!"),
        ("{% raw %}{{ name }}{% endraw %}{% comment %}{% if %}{% endcomment %}{% # note %}", "{{ name }}"),
        ("{% assign x = name | upcase %}{% capture y %}<{{ x }}>{% endcapture %}{{ y }}", "<DINGHY>"),
        ("{% liquid\nassign x = 2\nif x > 1\necho 'more'\nendif %}", "more"),
        ("{% increment n %}{% increment n %}{% decrement m %}", "01-1"),
    ])
    func variables(source: String, output: String) { #expect(host.outcome(of: source) == output) }

    @Test(arguments: [
        ("price > 39 and price <= 40", true), ("none", false), ("no", false), ("0", true), ("''", true),
        ("words contains 'A'", true), ("name contains 'ing'", true), ("space == blank", true),
        ("space == empty", false), ("price == 40.0", true), ("price != '40'", true),
        // Operators bind from the right, and there are no brackets.
        ("false and false or true", false), ("true or false and false", true),
    ])
    func conditions(condition: String, holds: Bool) {
        #expect(host.outcome(of: "{% if \(condition) %}true{% else %}false{% endif %}") == "\(holds)")
    }

    @Test(arguments: [
        ("{% unless no %}a{% endunless %}{% if no %}b{% elsif price %}c{% endif %}", "ac"),
        ("{% case price %}{% when 1, 40 %}hit{% else %}miss{% endcase %}", "hit"),
        ("{% for n in (1..5) reversed offset: 1 limit: 3 %}{{ n }}{% endfor %}", "432"),
        ("{% for n in none %}x{% else %}nothing{% endfor %}", "nothing"),
        ("{% for n in numbers %}{{ forloop.rindex }}{% if forloop.last %}.{% endif %}{% endfor %}", "321."),
        (
            "{% for n in (1..5) %}{% if n == 2 %}{% continue %}{% elsif n == 4 %}{% break %}{% endif %}{{ n }}{% endfor %}",
            "13"
        ),
        (
            "{% for a in (1..2) %}{% for b in (1..2) %}{{ forloop.parentloop.index }}{% endfor %}{% endfor %}",
            "1122"
        ),
        (
            "{% for n in numbers limit: 1 %}{{ n }}{% endfor %}|{% for n in numbers offset: continue %}{{ n }}{% endfor %}",
            "3|12"
        ),
        ("{% for n in (1..3) %}{% cycle 'odd', 'even' %} {% endfor %}", "odd even odd "),
    ])
    func controlFlow(source: String, output: String) { #expect(host.outcome(of: source) == output) }

    @Test(arguments: [
        ("{% assign secret = '!' %}{% render 'tag', tag: name %}", "[Dinghy]"),
        ("{% assign secret = '!' %}{% include 'tag' with name %}", "[Dinghy!]"),
        ("{% render 'row' for boats as boat %}", "1Skiff 2Ketch "),
    ])
    func partials(source: String, output: String) { #expect(host.outcome(of: source) == output) }

    @Test(arguments: [
        ("name | append: '!' | prepend: '¡' | downcase", "¡dinghy!"),
        ("'a-b-a' | replace_first: 'a', 'x' | remove_last: '-' ", "x-ba"),
        ("'one two three' | truncatewords: 2", "one two..."), ("name | truncate: 5", "Di..."),
        ("name | slice: -3, 2", "gh"), ("'<p>a &amp; b</p>' | strip_html", "a &amp; b"),
        ("'a & <b>' | escape", "a &amp; &lt;b&gt;"), ("'a b/é' | url_encode", "a+b%2F%C3%A9"),
        ("'tide' | base64_encode", "dGlkZQ=="), ("none | default: 'free'", "free"),
        ("no | default: 'x', allow_false: true", "false"), ("price | divided_by: 3", "13"),
        ("price | divided_by: 16.0", "2.5"), ("0.1 | plus: 0.2", "0.3"), ("-7 | modulo: 3", "2"),
        ("ratio | round", "3"), ("'3.14159' | round: 2", "3.14"), ("price | at_most: 10", "10"),
        ("numbers | sort | join: ','", "1,2,3"), ("words | uniq | sort_natural | join", "A b c"),
        ("numbers | concat: numbers | sum", "12"), ("boats | where: 'free' | map: 'name' | first", "Skiff"),
        ("boats | map: 'size.feet' | join", "12 40"), ("'a,b' | split: ',' | reverse | join: ''", "ba"),
        ("'2025-03-09T14:05:00Z' | date: '%a, %-d %B %Y, %H:%M'", "Sun, 9 March 2025, 14:05"),
        ("boats.first | json", #"{"name":"Skiff","size":{"feet":12},"free":true}"#),
    ])
    func filters(expression: String, output: String) {
        #expect(host.outcome(of: "{{ \(expression) }}") == output)
    }

    @Test(arguments: [
        ("\n{{ name | upcas }}", "t:2: ", "did you mean upcase?"),
        ("\n\n{% fro n in numbers %}", "t:3: ", "did you mean for?"),
        ("{% if name %}\nopen", "t:1: ", "endif"),
        ("{{ name", "t:1: ", "}}"),
        ("{% render 'tog' %}", "t:1: ", "did you mean tag?"),
        ("\n{{ 1 | divided_by: 0 }}", "t:2: ", "divided by 0"),
    ])
    func aMistakeNamesItsLine(source: String, place: String, advice: String) {
        let outcome = host.outcome(of: source)
        #expect(outcome.hasPrefix("error: " + place))
        #expect(outcome.contains(advice))
    }

    @Test(arguments: [
        (
            "{% for a in (1..1000000000) %}{% for b in (1..1000000000) %}{% endfor %}{% endfor %}",
            "templateSteps"
        ),
        ("{% assign s = 'ab' %}{% for n in (1..60) %}{% assign s = s | append: s %}{% endfor %}", "template"),
        ("{% for n in (1..5000) %}0123456789{% endfor %}", "templateBytes"),
        ("{% include 'itself' %}", "templateDepth"),
        (String(repeating: "{% if true %}", count: 5000), "templateDepth"),
    ])
    func aRunawayIsRefused(source: String, limit: String) {
        var limits = Limits()
        limits.templateSteps = 100_000
        limits.templateBytes = 20_000
        limits.templateDepth = 20
        let outcome = Host(partials: ["itself": "{% include 'itself' %}"], limits: limits).outcome(of: source)
        #expect(outcome.contains("the limit " + limit))
    }
}
