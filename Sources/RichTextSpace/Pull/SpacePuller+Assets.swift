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
        // A file's address changes with its content, so one that is there in full is up to date.
        let missing = space.files.filter { file in
            guard let status = Path.file(for: file.address, inside: folder).flatMap(FileStatus.init) else {
                return true
            }
            return status.size != file.size ?? status.size
        }
        var done = 0
        var errors: [PullError] = []
        Parallel.map(missing, jobs: 4) { file -> PullError? in
            do {
                try download(file.address, ofSize: file.size, to: folder, temporaryFiles: temporaryFiles)
            } catch {
                return PullError("\(file.address.withoutQuery) is not downloaded: \(error)")
            }
            return nil
        } consume: { error in
            done += 1
            if let error { errors.append(error) }
            progress(done, missing.count)
        }
        return (done - errors.count, errors)
    }

    private func download(
        _ address: String, ofSize expected: Int?, to folder: String, temporaryFiles: TemporaryFiles
    ) throws {
        guard !ContentfulHosts.needsSigning(address) else {
            throw PullError("it is embargoed, and needs a signed address")
        }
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
            var size = 0
            let response = try retrying(url.origin) {
                file = try AtomicFile(folder + "/" + path, temporaryFiles: temporaryFiles)
                size = 0
                return try transport.get(url, headers: [:]) { bytes in
                    size += bytes.count
                    guard size <= Limits().inputBytes else {
                        throw PullError("it is larger than any asset can be")
                    }
                    try file?.write(ByteBuffer(bytes))
                }
            }
            if response.status == 200 {
                if let expected, size != expected {
                    throw PullError("the server sent \(counted(size, "byte")), and the asset has \(expected)")
                }
                try file?.commit()
                return
            }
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
