/* The twin of imaging.pas. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WIDTH 640
#define MAX_HEIGHT 480

typedef unsigned char byte;
typedef byte Row[MAX_WIDTH];
typedef struct {
    short x, y;
} Point;

static const short binomial[5] = {1, 4, 6, 4, 1};
static Point stack[MAX_WIDTH * MAX_HEIGHT];
static int width, height, seed, grains, area;

static int random_below(int limit)
{
    seed = (seed * 1229 + 351750) % 1664501;
    return (seed >> 4) % limit;
}

static void photograph(Row *a)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            a[y][x] = 60 + (x + y) / 32 + ((x * 7 + y * 13) & 15);
    for (int k = 0; k <= width * height / 1500; k++) {
        int r = 3 + random_below(5);
        int cx = r + random_below(width - 2 * r), cy = r + random_below(height - 2 * r);
        for (int y = -r; y <= r; y++)
            for (int x = -r; x <= r; x++)
                if (x * x + y * y <= r * r)
                    a[cy + y][cx + x] = 190 - x * x - y * y;
    }
    for (int k = 1; k <= width * height / 40; k++) {
        int x = random_below(width), y = random_below(height);
        a[y][x] = 255 * (k & 1);
    }
}

static byte least(byte a, byte b)
{
    return a < b ? a : b;
}
static byte most(byte a, byte b)
{
    return a > b ? a : b;
}
static byte middle(byte a, byte b, byte c)
{
    return most(least(a, b), least(most(a, b), c));
}

static void despeckle(Row *source, Row *target)
{
    int w = width, h = height; /* Pascal reads a loop's bounds once. */
    for (int y = 0; y < h; y++)
        memcpy(target[y], source[y], w);
    for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
            target[y][x] =
                middle(middle(source[y - 1][x - 1], source[y - 1][x], source[y - 1][x + 1]),
                       middle(source[y][x - 1], source[y][x], source[y][x + 1]),
                       middle(source[y + 1][x - 1], source[y + 1][x], source[y + 1][x + 1]));
}

static int clamp(int value, int limit)
{
    return value < 0 ? 0 : value > limit ? limit : value;
}

static void blur(Row *a, Row *spare)
{
    int w = width, h = height;
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            int sum = 8;
            for (int k = -2; k <= 2; k++)
                sum += binomial[k + 2] * a[y][clamp(x + k, w - 1)];
            spare[y][x] = sum >> 4;
        }
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            int sum = 8;
            for (int k = -2; k <= 2; k++)
                sum += binomial[k + 2] * spare[clamp(y + k, h - 1)][x];
            a[y][x] = sum >> 4;
        }
}

static void stretch(Row *a)
{
    int w = width, h = height;
    byte table[256], darkest = 255, lightest = 0;
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            darkest = least(darkest, a[y][x]);
            lightest = most(lightest, a[y][x]);
        }
    if (darkest == lightest)
        return;
    for (int grey = darkest; grey <= lightest; grey++)
        table[grey] = (grey - darkest) * 255 / (lightest - darkest);
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            a[y][x] = table[a[y][x]];
}

static int edge_pixels(Row *a)
{
    int count = 0;
    for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++) {
            int gx = a[y - 1][x + 1] + 2 * a[y][x + 1] + a[y + 1][x + 1] - a[y - 1][x - 1] -
                     2 * a[y][x - 1] - a[y + 1][x - 1];
            int gy = a[y + 1][x - 1] + 2 * a[y + 1][x] + a[y + 1][x + 1] - a[y - 1][x - 1] -
                     2 * a[y - 1][x] - a[y - 1][x + 1];
            if (abs(gx) + abs(gy) > 200)
                count++;
        }
    return count;
}

static byte otsu(Row *a)
{
    int h[256] = {0}, sum = 0, below = 0, sum_below = 0, level = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            h[a[y][x]]++;
    for (int grey = 0; grey < 256; grey++)
        sum += grey * h[grey];
    double best = 0;
    for (int grey = 0; grey < 256; grey++) {
        below += h[grey];
        sum_below += grey * h[grey];
        int above = width * height - below;
        if (h[grey] > 0 && above > 0) {
            double gap = (double)sum_below / below - (double)(sum - sum_below) / above;
            double variance = gap * gap * below * above;
            if (variance > best) {
                best = variance;
                level = grey;
            }
        }
    }
    return level;
}

static void segment(Row *a, Row *spare, Row *target, byte level)
{
    int w = width, h = height;
    for (int y = 0; y < h; y++) {
        memset(spare[y], 0, w);
        memset(target[y], 0, w);
        for (int x = 0; x < w; x++)
            a[y][x] = a[y][x] > level;
    }
    for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
            spare[y][x] = a[y][x] & a[y - 1][x] & a[y + 1][x] & a[y][x - 1] & a[y][x + 1];
    for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
            target[y][x] =
                spare[y][x] | spare[y - 1][x] | spare[y + 1][x] | spare[y][x - 1] | spare[y][x + 1];
}

static void visit(Row *a, int *top, int x, int y)
{
    if (a[y][x] != 0) {
        a[y][x] = 0;
        area++;
        stack[(*top)++] = (Point){x, y};
    }
}

static void count_grains(Row *a)
{
    int top = 0;
    for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++)
            if (a[y][x] != 0) {
                grains++;
                visit(a, &top, x, y);
                while (top > 0) {
                    Point p = stack[--top];
                    visit(a, &top, p.x - 1, p.y);
                    visit(a, &top, p.x + 1, p.y);
                    visit(a, &top, p.x, p.y - 1);
                    visit(a, &top, p.x, p.y + 1);
                }
            }
}

int main(void)
{
    int pictures, edges = 0, thresholds = 0;
    if (scanf("%d %d %d", &width, &height, &pictures) != 3)
        return 1;
    Row *photo = malloc(MAX_HEIGHT * sizeof(Row)), *work = malloc(MAX_HEIGHT * sizeof(Row));
    Row *mask = malloc(MAX_HEIGHT * sizeof(Row));
    seed = 77;
    for (int picture = 0; picture < pictures; picture++) {
        photograph(photo);
        despeckle(photo, work);
        blur(work, photo);
        stretch(work);
        edges += edge_pixels(work);
        byte level = otsu(work);
        thresholds += level;
        segment(work, photo, mask, level);
        count_grains(mask);
    }
    printf("grains            %10d\n", grains);
    printf("their area        %10d\n", area);
    printf("edge pixels       %10d\n", edges);
    printf("sum of thresholds %10d\n", thresholds);
    free(mask);
    free(work);
    free(photo);
    return 0;
}
