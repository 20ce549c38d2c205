import RichTextModel
import RichTextSystem

/// The command line, parsed. Each value has the form that its option asks for, and means nothing more yet.
struct Arguments {
    private(set) var command: Command = Command.all[0]
    /// The arguments that are no options, which are mostly files.
    private(set) var operands: [String] = []
    private var given: [(option: Option, value: String)] = []

    /// Options can stand anywhere, also before the command's name.
    init(_ arguments: [String]) throws(UsageError) {
        var rest = arguments[...]
        while let argument = rest.popFirst(), Program.information(for: self) == nil {
            if argument == "--" {
                operands += exchange(&rest, with: [])
            } else if argument.hasPrefix("--") {
                let name = argument.dropFirst(2).prefix { $0 != "=" }
                let attached =
                    argument.count > name.count + 2 ? String(argument.dropFirst(name.count + 3)) : nil
                try add(Option.named(String(name)), attached: attached, rest: &rest)
            } else if argument.hasPrefix("-"), argument != "-" {
                try add(shortOptions: argument, rest: &rest)
            } else if operands.isEmpty, command.name.isEmpty,
                let named = Command.all.dropFirst().first(where: { $0.name == argument })
            {
                command = named
            } else {
                operands.append(argument)
            }
        }
        guard Program.information(for: self) == nil,
            let stray = given.first(where: { !command.accepts($0.option) })?.option
        else { return }
        let owners = Command.all.filter { $0.options.contains { $0.name == stray.name } }
        let names = owners.map { $0.name.isEmpty ? "rendering" : $0.name }.listed()
        throw UsageError("--\(stray.name) goes with \(names)")
    }

    /// Replaces all the values of an option. A flag has the empty string as its value.
    mutating func set(_ option: Option, to values: [String]) {
        given = given.filter { $0.option.name != option.name } + values.map { (option, $0) }
    }

    /// The last value that was given for an option.
    subscript(option: Option) -> String? {
        get { values(of: option).last }
        set { set(option, to: newValue.map { [$0] } ?? []) }
    }

    func values(of option: Option) -> [String] { given.filter { $0.option.name == option.name }.map(\.value) }

    func has(_ option: Option) -> Bool { self[option] != nil }

    func number(_ option: Option) -> Int? { self[option].flatMap { Int($0) } }

    /// The value of an option that chooses something. Given twice, it would seem to choose more.
    func single(_ option: Option) throws(UsageError) -> String? {
        guard values(of: option).count < 2 else { throw UsageError("--\(option.name) can be given only once") }
        return self[option]
    }

    private mutating func add(shortOptions argument: String, rest: inout ArraySlice<String>) throws(UsageError)
    {
        var letters = argument.dropFirst()
        while let letter = letters.popFirst() {
            guard let option = Option.all.first(where: { $0.short == letter }) else {
                throw Option.unknown(argument)
            }
            let attached =
                option.value == nil || letters.isEmpty
                ? nil : String(exchange(&letters, with: "").drop { $0 == "=" })
            try add(option, attached: attached, rest: &rest)
        }
    }

    private mutating func add(_ option: Option, attached: String?, rest: inout ArraySlice<String>)
        throws(UsageError)
    {
        guard let kind = option.value else {
            guard attached == nil else { throw UsageError("--\(option.name) takes no value") }
            return given.append((option, ""))
        }
        guard let value = attached ?? rest.popFirst(), !value.isEmpty else {
            throw UsageError("--\(option.name) needs a value: \(kind.placeholder)")
        }
        given.append((option, try kind.checked(value, for: option.name)))
    }
}
