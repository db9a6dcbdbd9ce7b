/* What the parts of `partition` that change the code share. */
#ifndef VPC_PHASE2_PARTITION_REWRITER_H
#define VPC_PHASE2_PARTITION_REWRITER_H

#include "phase2/partition/nests.h"
#include "phase2/scaffolds.h"

typedef struct {
    const Patterns *patterns;
    const PassContext *context;
    Dictionary buffers;
    Map cell_numbers; /* of routines */
    Map is_redirected;
} Rewriter;

typedef LIST(Use *) Uses;

/* rewriter.c */

/* As in scaffolds.h: a loop over all cells, and code that only one of them runs. */
Builder enter_for_cells(Builder *builder, Value **cell);
Builder enter_if_own(Rewriter *rewriter, Builder *builder, Value *cell);

void move_into(const Builder *builder, Op *op);

/* Has a new loop carry what `inner` does, and give its results. The caller yields the next values.
 */
void carry_through(Op *outer, Op *inner);

/* A snapshot, so that new uses can be made before the old ones are turned elsewhere. */
Uses uses_of(Arena *arena, const Value *value);
void set_uses(const Uses *uses, Value *value);

Value *own_cell(Rewriter *rewriter, const Builder *builder);

/* A global that is filled and used up with no other nest in between, so nests share it. */
Value *shared_buffer(Rewriter *rewriter, const char *name, const Shape *shape, size_t ordinal);

void build_pack(Rewriter *rewriter, Builder *builder, Value *scalar);
Value *build_unpack(Rewriter *rewriter, Builder *builder, Type type);

/* Moves a touch to another root, with those of its first subscripts that are not NULL. */
void redirect(Rewriter *rewriter, const Touch *touch, Value *root,
              Value *const subscripts[RANK_LIMIT]);

/* An access that is in no nest. The owner broadcasts what is read, and alone writes. */
void rewrite_lone_touch(Rewriter *rewriter, const Touch *touch);

/* transfers.c. A box is built before the nest changes, where the nest's bounds are known. */

typedef struct {
    Bounds sides[RANK_LIMIT];
} Box;

Value *build_limit(Builder *builder, Limit limit); /* an i64 */
Box *build_boxes(const Rewriter *rewriter, Builder *builder, const Nest *nest,
                 const Sections *sections);

void exchange_halos(Rewriter *rewriter, Builder *builder, const Nest *nest);

/* These two also turn the reads to the buffer. `cell` is the one whose part the panel is. */
void fetch_copies(Rewriter *rewriter, Builder *builder, const Nest *nest);
void fetch_panel(Rewriter *rewriter, Builder *builder, const Nest *nest, Value *cell);

/* Each cell sends what it owns of the sections to all. */
void share_sections(Rewriter *rewriter, Builder *builder, const Sections *sections,
                    const Box *boxes);

/* These pack or unpack some elements of an array, or sections that have no layout. */
void move_span(Builder *builder, Service service, Value *array, Bounds indices);
void move_sections(Builder *builder, Service service, const Sections *sections, const Box *boxes);

/* combine.c */

/* Puts a loop around the nest's, which then counts through one round of its iterations from 0. */
void run_in_rounds(const Rewriter *rewriter, const Nest *nest);

/* Takes the plain real sums out of a divided nest: it stores their terms, as one more result, and a
 * loop after it adds them up. */
void defer_sums(Rewriter *rewriter, Nest *nest);

typedef struct Combination Combination;

/* Before the nest's loops are restricted: starts what it carries so that the cells' results can be
 * put together. NULL if it carries nothing. */
Combination *prepare_combination(Rewriter *rewriter, const Nest *nest);
void build_cells_combination(Rewriter *rewriter, Builder *builder, const Combination *combination);

/* tallies.c */

void start_tallies(Rewriter *rewriter, Builder *builder, const ValueList *tallies);
void add_up_tallies(Rewriter *rewriter, Builder *builder, const ValueList *tallies);

/* schedules.c */

void rewrite_nest(Rewriter *rewriter, Nest *nest);

#endif
