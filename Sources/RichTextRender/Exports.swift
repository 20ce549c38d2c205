// One import is enough to render.
@_exported import RichTextModel
