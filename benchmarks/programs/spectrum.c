/* The twin of spectrum.pas. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX_FRAME 4096
#define MAX_SAMPLES 262144
#define TAPS 31
#define PI 3.14159265358979323846

typedef struct {
    double re, im;
} Complex;

static Complex twiddle[MAX_FRAME], work[MAX_FRAME], response[MAX_FRAME];
static double window[MAX_FRAME], power[MAX_FRAME], kernel[TAPS];
static double recording[MAX_SAMPLES], filtered[MAX_SAMPLES], worst;
static int n, samples, averaged, seed;

static double noise(void)
{
    seed = (seed * 1229 + 351750) % 1664501;
    return seed / 1664501.0 - 0.5;
}

static void multiply(const Complex *a, const Complex *b, Complex *product)
{
    double t = a->re * b->re - a->im * b->im;
    product->im = a->re * b->im + a->im * b->re;
    product->re = t;
}

static void make_tables(void)
{
    for (int i = 0; i < n; i++) {
        double angle = 2 * PI * i / n;
        twiddle[i].re = cos(angle);
        twiddle[i].im = -sin(angle);
        window[i] = (1 - cos(angle)) / 2;
        power[i] = 0;
    }
}

static void bit_reverse(Complex *x)
{
    for (int i = 0, j = 0; i < n - 1; i++) {
        if (i < j) {
            Complex t = x[i];
            x[i] = x[j];
            x[j] = t;
        }
        int k = n >> 1;
        for (; k <= j; k >>= 1)
            j -= k;
        j += k;
    }
}

static void fft(Complex *x)
{
    bit_reverse(x);
    for (int half = 1; half < n; half *= 2) {
        int step = n / (2 * half);
        for (int start = 0; start < n; start += 2 * half)
            for (int k = 0; k < half; k++) {
                Complex t;
                multiply(&twiddle[k * step], &x[start + k + half], &t);
                x[start + k + half].re = x[start + k].re - t.re;
                x[start + k + half].im = x[start + k].im - t.im;
                x[start + k].re += t.re;
                x[start + k].im += t.im;
            }
    }
}

static void inverse_fft(Complex *x)
{
    for (int i = 0; i < n; i++)
        x[i].im = -x[i].im;
    fft(x);
    for (int i = 0; i < n; i++) {
        x[i].re = x[i].re / n;
        x[i].im = -x[i].im / n;
    }
}

static void design_filter(void)
{
    for (int i = 0; i < TAPS; i++) {
        int m = i - TAPS / 2;
        kernel[i] = m == 0 ? 0.25 : sin(PI * m / 4) / (PI * m);
        kernel[i] *= 0.54 - 0.46 * cos(2 * PI * i / (TAPS - 1));
    }
    memset(response, 0, sizeof response);
    for (int i = 0; i < TAPS; i++)
        response[i].re = kernel[i];
    fft(response);
}

static void synthesize(void)
{
    for (int i = 0; i < samples; i++)
        recording[i] = twiddle[(i * (n / 16)) & (n - 1)].re +
                       twiddle[(i * (n / 5)) & (n - 1)].im / 2 +
                       twiddle[(i * (n / 3)) & (n - 1)].re / 4 + noise();
}

static void welch(void)
{
    for (int start = 0; start + n <= samples; start += n / 2) {
        for (int i = 0; i < n; i++) {
            work[i].re = recording[start + i] * window[i];
            work[i].im = 0;
        }
        fft(work);
        for (int i = 0; i <= n / 2; i++)
            power[i] = power[i] + work[i].re * work[i].re + work[i].im * work[i].im;
        averaged++;
    }
}

static void filter(void)
{
    for (int i = 0; i < samples; i++)
        filtered[i] = 0;
    int block = n - TAPS + 1;
    for (int start = 0; start < samples; start += block) {
        for (int i = 0; i < n; i++) {
            work[i].re = i < block && start + i < samples ? recording[start + i] : 0;
            work[i].im = 0;
        }
        fft(work);
        for (int i = 0; i < n; i++)
            multiply(&work[i], &response[i], &work[i]);
        inverse_fft(work);
        for (int i = 0; i < n; i++)
            if (start + i < samples)
                filtered[start + i] += work[i].re;
    }
}

static void check_filter(void)
{
    for (int i = TAPS - 1; i < n; i++) {
        double sum = 0;
        for (int k = 0; k < TAPS; k++)
            sum += kernel[k] * recording[i - k];
        if (fabs(sum - filtered[i]) > worst)
            worst = fabs(sum - filtered[i]);
    }
}

static double mean_square(const double *s)
{
    double sum = 0;
    for (int i = 0; i < samples; i++)
        sum += s[i] * s[i];
    return sum / samples;
}

static void list_peaks(void)
{
    for (int i = 1; i < n / 2; i++) {
        double amplitude = 4 * sqrt(power[i] / averaged) / n;
        if (power[i] > power[i - 1] && power[i] > power[i + 1] && amplitude > 0.2)
            printf("peak in bin %5d of amplitude %9.6f\n", i, amplitude);
    }
}

int main(void)
{
    int bits, frames, recordings;
    if (scanf("%d %d %d", &bits, &frames, &recordings) != 3)
        return 1;
    n = 1 << bits;
    samples = n * frames;
    seed = 1;
    make_tables();
    design_filter();
    double energy_in = 0, energy_out = 0;
    for (int r = 0; r < recordings; r++) {
        synthesize();
        welch();
        filter();
        check_filter();
        energy_in += mean_square(recording);
        energy_out += mean_square(filtered);
    }
    list_peaks();
    printf("power before the filter %10.6f\n", energy_in / recordings);
    printf("power after the filter  %10.6f\n", energy_out / recordings);
    if (worst < 1e-9)
        puts("the fast and the direct convolution agree");
    else
        printf("the convolutions differ by %12.9f\n", worst);
    return 0;
}
