import Foundation
import TestSupport
import Testing

struct ReadmeTests {
    /// `pull` meets a stand-in for curl, and `view` a terminal in which q is pressed.
    private let standIns = #"""
        richtext() {
            case $1 in
            pull) PATH=$PWD/bin:$PATH CONTENTFUL_ACCESS_TOKEN=token command richtext "$@" --host http://127.0.0.1:9 ;;
            view) printf q | python3 -c 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))' richtext "$@" ;;
            *) command richtext "$@" ;;
            esac
        }
        set -o pipefail

        """#

    @Test func everyJobRunsAsWritten() throws {
        let scratch = try Scratch()
        let reply =
            #"cat >/dev/null; printf 'HTTP/1.1 200 OK\r\n\r\n{"items":[],"nextSyncUrl":"?sync_token=t"}'"#
        try scratch.write(program: "bin/curl", reply)
        try scratch.run(#"cp -R "$FIXTURES" "$FIXTURES/../docs" ."#)
        let readme = try String(contentsOf: repository.appending(path: "README.md"), encoding: .utf8)
        let jobs = readme[try #require(readme.firstRange(of: "## Jobs")).upperBound...]
        let lines = jobs.matches(of: /```sh\n([^`]*)```/).flatMap { $0.1.split(separator: "\n") }
        try #require(lines.count > 10)
        for line in lines {
            let result = try scratch.run(standIns + line)
            #expect(result.status == (line.contains("# exits 1") ? 1 : 0), "\(line): \(result.messages)")
        }
        #expect(try scratch.read("import.json").contains("Reading a tide table"))
    }
}
