/* Pascal's types. Two types are the same exactly when their pointers are equal. */
#ifndef VPC_PHASE1_TYPES_H
#define VPC_PHASE1_TYPES_H

#include <stdbool.h>

#include "phase1/span.h"
#include "support/list.h"
#include "support/map.h"

typedef struct PascalType PascalType;
typedef struct Symbol Symbol;
typedef struct Variant Variant;
typedef struct VariantPart VariantPart;
typedef LIST(Symbol *) SymbolList;

/* Holds any value of any integer type. */
__extension__ typedef __int128 Wide;

/* The ordinal numbers from low to high; none if low > high. */
typedef struct {
    int64_t low, high;
} Extent;

typedef enum {
    /* Stands in after an error and suits every use, so that one slip gives one message. A program
     * that passes the checker has none. */
    PASCAL_UNKNOWN,
    /* The ordinal kinds. A subrange has the kind of its host. */
    PASCAL_INTEGER,
    PASCAL_BOOLEAN,
    PASCAL_CHAR,
    PASCAL_ENUMERATION,

    PASCAL_REAL,
    PASCAL_POINTER,
    PASCAL_SET,
    PASCAL_ARRAY,      /* of one dimension: `array [a, b] of t` is an array of arrays */
    PASCAL_CONFORMANT, /* likewise; the parameters of one section share the type and its bounds */
    PASCAL_RECORD,
    PASCAL_FILE,
    PASCAL_TEXT,
    PASCAL_ROUTINE, /* of a procedure or function, whether declared or a parameter */

    /* Turbo and Free Pascal's. */
    PASCAL_SHORT_STRING, /* of up to `high` characters */
    PASCAL_LONG_STRING,
    PASCAL_DYNAMIC_ARRAY,
    PASCAL_OPEN_ARRAY, /* a parameter or a slice, which counts from `low` */
    PASCAL_PROCEDURAL, /* a value that names a routine */
    PASCAL_UNTYPED,    /* of an untyped parameter, and of what `Pointer` points to */
    PASCAL_LIST,       /* `[a, b]` where that is no set, until its use makes an array of it */
} PascalKind;

typedef struct {
    SymbolList fixed;
    VariantPart *variant_part; /* or NULL */
} Fields;

/* No value of the tag type selects two variants. In some dialects a value may select none. */
struct VariantPart {
    Symbol *tag; /* not among the fixed fields; NULL in `case boolean of` */
    const PascalType *tag_type;
    LIST(Variant *) variants;
    Dictionary variants_by_value; /* keyed by the bytes of an int64_t */
    const Variant *enclosing;     /* NULL at the top of the record */
};

struct Variant {
    const VariantPart *part;
    LIST(int64_t) constants;
    Fields fields;
};

struct PascalType {
    PascalKind kind;
    const char *name; /* from the definition that made the type; NULL if it has none */
    Span span;        /* as written; empty for required types and for those of computed values */
    bool packed;
    bool either_packing; /* a set value made of constructors alone suits packed and other sets */
    bool contains_file;  /* is a file, or has one as a component at any depth */
    bool is_counted;     /* is a long string or a dynamic array, or has one as a component */
    bool is_tight;       /* a record with no padding between its fields */
    bool is_computed;    /* the integer type of an operation, whose bounds no value can pass */
    bool is_address;     /* the pointer type of `@x`, which suits any other */
    uint32_t depth;      /* of components inside components */
    uint64_t size;       /* roughly, in bytes: for the limits, not for layout */

    /* The least and greatest value of an ordinal type, or member of a set type. The type of a set
     * expression bounds the members that its value can have: low > high for `[]`, and the range
     * may be wider than MAX_SET_MEMBERS, as for `[i]` with an integer i. */
    int64_t low, high;
    const PascalType *host; /* of a subrange; any other ordinal type is its own host */
    SymbolList constants;   /* of an enumeration that is its own host, in order */

    /* The component of an array or file (char for text), the base of a set, or the domain of a
     * pointer. NULL for the types of `[]` and `nil`. Pointers can make a cycle. */
    const PascalType *element;
    const PascalType *index;        /* of an array; the type of a conformant array's bounds */
    Symbol *low_bound, *high_bound; /* of a conformant array */

    Fields fields;       /* of a record */
    SymbolList members;  /* all its fields, tags and variants included, in the order written */
    Map members_by_name; /* from an identifier's key */

