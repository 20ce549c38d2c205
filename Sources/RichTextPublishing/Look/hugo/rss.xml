{{ "<?xml version=\"1.0\" encoding=\"utf-8\"?>" | safeHTML }}
<rss version="2.0"><channel>
<title>{{ .Title }}</title><link>{{ .Permalink }}</link><description>{{ site.Title }}</description>
{{ range cond .IsHome site.RegularPages .Pages }}{{ if not (in (.Params.richtext.robots | default "") "noindex") -}}
<item><title>{{ .Title }}</title><link>{{ .Permalink }}</link><guid>{{ .Permalink }}</guid>
{{- if not .Date.IsZero }}<pubDate>{{ .Date.Format "Mon, 02 Jan 2006 15:04:05 -0700" | safeHTML }}</pubDate>{{ end -}}
<description>{{ .Description | default .Params.richtext.summary | default "" }}</description></item>
{{ end }}{{ end }}</channel></rss>
