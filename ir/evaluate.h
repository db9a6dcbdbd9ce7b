/* The meaning of arithmetic, comparisons and conversions: what the vm runs and passes fold. */
#ifndef VPC_IR_EVALUATE_H
#define VPC_IR_EVALUATE_H

#include "ir/opcode.h"

/* Whether a Scalar holds every result of such an op, whose last operand has the type `from`. */
bool can_evaluate(Opcode opcode, Type from, Type to);

/* `type` is that of the operands. An op with one operand ignores `right`. */
Scalar evaluate_arithmetic(Opcode opcode, Type type, Scalar left, Scalar right);
bool evaluate_comparison(Opcode opcode, Type type, Scalar left, Scalar right);
Scalar evaluate_conversion(Opcode opcode, Type from, Type to, Scalar operand);

#endif
