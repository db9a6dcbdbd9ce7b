/* What the System unit and its companions need of the world outside the program. */
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "runtime/internal.h"

enum { MILLI = 1000, MICRO = 1000000, LONGEST_MESSAGE = 1000 };

void vpc_fail_with(const void *message, size_t length)
{
    vpc_fail("%.*s", (int)(length < LONGEST_MESSAGE ? length : LONGEST_MESSAGE),
             (const char *)message);
}

static int32_t give_text(const char *text, void *bytes, size_t room)
{
    size_t length = text ? strlen(text) : 0;
    if (length > 0 && room > 0)
        memcpy(bytes, text, length < room ? length : room);
    return (int32_t)length;
}

bool vpc_has_argument(int32_t position)
{
    return vpc_argument(position) != NULL;
}

int32_t vpc_argument_text(int32_t position, void *bytes, size_t room)
{
    return give_text(vpc_argument(position), bytes, room);
}

int32_t vpc_environment_text(const void *name, size_t length, void *bytes, size_t room)
{
    char *key = vpc_terminated(name, length);
    const char *text = getenv(key);
    free(key);
    return give_text(text, bytes, room);
}

/* ---- Time ---- */

int64_t vpc_clock(int32_t is_local)
{
    struct timespec now;
    struct tm parts;
    (void)clock_gettime(CLOCK_REALTIME, &now);
    int64_t offset = is_local && localtime_r(&now.tv_sec, &parts) ? parts.tm_gmtoff : 0;
    return ((now.tv_sec + offset) * MICRO) + (now.tv_nsec / MILLI);
}

void vpc_pause(int32_t milliseconds)
{
    vpc_stream_flush(vpc_file(VPC_OUTPUT));
    (void)poll(NULL, 0, milliseconds > 0 ? milliseconds : 0);
}

/* ---- The terminal ---- */

bool vpc_is_terminal(int32_t handle)
{
    return vpc_file(handle)->is_terminal;
}

int32_t vpc_cursor_motion(int32_t handle)
{
    File *file = vpc_file(handle);
    file->is_followed = true;
    vpc_stream_flush(file);
    int32_t motion = (file->lines_moved << 16) + file->columns_moved;
    file->lines_moved = file->columns_moved = 0;
    return motion;
}

/* For the while, the terminal neither echoes nor waits for the end of a line. */
int32_t vpc_peek_key(int32_t waits)
{
    File *file = vpc_usable_file(VPC_INPUT, FILE_READING);
    if (!file)
        return NO_BYTE;
    struct termios usual;
    if (file->position < file->limit || tcgetattr(file->descriptor, &usual) != 0)
        return vpc_stream_peek(file);
    struct termios direct = usual;
    direct.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    direct.c_iflag &= ~(tcflag_t)ICRNL;
    direct.c_cc[VMIN] = 1;
    direct.c_cc[VTIME] = 0;
    (void)tcsetattr(file->descriptor, TCSANOW, &direct);
    bool is_there = waits || poll(&(struct pollfd){file->descriptor, .events = POLLIN}, 1, 0) > 0;
    int key = is_there ? vpc_stream_peek(file) : NO_BYTE;
    (void)tcsetattr(file->descriptor, TCSANOW, &usual);
    return key;
}

/* ---- Functions that would lose digits if they were made of `exp` and `ln` ---- */

double vpc_power(double base, double exponent)
{
    return pow(base, exponent);
}

double vpc_logarithm(double base, double value)
{
    if (base == 2 || base == 10)
        return base == 2 ? log2(value) : log10(value);
    return (double)(logl(value) / logl(base));
}
