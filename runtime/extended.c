/* The maths functions of 80-bit reals, by the x87's own instructions where Free Pascal uses those.
 * The C library's are two or three times slower, since they reduce any argument exactly. */
#include <math.h>

#include "runtime/runtime.h"

#ifdef __x86_64__
#define X87(instruction, ...) __asm__(instruction : __VA_ARGS__)
#else
#define X87(instruction, ...) __builtin_trap() /* no target has 80-bit reals there */
#endif

static const long double GREATEST_ANGLE = 0x1p63L; /* that the instructions take */

long double vpc_sin_extended(long double x)
{
    if (!(fabsl(x) < GREATEST_ANGLE))
        return sinl(x);
    X87("fsin", "+t"(x));
    return x;
}

long double vpc_cos_extended(long double x)
{
    if (!(fabsl(x) < GREATEST_ANGLE))
        return cosl(x);
    X87("fcos", "+t"(x));
    return x;
}

/* 2^whole * 2^fraction. The first part of ln 2 is so short that its multiples are exact. */
long double vpc_exp_extended(long double x)
{
    static const long double LOG2_E = 0xb.8aa3b295c17f0bcp-3L, LN2_HIGH = 0xb.17217f7d1cp-4L,
                             LN2_LOW = 0xf.79abc9e3b39803f3p-48L, ROUNDER = 0x1.8p63L,
                             SAFE_LIMIT = 11000;
    if (!(fabsl(x) < SAFE_LIMIT))
        return expl(x);
    long double whole = x * LOG2_E + ROUNDER - ROUNDER;
    long double power = (x - whole * LN2_HIGH - whole * LN2_LOW) * LOG2_E;
    X87("f2xm1", "+t"(power));
    power += 1;
    X87("fscale", "+t"(power) : "u"(whole));
    return power;
}

long double vpc_ln_extended(long double x)
{
    return logl(x);
}

long double vpc_arctan_extended(long double x)
{
    return atanl(x);
}
