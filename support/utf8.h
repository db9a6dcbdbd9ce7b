/* Sources and file names are bytes, but JSON and HTML must be UTF-8. */
#ifndef VPC_SUPPORT_UTF8_H
#define VPC_SUPPORT_UTF8_H

#include <stddef.h>

/* The length of the character that begins `string`, or 0 if it is malformed. */
size_t utf8_length(const char *string);

#endif
