/* Only a variable can be divided. So large arrays are lifted out of records and off the heap.
 *
 *     var m: record { n: i32, e: [1..400] f64 }    =>    var n: i32, e: [1..400] f64
 *     p = allocate [1..400] f64; ... deref p ...   =>    var p: [1..400] f64; ... p ...
 *
 * Legal for a record that is only copied, cleared and taken apart; and for a block that is made at
 * most once, and whose pointer goes nowhere.
 */
#ifndef VPC_PHASE2_PARTITION_LIFTING_H
#define VPC_PHASE2_PARTITION_LIFTING_H

#include "phase2/pass.h"

/* Returns whether there was any. */
bool lift_arrays(const PassContext *context);

#endif
