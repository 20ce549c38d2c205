// Every module that has nodes needs bytes too. None of that is public.
@_exported import RichTextBase