    SymbolList parameters;    /* of a routine, without the bounds of conformant arrays */
    const PascalType *result; /* NULL for a procedure */
};

/* The required types, and those of `nil`, `[]` and of whatever is in error. */
extern const PascalType INTEGER_TYPE, BOOLEAN_TYPE, CHAR_TYPE, REAL_TYPE, TEXT_TYPE;
extern const PascalType NIL_TYPE, EMPTY_SET_TYPE, UNKNOWN_TYPE;

/* Free Pascal's. The greatest QWord does not fit `high`: use greatest_value(). */
extern const PascalType SHORTINT_TYPE, BYTE_TYPE, SMALLINT_TYPE, WORD_TYPE, LONGINT_TYPE,
    LONGWORD_TYPE, INT64_TYPE, QWORD_TYPE, SINGLE_TYPE, EXTENDED_TYPE;
extern const PascalType SHORT_STRING_TYPE, LONG_STRING_TYPE, POINTER_TYPE, PCHAR_TYPE, UNTYPED_TYPE,
    UNTYPED_FILE_TYPE, LIST_TYPE;

/* Of what Free Pascal computes in 80 bits unasked: inexact literals, `sin`, `Power` and the like.
 * It is written as an `extended` but computed as a double, unless it meets an `extended`. */
extern const PascalType PROMOTED_REAL_TYPE;

/* Of the library's parameters: one takes any string without a copy, and the other any file. */
extern const PascalType CHARACTERS_TYPE, FILE_HANDLE_TYPE;

bool is_ordinal(const PascalType *type);
bool is_number(const PascalType *type);
bool is_array(const PascalType *type); /* fixed or conformant */
bool is_file(const PascalType *type);  /* text or typed */

/* Whether this is a `packed array [1..n] of char` with n > 1. */
bool is_string(const PascalType *type);

/* The type of a literal with this many characters. */
const PascalType *literal_string_type(Arena *arena, size_t length);

bool is_varying_string(const PascalType *type); /* short or long */
bool is_character_array(const PascalType *type);
bool is_pchar(const PascalType *type);

/* Whether Turbo Pascal takes it for a string: any of these three, or a character. */
bool is_textual(const PascalType *type);

/* Whether its variables refer to a shared block: a long string or a dynamic array. */
bool is_shared(const PascalType *type);

/* Whether it is a row of components: an array or a string of any kind but a conformant array. */
bool is_row(const PascalType *type);

/* Whether a routine of the library has a parameter that takes any file. */
bool takes_file_handle(const PascalType *routine);

/* Whether its constants count 0, 1, 2 and so on, as they do unless they are given values. */
bool is_numbered_in_order(const PascalType *enumeration);

/* With how many bits vpc computes and stores it. */
unsigned real_bits(const PascalType *real);
const PascalType *wider_real_type(const PascalType *a, const PascalType *b);

Wide greatest_value(const PascalType *ordinal);

Extent type_extent(const PascalType *type); /* of an ordinal type, or the members of a set */
Extent extent_hull(Extent a, Extent b);     /* the least that holds both */
Extent extent_overlap(Extent a, Extent b);

/* The type that Free Pascal gives a constant with this value. */
const PascalType *constant_integer_type(Wide value);

/* The predefined integer type in which Free Pascal stores a subrange. */
const PascalType *storing_integer_type(int64_t low, int64_t high);

/* How many values an ordinal type has, or INT64_MAX if that is less. */
int64_t value_count(const PascalType *type);

/* The relations of ISO 7185, 6.4.5, 6.4.6, 6.6.3.8 and 6.6.3.6. Ranges are checked on values. */
bool are_compatible(const PascalType *a, const PascalType *b);
bool is_assignable(const PascalType *target, const PascalType *value);
bool is_conformable(const PascalType *schema, const PascalType *actual);
bool are_congruent(const PascalType *a, const PascalType *b);

/* Whether Free Pascal takes the two for one type, as it must for a var parameter. */
bool are_equivalent(const PascalType *a, const PascalType *b);

/* The same for the parameters and results of two routines or procedural types. */
bool have_same_parameters(const PascalType *a, const PascalType *b);
bool have_same_signature(const PascalType *a, const PascalType *b);

/* The type's name, or else its text as the user wrote it. */
const char *pascal_type_text(Arena *arena, const PascalType *type);

/* A value of an ordinal type as Pascal writes it: -3, 'x', chr(10), true, red. */
const char *ordinal_text(Arena *arena, const PascalType *type, int64_t value);

#endif
