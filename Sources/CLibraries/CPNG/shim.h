#include <png.h>

// Swift doesn't import macros that are made of other macros.
static const png_uint_32 RICHTEXT_PNG_RGBA = PNG_FORMAT_RGBA;
