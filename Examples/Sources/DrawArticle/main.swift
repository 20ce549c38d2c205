// Lays an article out in a proportional font, and writes it as a picture.
//
//     swift run DrawArticle RESPONSE.json ASSET_FOLDER WIDTH PICTURE.png

import CPango
import Foundation
import RichTextAttributed

let arguments: [String] = CommandLine.arguments
let source: RichTextSource = try RichTextSource(json: Data(contentsOf: URL(filePath: arguments[1])))
let blocks: [TreeTarget.Node] = try RichTextRenderer<TreeTarget>().renderValue(
    source.select()[0], resources: source.resources
).get()

// The height is known only at the end, so the drawing is recorded first.
let width: Double = Double(arguments[3]) ?? 720
let recording: OpaquePointer = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, nil)
var column: Column = Column(
    cairo: cairo_create(recording), assets: arguments[2], x: 24, y: 24, width: width - 48)
column.draw(blocks)

let picture: OpaquePointer = cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(width), Int32(column.y + 12))
let cairo: OpaquePointer = cairo_create(picture)
cairo_set_source_rgb(cairo, 1, 1, 1)
cairo_paint(cairo)
cairo_set_source_surface(cairo, recording, 0, 0)
cairo_paint(cairo)
cairo_surface_write_to_png(picture, arguments[4])
