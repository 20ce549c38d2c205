// Swift's Glibc module lacks mallopt.
#ifdef __linux__
#include <malloc.h>
#endif
