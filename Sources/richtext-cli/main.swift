import RichTextSystem

exit(Program.run(arguments: Array(CommandLine.arguments.dropFirst())))
