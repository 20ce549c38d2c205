import RichTextLiquid
import RichTextModel
import Testing

struct FilterTests {
    private let host = Host([
        "none": .null, "gaps": [1, .null, 2], "lines": "a\r\nb\nc", "names": ["Zoë", "Émile", "adam"],
        "picture": "https://images.ctfassets.net/s/p/1/quay.png",
        "boats": [
            ["name": "Ketch", "size": ["feet": 40], "free": false],
            ["name": "Skiff", "size": ["feet": 12], "free": true],
        ],
    ])

    @Test(arguments: [
        ("-3 | abs", "3"), ("'-2.5' | abs", "2.5"), ("3 | at_least: 5", "5"), ("7 | at_least: 5", "7"),
        ("1.2 | ceil", "2"), ("-1.2 | ceil", "-1"), ("1.8 | floor", "1"), ("'3.5' | floor", "3"),
        ("5 | minus: 7", "-2"), ("0.3 | minus: 0.1", "0.2"), ("3 | times: 4", "12"), ("4 | times: 2.5", "10.0"),
        ("10.0 | divided_by: 4", "2.5"),
    ])
    func numbers(expression: String, output: String) {
        #expect(host.outcome(of: "{{ \(expression) }}") == output)
    }

    @Test(arguments: [
        ("'éMILE zola' | capitalize", "Émile zola"), ("'Zoë' | size", "3"),
        ("' a ' | lstrip", "a "), ("' a ' | rstrip", " a"), ("' a ' | strip", "a"),
        ("'  a   b ' | squish", "a b"), ("lines | squish", "a b c"),
        ("lines | strip_newlines", "abc"), ("lines | newline_to_br", "a<br />\nb<br />\nc"),
        ("'a-b-c' | remove: '-'", "abc"), ("'a-b-c' | remove_first: '-'", "ab-c"),
        ("'a-b-c' | replace_last: '-', '+'", "a-b+c"), ("'&lt; <' | escape_once", "&lt; &lt;"),
        ("'a+b%26c' | url_decode", "a b&c"), ("'Wm/Dqw==' | base64_decode", "Zoë"),
        ("'Zoë' | base64_url_safe_encode", "Wm_Dqw=="), ("'Wm_Dqw' | base64_url_safe_decode", "Zoë"),
    ])
    func texts(expression: String, output: String) {
        #expect(host.outcome(of: "{{ \(expression) }}") == output)
    }

    @Test(arguments: [
        ("gaps | compact | size", "2"), ("boats | has: 'name', 'Skiff'", "true"),
        ("boats | has: 'name', 'Yawl'", "false"), ("boats | find: 'free' | map: 'name'", "Skiff"),
        ("boats | find_index: 'name', 'Skiff'", "1"), ("boats | find_index: 'name', 'Yawl'", ""),
        ("boats | reject: 'free' | map: 'name' | join", "Ketch"),
        ("names | sort_natural | join", "adam Émile Zoë"),
        ("boats | map: 'size.feet' | join", "40 12"), ("boats | sum: 'size.feet'", "52"),
        ("boats | where: 'size.feet', 12 | map: 'name' | join", "Skiff"),
        ("boats | sort: 'size.feet' | map: 'name' | join", "Skiff Ketch"),
    ])
    func lists(expression: String, output: String) {
        #expect(host.outcome(of: "{{ \(expression) }}") == output)
    }

    @Test(arguments: [
        ("picture | image_url: width: 80", "https://images.ctfassets.net/s/p/1/quay.png?w=80"),
        ("'https://example.com/a.png' | image_url: width: 80", "https://example.com/a.png"),
        ("none | image_url: width: 80", ""), ("'/logo.svg' | relative_url", "../logo.svg"),
        ("'*a*' | markdownify", "*a*"),
    ])
    func addresses(expression: String, output: String) {
        #expect(host.outcome(of: "{{ \(expression) }}") == output)
    }

    @Test(arguments: ["2023/03/05", "Mar 05 2023", "5 March 2023", "March 5, 2023", "2023-3-5"])
    func dateReadsWhatPeopleWrite(date: String) {
        #expect(host.outcome(of: "{{ '\(date)' | date: '%Y-%m-%d' }}") == "2023-03-05")
    }

    @Test func dateLeavesAnAmbiguousOneAsItIs() {
        #expect(host.outcome(of: "{{ '03/05/2023' | date: '%Y' }}") == "03/05/2023")
    }
}
