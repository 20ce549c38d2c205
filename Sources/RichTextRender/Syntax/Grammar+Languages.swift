extension Grammar {
    static let byName: [String: Grammar] = Dictionary(
        uniqueKeysWithValues: [
            swift, javaScript, typeScript, json, css, shell, python, ruby, go, rust, java, kotlin, cFamily,
            cSharp, php, sql, yaml, toml, graphQL,
        ].flatMap { grammar in grammar.names.split(separator: " ").map { (String($0), grammar) } })

    private static let swift: Grammar = Grammar(
        names: "swift",
        words: table(
            keywords: """
                actor any as associatedtype async await borrowing break case catch class consuming continue
                convenience default defer deinit didSet do else enum extension fallthrough fileprivate final
                for func get guard if import in indirect init inout internal is lazy let mutating
                nonisolated open operator override package private protocol public repeat required rethrows
                return self set some static struct subscript super switch throw throws try typealias unowned
                var weak where while willSet
                """,
            literals: "true false nil"),
        quotes: "\"", sigils: "@#", hasTripleQuotes: true)

    private static let javaScriptKeywords: String = """
        as async await break case catch class const continue debugger default delete do else export extends
        finally for from function get if import in instanceof let new of return set static super switch this
        throw try typeof var void while with yield
        """

    static let javaScript: Grammar = Grammar(
        names: "javascript js jsx mjs cjs node",
        words: table(keywords: javaScriptKeywords, literals: "true false null undefined NaN"),
        quotes: "\"'`", longQuotes: "`", sigils: "@", wordPunctuation: "$", hasPatterns: true)

    private static let typeScript: Grammar = Grammar(
        names: "typescript ts tsx",
        words: table(
            keywords: """
                \(javaScriptKeywords) abstract declare enum implements infer interface keyof namespace private
                protected public readonly satisfies type
                """,
            types: "any bigint boolean never number object string symbol unknown",
            literals: "true false null undefined NaN"),
        quotes: "\"'`", longQuotes: "`", sigils: "@", wordPunctuation: "$", hasPatterns: true)

    private static let json: Grammar = Grammar(
        names: "json jsonc json5 jsonl ndjson",
        words: table(
            literals: "true false null"),
        keySeparator: 0x3A, capitalisesTypes: false)

    static let css: Grammar = Grammar(
        names: "css scss sass less",
        words: table(
            keywords: "important"),
        lineComments: [], sigils: "@#$", wordPunctuation: "-", keySeparator: 0x3A, capitalisesTypes: false)

    private static let shell: Grammar = Grammar(
        names: "shell sh bash zsh console shell-session",
        words: table(
            keywords: """
                case do done elif else esac export fi for function if in local readonly return select then
                until while
                """,
            types: "alias cd echo eval exec exit printf read set shift source test trap unset"),
        lineComments: ["#"], longQuotes: "\"'", rawQuotes: "'", sigils: "$", wordPunctuation: "-./",
        hasBlockComments: false, hasBareText: true)

    private static let python: Grammar = Grammar(
        names: "python py python3",
        words: table(
            keywords: """
                and as assert async await break class continue def del elif else except finally for from
                global if import in is lambda nonlocal not or pass raise return try while with yield
                """,
            types: "bool bytes dict float int list object set str tuple",
            literals: "True False None"),
        lineComments: ["#"], sigils: "@", hasBlockComments: false, hasTripleQuotes: true)

    private static let ruby: Grammar = Grammar(
        names: "ruby rb",
        words: table(
            keywords: """
                alias and begin break case class def do else elsif end ensure for if in module next not or
                private raise redo require rescue retry return self super then unless until when while yield
                """,
            literals: "true false nil"),
        lineComments: ["#"], sigils: "@$:", hasBlockComments: false, hasPatterns: true)

    private static let go: Grammar = Grammar(
        names: "go golang",
        words: table(
            keywords: """
                break case chan const continue default defer else fallthrough for func go goto if import
                interface map package range return select struct switch type var
                """,
            types: """
                any bool byte error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16
                uint32 uint64 uintptr
                """,
            literals: "true false nil iota"),
        quotes: "\"'`", longQuotes: "`", rawQuotes: "`", capitalisesTypes: false)

    private static let rust: Grammar = Grammar(
        names: "rust rs",
        words: table(
            keywords: """
                as async await break const continue crate dyn else enum extern fn for if impl in let loop
                match mod move mut pub ref return self static struct super trait type unsafe use where while
                """,
            types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize",
            literals: "true false"),
        longQuotes: "\"", hasLifetimes: true)

    private static let java: Grammar = Grammar(
        names: "java",
        words: table(
            keywords: """
                abstract assert break case catch class continue default do else enum extends final finally
                for if implements import instanceof interface native new package private protected public
                record return sealed static super switch synchronized this throw throws transient try var
                volatile while yield
                """,
            types: "boolean byte char double float int long short void",
            literals: "true false null"),
        sigils: "@", hasTripleQuotes: true)

    private static let kotlin: Grammar = Grammar(
        names: "kotlin kt kts",
        words: table(
            keywords: """
                abstract as break by catch class companion const constructor continue data do else enum
                final finally for fun if import in init inline interface internal is lateinit object open
                operator override package private protected public return sealed super suspend this throw
                try typealias val var vararg when while
                """,
            literals: "true false null"),
        sigils: "@", hasTripleQuotes: true)

    private static let cFamily: Grammar = Grammar(
        names: "c h cpp c++ cc cxx hpp objc objective-c",
        words: table(
            keywords: """
                auto break case catch class const constexpr continue default delete do else enum explicit
                extern final for friend goto if inline namespace new noexcept operator override private
                protected public register return sizeof static struct switch template this throw try typedef
                typename union using virtual volatile while
                """,
            types: """
                bool char double float int int32_t int64_t long short signed size_t uint8_t uint32_t
                uint64_t unsigned void
                """,
            literals: "true false NULL nullptr"),
        sigils: "#@")

    private static let cSharp: Grammar = Grammar(
        names: "csharp cs c#",
        words: table(
            keywords: """
                abstract as async await base break case catch class const continue default delegate do else
                enum event finally for foreach get if in init interface internal is lock namespace new
                operator out override params partial private protected public readonly record ref return
                sealed set static struct switch this throw try typeof using var virtual when where while
                yield
                """,
            types: """
                bool byte char decimal double dynamic float int long object short string uint ulong void
                """,
            literals: "true false null"),
        sigils: "#", hasTripleQuotes: true)

    private static let php: Grammar = Grammar(
        names: "php",
        words: table(
            keywords: """
                abstract as break case catch class clone const continue declare default do echo else elseif
                enum extends final finally fn for foreach function global if implements include instanceof
                interface match namespace new php private protected public readonly require require_once
                return static switch throw trait try use while yield
                """,
            types: "array bool float int mixed string void",
            literals: "true false null"),
        lineComments: ["//", "#"], longQuotes: "\"'", sigils: "$", ignoresCase: true)

    private static let sql: Grammar = Grammar(
        names: "sql postgresql postgres mysql sqlite plsql",
        words: table(
            keywords: """
                add all alter and as asc begin between by case check column commit constraint create cross
                default delete desc distinct drop else end exists foreign from full function group having if
                in index inner insert into is join key left like limit not offset on or order outer over
                partition primary references replace returning returns right rollback select set table then
                trigger union unique update using values view when where with
                """,
            types: """
                bigint boolean char date decimal float int integer json jsonb numeric real serial smallint
                text timestamp uuid varchar
                """,
            literals: "true false null"),
        lineComments: ["--"], longQuotes: "'", rawQuotes: "\"'", capitalisesTypes: false, ignoresCase: true)

    private static let yaml: Grammar = Grammar(
        names: "yaml yml",
        words: table(
            literals: "true false null"),
        lineComments: ["#"], rawQuotes: "'", sigils: "&*", wordPunctuation: "-./", keySeparator: 0x3A,
        hasBlockComments: false, hasBareText: true)

    private static let toml: Grammar = Grammar(
        names: "toml ini",
        words: table(
            literals: "true false"),
        lineComments: ["#"], rawQuotes: "'", wordPunctuation: "-.", keySeparator: 0x3D, hasBlockComments: false,
        hasTripleQuotes: true, hasBareText: true)

    private static let graphQL: Grammar = Grammar(
        names: "graphql gql",
        words: table(
            keywords: """
                directive enum extend fragment implements input interface mutation on query scalar schema
                subscription type union
                """,
            literals: "true false null"),
        lineComments: ["#"], quotes: "\"", sigils: "$@", keySeparator: 0x3A, hasBlockComments: false,
        hasTripleQuotes: true)
}
