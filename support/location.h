/* A place in a source file. */
#ifndef VPC_SUPPORT_LOCATION_H
#define VPC_SUPPORT_LOCATION_H

#include <stdint.h>

typedef struct {
    const char *file; /* as the user named it; NULL when the place is unknown */
    uint32_t line;    /* from 1 */
    uint32_t column;  /* in bytes, from 1 */
} Location;

#endif
