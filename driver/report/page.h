/* The parts of the HTML page. All text from the program reaches it through add_escaped(). */
#ifndef VPC_DRIVER_REPORT_PAGE_H
#define VPC_DRIVER_REPORT_PAGE_H

#include "driver/report/report.h"

/* markup.c */

/* Safe as the content of an element, and between the quotes of an attribute. */
void add_escaped(Text *html, const char *string);

/* `opening` is a tag's name, with its attributes if it has any. */
void add_element(Text *html, const char *opening, const char *content);

/* The paragraphs, fenced code and `code` of Markdown. */
void add_markdown(Text *html, const char *markdown);

/* graph.c */

/* The program after the scalar passes, as the passes on loops first see it. */
typedef struct {
    Analyses analyses;
    Dictionary loop_of_id; /* the first copy */
} Graphs;

/* Both this and record_history() take a module from job_translate_again(), and run passes on it. */
Graphs graphs_open(const Report *report, Module *module);
void graphs_close(Graphs *graphs);

/* Adds nothing for a loop that is gone by then, or for a recursion. */
void add_graph(Text *html, Graphs *graphs, const SourceLoop *loop);

/* history.c */

typedef struct {
    const char *pass; /* NULL for what phase 1 made */
    size_t position;  /* of the pass in the pipeline */
    const char *text;
} Version;

/* The IR of one loop or of the program: at first, and after each pass that changed it. */
typedef LIST(Version) Versions;

typedef struct {
    Versions program;
    Dictionary versions_of_id;
} History;

History record_history(const Report *report, Module *module);

/* Adds each change as a pair of texts side by side. */
void add_versions(Text *html, const Versions *versions);

#endif
