# Forks. CPU 0 runs the program, and the others wait for it to announce a fork. Then all take
# pieces by ticket until none is left.

	.set	vpc.announced,0         # words of the communication buffer
	.set	vpc.tickets,1
	.set	vpc.finished,2

	.bss
	.balign	8
vpc.job:
	.skip	32
	.set	vpc.job_bytes,0         # the length of the parameter list
	.set	vpc.job_routine,4       # 0 between forks
	.set	vpc.job_list,8
	.set	vpc.job_span,16         # one less than the units of a piece, in 64 bits
	.text

# What CPUs 1 to 3 do.
vpc.serve:
	BASR    12,0
0:	LA      2,1
	LR      3,2
1:	CBWAIT  3,vpc.announced
	BAS     14,vpc.take_pieces-0b(12)
	LR      4,2
	CBADD   4,vpc.finished
	AR      3,2
	B       1b-0b(12)

# Stands in for the routine whose address is in register 1. Its parameter list is ready, with the
# length in register 0: the link, the first and the last unit, the work, and the other arguments.
vpc.fork:
	STM     2,14,8(15)
	BASR    12,0
0:	L       11,5f-0b(12)
	L       2,vpc.job_routine(11)
	LTR     2,2
	BNE     4f-0b(12)               # a fork within a piece
	LD      0,88(15)
	L       2,6f-0b(12)
	CDFBR   2,2
	CDBR    0,2
	BNH     4f-0b(12)               # too little work
	LM      2,5,72(15)
	CR      4,2
	BNE     3f-0b(12)
	CLR     5,3
3:	BNH     4f-0b(12)               # one unit, or none
	SLR     5,3
	BC      3,1f-0b(12)
	BCTR    4,0
1:	SLR     4,2
	STM     0,1,vpc.job_bytes(11)
	LA      2,64(15)
	ST      2,vpc.job_list(11)

	SR      6,6                     # a piece for each CPU, or with much work eight, to even it out
	LA      7,vpc.cpus
	MDB     2,7f-0b(12)
	CDBR    0,2
	BNH     2f-0b(12)
	SLL     7,3
2:	L       0,0(15)
	S       15,8f-0b(12)
	ST      0,0(15)
	STM     4,7,64(15)
	L       14,9f-0b(12)
	BASR    14,14
	MVC     vpc.job_span(8,11),64(15)

	SR      2,2
	CBST    2,vpc.tickets
	CBST    2,vpc.finished
	LA      3,1
	CBADD   3,vpc.announced
	BAS     14,vpc.take_pieces-0b(12)
	LA      3,vpc.cpus-1
	CBWAIT  3,vpc.finished
	ST      2,vpc.job_routine(11)
	A       15,8f-0b(12)
	LM      2,14,8(15)
	BR      14

4:	LM      2,14,8(15)              # a plain call
	BR      1
	.balign	8
7:	.double	200
5:	.long	vpc.job
6:	.long	vpc.fork_work
8:	.long	80
9:	.long	vpc.divide

# Calls the routine for each piece that this CPU draws, on a copy of the parameter list.
vpc.take_pieces:
	STM     2,14,8(15)
	BASR    12,0
0:	L       11,8f-0b(12)
	L       10,vpc.job_list(11)
	L       3,vpc.job_bytes(11)
	L       0,0(15)
	LR      9,15
	LA      1,64(3)
	SR      15,1
	ST      0,0(15)
	LA      2,64(15)
	LR      4,10
	LR      5,3
	MVCL    2,4

	SR      2,2                     # 2 and 3: how many units precede the piece whose ticket is in 8
	SR      3,3
	LA      8,1
1:	LA      7,1
	CBADD   7,vpc.tickets
2:	CR      8,7
	BE      3f-0b(12)
	LM      4,5,vpc.job_span(11)    # passes a piece
	BAS     14,6f-0b(12)
	SR      2,2
	LA      3,1
	BAS     14,6f-0b(12)
	LR      2,4
	LR      3,5
	LA      8,1(8)
	B       2b-0b(12)

3:	LM      4,5,8(10)
	BAS     14,6f-0b(12)
	STM     4,5,72(15)
	LM      0,1,16(10)              # what is left from the piece's first unit to the fork's last
	SLR     1,5
	BC      3,4f-0b(12)
	BCTR    0,0
4:	SLR     0,4
	LTR     0,0
	BL      7f-0b(12)
	STM     0,1,80(15)
	CLC     80(8,15),vpc.job_span(11)
	BL      5f-0b(12)
	MVC     80(8,15),vpc.job_span(11)
5:	AL      5,84(15)
	BC      12,9f-0b(12)
	AL      4,10f-0b(12)
9:	AL      4,80(15)
	STM     4,5,80(15)
	L       14,vpc.job_routine(11)
	BASR    14,14
	B       1b-0b(12)

6:	ALR     5,3                     # adds registers 2 and 3 to 4 and 5
	BC      12,11f-0b(12)
	AL      4,10f-0b(12)
11:	ALR     4,2
	BR      14

7:	LR      15,9
	LM      2,14,8(15)
	BR      14
	.balign	4
8:	.long	vpc.job
10:	.long	1
