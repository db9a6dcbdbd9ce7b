/* The choices that change how a Pascal program is read. Zero is the default of each. */
#ifndef VPC_PHASE1_OPTIONS_H
#define VPC_PHASE1_OPTIONS_H

#include "ir/annotation.h"

typedef enum {
    STANDARD_AUTO,
    STANDARD_ISO,
    STANDARD_FPC,
    STANDARD_TP,
    STANDARD_OBJFPC,
    STANDARD_DELPHI,
} Standard;

typedef enum { CHECK_LEVEL_DEFAULT, CHECK_LEVEL_NONE, CHECK_LEVEL_ALL } CheckLevel;
typedef LIST(const char *) NameList;

typedef struct {
    Standard standard;
    CheckLevel check_level;
    bool check_level_is_given; /* so it overrides {$R} and {$Q} */
    bool fixes_clock;          /* and with it the seed that Randomize picks */
    DataLayout layout;         /* which SizeOf and raw addresses reveal */
    bool is_big_endian;
    NameList unit_path, include_path, defines;
    AnnotationInfoList foreign_directives;
} Phase1Options;

#endif
