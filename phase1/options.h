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

/* The source of a Free Pascal unit that passes its calls on. Between the two halves belong the
 * directives that link the object, and the constant `vpc_symbol` with the name of its entry. */
typedef struct {
    const char *name, *head, *tail;
} UnitWrapper;

typedef struct {
    Standard standard;
    CheckLevel check_level;
    bool check_level_is_given; /* so it overrides {$R} and {$Q} */
    bool fixes_clock;          /* and with it the seed that Randomize picks */
    DataLayout layout;         /* which SizeOf and raw addresses reveal */
    bool is_big_endian;
    NameList unit_path, include_path, defines;
    AnnotationInfoList foreign_directives;
    UnitWrapper *wrapper; /* if set, the source may be a unit, which fills it in */
} Phase1Options;

#endif
