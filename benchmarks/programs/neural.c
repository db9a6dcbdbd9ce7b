/* The twin of neural.pas. Unit 0 is the bias here too. */
#include <math.h>
#include <stdio.h>

#define MAX_UNITS 128
#define MAX_CLASSES 10
#define MAX_EXAMPLES 2000
#define BATCH_SIZE 10
#define RATE 0.02
#define MOMENTUM 0.8
#define NOISE 5

typedef double Activity[MAX_UNITS + 1];
typedef Activity Weights[MAX_UNITS + 1];
typedef struct {
    int inputs, outputs;
    Weights weight, gradient, velocity;
    Activity value, delta;
} Layer;
typedef struct {
    Activity pattern;
    int kind;
} Example;

static Layer hidden, top;
static Activity prototype[MAX_CLASSES + 1];
static Example data[MAX_EXAMPLES + 1];
static int inputs, units, classes, examples, training, seed;

static double random_real(void)
{
    seed = 16807 * (seed % 127773) - 2836 * (seed / 127773);
    if (seed <= 0)
        seed += 2147483647;
    return 2 * (seed / 2147483647.0) - 1;
}

static void make_data(void)
{
    for (int c = 1; c <= classes; c++)
        for (int i = 1; i <= inputs; i++)
            prototype[c][i] = random_real();
    for (int e = 1; e <= examples; e++) {
        data[e].kind = e % classes + 1;
        data[e].pattern[0] = 1;
        for (int i = 1; i <= inputs; i++)
            data[e].pattern[i] = (prototype[data[e].kind][i] + NOISE * random_real()) / NOISE;
    }
    training = examples - examples / 5;
}

static void create(Layer *l, int fan_in, int fan_out)
{
    l->inputs = fan_in;
    l->outputs = fan_out;
    l->value[0] = 1;
    for (int j = 1; j <= l->outputs; j++)
        for (int i = 0; i <= l->inputs; i++) {
            l->weight[j][i] = random_real() / sqrt(l->inputs);
            l->gradient[j][i] = l->velocity[j][i] = 0;
        }
}

static void weigh(Layer *l, const double *x)
{
    for (int j = 1; j <= l->outputs; j++) {
        double sum = 0;
        for (int i = 0; i <= l->inputs; i++)
            sum += l->weight[j][i] * x[i];
        l->value[j] = sum;
    }
}

static int strongest(const Layer *l)
{
    int best = 1;
    for (int j = 2; j <= l->outputs; j++)
        if (l->value[j] > l->value[best])
            best = j;
    return best;
}

static void softmax(Layer *l)
{
    double peak = l->value[strongest(l)], sum = 0;
    for (int j = 1; j <= l->outputs; j++) {
        l->value[j] = exp(l->value[j] - peak);
        sum += l->value[j];
    }
    for (int j = 1; j <= l->outputs; j++)
        l->value[j] /= sum;
}

static void feed_forward(const double *x)
{
    weigh(&hidden, x);
    for (int j = 1; j <= hidden.outputs; j++)
        hidden.value[j] = 1 / (1 + exp(-hidden.value[j]));
    weigh(&top, hidden.value);
    softmax(&top);
}

static void accumulate(Layer *l, const double *x)
{
    for (int j = 1; j <= l->outputs; j++)
        for (int i = 0; i <= l->inputs; i++)
            l->gradient[j][i] += l->delta[j] * x[i];
}

static void back_propagate(const Example *e)
{
    for (int k = 1; k <= classes; k++)
        top.delta[k] = k == e->kind ? top.value[k] - 1 : top.value[k];
    for (int j = 1; j <= units; j++) {
        double sum = 0;
        for (int k = 1; k <= classes; k++)
            sum += top.weight[k][j] * top.delta[k];
        hidden.delta[j] = sum * hidden.value[j] * (1 - hidden.value[j]);
    }
    accumulate(&top, hidden.value);
    accumulate(&hidden, e->pattern);
}

static void update(Layer *l)
{
    for (int j = 1; j <= l->outputs; j++)
        for (int i = 0; i <= l->inputs; i++) {
            l->velocity[j][i] =
                MOMENTUM * l->velocity[j][i] - RATE / BATCH_SIZE * l->gradient[j][i];
            l->weight[j][i] += l->velocity[j][i];
            l->gradient[j][i] = 0;
        }
}

static void train(void)
{
    for (int e = 1; e <= training; e++) {
        feed_forward(data[e].pattern);
        back_propagate(&data[e]);
        if (e % BATCH_SIZE == 0 || e == training) {
            update(&top);
            update(&hidden);
        }
    }
}

static void assess(int first, int last)
{
    int right = 0;
    double loss = 0;
    for (int e = first; e <= last; e++) {
        feed_forward(data[e].pattern);
        loss -= log(top.value[data[e].kind]);
        if (strongest(&top) == data[e].kind)
            right++;
    }
    printf("%12.5f%8d", loss / (last - first + 1), right);
}

int main(void)
{
    int epochs;
    if (scanf("%d %d %d %d %d", &inputs, &units, &classes, &examples, &epochs) != 5)
        return 1;
    seed = 1986;
    make_data();
    create(&hidden, inputs, units);
    create(&top, units, classes);
    puts("epoch  train loss   right   test loss   right");
    for (int epoch = 1; epoch <= epochs; epoch++) {
        train();
        if (epoch % 5 == 0 || epoch == epochs) {
            printf("%5d", epoch);
            assess(1, training);
            assess(training + 1, examples);
            putchar('\n');
        }
    }
    return 0;
}
