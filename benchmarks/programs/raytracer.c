/* The twin of raytracer.pas. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_DEPTH 4
#define EPSILON 1e-6
#define NOWHERE 1048576

typedef struct {
    double x, y, z;
} Vec;
typedef struct {
    Vec origin, direction;
} Ray;
typedef struct {
    Vec colour;
    double mirror, gloss;
} Material;
typedef struct {
    Vec centre;
    double radius;
    Material material;
} Sphere;
typedef struct {
    Vec position, colour;
} Lamp;
typedef struct {
    Vec point, normal;
    Material material;
} Hit;
typedef struct {
    unsigned char r, g, b;
} Pixel;

static Sphere *spheres;
static Lamp lamps[2];
static Pixel **picture;
static int width, height, count;

static Vec add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static Vec sub(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static Vec scale(Vec a, double k)
{
    return (Vec){k * a.x, k * a.y, k * a.z};
}
static Vec tint(Vec a, Vec b)
{
    return (Vec){a.x * b.x, a.y * b.y, a.z * b.z};
}
static double dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static Vec normalized(Vec a)
{
    return scale(a, 1 / sqrt(dot(a, a)));
}

static void build_scene(void)
{
    spheres = calloc(count, sizeof *spheres);
    for (int i = 0; i < count; i++) {
        Sphere *s = &spheres[i];
        double angle = 2.39996 * i, distance = 0.9 * sqrt(i);
        s->radius = 0.3 + 0.1 * (i % 4);
        s->centre = (Vec){distance * cos(angle), s->radius, 7 + distance * sin(angle)};
        s->material.colour = (Vec){(1 + i % 3) / 3.0, (1 + i % 5) / 5.0, (1 + i % 7) / 7.0};
        s->material.mirror = 0.3 * (i % 3);
        s->material.gloss = 0.6;
    }
    lamps[0] = (Lamp){{-6, 9, 1}, {0.7, 0.65, 0.6}};
    lamps[1] = (Lamp){{7, 5, 3}, {0.3, 0.35, 0.45}};
}

static double distance_to(const Sphere *sphere, const Ray *ray)
{
    Vec to_centre = sub(sphere->centre, ray->origin);
    double b = dot(to_centre, ray->direction);
    double discriminant = b * b - dot(to_centre, to_centre) + sphere->radius * sphere->radius;
    if (discriminant < 0)
        return NOWHERE;
    double t = b - sqrt(discriminant);
    return t < EPSILON ? NOWHERE : t;
}

static bool find_hit(const Ray *ray, Hit *hit)
{
    double best = NOWHERE;
    int nearest = -1;
    for (int i = 0; i < count; i++) {
        double t = distance_to(&spheres[i], ray);
        if (t < best) {
            best = t;
            nearest = i;
        }
    }
    if (nearest >= 0) {
        hit->point = add(ray->origin, scale(ray->direction, best));
        hit->normal = normalized(sub(hit->point, spheres[nearest].centre));
        hit->material = spheres[nearest].material;
        return true;
    }
    if (ray->direction.y >= -0.01)
        return false;
    hit->point = add(ray->origin, scale(ray->direction, -ray->origin.y / ray->direction.y));
    hit->normal = (Vec){0, 1, 0};
    if (((long)(hit->point.x + 1000.3183) + (long)(hit->point.z + 1000.2718)) & 1)
        hit->material.colour = (Vec){0.9, 0.9, 0.9};
    else
        hit->material.colour = (Vec){0.2, 0.2, 0.3};
    hit->material.mirror = 0.2;
    hit->material.gloss = 0;
    return true;
}

static bool in_shadow(const Ray *ray)
{
    for (int i = 0; i < count; i++)
        if (distance_to(&spheres[i], ray) < NOWHERE)
            return true;
    return false;
}

static Vec trace(const Ray *ray, int depth)
{
    Hit hit;
    if (!find_hit(ray, &hit))
        return scale((Vec){0.3, 0.5, 0.9}, 0.6 + 0.4 * ray->direction.y);
    Ray bounce = {hit.point,
                  sub(ray->direction, scale(hit.normal, 2 * dot(ray->direction, hit.normal)))};
    Vec light = scale(hit.material.colour, 0.1);
    for (int l = 0; l < 2; l++) {
        Ray to_lamp = {hit.point, normalized(sub(lamps[l].position, hit.point))};
        double diffuse = dot(hit.normal, to_lamp.direction);
        if (diffuse <= 0 || in_shadow(&to_lamp))
            continue;
        light = add(light, scale(tint(hit.material.colour, lamps[l].colour), diffuse));
        double shine = dot(bounce.direction, to_lamp.direction);
        if (shine > 0) {
            for (int k = 0; k < 5; k++)
                shine *= shine;
            light = add(light, scale(lamps[l].colour, hit.material.gloss * shine));
        }
    }
    if (depth < MAX_DEPTH && hit.material.mirror > 0)
        light = add(light, scale(trace(&bounce, depth + 1), hit.material.mirror));
    return light;
}

static unsigned char to_byte(double light)
{
    return light >= 1 ? 255 : (int)(255 * sqrt(light));
}

static void render(void)
{
    picture = calloc(height, sizeof *picture);
    for (int row = 0; row < height; row++)
        picture[row] = calloc(width, sizeof(Pixel));
    Ray ray = {.origin = {0.1, 3, -2}};
    for (int row = 0; row < height; row++)
        for (int col = 0; col < width; col++) {
            ray.direction =
                normalized((Vec){(col - width / 2.0) / width, (height / 8.0 - row) / width, 1});
            Vec colour = trace(&ray, 0);
            picture[row][col] = (Pixel){to_byte(colour.x), to_byte(colour.y), to_byte(colour.z)};
        }
}

static void summarize(void)
{
    for (int row = 0; row < 12; row++) {
        putchar('|');
        for (int col = 0; col < 48; col++) {
            Pixel p = picture[row * height / 12][col * width / 48];
            putchar(" .:-=+*#%@"[(p.r + p.g + p.b) / 77]);
        }
        puts("|");
    }
    long red = 0, green = 0, blue = 0;
    for (int row = 0; row < height; row++)
        for (int col = 0; col < width; col++) {
            red += picture[row][col].r;
            green += picture[row][col].g;
            blue += picture[row][col].b;
        }
    double pixels = width * height;
    printf("mean colour%9.3f%9.3f%9.3f\n", red / pixels, green / pixels, blue / pixels);
}

int main(void)
{
    if (scanf("%d %d %d", &width, &height, &count) != 3)
        return 1;
    build_scene();
    render();
    summarize();
    return 0;
}
