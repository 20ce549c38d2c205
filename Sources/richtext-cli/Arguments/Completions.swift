/// Completion scripts, written from the table of options.
enum Completions {
    static func script(for shell: String) -> String {
        (shell == "bash" ? bash : shell == "zsh" ? zsh : fish).joined(separator: "\n") + "\n"
    }

    private static var commands: String { Manual.commands.dropFirst().map(\.name).joined(separator: " ") }

    /// The first sentence of the help, without the characters that a shell would need quoted.
    private static func summary(_ option: Option) -> String {
        option.help.pieces(separatedBy: ".")[0].pieces(separatedBy: ":")[0].filter { !"'$[]{}".contains($0) }
    }

    private static func spellings(_ option: Option) -> [String] {
        ["--" + option.name] + (option.short.map { ["-\($0)"] } ?? [])
    }

    private static var bash: [String] {
        let cases = Option.all.compactMap { option in
            option.value.map { value in
                // With nothing to suggest, bash completes the names of files.
                let words = value.suggestions.joined(separator: " ")
                return
                    "    \(spellings(option).joined(separator: "|"))) COMPREPLY=($(compgen -W '\(words)' -- \"$word\")); return ;;"
            }
        }
        return [
            "_richtext() {", "  local word=${COMP_WORDS[COMP_CWORD]}", "  case ${COMP_WORDS[COMP_CWORD-1]} in",
        ] + cases + [
            "  esac",
            "  if [[ $word == -* ]]; then",
            "    COMPREPLY=($(compgen -W '\(Option.all.flatMap(spellings).joined(separator: " "))' -- \"$word\"))",
            "  elif ((COMP_CWORD == 1)); then",
            "    COMPREPLY=($(compgen -W '\(commands)' -- \"$word\"))",
            "    ((${#COMPREPLY[@]})) && mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- \"$word\")",
            "  fi",
            "}",
            "complete -o default -o filenames -F _richtext richtext",
        ]
    }

    private static var zsh: [String] {
        let options = Option.all.flatMap { option in
            let action =
                switch option.value {
                case nil: ""
                case .file?: ":file:_files"
                case .folder?: ":folder:_files -/"
                case let value?: ":value:(\(value.suggestions.joined(separator: " ")))"
                }
            return spellings(option).map { "  '*\($0)[\(summary(option))]\(action)' \\" }
        }
        return ["#compdef richtext", "_arguments -s \\"] + options + [
            "  '1: :{_alternative \"commands:command:(\(commands))\" \"files:file:_files\"}' \\",
            "  '*:file:_files'",
        ]
    }

    private static var fish: [String] {
        ["complete -c richtext -n __fish_use_subcommand -a '\(commands)'"]
            + Option.all.map { option in
                let value =
                    switch option.value {
                    case nil: ""
                    case .file?: " -r"
                    case .folder?: " -x -a '(__fish_complete_directories)'"
                    case let value?: " -x -a '\(value.suggestions.joined(separator: " "))'"
                    }
                return
                    "complete -c richtext -l \(option.name)\(option.short.map { " -s \($0)" } ?? "")\(value) -d '\(summary(option))'"
            }
    }
}
