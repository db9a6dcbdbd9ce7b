/* The twin of options.pas. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define MAX_PATHS 2000
#define MAX_DATES 64
#define MAX_LEVELS 10000
#define PI 3.14159265358979323846

typedef enum { EUROPEAN, ASIAN, LOOKBACK, BARRIER, CONTRACTS } Contract;
typedef struct {
    double spot, strike, ceiling, rate, volatility, years;
} Market;
typedef struct {
    int count;
    double sum, sum_of_squares;
} Tally;

static const char *const names[] = {"European", "Asian", "lookback", "up-and-out"};
static Market market;
static double draws[MAX_PATHS][MAX_DATES + 1], prices[MAX_PATHS][MAX_DATES + 1];
static Tally tallies[CONTRACTS];
static int paths, dates, levels;
static uint64_t state = 88172645463325252;

static double sqr(double x)
{
    return x * x;
}

static double uniform(void)
{
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return (int64_t)(state >> 11) / 9007199254740992.0;
}

static void two_normals(double *a, double *b)
{
    double u, v, s;
    do {
        u = 2 * uniform() - 1;
        v = 2 * uniform() - 1;
        s = u * u + v * v;
    } while (!(s < 1 && s > 0));
    s = sqrt(-2 * log(s) / s);
    *a = u * s;
    *b = v * s;
}

static double positive(double x)
{
    return x > 0 ? x : 0;
}

static double phi(double x)
{
    enum { PANELS = 200 };
    double h = x / PANELS, sum = 1 + exp(-x * x / 2);
    for (int i = 1; i < PANELS; i++)
        sum += (2 + 2 * (i % 2)) * exp(-sqr(i * h) / 2);
    return 0.5 + sum * h / 3 / sqrt(2 * PI);
}

static double black_scholes(void)
{
    double spread = market.volatility * sqrt(market.years);
    double d1 =
        (log(market.spot / market.strike) + market.rate * market.years) / spread + spread / 2;
    return market.spot * phi(d1) -
           market.strike * exp(-market.rate * market.years) * phi(d1 - spread);
}

static void draw_batch(void)
{
    for (int p = 0; p < paths; p++)
        for (int d = 1; d <= dates / 2; d++)
            two_normals(&draws[p][2 * d - 1], &draws[p][2 * d]);
}

static void simulate(double sign)
{
    double drift = (market.rate - sqr(market.volatility) / 2) * market.years / dates;
    double shock = sign * market.volatility * sqrt(market.years / dates);
    for (int p = 0; p < paths; p++) {
        prices[p][0] = market.spot;
        for (int d = 1; d <= dates; d++)
            prices[p][d] = prices[p][d - 1] * exp(drift + shock * draws[p][d]);
    }
}

static double payoff(Contract contract, const double *path)
{
    double level;
    switch (contract) {
    case EUROPEAN:
        return positive(path[dates] - market.strike);
    case ASIAN:
        level = 0;
        for (int d = 1; d <= dates; d++)
            level += path[d];
        return positive(level / dates - market.strike);
    case LOOKBACK:
        level = path[0];
        for (int d = 1; d <= dates; d++)
            if (path[d] < level)
                level = path[d];
        return path[dates] - level;
    default:
        for (int d = 1; d <= dates; d++)
            if (path[d] >= market.ceiling)
                return 0;
        return positive(path[dates] - market.strike);
    }
}

static void note(Tally *tally, double value)
{
    tally->count++;
    tally->sum += value;
    tally->sum_of_squares += sqr(value);
}

static void run_batch(void)
{
    double first_half[CONTRACTS][MAX_PATHS];
    draw_batch();
    simulate(1);
    for (Contract c = EUROPEAN; c < CONTRACTS; c++)
        for (int p = 0; p < paths; p++)
            first_half[c][p] = payoff(c, prices[p]);
    simulate(-1);
    for (Contract c = EUROPEAN; c < CONTRACTS; c++)
        for (int p = 0; p < paths; p++)
            note(&tallies[c], (first_half[c][p] + payoff(c, prices[p])) / 2);
}

static double american_put(void)
{
    double value[MAX_LEVELS + 1], share[MAX_LEVELS + 1];
    double step = market.volatility * sqrt(market.years / levels), up = exp(step);
    double growth = exp(market.rate * market.years / levels);
    double rise = (growth - 1 / up) / (up - 1 / up) / growth, fall = 1 / growth - rise;
    for (int i = 0; i <= levels; i++) {
        share[i] = market.spot * exp(step * (2 * i - levels));
        value[i] = positive(market.strike - share[i]);
    }
    for (int level = levels - 1; level >= 0; level--)
        for (int i = 0; i <= level; i++) {
            share[i] *= up;
            double held = rise * value[i + 1] + fall * value[i];
            if (held < 1e-30)
                held = 0;
            value[i] = market.strike - share[i] > held ? market.strike - share[i] : held;
        }
    return value[0];
}

static void report(void)
{
    double discount = exp(-market.rate * market.years);
    for (Contract c = EUROPEAN; c < CONTRACTS; c++) {
        const Tally *t = &tallies[c];
        double mean = t->sum / t->count;
        double error = sqrt((t->sum_of_squares / t->count - sqr(mean)) / (t->count - 1));
        printf("%14s%10.5f +-%8.5f\n", names[c], discount * mean, discount * error);
    }
    printf("%14s%10.5f\n", "Black-Scholes", black_scholes());
    printf("%14s%10.5f\n", "American put", american_put());
}

int main(void)
{
    int batches;
    if (scanf("%d %d %d %d", &batches, &paths, &dates, &levels) != 4)
        return 1;
    market = (Market){100, 105, 140, 0.04, 0.25, 1};
    for (int batch = 0; batch < batches; batch++)
        run_batch();
    report();
    return 0;
}
