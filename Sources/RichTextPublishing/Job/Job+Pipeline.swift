import RichTextImport
import RichTextModel
import RichTextRender
import RichTextReview

// From options to what does the work.
extension Job {
    package var format: Format { chosenFormat ?? (chunkLength == nil ? .html : .text) }

    package var isLossless: Bool { flavor == .lossless }

    package var readers: [any SourceFormat] { Readers.table(selector: selector, isLossless: isLossless) }

    /// The reader that the option `from` names.
    package var chosenReader: (any SourceFormat)? {
        reader.flatMap { name in readers.first { $0.name == name } }
    }

    /// The pipeline that does the job. It throws where two options don't go together.
    public func pipeline(configuration: ProjectConfiguration = ProjectConfiguration()) throws(SettingError)
        -> Pipeline
    {
        let pages = try chunkFormat() ?? pageFormat(configuration: configuration)
        var lines = JSONLinesFormat(pages)
        lines.holdsJSON = format == .hast
        return pipeline(format: writesLines && chunkLength == nil ? lines : pages, configuration: configuration)
    }

    /// The same with a format of the caller's.
    package func pipeline(format: any PageFormat, configuration: ProjectConfiguration) -> Pipeline {
        var pipeline = Pipeline(format: format, configuration: configuration)
        // The first reader gets each input whose name says nothing, and the one for Markdown reads fields too.
        pipeline.sourceFormats = (chosenReader.map { [$0] } ?? []) + readers
        pipeline.selection = selection
        pipeline.jobs = jobs
        pipeline.gate = gate
        if format.input.isStored { pipeline.transforms.append(SchemaConformance()) }
        return pipeline
    }

    /// A checker that sees pages as the configuration has them rendered.
    package func checker(configuration: ProjectConfiguration) -> SpaceChecker {
        var renderer = RichTextRenderer<HTMLTarget>(configuration: rendering)
        configuration.install(in: &renderer)
        var checker = SpaceChecker()
        checker.selection = selection
        checker.jobs = jobs
        checker.ignoredRules = configuration.ignoredRules
        checker.rendering = renderer.configuration
        return checker
    }

    // MARK: Formats

    package func pageFormat(configuration: ProjectConfiguration) -> any PageFormat {
        switch format {
        case .html: htmlFormat
        case .hast: HastFormat(html: htmlFormat)
        case .markdown: isLossless ? LosslessFormat(isStandalone: pageOptions.isStandalone) : markdownFormat
        case .json: JSONFormat()
        case .text: rendered(by: textRenderer, configuration)
        case .terminal:
            rendered(by: terminal ?? terminalRenderer(theme: theme ?? configuration.theme), configuration)
        }
    }

    package var htmlFormat: HTMLFormat {
        var renderer: RichTextRenderer<HTMLTarget> =
            flavor == .contentful
            ? .contentfulFlavor(configuration: rendering) : RichTextRenderer(configuration: rendering)
        if hasHeadingIDs { renderer.configuration.headingAnchors = true }
        if highlights { renderer.configuration.highlighter = BuiltInHighlighter() }
        renderer.target.externalLinkTarget = linkTarget
        renderer.target.externalLinkRel = linkRel ?? (linkTarget == "_blank" ? "noopener" : nil)
        if flavor == .contentful, format == .hast {
            // A parser adds the `tbody` for a row, but not for the hole that stands for one.
            renderer.override(\.tableRenderer) { table, context, _ in
                context.element("table") { $0.element("tbody") { $0.render(table.content) } }
            }
        }
        return HTMLFormat(renderer: renderer, options: pageOptions)
    }

    private var textRenderer: RichTextRenderer<PlainTextTarget> {
        var target = PlainTextTarget()
        target.blockSeparator = separator
        return RichTextRenderer(configuration: rendering, target: target)
    }

    private var markdownFormat: MarkdownFormat {
        var renderer = RichTextRenderer<MarkdownTarget>(configuration: rendering)
        renderer.configuration.headingAnchors = hasHeadingIDs
        renderer.target.isForGenerator = isForFile
        return MarkdownFormat(renderer: renderer, options: pageOptions)
    }

    private func terminalRenderer(theme: Theme?) -> RichTextRenderer<TerminalTarget> {
        let hasColor = usesColor ?? false
        var target = TerminalTarget(
            width: width ?? 80, colors: hasColor ? .ansi16 : .plain, theme: theme ?? .default)
        target.usesVisualOrder = usesVisualOrder ?? false
        var renderer = RichTextRenderer(configuration: rendering, target: target)
        renderer.configuration.highlighter = hasColor ? BuiltInHighlighter() : nil
        return renderer
    }

    /// `standalone` changes nothing in the terminal and in plain text, unless there is a template for pages.
    private func rendered<Target>(by renderer: RichTextRenderer<Target>, _ configuration: ProjectConfiguration)
        -> any PageFormat
    {
        var pages = RenderedFormat(renderer, suffixes: format.suffixes, hasContents: pageOptions.hasContents)
        pages.isStandalone =
            pageOptions.isStandalone && configuration.templates?.hasPages(isText: format == .text) ?? false
        return pages
    }

    /// Nil unless passages were asked for.
    package func chunkFormat() throws(SettingError) -> (any PageFormat)? {
        guard let length = chunkLength else { return nil }
        switch format {
        case .markdown where !isLossless:
            return ChunkFormat(RichTextRenderer<MarkdownTarget>(configuration: rendering), length: length)
        case .text where !isLossless:
            return ChunkFormat(RichTextRenderer<PlainTextTarget>(configuration: rendering), length: length)
        default: throw SettingError("chunks", "goes with text or with Markdown that isn't lossless")
        }
    }
}

extension Sequence<Finding> {
    /// Simplified markup matters only where the documents are to be stored in Contentful.
    package func worthReporting(isForContentful: Bool) -> [Finding] {
        compactMap { finding in
            guard finding.rule == .markupSimplified else { return finding }
            var warning = finding
            warning.severity = .warning
            return isForContentful ? warning : nil
        }
    }
}
