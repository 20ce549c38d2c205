#include <stdlib.h>
#include <string.h>
#include <stdbool.h>
#include <cmark-gfm.h>
#include <cmark-gfm-core-extensions.h>
