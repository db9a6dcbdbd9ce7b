/* What the files of the cost model share.
 *
 * Scalar code, and most ops in lanes, are priced alike on every machine, from the numbers of its
 * description. What depends on the kind of machine is in a Tariff: one for short vector registers,
 * and one for pipes.
 */
#ifndef VPC_PHASE2_COST_PRICER_H
#define VPC_PHASE2_COST_PRICER_H

#include "analyses/lanes.h"
#include "phase2/cost.h"

typedef struct Tariff Tariff;

typedef struct {
    const PassContext *context;
    const Machine *machine;
    const Tariff *tariff;
    Arena *arena;

    /* Within a vector region. */
    const Lanes *forms;
    double lanes;
    bool diverged; /* some lanes may not be active */
} Pricer;

struct Tariff {
    /* One run of a vector region. The pricer has its forms, but no length yet. */
    double (*vector)(const Pricer *pricer, const Op *vector, Trips trips);

    /* Ops in one strip. A spread access is strided or goes through a list, and its elements alone
     * cost `by_lane` each. */
    double (*computation)(const Pricer *pricer, const Op *op, Work work);
    double (*spread_access)(const Pricer *pricer, const Op *access, double by_lane);
    double (*real_reduction)(const Pricer *pricer, const Op *reduce);
    double (*serial)(const Pricer *pricer, const Op *serial);

    /* How long scalar code waits for the result of a computation. */
    double (*latency)(const Machine *machine, Work work);
};

extern const Tariff register_tariff, pipe_tariff;

/* An op takes about this many times its share of the throughput. */
#define LATENCY_OF_WORK 3.0

/* ---- scalar.c ---- */

/* For arithmetic, comparisons, conversions and `select`. */
Work computation_work(const Op *op);

bool op_costs_nothing(const Op *op);
double scalar_work(const Pricer *pricer, const Op *op);
double branching_work(const Pricer *pricer, const Op *op);

/* In lanes if the pricer has forms. */
double region_work(const Pricer *pricer, const Region *region);

/* The longest chain of ops from a value that a loop or a `serial` carries to its next value. */
double scalar_chain(const Pricer *pricer, const Op *loop);

/* ---- lanes.c ---- */

double vector_work(const Pricer *pricer, const Op *op);

/* A reduction whose terms may be taken in any order. */
double regrouped_reduction_work(const Pricer *pricer, const Op *reduce);

/* One lane of a `serial` as scalar code, with the moves of its values into and out of vectors. */
double serial_lane_work(const Pricer *pricer, const Op *serial);

#endif
