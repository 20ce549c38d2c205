// One import is enough to run a pipeline.
@_exported import RichTextRender
