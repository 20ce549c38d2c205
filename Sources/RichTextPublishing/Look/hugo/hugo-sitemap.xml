{{ "<?xml version=\"1.0\" encoding=\"utf-8\"?>" | safeHTML }}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{{ range .Data.Pages }}{{ if not (in (.Params.richtext.robots | default "") "noindex") }}<url><loc>{{ .Permalink }}</loc></url>
{{ end }}{{ end }}</urlset>
