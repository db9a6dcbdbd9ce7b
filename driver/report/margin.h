/* The source as a report shows it: each line with the brackets of its loops.
 *
 *     P---<    for i := 1 to n do
 *     | V-<      for j := 1 to n do
 *     P-V->        a[i, j] := 0
 */
#ifndef VPC_DRIVER_REPORT_MARGIN_H
#define VPC_DRIVER_REPORT_MARGIN_H

#include "driver/report/report.h"

typedef struct {
    uint32_t number;
    const char *bytes; /* as they are in the file, with no line end */
    size_t length;
    const char *margin;
    const char *margin_below; /* with the brackets that go on */
    const Verdict *verdicts;  /* of the loops that begin here */
    size_t verdict_count;
    Words asides;
} Row;

/* All of its margins have one width. */
typedef struct {
    const Source *source;
    Row *rows; /* one for each line */
    size_t row_count;
} Sheet;

typedef struct {
    LIST(Sheet) sheets;            /* the program's own file first */
    LIST(const Verdict *) orphans; /* whose source is not at hand, as in IR text */
} Layout;

Layout lay_out(const Report *report);

/* The marks that the margins use, each as "V vector". */
Words legend_of(Arena *arena, const Layout *layout);

#endif
