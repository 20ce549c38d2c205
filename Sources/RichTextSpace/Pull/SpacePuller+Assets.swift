import RichTextModel
import RichTextSystem

extension SpacePuller {
    /// Downloads the files of all assets into `folder`, laid out as `contentful space export` does. It skips those
    /// that are there, and returns how many it fetched, with an error for each that it couldn't.
    public func downloadAssets(
        of space: PulledSpace, to folder: String, progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
    ) -> (count: Int, errors: [PullError]) {
        downloadAssets(of: space, to: folder, temporaryFiles: TemporaryFiles(), progress: progress)
    }

    package func downloadAssets(
        of space: PulledSpace, to folder: String, temporaryFiles: TemporaryFiles, progress: (Int, Int) -> Void
    ) -> (count: Int, errors: [PullError]) {
        // A file's address changes with its content, so one that is there is up to date.
        let missing = space.fileAddresses.filter { Path.file(for: $0, inside: folder) == nil }
        var done = 0
        var errors: [PullError] = []
        Parallel.map(missing, jobs: 4) { address -> PullError? in
            do { try download(address, to: folder, temporaryFiles: temporaryFiles) } catch {
                return PullError("\(address.withoutQuery) is not downloaded: \(error)")
            }
            return nil
        } consume: { error in
            done += 1
            if let error { errors.append(error) }
            progress(done, missing.count)
        }
        return (done - errors.count, errors)
    }

    private func download(_ address: String, to folder: String, temporaryFiles: TemporaryFiles) throws {
        let path = address.hostAndPath.percentDecoded
        guard !path.utf8.contains(0), !path.pieces(separatedBy: "/").contains(where: ["", ".", ".."].contains)
        else { throw PullError("its path would leave the folder") }
        var url =
            address.hasPrefix("//") && address.isLoopback && origin.hasPrefix("http:")
            ? "http:" + address : address.withScheme
        for _ in 0..<5 {
            let isContentful = ContentfulHosts.serves(url) || url.origin.hasSuffix(".contentful.com")
            guard url.origin.isSafeOrigin,
                url.hasOrigin(origin) || (origin.isLoopback ? url.isLoopback : isContentful)
            else { throw PullError("\(url.origin) is not one of the space's hosts") }
            try Path.createFolders(Path.folder(of: folder + "/" + path))
            var file: AtomicFile?
            let response = try retrying(url.origin) {
                file = try AtomicFile(folder + "/" + path, temporaryFiles: temporaryFiles)
                var size = 0
                return try transport.get(url, headers: [:]) { bytes in
                    size += bytes.count
                    guard size <= Limits().inputBytes else {
                        throw PullError("it is larger than any asset can be")
                    }
                    try file?.write(ByteBuffer(bytes))
                }
            }
            if response.status == 200 { return try file?.commit() ?? () }
            guard (300..<400).contains(response.status), let location = response.headers["location"] else {
                throw PullError("the server answered with status \(response.status)")
            }
            url =
                location.hasPrefix("/") && !location.hasPrefix("//")
                ? url.origin + location : location.withScheme
        }
        throw PullError("it is redirected too often")
    }
}
