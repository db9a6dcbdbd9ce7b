/* Files that become part of the vpc binary. The folder's build.mk must name each as a prerequisite
 * of the object that embeds it. */
#ifndef VPC_SUPPORT_EMBED_H
#define VPC_SUPPORT_EMBED_H

/* Declares the file's bytes as `name`. They reach up to `name_end`, where a zero byte follows.
 * They are hidden, since on AArch64 the global offset table would give both one address. */
#define EMBED_FILE(name, path)                                                     \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end" \
            ": .byte 0\n.popsection");                                             \
    __attribute__((visibility("hidden"))) extern const char(name)[], name##_end[]

#endif
