# The start of a program, and the work that is too long to do in line.
# These routines take their parameter list at 64(15), and preserve registers 2 to 15.

	.text
	.globl	_start
_start:
	BASR    12,0
0:	S       15,1f-0b(12)            # a frame in which the first routine saves registers
	A       4,2f-0b(12)
	ST      4,0(15)                 # the stack's limit
	L       13,3f-0b(12)
	L       14,4f-0b(12)
	.if vpc.cpus > 1
	LTR     2,2
	BNE     vpc.serve-0b(12)
	.endif
	BASR    14,14                   # the main routine ends the program itself
	.balign	4
1:	.long	64
2:	.long	4<<20                   # the margin for calls that do not check the stack
3:	.long	vpc.globals
4:	.long	vpc.main

# The parameter list with which the supervisor is told that the stack is used up.
	.balign	8
vpc.exhausted:
	.long	0f,0
	.quad	0,0,0
0:	.asciz	"stack exhausted"
	.balign	2

# (to, length), (from, length): copies, and fills with zeros what the second length leaves.
vpc.move:
	STM     2,14,8(15)
	BASR    12,0
0:	LM      6,9,64(15)
1:	L       3,5f-0b(12)             # one MVCL moves less than 16 MiB
	CR      3,7
	BNH     2f-0b(12)
	LR      3,7
2:	LR      5,3
	CR      5,9
	BNH     3f-0b(12)
	LR      5,9
3:	LR      2,6
	LR      4,8
	AR      6,3
	AR      8,5
	SR      7,3
	SR      9,5
	MVCL    2,4
	LTR     7,7
	BH      1b-0b(12)
	LM      2,14,8(15)
	BR      14
	.balign	4
5:	.long	1<<23

# (dividend), (divisor), of 64 bits without a sign: replaces them by the quotient and the remainder.
# A divisor of 0 gives two zeros.
vpc.divide:
	STM     2,14,8(15)
	BASR    12,0
0:	LM      4,7,64(15)              # the quotient takes the place of the dividend, digit by digit
	SR      2,2                     # 2 and 3 hold the remainder
	SR      3,3
	LTR     6,6
	BNE     3f-0b(12)
	LTR     7,7
	BL      3f-0b(12)
	BE      2f-0b(12)
	LA      8,4                     # a divisor below 2^31: four digits of 16 bits
1:	LR      0,3
	LR      1,4
	SRDL    0,16
	DR      0,7
	LR      3,0
	SLDL    4,16
	OR      5,1
	BCT     8,1b-0b(12)
	B       9f-0b(12)
2:	SR      4,4
	SR      5,5
	B       9f-0b(12)
3:	LA      8,64                    # any other: bit by bit
4:	LR      0,4
	SRL     0,31
	SLDL    4,1
	SLDL    2,1                     # the remainder never exceeds the bits taken so far
	OR      3,0
	CLR     2,6
	BNE     5f-0b(12)
	CLR     3,7
5:	BL      7f-0b(12)
	SLR     3,7
	BC      3,6f-0b(12)
	BCTR    2,0                     # the borrow
6:	SLR     2,6
	LA      0,1
	OR      5,0
7:	BCT     8,4b-0b(12)
9:	STM     4,5,64(15)
	STM     2,3,72(15)
	LM      2,14,8(15)
	BR      14

# A mask that is false in every lane, and one that is true.
vpc.masks:
	.fill	64,1,0
	.fill	64,1,255
