/* The twin of sorting.pas. Keys are numbered from 1 here too, which suits the heap. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MAX_KEYS 200000
#define KEY_RANGE 1000000

typedef enum { QUICK, HEAP, MERGE, SHELL, RADIX } Method;
typedef enum { SCATTERED, NEARLY_SORTED, REVERSED, FEW_VALUES } Pattern;

static const char *const method_names[] = {"quicksort", "heapsort", "mergesort", "Shellsort",
                                           "radix sort"};
static int original[MAX_KEYS + 1], keys[MAX_KEYS + 1], spare[MAX_KEYS + 1], n, rounds, seed;

static int random_below(int limit)
{
    seed = 16807 * (seed % 127773) - 2836 * (seed / 127773);
    if (seed <= 0)
        seed += 2147483647;
    return seed % limit;
}

static void swap(int *a, int *b)
{
    int t = *a;
    *a = *b;
    *b = t;
}

static void generate(Pattern kind)
{
    for (int i = 1; i <= n; i++)
        switch (kind) {
        case SCATTERED:
            original[i] = random_below(KEY_RANGE);
            break;
        case NEARLY_SORTED:
            original[i] = 4 * i + random_below(100);
            break;
        case REVERSED:
            original[i] = 4 * (n - i);
            break;
        case FEW_VALUES:
            original[i] = 1000 * random_below(20);
            break;
        }
}

static void insertion_sort(int *a, int lo, int hi, int gap)
{
    for (int i = lo + gap; i <= hi; i++) {
        int key = a[i], j = i;
        for (; j - gap >= lo && a[j - gap] > key; j -= gap)
            a[j] = a[j - gap];
        a[j] = key;
    }
}

static void quick_sort(int *a, int lo, int hi)
{
    if (hi - lo < 12) {
        insertion_sort(a, lo, hi, 1);
        return;
    }
    int pivot = a[(lo + hi) / 2], i = lo, j = hi;
    do {
        while (a[i] < pivot)
            i++;
        while (a[j] > pivot)
            j--;
        if (i <= j)
            swap(&a[i++], &a[j--]);
    } while (i <= j);
    quick_sort(a, lo, j);
    quick_sort(a, i, hi);
}

static void sift_down(int *a, int root, int last)
{
    int key = a[root];
    for (int child = 2 * root; child <= last; child = 2 * root) {
        if (child < last && a[child + 1] > a[child])
            child++;
        if (key >= a[child])
            break;
        a[root] = a[child];
        root = child;
    }
    a[root] = key;
}

static void heap_sort(int *a)
{
    for (int i = n / 2; i >= 1; i--)
        sift_down(a, i, n);
    for (int i = n; i >= 2; i--) {
        swap(&a[1], &a[i]);
        sift_down(a, 1, i - 1);
    }
}

static void merge_sort(int *a, int lo, int hi)
{
    if (lo >= hi)
        return;
    int mid = (lo + hi) / 2;
    merge_sort(a, lo, mid);
    merge_sort(a, mid + 1, hi);
    for (int i = lo; i <= mid; i++)
        spare[i] = a[i];
    for (int i = lo, j = mid + 1, k = lo; i <= mid; k++)
        if (j <= hi && a[j] < spare[i])
            a[k] = a[j++];
        else
            a[k] = spare[i++];
}

static void shell_sort(int *a)
{
    int gap = 1;
    while (gap < n / 3)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        insertion_sort(a, 1, n, gap);
}

static void radix_sort(int *a)
{
    for (int pass = 0; pass < 3; pass++) {
        int count[256] = {0};
        for (int i = 1; i <= n; i++)
            count[a[i] >> 8 * pass & 255]++;
        for (int digit = 1; digit < 256; digit++)
            count[digit] += count[digit - 1];
        for (int i = n; i >= 1; i--)
            spare[count[a[i] >> 8 * pass & 255]--] = a[i];
        memcpy(a + 1, spare + 1, n * sizeof *a);
    }
}

static bool is_sorted(const int *a)
{
    for (int i = 2; i <= n; i++)
        if (a[i - 1] > a[i])
            return false;
    return true;
}

static bool contains(const int *a, int key)
{
    int lo = 1, hi = n;
    while (lo < hi) {
        int mid = (lo + hi) / 2;
        if (a[mid] < key)
            lo = mid + 1;
        else
            hi = mid;
    }
    return a[lo] == key;
}

static int checksum(const int *a)
{
    int sum = 0;
    for (int i = 1; i <= n; i++)
        sum += (a[i] ^ i) & 1023;
    return sum;
}

static void exercise(Method how)
{
    int sorted = 0, found = 0, sum = 0;
    seed = 1993;
    for (int r = 0; r < rounds; r++)
        for (Pattern kind = SCATTERED; kind <= FEW_VALUES; kind++) {
            generate(kind);
            for (int i = 1; i <= n; i++)
                keys[i] = original[i];
            switch (how) {
            case QUICK:
                quick_sort(keys, 1, n);
                break;
            case HEAP:
                heap_sort(keys);
                break;
            case MERGE:
                merge_sort(keys, 1, n);
                break;
            case SHELL:
                shell_sort(keys);
                break;
            case RADIX:
                radix_sort(keys);
                break;
            }
            if (is_sorted(keys))
                sorted++;
            for (int i = 1; i <= n / 20; i++)
                if (contains(keys, original[i] + i % 2))
                    found++;
            sum = (sum + checksum(keys)) % 1000003;
        }
    printf("%10s%8d%10d%10d\n", method_names[how], sorted, found, sum);
}

int main(void)
{
    if (scanf("%d %d", &n, &rounds) != 2)
        return 1;
    puts("    method  sorted     found  checksum");
    for (Method how = QUICK; how <= RADIX; how++)
        exercise(how);
    return 0;
}
