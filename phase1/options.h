/* The choices that change how a Pascal program is read. Zero is the default of each. */
#ifndef VPC_PHASE1_OPTIONS_H
#define VPC_PHASE1_OPTIONS_H

typedef enum { STANDARD_AUTO, STANDARD_ISO } Standard;
typedef enum { CHECK_LEVEL_DEFAULT, CHECK_LEVEL_NONE, CHECK_LEVEL_ALL } CheckLevel;

typedef struct {
    Standard standard;
    CheckLevel check_level;
} Phase1Options;

#endif
