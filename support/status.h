/* The exit statuses of vpc and of the programs that it builds. */
#ifndef VPC_SUPPORT_STATUS_H
#define VPC_SUPPORT_STATUS_H

typedef enum {
    STATUS_SUCCESS = 0,
    STATUS_REFUSED = 1,       /* the source is not a program that vpc takes */
    STATUS_USAGE = 2,         /* wrong usage, an unreadable file, a missing tool */
    STATUS_RUNTIME_ERROR = 3, /* the program itself failed */
    STATUS_FAULT = 4,         /* a fault in vpc */
    STATUS_WRONG_ANSWER = 5,  /* an experiment found one, or a regression */
} Status;

#endif
