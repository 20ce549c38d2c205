import RichTextModel
import RichTextSystem

/// A template for every heading, link and paragraph.
private let nodeTemplates: [String: String] = [
    "heading":
        ##"<h{{ node.level }} id="{{ node.anchor }}">{{ content }} <a href="#{{ node.anchor }}">#</a></h{{ node.level }}>"##,
    "hyperlink":
        #"<a href="{{ node.url }}"{% if node.external %} class="outside"{% endif %}>{{ content }}</a>"#,
    "paragraph": #"<p class="text">{{ content }}</p>"#,
]

/// Work for the engine alone: loops, conditions and filters.
private let listTemplate: String = """
    {% for n in (1..2000) %}{% for boat in boats %}{% if boat.feet > 20 %}\
    <li class="{% cycle 'odd', 'even' %}">{{ forloop.index }}. {{ boat.name | upcase | truncate: 12 }}: \
    {{ boat.feet | times: n }}</li>{% else %}<li>{{ boat.name | append: "!" }}</li>{% endif %}
    {% endfor %}{% endfor %}
    """

private let python: String = """
    import json, sys, liquid
    template = liquid.Environment(autoescape=True).from_string(open(sys.argv[1]).read())
    print(template.render(**json.load(open(sys.argv[2]))["variables"]))
    """

/// Writes the templates for nodes, and returns their folder.
func writeNodeTemplates() throws -> String {
    let folder = ".build/corpus/templates"
    for (name, source) in nodeTemplates { try write(source, to: "\(folder)/nodes/\(name).html") }
    return folder
}

/// A space with templates beside one without, and the engine beside python-liquid on the same template.
func measureTemplates(_ program: String, on space: String) throws {
    let plain = [program, space, "--jsonl", "--to", "html"]
    let runs = [
        Run("richtext --jsonl --to html", plain),
        Run("the same with templates", plain + ["--templates", try writeNodeTemplates()]), nodeParsing(space),
    ]
    try compare(runs, on: space, titled: "Templates on a space", rounds: 7)

    let folder = ".build/corpus/engine"
    let boats: [JSONValue] = (0..<50).map { ["name": "Boat & trailer \($0)", "feet": JSONValue($0)] }
    let template = folder + "/templates/nodes/hr.html"
    let configuration = folder + "/config.json"
    let input = folder + "/rule.md"
    try write(listTemplate, to: template)
    try write((["variables": ["boats": JSONValue(boats)]] as JSONValue).json, to: configuration)
    try write("***\n", to: input)
    let options = ["--to", "html", "--config", configuration, "--templates", folder + "/templates"]
    try compare(
        [
            Run("richtext", [program, input] + options),
            Run("python-liquid", ["python3", "-c", python, template, configuration]),
        ], on: configuration, titled: "100,000 turns of a loop over the values in one file", rounds: 3)
}
