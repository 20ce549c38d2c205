/// Completion scripts, written from the table of commands.
enum Completions {
    static func script(for shell: String) -> String {
        switch shell {
        case "bash": bash + "\n"
        case "zsh": zsh + "\n"
        default: fish + "\n"
        }
    }

    private static var commands: String { Command.all.dropFirst().map(\.name).joined(separator: " ") }

    /// The first sentence of the help, without the characters that a shell would need quoted.
    private static func summary(_ option: Option) -> String {
        let sentence = option.help.prefix { $0 != "." && $0 != ":" }
        return String(sentence.filter { !"$[]{}".contains($0) }.map { $0 == "'" ? "’" : $0 })
    }

    private static func spellings(_ option: Option) -> [String] {
        ["--" + option.name] + (option.short.map { ["-\($0)"] } ?? [])
    }

    private static var bash: String {
        func offer(_ words: [String]) -> String {
            "COMPREPLY=($(compgen -W '\(words.joined(separator: " "))' -- \"$word\"))"
        }
        // With nothing to suggest, bash completes the names of files.
        let cases = Option.all.compactMap { option in
            option.value.map {
                "\(spellings(option).joined(separator: "|"))) \(offer($0.suggestions)); return ;;"
            }
        }
        return """
            _richtext() {
              local word=${COMP_WORDS[COMP_CWORD]}
              case ${COMP_WORDS[COMP_CWORD-1]} in
                \(cases.joined(separator: "\n    "))
              esac
              if [[ $word == -* ]]; then
                \(offer(Option.all.flatMap(spellings)))
              elif ((COMP_CWORD == 1)); then
                \(offer([commands]))
                ((${#COMPREPLY[@]})) && mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$word")
              fi
            }
            complete -o default -o filenames -F _richtext richtext
            """
    }

    private static var zsh: String {
        let options = Option.all.flatMap { option in
            let action =
                switch option.value {
                case nil: ""
                case .file?: ":file:_files"
                case .folder?: ":folder:_files -/"
                case let value?: ":value:(\(value.suggestions.joined(separator: " ")))"
                }
            return spellings(option).map { "'*\($0)[\(summary(option))]\(action)' \\" }
        }
        return """
            #compdef richtext
            _arguments -s \\
              \(options.joined(separator: "\n  "))
              '1: :{_alternative "commands:command:(\(commands))" "files:file:_files"}' \\
              '*:file:_files'
            """
    }

    private static var fish: String {
        let options = Option.all.map { option in
            let short = option.short.map { " -s \($0)" } ?? ""
            let value =
                switch option.value {
                case nil: ""
                case .file?: " -r"
                case .folder?: " -x -a '(__fish_complete_directories)'"
                case let value?: " -x -a '\(value.suggestions.joined(separator: " "))'"
                }
            return "\ncomplete -c richtext -l \(option.name)\(short)\(value) -d '\(summary(option))'"
        }
        return "complete -c richtext -n __fish_use_subcommand -a '\(commands)'" + options.joined()
    }
}
